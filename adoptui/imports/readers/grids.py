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
        if arns := [at for at, cell in enumerate(row) if _is_arn(cell)]:
            # Whatever a column of ARNs is called, it counts as known.
            above = rows[index - 1] if index else ()
            is_headed = len(above) > max(1, arns[0]) and len(row) > 1 and above[arns[0]]
            return (1, index - 1) if is_headed and not best[0] else best
        known = {meaning(cell) for cell in row if isinstance(cell, str)} & PLACE_COLUMNS
        if known & {"arn", "type", "identifier"} and len(known) > best[0]:
            best = (len(known), index)
    return best


def entries_in(rows: Iterable[Numbered], *, is_ragged: bool = False) -> Iterator[Entry]:
    """With `is_ragged`, a cell to the right of the header is a note, and has not slipped there."""
    rows = iter(rows)
    top = list(islice(rows, ROWS_ABOVE_A_HEADER))
    known, index = header_of([row for _, row in top])
    if not known:
        return bare_arns(chain(top, rows))
    return _entries_below(top[index][1], chain(top[index + 1 :], rows), is_ragged=is_ragged)


def bare_arns(rows: Iterable[Numbered]) -> Iterator[Entry]:
    """A line that is no ARN is reported, unless it is a comment, or a title of several words at the top."""
    above: list[Entry] | None = []  # held back, since a file without any ARN is no such list
    for number, row in rows:
        texts = [text for cell in row if (text := _trimmed(cell))]
        if not texts or str(texts[0]).startswith("#"):
            continue
        arns = (arn for text in texts if _is_arn(text) for arn in _split(str(text)))
        first = next(arns, None)
        if above is not None and first is None:
            above += [] if _is_title(texts[0]) else [entry_of(number, [("arn", texts[0])])]
            if len(above) > MAX_ROWS:
                raise too_large()
            continue
        yield from above or ()
        above = None
        yield from (entry_of(number, [("arn", text)]) for text in chain([first or texts[0]], arns))


def _entries_below(heading: Row, rows: Iterable[Numbered], *, is_ragged: bool) -> Iterator[Entry]:
    header = [cell.strip(INVISIBLE) if isinstance(cell, str) else "" for cell in heading]
    for number, row in rows:
        entry = entry_of(number, zip(header, row, strict=False))
        if not is_ragged and any(str(cell).strip() for cell in row[len(header) :]):
            message = f"Row {number} has more cells than the header. Quote the cell that holds a separator."
            yield replace(entry, fault=Problem("ambiguous", f"column {len(header) + 1}", message))
        elif entry.cells and row != heading:  # files that were joined repeat their header
            yield entry


def _split(text: str) -> list[str]:
    return BETWEEN_ARNS.split(text, MAX_ROWS)


def _trimmed(cell: str | Doubtful) -> str | Doubtful:
    return cell.strip(f"{INVISIBLE}\"',;") if isinstance(cell, str) else cell


def _is_title(cell: str | Doubtful) -> bool:
    return cell is RETYPED or (isinstance(cell, str) and " " in cell and ":aws" not in cell.lower())


def _is_arn(cell: str | Doubtful) -> bool:
    return isinstance(cell, str) and cell.lstrip(INVISIBLE).startswith("arn:")
