"""How an object shows that it is meant as an adoption. The webhook's match conditions use these too."""

import re
from collections.abc import Iterator, Sequence

from adoptui.admission.findings import Finding, Move, Path, Rename, show
from adoptui.admission.tree import ANNOTATIONS, LABELS, Tree, mapping_at, surely_meant, text_at
from adoptui.core.problems import did_you_mean
from adoptui.mechanisms.crossplane import EXTERNAL_NAME

# Written so that Python and the API server's RE2 read them alike.
ACK_GROUP = r"^([a-z0-9]+\.)?services\.k8s\.aws$"
CROSSPLANE_GROUP = r"^[a-z0-9]+\.aws\.((m\.)?upbound|(jet\.)?crossplane)\.io$"
ACK_MARK = (
    r"(?i)^([^/]*(k8s|aws)[^/]*/|ack/)?(adoption[-_]?(policy|fields?)|force[-_]?adoption)$"
    r"|k8s\.aws/(adopt$|adopti|ad[a-z]*[-_]?(polic|field))"
)
CROSSPLANE_MARK = r"(?i)^[^/]*(cross|upbound)[^/]*/external[-_.]?name$|crossplane\.io/ext[a-z]*-na"
ANY_MARK = f"{ACK_MARK}|{CROSSPLANE_MARK.removeprefix('(?i)')}"
BARE_GUARD = r"(?i)(ack/)?(read[-_]?only|deletion[-_]?policy)"


def has_marks(obj: Tree) -> bool:
    """Also those that are misspelt, misplaced, or meant for the other controller."""
    return any(re.search(ANY_MARK, key) for at in (ANNOTATIONS, LABELS) for key in mapping_at(obj, at))


def check_marks(obj: Tree, at: Path, *, known: Sequence[str], domain: str, fix: str) -> Iterator[Finding]:
    """`at` leads to metadata. `fix` says how this kind is adopted."""
    yield from _check_labels(obj, at, known)
    yield from _check_annotations(obj, at, known, domain, fix)


def _check_labels(obj: Tree, at: Path, known: Sequence[str]) -> Iterator[Finding]:
    for key, value in mapping_at(obj, (*at, "labels")).items():
        if re.search(ANY_MARK, key) or key in known:
            message = f"{show(key)} is a label, and the controller reads only annotations."
            blocks = not _repeats_the_name(obj, at, key)
            is_safe = key in known and isinstance(value, str) and value.lower() != "delete"
            remedy = Move((*at, "annotations", key)) if is_safe and blocks else None
            fix = "Move it to the annotations."
            yield Finding("wrong_mark", (*at, "labels", key), message, fix, blocks, remedy=remedy)


def _check_annotations(obj: Tree, at: Path, known: Sequence[str], domain: str, fix: str) -> Iterator[Finding]:
    annotations = mapping_at(obj, (*at, "annotations"))
    # Names are compared alone, since a shared prefix would make every pair look alike.
    names = [key.rpartition("/")[2] for key in known]
    for key, value in annotations.items():
        prefix, _, name = key.rpartition("/")
        hint = "" if key in known else did_you_mean(name, names, prefix=f"{domain}/", cutoff=0.8)
        is_ours = f".{prefix}".endswith(f".{domain}") or did_you_mean(prefix, [domain], cutoff=0.8)
        if key not in known and (
            re.search(ANY_MARK, key) or (hint and (is_ours or re.fullmatch(BARE_GUARD, key)))
        ):
            meant = f"{domain}/{surely_meant(name, names)}"
            is_safe = meant in known and meant not in annotations and str(value).lower() != "delete"
            yield Finding(
                "wrong_mark",
                (*at, "annotations", key),
                f"The controller does not read the annotation {show(key)}.",
                hint.strip() or fix,
                remedy=Rename(meant) if is_safe else None,
            )


def _repeats_the_name(obj: Tree, at: Path, label: str) -> bool:
    """Then it does no harm, since an object's name is its external name by default."""
    return label == EXTERNAL_NAME and text_at(obj, (*at, "labels", label)) == text_at(obj, (*at, "name"))
