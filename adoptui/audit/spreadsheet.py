"""CSV that is safe to open in a spreadsheet, which would otherwise run a cell like `=cmd|…` as a formula."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator

FORMULA_STARTS = ("=", "+", "-", "@")
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read the file as UTF-8


def inert(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet could take it for a formula."""
    # Spreadsheets skip leading blanks, and some accept the full-width signs.
    start = unicodedata.normalize("NFKC", cell.lstrip()[:1])
    return f"'{cell}" if start in FORMULA_STARTS or cell.startswith(("\t", "\r", "\n")) else cell


def csv_lines(rows: Iterable[Iterable[str]]) -> Iterator[str]:
    yield BYTE_ORDER_MARK
    for row in rows:
        line = io.StringIO()
        # All quoted, so that no cell splits where the locale's separator is ";".
        csv.writer(line, quoting=csv.QUOTE_ALL).writerow(inert(cell) for cell in row)
        yield line.getvalue()
