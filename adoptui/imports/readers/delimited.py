"""CSV with any usual separator, and plain lists."""

import csv
import io
import re
from itertools import islice

from adoptui.imports.readers.entries import MAX_ROWS, Entry, too_large, unreadable
from adoptui.imports.readers.grids import ROWS_ABOVE_A_HEADER, bare_arns, entries_below, header_of

SEPARATORS = ",;\t|"
BLANK = re.compile(r'[\s,;|"]*')


def read_delimited(text: str) -> list[Entry]:
    # A spreadsheet saves an empty row as its separators, and may save a million of them.
    text = text.rstrip(" \t\r\n,;|")
    lines = io.StringIO(text, newline="").readlines()
    headers = {separator: _header(lines, separator) for separator in SEPARATORS}
    separator = max(headers, key=lambda separator: headers[separator])
    known, _, index = headers[separator]
    rows = _rows(lines, separator) if known else [[line] for line in lines]
    if len(rows) > MAX_ROWS and sum(not BLANK.fullmatch("".join(row)) for row in rows[index:]) > MAX_ROWS + 1:
        raise too_large()
    return list(entries_below(rows, index) if known else bare_arns(rows))


def _header(lines: list[str], separator: str) -> tuple[int, int, int]:
    """The number of known columns, of all columns, and the header's index."""
    try:
        rows = list(
            islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), ROWS_ABOVE_A_HEADER)
        )
    except csv.Error:
        return 0, 0, 0
    known, index = header_of(rows)
    return known, len(rows[index]) if known else 0, index


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise unreadable(
            f"Row {len(rows) + 1} has a quote that is not closed, or is far too long. Correct it."
        ) from error
    return rows
