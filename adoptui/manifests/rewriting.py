"""Changes objects in a text by editing only what differs, so that comments, order and layout stay."""

import json
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast

from adoptui.admission.values import Unquoted, read_plain
from adoptui.manifests.reading import Node, read_objects
from adoptui.manifests.text import Text, Unreadable
from adoptui.mechanisms.yaml_text import needs_quotes, to_yaml

COMMENT = re.compile(r"#[^\r\n]*")
BLOCK_SCALAR_HEAD = re.compile(r"[^\r\n]*(\r?\n[ ]*)+")


@dataclass(frozen=True)
class Splice:
    start: int
    end: int
    text: str


def rewrite(
    content: str, objects: Sequence[Node], wanted: Sequence[Any], *, whole: bool = False
) -> str | None:
    """None if the edited text would not read back as `wanted`, as when an anchor shares an edited value."""
    text = Text(content)
    splices: list[Splice] = []
    for node, value in zip(objects, wanted, strict=True):
        editor = _Editor(text, is_json=node.style == "flow")
        if whole and value is not node.value:
            splices.append(editor.replace_object(node, value))
        else:
            splices += editor.edit(node, value, in_flow=False)
    edited = spliced(content, splices)
    try:
        is_faithful = not splices or _same([node.value for node in read_objects(edited)], list(wanted))
    except Unreadable:
        return None
    return edited if is_faithful else None


def spliced(content: str, splices: Iterable[Splice]) -> str:
    pieces, done = [], 0
    # Stable, so of two insertions at one place the inner comes first.
    for splice in sorted(splices, key=lambda splice: (splice.start, splice.end)):
        pieces += [content[done : splice.start], splice.text]
        done = splice.end
    return "".join([*pieces, content[done:]])


def end_of(text: Text, node: Node) -> int:
    """Without the line breaks that a block scalar takes in."""
    start = text.offset(node.start)
    return start + len(text.content[start : text.offset(node.end)].rstrip())


def comments_in(text: Text, node: Node, start: int) -> Iterator[str]:
    """From `start` to the node's end. A comment is whatever follows a # outside the scalars."""
    yield from COMMENT.findall(text.content, start, text.offset(node.start))
    start = text.offset(node.start)
    for child in [*node.items, *(part for entry in node.entries.values() for part in entry)]:
        yield from comments_in(text, child, start)
        start = end_of(text, child)


def _same(read: Any, wanted: Any) -> bool:
    if isinstance(read, dict) and isinstance(wanted, dict):
        return read.keys() == wanted.keys() and all(_same(read[key], wanted[key]) for key in read)
    if isinstance(read, list) and isinstance(wanted, list):
        return len(read) == len(wanted) and all(map(_same, read, wanted))
    return cast(bool, read == (read_plain(json.dumps(wanted)) if isinstance(wanted, int | float) else wanted))


