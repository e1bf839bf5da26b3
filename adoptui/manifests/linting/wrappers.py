"""Finds the objects that kro, a Composition or provider-kubernetes will make from a template."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from adoptui.admission.findings import Path
from adoptui.admission.review import unshared
from adoptui.admission.tree import Tree, dig, group_of, set_default, text_at
from adoptui.manifests.linting.placeholders import UNKNOWN
from adoptui.manifests.reading import Node

EACH = "*"
KRO = ("spec", "resources", EACH, "template")
OBJECT = ("spec", "forProvider", "manifest")
PIPELINE_INPUT = ("spec", "pipeline", EACH, "input")
TEMPLATES: dict[tuple[str, str], tuple[str, ...]] = {
    ("kro.run", "ResourceGraphDefinition"): KRO,
    ("kro.run", "ResourceGroup"): KRO,
    ("kubernetes.crossplane.io", "Object"): OBJECT,
    ("kubernetes.m.crossplane.io", "Object"): OBJECT,
}
COMPOSITION = ("apiextensions.crossplane.io", "Composition")
FIELD_PATH_STEP = re.compile(r"""\[["']?([^\]"']*)["']?\]|([^.\[]+)""")


@dataclass(frozen=True)
class Template:
    """An object as it is written. One that stands alone is a template with no patches."""

    node: Node
    patched: tuple[Path, ...] = ()  # the fields that Crossplane will set

    def completed(self, obj: Tree) -> Tree:
        """With a placeholder for each value that a patch sets."""
        copy: Tree = unshared(obj)
        for path in self.patched:
            set_default(copy, path, UNKNOWN)
            if isinstance(parent := dig(copy, path[:-1]), dict) and not isinstance(parent[path[-1]], dict):
                parent[path[-1]] = UNKNOWN
        return copy

    def may_gain(self, path: Path) -> bool:
        return any(path[: len(patched)] == patched for patched in self.patched)


def templates_in(node: Node, patched: tuple[Path, ...] = ()) -> Iterator[Template]:
    """The object itself, unless it is a wrapper."""
    kind = (group_of(node.value), text_at(node.value, ("kind",)))
    if kind == COMPOSITION:
        for holder in (*_nodes_at(node, ("spec",)), *_nodes_at(node, PIPELINE_INPUT)):
            for resource in _nodes_at(holder, ("resources", EACH)):
                for base in _nodes_at(resource, ("base",)):
                    targets = _patch_targets(resource.value, holder.value)
                    yield from templates_in(base, (("metadata", "name"), *targets))
    elif path := TEMPLATES.get(kind):
        inner = tuple(at[len(path) :] for at in patched if at[: len(path)] == path and at != path)
        for template in _nodes_at(node, path):
            yield from templates_in(template, inner)
    elif node.entries:
        yield Template(node, patched)


def programs_in(node: Node) -> Iterator[Node]:
    """The steps of a Composition that make their objects by running code, such as a Go template or KCL."""
    if (group_of(node.value), text_at(node.value, ("kind",))) == COMPOSITION:
        yield from (step for step in _nodes_at(node, PIPELINE_INPUT) if "resources" not in step.entries)


def _nodes_at(node: Node, path: tuple[str, ...]) -> Iterator[Node]:
    if not path:
        yield node
        return
    named = [node.entries[path[0]][1]] if path[0] in node.entries else []
    for child in node.items if path[0] == EACH else named:
        yield from _nodes_at(child, path[1:])


def _patch_targets(resource: Any, holder: Any) -> Iterator[Path]:
    patches = _list_at(resource, "patches")
    used = [text_at(patch, ("patchSetName",)) for patch in patches]
    sets = (each for each in _list_at(holder, "patchSets") if text_at(each, ("name",)) in used)
    for patch in [*patches, *(patch for each in sets for patch in _list_at(each, "patches"))]:
        target = text_at(patch, ("toFieldPath",)) or text_at(patch, ("fromFieldPath",))
        if "To" not in text_at(patch, ("type",)) and (path := _steps_of(target)):  # not ToCompositeFieldPath
            yield path


def _steps_of(field_path: str) -> Path:
    """Up to the first list, all of which then counts as patched."""
    steps = (bracketed or plain for bracketed, plain in FIELD_PATH_STEP.findall(field_path))
    return tuple(takewhile(lambda step: step != EACH and not step.isdigit(), steps))


def _list_at(node: Any, key: str) -> list[Any]:
    found = dig(node, (key,))
    return found if isinstance(found, list) else []
