"""CSV with any usual separator, and plain lists. Rows are read one at a time, so a limit stops the work."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import mode

from adoptui.core.problems import Refused
from adoptui.imports.readers.entries import MAX_ROWS, Entry, unreadable
from adoptui.imports.readers.grids import (
    ROWS_ABOVE_A_HEADER,
    Numbered,
    Row,
    bare_arns,
    entries_in,
    header_of,
    is_arn,
)
from adoptui.imports.readers.sizes import check_count

SEPARATORS = ",;\t|"
LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
# A spreadsheet saves an empty row as its separators, and may save a million of them.
EMPTY_LINES = re.compile(r"(?:[ \t,;|]*+(?:\r\n?|\n))*+")
MAX_ROW_LENGTH = 100_000
MAY_HOLD_SEPARATORS = re.compile(r"arn:[\w-]+:(iam:[\w:/+=,.@-]+|(cloudwatch|autoscaling):[^\t]+)")


def check_delimited(text: str) -> None:
    """Raises Refused if it has too many rows."""
    separator, _ = _layout(text)
    if not separator:
        check_count(re.finditer("arn:", text))  # a line may have several
    check_count(_rows(text, separator), MAX_ROWS + 1)


def read_delimited(text: str) -> Iterator[Entry]:
    separator, width = _layout(text)
    rows = _rows(text, separator)
    return entries_in(rows) if separator and not width else bare_arns(rows, width)


def _layout(text: str) -> tuple[str | None, int]:
    """The separator, unless it is a plain list. Without a header, also how many cells a row has."""
    tops = {separator: _top(text, separator) for separator in SEPARATORS}
    headers = {separator: _header(top) for separator, top in tops.items()}
    separator = max(headers, key=lambda separator: headers[separator])
    if headers[separator][0]:
        return separator, 0
    widths = {separator: _width(top, separator) for separator, top in tops.items()}
    separator = max(widths, key=lambda separator: widths[separator])
    return (separator, widths[separator]) if widths[separator] > 1 else (None, 0)


def _top(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(Refused):  # a list may have all its ARNs on one long line
        rows.extend(row for _, row in islice(_rows(text, separator), ROWS_ABOVE_A_HEADER))
    return rows


def _header(top: list[Row]) -> tuple[int, int]:
    """The number of known columns, and of all columns."""
    known, index = header_of(top)
    return known, len(top[index]) if known else 0


def _width(top: list[Row], separator: str) -> int:
    """How many cells most rows with one ARN have. A line that may be all one ARN tells nothing."""
    widths = []
    for row in top:
        line = separator.join(map(str, row))
        if line.count("arn:") == 1 and any(map(is_arn, row)) and not MAY_HOLD_SEPARATORS.fullmatch(line):
            widths.append(len(row) if sum(bool(str(cell).strip()) for cell in row) > 1 else 1)
    return mode(widths or [1])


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
    if '"' not in first[0]:
        return first[0].rstrip("\r\n").split(separator), first.end()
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
