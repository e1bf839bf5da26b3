"""Tells a file's format by its content, since its name is often wrong."""

import re

from charset_normalizer import from_bytes

from adoptui.imports.readers.delimited import read_delimited
from adoptui.imports.readers.documents import read_json, read_yaml
from adoptui.imports.readers.entries import MAX_FILE_BYTES, Entry, limited, too_large, unreadable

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
    decoded = from_bytes(data, threshold=1).best()
    if decoded is None:
        raise unreadable("This is not text. Give a CSV, xlsx, JSON or YAML file.")
    text = str(decoded).removeprefix("\ufeff")
    text = FENCE.sub("", text) if "```" in text else text
    if STARTS_AS_JSON.match(text):
        return read_json(text)
    return read_yaml(text) if STARTS_AS_YAML.match(text) else limited(read_delimited(text))
