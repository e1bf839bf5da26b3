"""Applies a finding's one safe answer."""

import json
from typing import Any

from adoptui.admission.adoption_fields import FIELDS_PATH, readable_fields
from adoptui.admission.findings import Finding, Move, Path, Remedy, Rename, show, warning
from adoptui.admission.tree import ANNOTATIONS, Tree, dig, mapping_at, replace_entry, set_default
from adoptui.admission.values import text_of
from adoptui.mechanisms.ack import ADOPTION_FIELDS


def apply_remedy(obj: Tree, finding: Finding) -> Finding | None:
    """Edits the object, and tells what was done. None if nothing could be."""
    path, remedy = finding.path, finding.remedy
    if remedy is None:
        return None
    is_in_json = path[: len(FIELDS_PATH)] == FIELDS_PATH and path != FIELDS_PATH
    if not (_edit_fields(obj, path[len(FIELDS_PATH) :], remedy) if is_in_json else _edit(obj, path, remedy)):
        return None
    if isinstance(remedy, Rename):
        return warning("key_corrected", path, finding.message, f"It is now {remedy.key}.")
    if isinstance(remedy, Move):
        done = f"It is now in {'.'.join(map(str, remedy.to[:-1]))}." if remedy.to else "It is now removed."
        return warning("key_corrected", path, finding.message, done)
    now = f"[{', '.join(remedy.value)}]" if isinstance(remedy.value, tuple) else show(remedy.value)
    return warning("value_corrected", path, finding.message, f"It is now {now}.")


def _edit_fields(obj: Tree, path: Path, remedy: Remedy) -> bool:
    annotations = mapping_at(obj, ANNOTATIONS)
    fields = {key: text_of(value) for key, value in (readable_fields(annotations) or {}).items()}
    if is_done := bool(fields) and _edit(fields, path, remedy):
        ending = "\n" if annotations[ADOPTION_FIELDS].endswith("\n") else ""  # as a YAML block leaves it
        annotations[ADOPTION_FIELDS] = json.dumps(fields, ensure_ascii=False) + ending
    return is_done


def _edit(obj: Tree, path: Path, remedy: Remedy) -> bool:
    parent: Any = dig(obj, path[:-1])
    last: Any = path[-1]
    if isinstance(remedy, Rename):
        if is_free := isinstance(parent, dict) and last in parent and remedy.key not in parent:
            replace_entry(parent, str(last), remedy.key, parent[last])
        return is_free
    if isinstance(remedy, Move):
        is_free = isinstance(parent, dict) and last in parent and not (remedy.to and dig(obj, remedy.to))
        if is_free and remedy.to:
            set_default(obj, remedy.to, parent[last])
        if is_moved := is_free and not (remedy.to and dig(obj, remedy.to) is None):
            del parent[last]
        return is_moved
    if has_place := isinstance(parent, list if isinstance(last, int) else dict):
        parent[last] = list(remedy.value) if isinstance(remedy.value, tuple) else remedy.value
    return has_place