def _paired_keys(old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each key that stays, with its name now. A renamed key keeps its position, and new keys come last."""
    names, position = list(new), 0
    positions = {name: index for index, name in enumerate(names)}
    for key in old:
        if key in new:
            position = positions[key] + 1
            yield key, key
        elif position < len(names) and names[position] not in old:
            yield key, names[position]
            position += 1


def _ends_in_a_fragile_block(node: Node) -> bool:
    """A block scalar whose line breaks at the end would change if a line were added right after its text."""
    if last := [*node.items, *(child for _, child in node.entries.values())][-1:]:
        return _ends_in_a_fragile_block(last[0])
    return node.style in ("|", ">") and len(str(node.value)) - len(str(node.value).rstrip("\n")) != 1


class _Editor:
    def __init__(self, text: Text, *, is_json: bool) -> None:
        self._text = text
        self._is_json = is_json

    def edit(self, node: Node, new: Any, *, in_flow: bool) -> Iterator[Splice]:
        if node.value == new:
            return
        in_flow = in_flow or node.style == "flow"
        if node.entries and isinstance(new, dict):
            yield from self._edit_mapping(node, new, in_flow=in_flow)
        elif node.items and isinstance(new, list) and len(new) == len(node.items):
            for item, value in zip(node.items, new, strict=True):
                yield from self.edit(item, value, in_flow=in_flow)
        else:
            yield self._replace(node, new)

    def replace_object(self, node: Node, new: Any) -> Splice:
        body = json.dumps(new, indent=2) if self._is_json else to_yaml(new).rstrip("\n")
        body = "\n".join([*comments_in(self._text, node, self._text.offset(node.start)), body])
        return Splice(
            self._text.offset(node.start), end_of(self._text, node), self._indented(body, node.start.column)
        )

    def _edit_mapping(self, node: Node, new: dict[str, Any], *, in_flow: bool) -> Iterator[Splice]:
        renamed = {old: now for old, now in _paired_keys(node.value, new) if old in node.entries}
        if not renamed and node.entries.keys() <= node.value.keys():
            yield self._replace(node, new)
            return
        removed = [old for old in node.value if old in node.entries and old not in renamed]
        yield from (self._remove(node, old, renamed, in_flow=in_flow) for old in removed)
        for old, now in renamed.items():
            key, child = node.entries[old]
            if now != old:
                yield self._replace(key, now)
            yield from self.edit(child, new[now], in_flow=in_flow)
        # A value that came through a merge key is overridden here.
        added = {k: v for k, v in new.items() if k not in renamed.values() and node.value.get(k, ...) != v}
        if added:
            last = [name for name in node.entries if name not in removed][-1]
            yield self._append(node, last, added, in_flow=in_flow)

    def _remove(self, node: Node, name: str, kept: Container[str], *, in_flow: bool) -> Splice:
        """With what parts it from the entry before, or else from the one after."""
        names = list(node.entries)
        index, (key, child) = names.index(name), node.entries[name]
        if not any(earlier in kept for earlier in names[:index]) and (later := names[index + 1 :]):
            return Splice(
                self._text.offset(key.start), self._text.offset(node.entries[later[0]][0].start), ""
            )
        if in_flow:
            return Splice(
                end_of(self._text, node.entries[names[index - 1]][1]), end_of(self._text, child), ""
            )
        start = self._text.end_of_line(self._text.start_of(key.start.line - 1))
        return Splice(start, self._text.end_of_line(end_of(self._text, child)), "")

    def _append(self, node: Node, after: str, added: dict[str, Any], *, in_flow: bool) -> Splice:
        key, child = node.entries[after]
        end = end_of(self._text, child)
        if in_flow:
            gap = self._indented("\n", key.start.column) if key.start.line > node.start.line else " "
            pairs = (f",{gap}{self._inline(name)}: {self._inline(value)}" for name, value in added.items())
            return Splice(end, end, "".join(pairs))
        if _ends_in_a_fragile_block(child):
            start = self._text.offset(key.start)
            return Splice(start, start, self._indented(to_yaml(added), key.start.column))
        end = self._text.end_of_line(end)
        return Splice(end, end, self._indented("\n" + to_yaml(added).rstrip("\n"), key.start.column))

    def _replace(self, node: Node, new: Any) -> Splice:
        start, end = self._text.offset(node.start), end_of(self._text, node)
        if node.style in ("|", ">") and isinstance(new, str) and new.strip().isprintable():
            head = BLOCK_SCALAR_HEAD.match(self._text.content, start, end)
            if head and new.endswith("\n") == node.value.endswith("\n"):
                return Splice(head.end(), end, new.strip())
        lead = " " if start == end else f"&{node.anchor} " if node.anchor else ""
        return Splice(start, end, lead + self._inline(new))

    def _inline(self, value: Any) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{self._inline(k)}: {self._inline(v)}" for k, v in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(self._inline, value)) + "]"
        if isinstance(value, str) and not self._is_json:
            return to_yaml(value).rstrip("\n") if needs_quotes(value) else value
        return value.text if isinstance(value, Unquoted) else json.dumps(value, ensure_ascii=False)

    def _indented(self, lines: str, column: int) -> str:
        return lines.replace("\n", self._text.newline + " " * column)
