"""Reading and editing a manifest that may have any shape."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from adoptui.admission.findings import Finding, Path, Rename, corrected, show
from adoptui.admission.values import is_null, text_of
from adoptui.catalog.identify import fold
from adoptui.core.problems import did_you_mean

Tree = dict[str, Any]

ANNOTATIONS: Path = ("metadata", "annotations")
LABELS: Path = ("metadata", "labels")


def dig(node: Any, path: Path) -> Any:
    for step in path:
        node = node.get(step) if isinstance(node, dict) else None
    return node


def mapping_at(node: Any, path: Path) -> Tree:
    found = dig(node, path)
    return found if isinstance(found, dict) else {}


def text_at(node: Any, path: Path) -> str:
    return text_of(dig(node, path)) or ""


def group_of(obj: Any) -> str:
    return text_at(obj, ("apiVersion",)).partition("/")[0]


def set_default(obj: Tree, path: Path, value: Any) -> None:
    """Leaves a stated value alone, and also a parent that is not a mapping."""
    node: Any = obj
    for step in path[:-1]:
        if is_null(node.get(step)):
            node[step] = {}
        if not isinstance(node := node[step], dict):
            return
    if is_null(node.get(path[-1])):
        node[path[-1]] = value


def replace_entry(mapping: Tree, old: str, new: str, value: Any) -> None:
    """In the same position, so that a file's order and comments can be kept."""
    entries = [(new, value) if key == old else (key, mapping[key]) for key in mapping]
    mapping.clear()
    mapping.update(entries)


def correct_key_names(mapping: Tree, path: Path, known: Iterable[str]) -> Iterator[Finding]:
    """Other case and snake_case become the known spelling, unless that is stated too."""
    spellings = {fold(name): name for name in known}
    for key in list(mapping):
        if (right := spellings.get(fold(key), key)) not in mapping:
            replace_entry(mapping, key, right, mapping[key])
            correction = ("key_corrected", f"It is now {right}.")
            message = f"The controller does not read the key {show(key)}."
            yield Finding(
                "unknown_key", (*path, key), message, f"Did you mean {right}?", correction=correction
            )


def check_field_names(mapping: Tree, path: Path, known: Collection[str]) -> Iterator[Finding]:
    for name in mapping:
        if name not in known:
            fix = did_you_mean(name, known, cutoff=0.75).strip() or f"The fields here are {', '.join(known)}."
            message, remedy = f"There is no field {show(name)} here.", renaming(name, known, mapping)
            yield Finding("unknown_key", (*path, name), message, fix, remedy=remedy)


def surely_meant(typed: str, known: Iterable[str]) -> str | None:
    """The known word that this is a slip for, unless another is close too."""
    spellings = {fold(word): word for word in known}
    close = get_close_matches(fold(typed), spellings, n=2, cutoff=0.8)
    return spellings.get(fold(typed)) or (spellings[close[0]] if len(close) == 1 else None)


def renaming(key: str, known: Iterable[str], mapping: Tree) -> Rename | None:
    meant = surely_meant(key, known)
    return Rename(meant) if meant and meant not in mapping else None


def correct_case(container: Any, path: Path, choices: Iterable[str]) -> Iterator[Finding]:
    """The last step of `path` is the value's key or index in `container`."""
    value = container.get(path[-1]) if isinstance(container, dict) else container[path[-1]]
    if isinstance(value, str):
        right = next((choice for choice in choices if choice.lower() == value.strip().lower()), value)
        if right != value:
            container[path[-1]] = right
            yield corrected(path, f"{show(value)} is not spelt as the controller needs it.", right)
