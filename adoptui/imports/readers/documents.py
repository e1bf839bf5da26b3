"""JSON and YAML. Every scalar is read by its source text, so that 012345678901 and 1.10 stay as they are."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from adoptui.core.problems import Problem, Refused
from adoptui.imports.readers.entries import (
    MAX_ROWS,
    Doubtful,
    Entry,
    entry_of,
    fold,
    meaning,
    too_large,
    unreadable,
)
from adoptui.imports.readers.sizes import LOADER

DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
NULLS = ("~", "null", "Null", "NULL")
SPACE = re.compile(r"\s*")
NOT_TEXT = Doubtful("holds a list or a mapping, and text is wanted")


def read_json(text: str) -> list[Entry]:
    """One document, or several in a row, as `jq` and JSON Lines give them."""
    documents, at = [], 0
    try:
        while (at := SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            document, at = DECODER.raw_decode(text, at)
            documents.append(document)
    except json.JSONDecodeError as error:
        fix = "Check its quotes and brackets. JSON allows no comment, and no comma after the last item."
        raise unreadable(
            f"This is not valid JSON at line {error.lineno}, column {error.colno}. {fix}"
        ) from error
    return _entries(documents, nulls=())


def read_yaml(text: str) -> list[Entry]:
    try:
        return _entries(list(yaml.load_all(text, LOADER)), NULLS)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        raise unreadable(
            f"This is not valid YAML{where}. Check its quotes, and indent with plain spaces."
        ) from error


def _entries(documents: list[Any], nulls: tuple[str, ...]) -> list[Entry]:
    items = []
    for document in documents:
        items += _items(document)
        if len(items) > MAX_ROWS:
            raise too_large()
    return [_entry(number, item, nulls) for number, item in enumerate(items, 1) if item]


def _items(document: Any) -> list[Any]:
    if isinstance(document, list):
        return document
    if not isinstance(document, dict) or {meaning(name) for name in document} & {"identifier", "type"}:
        return [document] if document else []
    lists = [name for name, value in document.items() if isinstance(value, list) and value]
    if any(meaning(name) == "arn" and name not in lists for name in document):
        return [document]
    if len(lists) > 1:
        raise Refused(
            Problem(
                "ambiguous",
                "file",
                f"{' and '.join(lists[:2])} are both lists. Keep only that of the resources.",
            )
        )
    return document[lists[0]] if lists else []


def _entry(number: int, item: Any, nulls: tuple[str, ...]) -> Entry:
    if isinstance(item, str) and item.startswith("{"):  # AWS Config's queries give each result as a text
        with suppress(ValueError, RecursionError):
            item = DECODER.decode(item)
    if not isinstance(item, dict):
        return entry_of(number, [("arn", _text(item))])
    keys = next((value for name, value in item.items() if fold(name) == "additionalkeys"), None) or {}
    if keys not in nulls and not (
        isinstance(keys, dict) and not any(isinstance(v, dict | list) for v in keys.values())
    ):
        message = f"In entry {number}, additional_keys must be a mapping of names to text."
        return Entry(number, fault=Problem("invalid_value", "additional_keys", message))
    stated = {name: str(_text(value)) for name, value in keys.items()} if isinstance(keys, dict) else {}
    return entry_of(number, _pairs(item, nulls), stated)


def _pairs(item: dict[str, Any], nulls: tuple[str, ...]) -> Iterator[tuple[str, str | Doubtful]]:
    for name, value in item.items():
        if value not in nulls or meaning(name) == "identifier":  # a resource may well be called "null"
            yield name, _text(value)


def _text(value: Any) -> str | Doubtful:
    if isinstance(value, dict | list):
        return NOT_TEXT
    return json.dumps(value) if isinstance(value, bool) else value or ""
