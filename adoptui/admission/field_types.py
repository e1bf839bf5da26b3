"""Gives each field the type that its schema wants."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from adoptui.admission.findings import Finding, Path, corrected, show
from adoptui.admission.values import Unquoted, UnquotedKey, is_null, read_boolean, read_number, text_of
from adoptui.catalog.field_types import ANY_KEY, Shape
from adoptui.mechanisms.secrecy import is_secret_name

# An identifier may really be called "null"; in any other field, null means unset.
IDENTIFIER = "identifier"
TEXT_MAP: Shape = {ANY_KEY: "string"}
WANTED_TYPES = {"integer": "an integer", "number": "a number", "boolean": "a boolean"}
EXAMPLES = {"integer": "3 or i(3)", "number": "1.5, d(1.5) or i(3)", "boolean": "true or false"}
LOOKS_OCTAL = re.compile(r"[-+]?0[0-9]+")


def correct_types(node: Any, shape: Shape, path: Path) -> Iterator[Finding]:
    """Lists are transparent: a shape describes their items."""
    if isinstance(node, list):
        for index in range(len(node)):
            yield from _correct_child(node, shape, (*path, index))
    elif isinstance(node, dict) and isinstance(shape, dict):
        for key in node:
            if isinstance(key, UnquotedKey):
                yield Finding(
                    "invalid_value", (*path, key), f"The key {key} would not stay as it is.", "Quote it."
                )
            if child := shape.get(key) or shape.get(ANY_KEY):
                yield from _correct_child(node, child, (*path, key))


def _correct_child(parent: Any, shape: Shape, path: Path) -> Iterator[Finding]:
    value = parent[path[-1]]
    if isinstance(value, dict | list) or isinstance(shape, dict):
        yield from correct_types(value, shape, path)
        return
    if value is None or (is_null(value) and shape != IDENTIFIER):
        return
    try:
        right = _retyped(value, shape)
    except ValueError as wanted:
        yield Finding(
            "invalid_value", path, f"{show(value)} is not {wanted}.", f"Write it like {EXAMPLES[shape]}."
        )
        return
    if right is not value:
        parent[path[-1]] = right
        wanted_type = WANTED_TYPES.get(shape, "text")
        finding = corrected(
            path, f"{show(value)} would not be read as {wanted_type}{_loss(value, right)}.", right
        )
        if shape == "string" and _is_secret(path):  # findings end up in the logs of CI and of the API server
            message, done = f"This would not be read as text{_loss(value, right)}.", "It is now quoted."
            finding = replace(finding, message=message, fix="Quote it.", correction=("value_corrected", done))
        # A quoted or hinted number is fair input for the webhook, and without one the API server refuses it.
        yield replace(finding, blocks=isinstance(right, str) or isinstance(value, Unquoted))


def _is_secret(path: Path) -> bool:
    """The path ends with a field, or with a key of the map that a field holds."""
    names = [part for part in path if isinstance(part, str)]
    return names[:1] == ["spec"] and any(map(is_secret_name, names[-2:]))


def _retyped(value: Any, shape: str) -> Any:
    """`value` itself if the API server would already read it rightly."""
    if shape in ("string", IDENTIFIER):
        return value if isinstance(value, str) else text_of(value)
    right = read_boolean(value) if shape == "boolean" else read_number(value, integer=shape == "integer")
    if right is None:
        raise ValueError("a boolean")
    is_misread = isinstance(value, str) or (isinstance(value, Unquoted) and LOOKS_OCTAL.fullmatch(value.text))
    return right if is_misread else value


def _loss(value: Any, right: Any) -> str:
    """The webhook gets a number that kubectl has already parsed, and never its source text."""
    was_parsed = isinstance(value, int | float) and not isinstance(value, bool) and isinstance(right, str)
    return ", and any leading or trailing zeros are already lost" if was_parsed else ""
