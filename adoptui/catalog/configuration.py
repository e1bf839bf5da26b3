"""One read of a resource's settings, and how two reads differ."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

TAGS = "Tags"
WHOLE = ""  # as the field of an Unread: every setting but the tags
# A secret's value is replaced by this, with the id of the key and then the keyed digest.
DIGEST = re.compile(r"\(secret ([0-9a-f]{4}):[0-9a-f]{16}\)")

Settings = dict[str, Any]
Path = tuple[str, ...]


@dataclass(frozen=True)
class Unread:
    field: str  # a setting at the top level, or WHOLE
    action: str
    code: str
    message: str


@dataclass(frozen=True)
class Difference:
    path: Path
    before: Any  # None where the setting is absent
    after: Any

    @property
    def field(self) -> str:
        return ".".join(self.path)

    def as_dict(self) -> dict[str, Any]:
        return {"field": self.field, "before": self.before, "after": self.after}


@dataclass(frozen=True)
class Configuration:
    settings: Settings = field(default_factory=dict)
    unread: tuple[Unread, ...] = ()

    @property
    def digest(self) -> str:
        """The words of an error can differ from one try to the next, so they do not count."""
        gaps = [(gap.field, gap.action, gap.code) for gap in self.unread]
        return hashlib.sha256(json.dumps([self.settings, gaps], sort_keys=True).encode()).hexdigest()

    def knows(self, name: str) -> bool:
        """Whether the top-level setting was read, be it absent."""
        return not any(gap.field == name or (gap.field == WHOLE and name != TAGS) for gap in self.unread)

    def differences_to(self, later: Self) -> list[Difference]:
        """In the settings that both have read."""
        return list(_differences(*self._in_common(later), ()))

    def count_in_common(self, other: Self) -> int:
        """How many values `differences_to` compares."""
        return len({path for side in self._in_common(other) for path, _ in leaves(side)})

    def filled_from(self, earlier: Self) -> "Configuration":
        """With the earlier values of what this read missed."""
        missed = {name: value for name, value in earlier.settings.items() if not self.knows(name)}
        has_base = all(gap.field != WHOLE for gap in self.unread)
        gaps = [gap for gap in self.unread if not earlier.knows(gap.field)]
        gaps += [] if has_base else [gap for gap in earlier.unread if gap.field not in (WHOLE, TAGS)]
        return Configuration(self.settings | missed, tuple(gaps))

    def with_value(self, path: Path, value: Any) -> "Configuration":
        """None removes the setting."""
        return Configuration(_with_value(self.settings, path, value), self.unread)

    def _in_common(self, other: Self) -> tuple[Settings, Settings]:
        ours, theirs = (
            {name: value for name, value in side.settings.items() if self.knows(name) and other.knows(name)}
            for side in (self, other)
        )
        return ours, theirs


def leaves(node: Any, path: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[str | int, ...], Any]]:
    """Each single value, after the names and indexes that lead to it."""
    if not isinstance(node, dict | list):
        yield path, node
        return
    for step, inner in node.items() if isinstance(node, dict) else enumerate(node):
        yield from leaves(inner, (*path, step))


def is_policy(node: Any) -> bool:
    return isinstance(node, dict) and "Statement" in node and node.keys() <= {"Version", "Id", "Statement"}


def policy_in(value: Any) -> dict[str, Any] | None:
    """The policy that a text holds, if it does."""
    if not (isinstance(value, str) and value.lstrip().startswith("{")):
        return None
    try:
        document: dict[str, Any] = json.loads(value)
    except (ValueError, RecursionError):
        return None
    return document if is_policy(document) else None


def _differences(before: Settings, after: Settings, above: Path) -> Iterator[Difference]:
    """A list or a policy differs as a whole."""
    for name in sorted({*before, *after}):
        old, new = before.get(name), after.get(name)
        if _is_same(old, new):
            continue
        if all(
            side is None or (side and isinstance(side, dict) and not is_policy(side)) for side in (old, new)
        ):
            yield from _differences(old or {}, new or {}, (*above, name))
        else:
            yield Difference((*above, name), old, new)


def _is_same(old: Any, new: Any) -> bool:
    """Digests that were made with different keys say nothing about their values."""
    if old == new:
        return True
    texts = [json.dumps(side, sort_keys=True) for side in (old, new)]
    old_keys, new_keys = (set(DIGEST.findall(text)) for text in texts)
    return old_keys != new_keys and len({DIGEST.sub("(secret)", text) for text in texts}) == 1


def _with_value(node: Any, path: Path, value: Any) -> Settings:
    group, name = node if isinstance(node, dict) else {}, path[0]
    inner = _with_value(group.get(name), path[1:], value) or None if path[1:] else value
    return {key: kept for key, kept in (group | {name: inner}).items() if kept is not None}
