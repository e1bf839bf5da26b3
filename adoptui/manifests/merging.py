"""Gives an object in somebody's file other values, by replacing only the lines of the fields that differ."""

from collections.abc import Iterator
from typing import Any

import yaml

from adoptui.admission.values import DATE, Unquoted
from adoptui.manifests import rendering
from adoptui.manifests.reading import Node, read_objects
from adoptui.manifests.rewriting import Splice, comments_in, end_of, spliced
from adoptui.manifests.text import Text, Unreadable
from adoptui.mechanisms import KubeObject


class Clash(Exception):
    """The file cannot be changed without losing something that a person wrote."""


def plain(value: Any) -> Any:
    """As the cluster would have it."""
    if isinstance(value, dict):
        return {str(name): plain(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, Unquoted):
        return value.text if DATE.fullmatch(value.text) else yaml.safe_load(value.text)
    return value


def merged(content: str, index: int, wanted: KubeObject, names: rendering.Names) -> str:
    """`index` counts the objects in the text. Raises Unreadable or Clash."""
    objects = read_objects(content)
    expected = [wanted if at == index else plain(node.value) for at, node in enumerate(objects)]
    if objects[index].style:
        raise Clash("It is written as JSON, which adoptui does not edit.")
    result = spliced(content, _Merger(Text(content), names).edit(objects[index], wanted))
    _require_faithful(result, expected)
    return result


def without(content: str, index: int) -> str:
    """Takes an object out of a text that has others. Raises Unreadable or Clash."""
    objects, text = read_objects(content), Text(content)
    gone = objects.pop(index)
    cut = Splice(text.start_of(gone.start.line), text.end_of_line(end_of(text, gone)), "")
    result = spliced(content, [cut])
    _require_faithful(result, [plain(node.value) for node in objects])
    return result


def _require_faithful(content: str, expected: list[KubeObject]) -> None:
    try:
        is_faithful = [plain(node.value) for node in read_objects(content)] == expected
    except Unreadable:
        is_faithful = False
    if not is_faithful:
        raise Clash("It shares values by anchors, or is laid out in a way that adoptui cannot edit.")


class _Merger:
    def __init__(self, text: Text, names: rendering.Names) -> None:
        self._text, self._names = text, names

    def edit(self, mapping: Node, wanted: KubeObject) -> Iterator[Splice]:
        """The mapping is a block."""
        old = plain(mapping.value)
        for name, (key, child) in mapping.entries.items():
            new = wanted.get(name)
            if name not in old or (name in wanted and new == old[name]):
                continue
            if child.entries and not child.style and new and isinstance(new, dict):
                yield from self.edit(child, new)
            else:
                yield self._replace(key, child, {name: new} if name in wanted else {})
        if added := {name: value for name, value in wanted.items() if name not in old}:
            key, child = list(mapping.entries.values())[-1]
            end = self._text.end_of_line(end_of(self._text, child))
            yield Splice(end, end, self._lines(self._rendered(added), key))

    def _replace(self, key: Node, child: Node, entry: KubeObject) -> Splice:
        """The comments on its lines stay: behind a single value, or else above."""
        text, last = self._text, end_of(self._text, child)
        end, lines = text.end_of_line(last), self._rendered(entry)
        behind = text.content[last:end]
        if len(lines) == 1 and behind.strip():
            lines, behind = [rendering.render(entry, {}).rstrip("\n") + behind], ""
        above = [*comments_in(text, child, text.offset(key.end)), *filter(None, [behind.strip()])]
        if key.start.line == 0:
            return Splice(text.offset(key.start), end, self._lines([*above, *lines], key).lstrip())
        start = text.end_of_line(text.start_of(key.start.line - 1))
        return Splice(start, end, self._lines([*above, *lines], key))

    def _rendered(self, entries: KubeObject) -> list[str]:
        return rendering.render(entries, self._names).rstrip("\n").split("\n") if entries else []

    def _lines(self, lines: list[str], beside: Node) -> str:
        return "".join(f"{self._text.newline}{' ' * beside.start.column}{line}" for line in lines)
