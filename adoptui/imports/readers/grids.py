"""Finds the header in rows of cells, and makes an entry of each row below it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adoptui.core.problems import Problem
from adoptui.imports.readers.entries import INVISIBLE, Doubtful, Entry, entry_of, meaning

Row = Sequence[str | Doubtful]

ROWS_ABOVE_A_HEADER = 50
PLACE_COLUMNS = {"arn", "account", "region", "type", "identifier"}
BETWEEN_ARNS = re.compile(r"""["']?[\s,;]+["']?(?=arn:)""")


def header_of(rows: Sequence[Row]) -> tuple[int, int]:
    """How many known columns the likeliest header has, and its index. None has 0."""
    best = (0, 0)
    for index, row in enumerate(rows[:ROWS_ABOVE_A_HEADER]):
        if any(_is_arn(cell) for cell in row):
            break
        known = {meaning(cell) for cell in row if isinstance(cell, str)} & PLACE_COLUMNS
        if known & {"arn", "type", "identifier"} and len(known) > best[0]:
            best = (len(known), index)
    return best


def entries_below(rows: Sequence[Row], index: int) -> Iterator[Entry]:
    header = [cell.strip(INVISIBLE) if isinstance(cell, str) else "" for cell in rows[index]]
    for number, row in enumerate(rows[index + 1 :], index + 2):
        entry = entry_of(number, zip(header, row, strict=False))
        if any(str(cell).strip() for cell in row[len(header) :]):
            message = f"Row {number} has more cells than the header. Quote the cell that holds a separator."
            yield replace(entry, fault=Problem("ambiguous", f"column {len(header) + 1}", message))
        elif entry.cells and row != rows[index]:  # files that were joined repeat their header
            yield entry


def bare_arns(rows: Sequence[Row]) -> Iterator[Entry]:
    """What stands above the first ARN is a title. A line below it that is no ARN is reported, not dropped."""
    started = False
    for number, row in enumerate(rows, 1):
        texts = [text for cell in row if isinstance(cell, str) and (text := cell.strip(f"{INVISIBLE}\"',;"))]
        arns = [arn for text in texts if _is_arn(text) for arn in BETWEEN_ARNS.split(text)]
        started = started or bool(arns)
        if started and texts and not texts[0].startswith("#"):
            yield from (entry_of(number, [("arn", text)]) for text in arns or texts[:1])


def _is_arn(cell: str | Doubtful) -> bool:
    return isinstance(cell, str) and cell.lstrip(INVISIBLE).startswith("arn:")
