"""How an object shows that it is meant as an adoption. The webhook's match conditions use these too."""

import re
from collections.abc import Iterable, Iterator

from adoptui.admission.findings import Finding, Path, show
from adoptui.admission.tree import ANNOTATIONS, LABELS, Tree, mapping_at
from adoptui.core.problems import did_you_mean

# Written so that Python and the API server's RE2 read them alike.
ACK_GROUP = r"^([a-z0-9]+\.)?services\.k8s\.aws$"
CROSSPLANE_GROUP = r"^[a-z0-9]+\.aws\.((m\.)?upbound|(jet\.)?crossplane)\.io$"
ACK_MARK = (
    r"(?i)^([^/]*(k8s|aws)[^/]*/|ack/)?(adoption[-_]?(policy|fields?)|force[-_]?adoption)$"
    r"|k8s\.aws/(adopt$|adopti|ad[a-z]*[-_]?(polic|field))"
)
CROSSPLANE_MARK = r"(?i)^[^/]*(cross|upbound)[^/]*/external[-_.]?name$|crossplane\.io/ext[a-z]*-na"
ANY_MARK = f"{ACK_MARK}|{CROSSPLANE_MARK.removeprefix('(?i)')}"


def has_marks(obj: Tree) -> bool:
    """Also those that are misspelt, misplaced, or meant for the other controller."""
    return any(re.search(ANY_MARK, key) for at in (ANNOTATIONS, LABELS) for key in mapping_at(obj, at))


def check_marks(obj: Tree, at: Path, *, known: Iterable[str], domain: str, fix: str) -> Iterator[Finding]:
    """`at` leads to metadata. `fix` says how this kind is adopted."""
    known = list(known)
    for key in mapping_at(obj, (*at, "labels")):
        if re.search(ANY_MARK, key) or key in known:
            message = f"{show(key)} is a label, and the controller reads only annotations."
            yield Finding("wrong_mark", (*at, "labels", key), message, "Move it to the annotations.")
    for key in mapping_at(obj, (*at, "annotations")):
        if key in known:
            continue
        prefix, _, name = key.rpartition("/")
        # Names are compared alone, since a shared prefix would make every pair look alike.
        hint = did_you_mean(name, [k.rpartition("/")[2] for k in known], prefix=f"{domain}/", cutoff=0.8)
        if re.search(ANY_MARK, key) or (
            hint and (prefix == domain or did_you_mean(prefix, [domain], cutoff=0.8))
        ):
            message = f"The controller does not read the annotation {show(key)}."
            yield Finding("wrong_mark", (*at, "annotations", key), message, hint.strip() or fix)
