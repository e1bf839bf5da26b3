"""The JSON inside ACK's adoption-fields annotation."""

import json
from collections.abc import Iterator
from typing import Any

from adoptui.admission.findings import Finding, Path, Write, show
from adoptui.admission.keys import correct_keys
from adoptui.admission.tree import ANNOTATIONS, Tree, dig, mapping_at
from adoptui.admission.values import Unquoted, text_of
from adoptui.catalog import ResourceType
from adoptui.mechanisms.ack import ADOPTION_FIELDS

FIELDS_PATH = (*ANNOTATIONS, ADOPTION_FIELDS)
EXAMPLE = """Write a JSON object of strings in quotes, like '{"name": "example"}'."""


def parse_fields(text: Any) -> Tree:
    """Raises ValueError, saying what is wrong. A number keeps its source text."""
    if not isinstance(text, str):
        raise ValueError(f"This is {show(text)}, not text.")
    try:
        fields = json.loads(
            text, parse_int=Unquoted, parse_float=Unquoted, parse_constant=Unquoted, object_pairs_hook=_unique
        )
    except json.JSONDecodeError as error:
        raise ValueError(f"This is not JSON: {error.msg}, at character {error.pos + 1}.") from error
    except RecursionError as error:
        raise ValueError("This JSON is nested too deeply.") from error
    if not isinstance(fields, dict):
        raise ValueError(f"This is {show(fields)}, not a JSON object.")
    for key, value in fields.items():
        if value is None or isinstance(value, dict | list):
            raise ValueError(f"The value of {show(key)} is {show(value)}, not a string.")
    return fields


def readable_fields(annotations: Tree) -> Tree | None:
    try:
        return parse_fields(annotations.get(ADOPTION_FIELDS))
    except ValueError:
        return None


def value_at(obj: Tree, path: Path) -> Any:
    """Also of a key inside the annotation."""
    if path[: len(FIELDS_PATH)] == FIELDS_PATH and (inner := path[len(FIELDS_PATH) :]):
        return dig(readable_fields(mapping_at(obj, ANNOTATIONS)), inner)
    return dig(obj, path)


def written_as_json(stated: Any) -> Write | None:
    """For fields that are written as a YAML mapping."""
    fields = {key: text_of(value) for key, value in stated.items()} if isinstance(stated, dict) else {}
    return Write(json.dumps(fields)) if fields and all(fields.values()) else None


def correct_fields(annotations: Tree, rtype: ResourceType | None) -> Iterator[Finding]:
    if (fields := readable_fields(annotations)) and (found := list(correct_keys(fields, FIELDS_PATH, rtype))):
        ending = "\n" if annotations[ADOPTION_FIELDS].endswith("\n") else ""  # as a YAML block leaves it
        annotations[ADOPTION_FIELDS] = json.dumps(fields) + ending
        yield from found


def _unique(pairs: list[tuple[str, Any]]) -> Tree:
    fields: Tree = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"The key {show(key)} is given twice.")
        fields[key] = value
    return fields
