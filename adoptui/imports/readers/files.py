"""Tells a file's format by its content, since its name is often wrong."""

import json
import re
from collections.abc import Callable, Iterable

from adoptui.imports.readers.delimited import check_delimited, read_delimited
from adoptui.imports.readers.documents import read_json, read_yaml
from adoptui.imports.readers.entries import MAX_FILE_BYTES, Entry, limited, too_large, unreadable
from adoptui.imports.readers.sizes import check_json, check_yaml

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
STARTS_AS_JSON = re.compile(r'\s*(//|\[\s*["{\[\]]|\{\s*["}])')
STARTS_AS_YAML = re.compile(
    r"(?:\s*#[^\r\n]*[\r\n])*+\s*"
    r"(---|%YAML|-\s|[\[{]|(arn|account|region|type|identifier):[ \t]|[\w-]+:\s*(#.*\s*)*[-\[])",
    re.IGNORECASE,
)
FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # around what was copied from a chat or a wiki
WANTED = "Give a list of ARNs, or a table whose header has the column arn, or type and identifier."


def read_entries(data: bytes) -> list[Entry]:
    """Raises Refused for the file as a whole. What is wrong with one row stays with its entry."""
    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    if data.startswith(OLD_OFFICE):
        raise unreadable(
            "This workbook is in Excel's old format, or has a password. Save it as .xlsx or CSV."
        )
    entries = _read_workbook(data) if data.startswith(ZIP) else _read_text(data)
    if not entries:
        raise unreadable(f"The file lists no resource. {WANTED}")
    return entries


def _read_workbook(data: bytes) -> list[Entry]:
    from adoptui.imports.readers.workbooks import (
        read_workbook,  # openpyxl holds 5 MiB in each process that has it
    )

    return read_workbook(data)


def _read_text(data: bytes) -> list[Entry]:
    encoding = json.detect_encoding(data)
    # ASCII gives the outline, and one emoji would make the whole text take four times the memory.
    outline = _unfenced(data.decode("ascii" if encoding.startswith("utf-8") else encoding, "ignore"))
    check, read = _format_of(outline)
    check(outline)
    del outline
    text = _unfenced(data.decode(encoding, "replace"))
    if not data.isascii():  # its outline may have been invalid, and so not checked to the end
        check(text)
    return limited(read(text))


def _format_of(text: str) -> tuple[Callable[[str], None], Callable[[str], Iterable[Entry]]]:
    if STARTS_AS_JSON.match(text):
        return check_json, read_json
    return (check_yaml, read_yaml) if STARTS_AS_YAML.match(text) else (check_delimited, read_delimited)


def _unfenced(text: str) -> str:
    return FENCE.sub("", text) if "```" in text else text
