"""Manifests as a reviewer reads them. The same objects give the same bytes, in whatever order they come."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from adoptui.catalog.configuration import leaves, policy_in
from adoptui.manifests.reading import Node, read_objects
from adoptui.manifests.rewriting import Splice, spliced
from adoptui.manifests.text import Text
from adoptui.mechanisms import KubeObject, to_yaml
from adoptui.mechanisms.kinds import value_at, with_value
from adoptui.mechanisms.yaml_text import Block

FIRST_KEYS = ("apiVersion", "kind", "metadata", "name", "namespace")
STATES = (("spec",), ("spec", "forProvider"), ("spec", "initProvider"))
JSON_TOKEN = re.compile(r'(?:"(?:[^"\\]|\\.)*"|[^"]) *')  # with the spaces after it
SEAL = "# Written by adoptui ({}). You may edit it, and adoptui keeps your edits.\n"
SEALED = re.compile(re.escape(SEAL).replace(r"\{\}", "([0-9a-f]{12})"))

Names = Mapping[str, str]  # a value that stands for an adopted resource -> its CR


def render(obj: KubeObject, names: Names) -> str:
    content = to_yaml(_arranged(obj))
    if not names and "Statement" not in content:
        return content
    return spliced(content, _embellishments(Text(content), read_objects(content)[0], names, indent=0))


def comments(notes: Iterable[str]) -> str:
    return "".join(f"# {one_line(line)}\n" for note in notes for line in note.splitlines())


def one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def sealed(body: str) -> str:
    """The first line tells later whether anybody has edited the rest."""
    return SEAL.format(_checksum(body)) + body


def is_untouched(text: str) -> bool:
    text = text.replace("\r\n", "\n")  # as Git checks it out on Windows
    seal = SEALED.match(text)
    return bool(seal and seal[1] == _checksum(text[seal.end() :]))


def with_indented_policies(obj: KubeObject) -> KubeObject:
    """Only white space changes, and only in top-level fields, whose policies controllers compare by meaning.

    One that lies deeper, such as a role's inline policy, keeps its text. ACK would write another text to AWS.
    And Flux would then hold the map's every entry, and could no longer apply a manifest without the map.
    """
    for path in STATES:
        if isinstance(state := value_at(obj, path), dict):
            obj = with_value(obj, path, {name: _indented(value) for name, value in state.items()})
    return obj


def _indented(value: Any) -> Any:
    indented = json.dumps(policy, indent=2, ensure_ascii=False) if (policy := policy_in(value)) else ""
    return indented if indented and "".join(indented.split()) == "".join(value.split()) else value


def _checksum(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:12]


def _arranged(node: Any) -> Any:
    """Databases and API servers each have their own order of keys."""
    if isinstance(node, list):
        return [_arranged(item) for item in node]
    if not isinstance(node, dict):
        return Block(node) if policy_in(node) and "\n" in node else node
    names = [*(name for name in FIRST_KEYS if name in node), *sorted(node.keys() - set(FIRST_KEYS))]
    return {name: _arranged(node[name]) for name in names}


def _embellishments(text: Text, node: Node, names: Names, indent: int) -> Iterator[Splice]:
    """A policy has no room for comments, so one comment names all that it mentions."""
    for name, (key, value) in node.entries.items():
        if name != "metadata":
            yield from _embellishments(text, value, names, key.start.column)
    for item in node.items:
        yield from _embellishments(text, item, names, item.start.column)
    if not isinstance(node.value, str):
        return
    start, policy = text.offset(node.start), policy_in(node.value)
    if policy and node.value.isprintable():
        yield Splice(start, text.offset(node.end), _spread_out(node.value, indent + 2))
    if crs := sorted({names[value] for _, value in leaves(policy or node.value) if value in names}):
        yield Splice(end := text.end_of_line(start), end, f"  # {one_line(', '.join(crs))}")


def _spread_out(document: str, indent: int) -> str:
    """JSON over many lines that still reads back as the very same text, since each line break is escaped."""
    lines, depth, is_ended = ['"'], 0, False
    for token in JSON_TOKEN.findall(document):
        depth -= token[0] in "]}"
        if is_ended or token[0] in "]}":
            lines.append(" " * (indent + 2 * depth))
        lines[-1] += json.dumps(token, ensure_ascii=False)[1:-1]
        depth += token[0] in "[{"
        is_ended = token[0] in "[{,"
    return "\\\n".join(lines) + '"'
