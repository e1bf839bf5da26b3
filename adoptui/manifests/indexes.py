"""Adds to and takes from the `resources` of a kustomization. All else in it stays as it is."""

from collections.abc import Collection, Iterable
from posixpath import normpath

from adoptui.manifests.kustomize import KUSTOMIZATIONS
from adoptui.manifests.merging import Clash, merged, plain
from adoptui.manifests.reading import Node, read_objects
from adoptui.manifests.rewriting import Splice, spliced
from adoptui.manifests.text import Text
from adoptui.mechanisms import to_yaml

NAME = KUSTOMIZATIONS[0]
FIELD = "resources"
HEAD = {"apiVersion": "kustomize.config.k8s.io/v1beta1", "kind": "Kustomization"}


def new(paths: Iterable[str]) -> str:
    return to_yaml({**HEAD, FIELD: sorted(set(paths))})


def listed(content: str) -> set[str]:
    """Raises Unreadable or Clash."""
    return {normpath(entry) for entry in _entries(_root(content))}


def edited(content: str, added: Collection[str], removed: Collection[str]) -> str:
    """A list that was in order stays so. Raises Unreadable or Clash."""
    root = _root(content)
    entries = _entries(root)
    kept = [entry for entry in entries if normpath(entry) not in removed]
    wanted = [*kept, *sorted(added)]
    wanted = sorted(wanted) if kept == sorted(kept) else wanted
    expected = {**plain(root.value), FIELD: wanted}
    block = root.entries[FIELD][1] if kept else None
    if block is None or block.style:
        return merged(content, 0, expected, {})
    result = spliced(content, _line_by_line(Text(content), block, wanted))
    if plain(_root(result).value) != expected:
        raise Clash(f"Its {FIELD} are written in a way that adoptui cannot edit.")
    return result


def _line_by_line(text: Text, block: Node, wanted: list[str]) -> Iterable[Splice]:
    """Each new entry follows the line of the one before it, so a comment stays above its own entry."""
    items, remaining = {str(item.value): item for item in block.items}, set(wanted)
    first = block.items[0]
    lead = text.content[text.start_of(first.start.line) : text.offset(first.start)]
    at = text.end_of_line(text.start_of(first.start.line - 1))
    for entry in wanted:
        if entry in items:
            at = text.end_of_line(text.offset(items[entry].end))
        else:
            yield Splice(at, at, text.newline + lead + to_yaml([entry]).removeprefix("- ").rstrip("\n"))
    for item in block.items:
        if str(item.value) not in remaining:
            above = text.end_of_line(text.start_of(item.start.line - 1))
            yield Splice(above, text.end_of_line(text.offset(item.end)), "")


def _root(content: str) -> Node:
    objects = read_objects(content)
    if len(objects) != 1 or (FIELD not in objects[0].entries and FIELD in objects[0].value):
        raise Clash("It is not one plain kustomization.")
    return objects[0]


def _entries(root: Node) -> list[str]:
    entries = plain(root.value.get(FIELD)) or []
    if not (isinstance(entries, list) and all(isinstance(entry, str) for entry in entries)):
        raise Clash(f"Its {FIELD} are not a list of paths.")
    return entries
