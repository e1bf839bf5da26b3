"""CSV with any usual separator, and plain lists. Rows are read one at a time, so a limit stops the work."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from adoptui.core.problems import Refused
from adoptui.imports.readers.entries import Entry, unreadable
from adoptui.imports.readers.grids import ROWS_ABOVE_A_HEADER, Numbered, Row, bare_arns, entries_in, header_of

SEPARATORS = ",;\t|"
LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
# A spreadsheet saves an empty row as its separators, and may save a million of them.
EMPTY_LINES = re.compile(r"(?:[ \t,;|]*+(?:\r\n?|\n))*+")
MAX_ROW_LENGTH = 100_000


def read_delimited(text: str) -> Iterator[Entry]:
    headers = {separator: _header(text, separator) for separator in SEPARATORS}
    separator = max(headers, key=lambda separator: headers[separator])
    return entries_in(_rows(text, separator)) if headers[separator][0] else bare_arns(_rows(text, None))


def _header(text: str, separator: str) -> tuple[int, int]:
    """The number of known columns, and of all columns."""
    rows: list[Row] = []
    with suppress(Refused):  # a list may have all its ARNs on one long line
        rows.extend(row for _, row in islice(_rows(text, separator), ROWS_ABOVE_A_HEADER))
    known, index = header_of(rows)
    return known, len(rows[index]) if known else 0


def _rows(text: str, separator: str | None) -> Iterator[Numbered]:
    """Without a separator, each line is one cell."""
    number = at = 0
    while True:
        start = EMPTY_LINES.match(text, at).end()  # type: ignore[union-attr]
        breaks = text.count("\n", at, start) + text.count("\r", at, start) - text.count("\r\n", at, start)
        if (line := LINE.match(text, start)) is None:
            return
        number += breaks + 1
        if separator is None:
            row, at = [line[0]], line.end()
        elif line.end() - start > MAX_ROW_LENGTH:
            raise unreadable(f"Row {number} has over {MAX_ROW_LENGTH:,} characters. Take the long cell out.")
        else:
            row, at = _record(text, line, separator)
        yield number, row


def _record(text: str, first: re.Match[str], separator: str) -> tuple[list[str], int]:
    """Its cells, and where it ends. A stray quote spoils only its own line."""
    taken = []

    def lines() -> Iterator[str]:
        for line in LINE.finditer(text, first.start(), first.start() + MAX_ROW_LENGTH):
            taken.append(line)
            yield line[0]

    with suppress(csv.Error):
        row = next(csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True))
        # Two stray quotes can enclose whole rows, which a cell of several lines would not look like.
        if not any("arn:" in line[0] and line[0].count(separator) >= len(row) - 1 for line in taken[1:]):
            return row, taken[-1].end()
    return next(
        csv.reader([first[0].rstrip("\r\n")], delimiter=separator, skipinitialspace=True)
    ), first.end()
