"""Relates the fields of a CR to the settings that adoptui reads in AWS."""

from collections.abc import Iterable, Sequence
from typing import Any

from adoptui.catalog import ResourceType
from adoptui.catalog.configuration import TAGS, Settings
from adoptui.catalog.settings_schema import folded, settings_of
from adoptui.mechanisms.fields import TAG_FIELDS


def settings_set_by(rtype: ResourceType, fields: Iterable[str]) -> list[str]:
    """Also those of the fields within them, which may lie elsewhere in AWS's reply."""
    entry, fields = settings_of(rtype), list(fields)
    within = [inner for inner in entry.counterparts for field in fields if inner.startswith(f"{field}.")]
    found = (TAGS if field in TAG_FIELDS else entry.setting_of(field) for field in (*fields, *within))
    return sorted({setting for setting in found if setting is not None})


def lies_within(path: Sequence[str], settings: Iterable[str]) -> bool:
    names = _folded(path)
    return any(names[: len(start)] == start for start in map(_steps, settings))


def touches(path: Sequence[str], settings: Iterable[str]) -> bool:
    """Also where one of them lies within the path, as a field does in a list that differs as a whole."""
    names = _folded(path)
    return any(names[: len(start)] == start[: len(names)] for start in map(_steps, settings))


def is_setting(path: Sequence[str], setting: str) -> bool:
    return _folded(path) == _steps(setting)


def value_of(rtype: ResourceType, field: str, settings: Settings) -> Any:
    """AWS's value for a CR's field outside any list. None if it has none, or has it in another form."""
    entry = settings_of(rtype)
    if (setting := entry.setting_of(field)) is None or entry.entry_for(field) in entry.covered_by:
        return None
    node: Any = settings
    for step in filter(None, setting.split(".")):
        alike = [name for name in node if folded(name) == folded(step)] if isinstance(node, dict) else []
        if not alike:
            return None
        node = node[min(alike, key=lambda name: name.lower() != step.lower())]
    return node


def _steps(setting: str) -> tuple[str, ...]:
    return _folded(setting.split(".")) if setting else ()


def _folded(path: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(folded, path))
