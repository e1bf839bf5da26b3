"""Finds the header in rows of cells, and makes an entry of each row below it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from adoptui.core.problems import Problem
from adoptui.imports.readers.entries import (
    INVISIBLE,
    MAX_ROWS,
    RETYPED,
    Doubtful,
    Entry,
    entry_of,
    meaning,
    too_large,
)

Row = Sequence[str | Doubtful]
Numbered = tuple[int, Row]  # a row that is not empty, after the number that a spreadsheet shows

ROWS_ABOVE_A_HEADER = 50
PLACE_COLUMNS = {"arn", "account", "region", "type", "identifier"}
BETWEEN_ARNS = re.compile(r"""["']?[\s,;]+["']?(?=arn:)""")


def header_of(rows: Sequence[Row]) -> tuple[int, int]:
    """How many known columns the likeliest header has, and its index. None has 0."""
    best = (0, 0)
    for index, row in enumerate(rows):
        if arns := [at for at, cell in enumerate(row) if is_arn(cell)]:
            return best if best[0] or len(row) == 1 else _any_header(rows[:index], arns[0])
        known = {meaning(cell) for cell in row if isinstance(cell, str)} & PLACE_COLUMNS
        if known & {"arn", "type", "identifier"} and len(known) > best[0]:
            best = (len(known), index)
    return best


def _any_header(above: Sequence[Row], column: int) -> tuple[int, int]:
    """Whatever a column of ARNs is called, it counts as known. A title fills fewer cells."""
    filled = {
        index: sum(bool(_trimmed(cell)) for cell in row)
        for index, row in enumerate(above)
        if len(row) > column and _trimmed(row[column]) and not _is_like_an_arn(row[column])
    }
    index = max(filled, key=lambda index: filled[index], default=0)
    return (1, index) if filled.get(index, 0) > 1 else (0, 0)


def entries_in(rows: Iterable[Numbered], *, is_ragged: bool = False) -> Iterator[Entry]:
    """With `is_ragged`, a cell to the right of the header is a note, and has not slipped there."""
    rows = iter(rows)
    top = list(islice(rows, ROWS_ABOVE_A_HEADER))
    known, index = header_of([row for _, row in top])
    if not known:
        return bare_arns(chain(top, rows))
    return _entries_below(top[index][1], chain(top[index + 1 :], rows), is_ragged=is_ragged)


def bare_arns(rows: Iterable[Numbered], width: int = 0) -> Iterator[Entry]:
    """A line that is no ARN is reported, unless it is a comment, or a title of several words at the top.

    `width` is that of a table without a header, in which each row has one ARN beside its notes.
    """
    above: list[Entry] | None = []  # held back, since a file without any ARN is no such list
    for number, row in rows:
        texts = [text for cell in row if (text := _trimmed(cell))]
        if not texts or str(texts[0]).startswith("#"):
            continue
        arns = (arn for text in texts if is_arn(text) for arn in _split(str(text)))
        first = next(arns, None)
        if above is not None and first is None:
            above += [] if _is_title(texts[0]) else [entry_of(number, [("arn", texts[0])])]
            if len(above) > MAX_ROWS:
                raise too_large()
            continue
        yield from above or ()
        above = None
        entries = (entry_of(number, [("arn", text)]) for text in chain([first or texts[0]], arns))
        yield from [_only_one(list(entries), row, width)] if width else entries


def _only_one(entries: list[Entry], row: Row, width: int) -> Entry:
    if len(entries) == 1:
        return _unless_slipped(entries[0], row, width)
    message = f"Row {entries[0].row} has several ARNs. Add a header, and name the column to adopt arn."
    return replace(entries[0], fault=Problem("ambiguous", "arn", message))


def _entries_below(heading: Row, rows: Iterable[Numbered], *, is_ragged: bool) -> Iterator[Entry]:
    header = [cell.strip(INVISIBLE) if isinstance(cell, str) else "" for cell in heading]
    for number, row in rows:
        entry = entry_of(number, zip(header, row, strict=False))
        entry = entry if is_ragged else _unless_slipped(entry, row, len(header))
        # Files that were joined repeat their header. An ARN under no heading must not vanish.
        if entry.fault or (entry.cells and row != heading) or any(map(is_arn, row)):
            yield entry


def _unless_slipped(entry: Entry, row: Row, width: int) -> Entry:
    if not any(str(cell).strip() for cell in row[width:]):
        return entry
    message = f"Row {entry.row} has more cells than the table. Quote the cell that holds a separator."
    return replace(entry, fault=Problem("ambiguous", f"column {width + 1}", message))


def _split(text: str) -> list[str]:
    return BETWEEN_ARNS.split(text, MAX_ROWS)


def _trimmed(cell: str | Doubtful) -> str | Doubtful:
    return cell.strip(f"{INVISIBLE}\"',;") if isinstance(cell, str) else cell


def _is_title(cell: str | Doubtful) -> bool:
    return cell is RETYPED or (isinstance(cell, str) and " " in cell and not _is_like_an_arn(cell))


def _is_like_an_arn(cell: str | Doubtful) -> bool:
    return ":aws" in str(cell).lower()


def is_arn(cell: str | Doubtful) -> bool:
    return isinstance(cell, str) and cell.lstrip(INVISIBLE).startswith("arn:")
