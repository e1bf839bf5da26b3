"""Excel workbooks."""

import io
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

import openpyxl

from adoptui.core.problems import Problem, Refused
from adoptui.imports.readers.entries import MAX_ROWS, Doubtful, Entry, too_large, unreadable
from adoptui.imports.readers.grids import ROWS_ABOVE_A_HEADER, Row, bare_arns, entries_below, header_of

MAX_UNPACKED_BYTES = 400 * 10**6
LAST_ROW_OF_A_SHEET = 2**20
MAX_COLUMNS = 512
EXACT_BELOW = 10**15  # a spreadsheet keeps 15 digits
RETYPED = Doubtful("holds a date, a fraction or a truth value, which the spreadsheet made of what was typed")


def read_workbook(data: bytes) -> list[Entry]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that are not read
            found = {title: entries for title, rows in _sheets(data) if (entries := _entries(rows))}
    except Refused:
        raise
    except Exception as error:  # openpyxl lets every error of zip and XML through
        raise unreadable("This is not a whole Excel workbook. Save it again as .xlsx or CSV.") from error
    if len(found) > 1:
        message = f"The sheets {' and '.join(found)} each list resources. Keep one, or hide the others."
        raise Refused(Problem("ambiguous", "file", message))
    return next(iter(found.values()), [])


def _entries(rows: list[Row]) -> list[Entry]:
    known, index = header_of(rows)
    return list(entries_below(rows, index) if known else bare_arns(rows))


def _sheets(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    _refuse_if_too_large(ZipFile(io.BytesIO(data)))
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some writers state them wrongly
        values = sheet.iter_rows(max_row=LAST_ROW_OF_A_SHEET, values_only=True)
        rows: list[Row] = [[_text(value) for value in row[:MAX_COLUMNS]] for row in values]
        width = max(map(len, rows), default=0)  # a note to the right of the header is no slipped cell
        top = [[*row, *[""] * (width - len(row))] for row in rows[:ROWS_ABOVE_A_HEADER]]
        yield sheet.title, [*top, *rows[ROWS_ABOVE_A_HEADER:]]


def _refuse_if_too_large(archive: ZipFile) -> None:
    """Counts the rows that hold a value in the raw XML, which is many times quicker than parsing it."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise too_large()
    for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        rows = archive.read(name).split(b"</row>")
        if sum(b"</v>" in row or b"</is>" in row for row in rows) > MAX_ROWS + ROWS_ABOVE_A_HEADER:
            raise too_large()


def _text(value: Any) -> str | Doubtful:
    if value is None or isinstance(value, str):
        return value or ""
    is_whole = type(value) in (int, float) and abs(value) < EXACT_BELOW and value == int(value)
    return str(int(value)) if is_whole else RETYPED
