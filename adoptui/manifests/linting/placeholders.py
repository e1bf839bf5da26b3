"""Values that another tool fills in before a cluster sees them. What rests on one cannot be judged."""

import re
from typing import Any

from adoptui.admission import Finding
from adoptui.admission.adoption_fields import FIELDS_PATH, readable_fields
from adoptui.admission.findings import Path
from adoptui.admission.tree import ANNOTATIONS, Tree, mapping_at
from adoptui.catalog.identify import fold
from adoptui.manifests.reading import COMPLEX_KEY

UNKNOWN = "${unknown}"
PLACEHOLDER = re.compile(
    r"\$\{"  # Flux, kro and envsubst
    r"|\$(?!LATEST\b)[A-Z_][A-Z0-9_]+"  # envsubst, but not Lambda's newest version
    r"|\$\([\w.-]+\)"  # kustomize
    r"|\{\{"  # Go templates and Jinja
    r"|<path:"  # Argo CD's Vault plugin
    r"|^ENC\["  # SOPS
)
ABOUT_A_KEY = ("unknown_key", "wrong_mark", "deprecated")


def rests_on_a_placeholder(obj: Tree, finding: Finding) -> bool:
    path = finding.path
    if any(isinstance(step, str) and PLACEHOLDER.search(step) for step in path):
        return True
    if finding.code in ABOUT_A_KEY:
        return False
    return any(_is_unknown_at(obj, at) for at in (path, *finding.rests_on))


def has_bare_action(node: Any) -> bool:
    """An unquoted {{ name }} is YAML only by chance, so an edit around it could break the template."""
    if isinstance(node, dict):
        return _is_unknown(node) or any(map(has_bare_action, node.values()))
    return isinstance(node, list) and any(map(has_bare_action, node))


def _is_unknown_at(obj: Tree, path: Path) -> bool:
    """The value itself, or one that it would be a part of."""
    if path[:-1] == FIELDS_PATH and (fields := readable_fields(mapping_at(obj, ANNOTATIONS))) is not None:
        # The finding may name the key by its corrected spelling.
        return any(_is_unknown(value) for key, value in fields.items() if fold(key) == fold(str(path[-1])))
    node: Any = obj
    for step in path:
        if _is_unknown(node):
            return True
        if isinstance(node, list):
            node = node[step] if isinstance(step, int) and step < len(node) else None
        else:
            node = node.get(step) if isinstance(node, dict) else None
    return _is_unknown(node)


def _is_unknown(value: Any) -> bool:
    if isinstance(value, dict):  # YAML reads an unquoted {{ name }} as a mapping whose key is a mapping
        return any(key.startswith(COMPLEX_KEY) for key in value)
    return isinstance(value, str) and PLACEHOLDER.search(value) is not None
