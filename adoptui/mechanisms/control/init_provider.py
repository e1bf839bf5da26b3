"""Moves fields between `forProvider` and `initProvider`. What only the second has is not enforced."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from adoptui.catalog.arguments import Arguments
from adoptui.catalog.provider_rules import Rules
from adoptui.mechanisms import fields
from adoptui.mechanisms.kinds import KubeObject


def split(state: KubeObject, paths: Iterable[str]) -> tuple[KubeObject, KubeObject]:
    """`forProvider` and `initProvider`."""
    initial: KubeObject = {}
    for path in sorted(paths):
        initial = merged(initial, _only(state, path) or {})
        state = fields.without(state, [path])
    return state, initial


def merged(enforced: Any, initial: Any) -> Any:
    if isinstance(enforced, dict) and isinstance(initial, dict):
        return enforced | {name: merged(enforced.get(name), value) for name, value in initial.items()}
    if isinstance(enforced, list) and isinstance(initial, list):
        return [merged(*pair) for pair in zip_longest(enforced, initial)]
    return initial if enforced is None else enforced


def paths_only_in(initial: Any, enforced: Any, prefix: str = "") -> Iterator[str]:
    if isinstance(initial, list) and isinstance(enforced, list):
        for first, second in zip(initial, enforced, strict=False):
            yield from paths_only_in(first, second, prefix)
    elif isinstance(initial, dict) and isinstance(enforced, dict):
        for name, value in initial.items():
            if name in enforced:
                yield from paths_only_in(value, enforced[name], f"{prefix}{name}.")
            else:
                yield prefix + name


def unchecked_maps(state: KubeObject, arguments: Arguments, rules: Rules) -> list[str]:
    """Maps that may hold keys which were deleted in AWS, for all that adoptui can read."""
    unread = [path for path in arguments.maps if path != "tags" and path not in rules.maps]
    return sorted({whole_list(path, arguments) for path in unread if fields.values_at(state, path)})


def whole_list(path: str, arguments: Arguments) -> str:
    """The provider cannot ignore one field of an item in a set, so the path is cut at its first list."""
    names = path.split(".")
    starts = (".".join(names[:end]) for end in range(1, len(names)))
    return next((start for start in starts if start in arguments.lists), path)


def _only(node: Any, path: str) -> Any:
    if isinstance(node, list):
        items = [_only(item, path) or {} for item in node]
        return items if any(items) else None
    name, _, rest = path.partition(".")
    if not isinstance(node, dict) or name not in node:
        return None
    value = _only(node[name], rest) if rest else node[name]
    return None if value is None else {name: value}
