"""Carries a change in AWS into a desired state, without having the controller read it.

That is done only where one field plainly holds the setting: its value is one that AWS was seen to have.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from adoptui.catalog.configuration import DIGEST, TAGS, Path, is_policy, policy_in
from adoptui.catalog.field_types import ANY_KEY, Shape
from adoptui.catalog.hazards import hazards_of
from adoptui.catalog.settings_schema import settings_of
from adoptui.mechanisms import fields
from adoptui.mechanisms.control.base import CONTROLLER_TAGS, Control
from adoptui.mechanisms.counterparts import is_setting, settings_set_by, touches
from adoptui.mechanisms.kinds import KubeObject, value_at, with_value

SWITCHES = {"true": True, "false": False}


def with_setting(
    control: Control, state: KubeObject, path: Path, value: Any, earlier: Sequence[Any]
) -> KubeObject | None:
    """None if that cannot be done safely. A field is never removed: in Git, that would not remove it."""
    if DIGEST.search(json.dumps([value, *earlier])):
        return None
    if path[0] == TAGS:
        return _with_tag(control, state, path[1], value, earlier)
    if (found := _field_for(control, state, path)) is None:
        return None
    steps, type_ = found
    held, wanted = value_at(state, steps), _as_field(value, type_)
    if (wanted is None) == (value is None) and _is_same(held, wanted):
        return state
    if held is None:  # a provider may leave a field out on purpose
        is_proven = None in earlier and not control.observes_by_itself
    else:
        is_proven = any(_is_same(held, _as_field(old, type_)) for old in earlier)
    return with_value(state, steps, wanted) if is_proven and wanted is not None else None


def _with_tag(
    control: Control, state: KubeObject, key: str, value: Any, earlier: Sequence[Any]
) -> KubeObject | None:
    is_ignored = not control.has_tags or (
        control.controller == "ack" and hazards_of(control.rtype).ack_ignores_tags
    )
    held = fields.tags_in(state).get(key)
    if is_ignored or key.startswith((fields.SYSTEM_TAG_PREFIX, *CONTROLLER_TAGS)) or held == value:
        return state
    if value is None or held not in earlier:
        return None
    return fields.with_tag(state, control.marks.shape, key, value)


def _field_for(control: Control, state: KubeObject, path: Path) -> tuple[Path, str] | None:
    """The one field that sets the setting, and its type."""
    rtype, shape, entry = control.rtype, control.marks.shape, settings_of(control.rtype)
    touching = [name for name in {*shape, *state} if touches(path, settings_set_by(rtype, [name]))]
    if len(touching) != 1 or touching[0] not in shape:
        return None
    found = []
    for steps, type_ in _leaves(shape[touching[0]], state.get(touching[0]), (touching[0],)):
        is_entry = steps[-1] == ANY_KEY
        field = ".".join(steps[: -1 if is_entry else None])
        setting = None if entry.entry_for(field) in entry.covered_by else entry.setting_of(field)
        if setting and is_setting(path[: -1 if is_entry else None], setting):
            found.append(((*steps[:-1], path[-1]) if is_entry else steps, type_))
    return found[0] if len(found) == 1 else None


def _leaves(shape: Shape, held: Any, steps: Path) -> Iterator[tuple[Path, str]]:
    """Only within blocks that the state has, since a shape does not tell a block from a list of them."""
    if isinstance(shape, str):
        yield steps, shape
    elif isinstance(type_ := shape.get(ANY_KEY), str):
        yield from [((*steps, ANY_KEY), type_)] if isinstance(held, dict | None) else []
    elif isinstance(held, dict):
        for name, inner in shape.items():
            yield from _leaves(inner, held.get(name), (*steps, name))


def _as_field(value: Any, type_: str) -> Any:
    """None if the field cannot hold it as it is."""
    if isinstance(value, bool):
        return value if type_ == "boolean" else None
    if type_ == "boolean":
        return SWITCHES.get(value) if isinstance(value, str) else None
    if type_ in ("integer", "number"):
        is_whole = isinstance(value, int) or (
            isinstance(value, str) and value.isascii() and value.isdecimal()
        )
        return int(value) if is_whole else None
    if is_policy(value):
        return json.dumps(dict(sorted(value.items(), reverse=True)), ensure_ascii=False)  # Version first
    is_text = all(isinstance(item, str) for item in (value if isinstance(value, list) else [value]))
    return value if type_ == "string" and is_text else None


def _is_same(held: Any, other: Any) -> bool:
    return bool(_canonical(held) == _canonical(other))


def _canonical(node: Any) -> Any:
    if isinstance(node, dict):
        return {name: _canonical(inner) for name, inner in node.items()}
    if isinstance(node, list):
        return sorted(map(_canonical, node), key=lambda item: json.dumps(item, sort_keys=True))
    return _canonical(policy) if (policy := policy_in(node)) else node
