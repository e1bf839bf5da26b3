"""Reads YAML and JSON as kubectl would, but keeps each scalar's source text and each node's position."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from adoptui.admission.findings import Path, show
from adoptui.admission.values import is_null, read_key, read_plain
from adoptui.catalog.identify import fold
from adoptui.manifests.text import Position, Unreadable

MAX_DEPTH = 200
MAX_ALIASED_NODES = 1_000_000
MERGE_KEY = "<<"
COMPLEX_KEY = "(complex key) "  # and a number: the name of a key that is itself a mapping or a list
TEMPLATE_ACTION = re.compile(r"""^(?:[^"'#\n]*?[ \t])?\{[{%]""", re.MULTILINE)  # outside quotes and comments
JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
SURROGATES = re.compile(r"(?<!\\)\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")
PASTING_SLIPS = {
    "^```": "Remove the ``` lines around it.",
    "^ *\t": "Indent with spaces, and not with tabs.",
    "\xa0": "There is a no-break space here, as from a web page. Type an ordinary one.",
}
STRING_TAG, *TYPE_TAGS = (f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null"))


@dataclass(slots=True)
class Node:
    value: Any
    start: Position
    end: Position
    style: str = (
        ""  # a scalar's quote or block indicator; "flow" for a collection in brackets; "*" for an alias
    )
    anchor: str | None = None
    entries: dict[str, tuple["Node", "Node"]] = field(default_factory=dict)  # key and value, as written here
    items: list["Node"] = field(default_factory=list)
    size: int = 1  # both with aliases expanded
    height: int = 1

    def line_of(self, path: Path) -> int:
        """Of the field, or of the nearest one above it that is written here. Lines count from 1."""
        node, line = self, self.start.line
        for step in path:
            if isinstance(step, str) and (entry := node.entries.get(step) or node._entry_like(step)):
                key, node = entry
                line = key.start.line
            elif isinstance(step, int) and step < len(node.items):
                node = node.items[step]
                line = node.start.line
            else:
                break
        return line + 1

    def _entry_like(self, name: str) -> tuple["Node", "Node"] | None:
        """A finding may name a key by its corrected spelling."""
        return next((entry for key, entry in self.entries.items() if fold(key) == fold(name)), None)


def read_objects(text: str) -> list[Node]:
    """Every Kubernetes object, in documents or in lists. Raises Unreadable."""
    try:
        return [obj for document in _Reader(text).documents() for obj in _objects_in(document)]
    except yaml.MarkedYAMLError as error:
        mark, context = error.problem_mark or error.context_mark, error.context_mark
        begun = (
            f" ({error.context} that starts on line {context.line + 1})" if context and error.context else ""
        )
        message = f"This is not valid YAML or JSON: {error.problem}{begun}."
        line = min(mark.line, text.rstrip().count("\n")) + 1 if mark else 1
        raise Unreadable("syntax_error", line, message, _syntax_fix(text, line)) from error
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise Unreadable("unreadable", line, "This holds a control character.", "Remove it.") from error


def _syntax_fix(text: str, line: int) -> str:
    if is_template(text):
        return "It looks like a template. Check what it renders, such as the output of `helm template`."
    near = "\n".join(text.split("\n", line)[max(line - 2, 0) : line])  # a parser may stop a line late
    fixes = (fix for slip, fix in PASTING_SLIPS.items() if re.search(slip, near, re.MULTILINE))
    return next(fixes, "Check the indentation, quotes and brackets.")


def is_template(text: str) -> bool:
    """Go's or Jinja's, of a text that does not read as YAML."""
    return TEMPLATE_ACTION.search(text) is not None


def _objects_in(node: Node) -> Iterator[Node]:
    if isinstance(node.value, dict) and not (
        str(node.value.get("kind")).endswith("List") and "items" in node.entries
    ):
        yield node
        return
    for item in (node.entries["items"][1] if node.entries else node).items:
        yield from _objects_in(item)


class _Reader:
    """Builds from the parser's events, so that a limit stops the work as soon as it is passed."""

    def __init__(self, text: str) -> None:
        self._events = yaml.parse(_without_surrogates(text), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self._anchors: dict[str, Node] = {}
        self._aliased_nodes = 0

    def documents(self) -> Iterator[Node]:
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                self._anchors = {}
                yield self._node(next(self._events), depth=1)

    def _node(self, event: Any, depth: int) -> Node:
        node = Node(None, _position(event.start_mark), _position(event.end_mark))
        if isinstance(event, yaml.AliasEvent):
            self._follow_alias(node, str(event.anchor))
        if depth + node.height > MAX_DEPTH + 1:
            message = f"This is nested more than {MAX_DEPTH} levels deep."
            raise Unreadable("too_large", node.start.line + 1, message, "Flatten it.")
        if isinstance(event, yaml.ScalarEvent):
            node.style = event.style or ""
            is_text = event.tag not in TYPE_TAGS and (node.style or event.tag == STRING_TAG)
            node.value = event.value if is_text else read_plain(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            self._fill_collection(node, event, depth)
        if event.anchor and node.style != "*":
            node.anchor = event.anchor
            self._anchors[event.anchor] = node
        return node

    def _follow_alias(self, node: Node, name: str) -> None:
        if (target := self._anchors.get(name)) is None:
            message = f"The alias *{name} names no anchor that ends before it."
            raise Unreadable(
                "syntax_error", node.start.line + 1, message, "Define the anchor first, or quote it."
            )
        node.value, node.style, node.size, node.height = target.value, "*", target.size, target.height
        self._aliased_nodes += target.size
        if self._aliased_nodes > MAX_ALIASED_NODES:
            message = f"Aliases expand to more than {MAX_ALIASED_NODES:,} values."
            raise Unreadable("too_large", node.start.line + 1, message, "Use fewer of them.")

    def _fill_collection(self, node: Node, start: Any, depth: int) -> None:
        children = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            children.append(self._node(event, depth + 1))
        node.style = "flow" if start.flow_style else ""
        # A block's end event lies after any comments that follow it.
        node.end = _position(event.end_mark) if node.style else children[-1].end
        node.size += sum(child.size for child in children)
        node.height += max((child.height for child in children), default=0)
        if isinstance(start, yaml.SequenceStartEvent):
            node.items, node.value = children, [child.value for child in children]
        else:
            _fill_mapping(node, children)


def _fill_mapping(node: Node, children: list[Node]) -> None:
    node.value = {}
    for key, child in zip(children[::2], children[1::2], strict=True):
        name = read_key(key.value) if key.size == 1 else f"{COMPLEX_KEY}{len(node.entries)}"
        is_merge = name == MERGE_KEY and not key.style
        if name in node.entries and not is_merge:
            message = f"The key {show(name)} is given twice; the first is on line {node.line_of((name,))}."
            raise Unreadable("duplicate_key", key.start.line + 1, message, "Keep one.")
        node.entries.pop(name, None)
        node.entries[name] = (key, child)
        if key.style == '"' and is_null(child.value):  # in JSON, null is never a name that lost its quotes
            child.value = None
        if is_merge:  # for kubectl, it overrides the keys above it
            for merged in reversed(child.value) if isinstance(child.value, list) else [child.value]:
                node.value |= merged if isinstance(merged, dict) else {}
        else:
            node.value[name] = child.value


def _without_surrogates(text: str) -> str:
    """JSON escapes an emoji as a pair that YAML forbids. Padding keeps all that follows in its place."""

    def joined(pair: re.Match[str]) -> str:
        character = json.loads(f'"{pair[0]}"')
        return f"\\U{ord(character):08X}"

    def as_yaml(string: re.Match[str]) -> str:
        return SURROGATES.sub(joined, string[0]).rjust(len(string[0]))

    is_json = text.lstrip("\ufeff \t\r\n").startswith(("{", "["))
    return JSON_STRING.sub(as_yaml, text) if is_json and SURROGATES.search(text) else text


def _position(mark: Any) -> Position:
    return Position(mark.line, mark.column)
