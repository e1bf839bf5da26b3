"""Refuses a text that is past the limit by its outline, before the time and memory go into its rows.

What is not valid is left for the readers to explain.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import yaml

from adoptui.imports.readers.entries import MAX_ROWS, too_large, unreadable

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
DEEPEST = 20
STRING = r'"(?:[^"\\]++|\\.)*+"'
FLAT_OBJECT = rf'\{{(?:{STRING}|[^"\[\]{{}}]{{1,999}}+){{0,999}}+\}}'  # a usual entry, passed in one step
JSON_MARK = re.compile(rf'(?:{STRING}|[^"\[\]{{}},]++)*+(?:{FLAT_OBJECT}|(.|\Z))', re.DOTALL)
DOCUMENT = re.compile(r"^---\s+\w", re.MULTILINE)
DASH = re.compile(r"^ *- ", re.MULTILINE)


def check_count(things: Iterator[object], most: int = MAX_ROWS) -> None:
    if any(True for _ in islice(things, most, None)):
        raise too_large()


def check_json(text: str) -> None:
    members = [0]  # of each collection that is open, after the number of documents
    for found in JSON_MARK.finditer(text):
        mark = found[1]
        if mark in ('"', "") or (mark in ("]", "}") and len(members) == 1):
            return
        if mark in ("[", "{"):
            members.append(1)
        elif mark in ("]", "}"):
            members.pop()
        if mark == "," or len(members) == 1:
            members[-1] += 1
        _check_open(members)


def check_yaml(text: str) -> None:
    """libyaml's loader recurses in C, so the depth matters too."""
    # The usual forms are counted without parsing: many documents, or one with a dash before each entry.
    if text.count("\n---") > 1:
        check_count(DOCUMENT.finditer(text))
    elif dash := DASH.search(text):
        check_count(re.finditer(f"(?m)^{dash[0]}", text))
    members = [0]
    with suppress(yaml.YAMLError):
        for event in yaml.parse(text, LOADER):
            if isinstance(event, yaml.NodeEvent):
                members[-1] += 1
            if isinstance(event, yaml.CollectionStartEvent):
                members.append(0)
            elif isinstance(event, yaml.CollectionEndEvent):
                members.pop()
            _check_open(members)


def _check_open(members: list[int]) -> None:
    if members[-1] > MAX_ROWS:
        raise too_large()
    if len(members) > DEEPEST:
        raise unreadable("This is nested too deeply. Give a flat list of resources.")
