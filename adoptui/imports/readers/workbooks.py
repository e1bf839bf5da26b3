"""Excel workbooks."""

import io
import re
import shutil
import warnings
from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl

from adoptui.core.problems import Problem, Refused
from adoptui.imports.readers.entries import MAX_ROWS, RETYPED, Doubtful, Entry, limited, too_large, unreadable
from adoptui.imports.readers.grids import Numbered, entries_in

MAX_UNPACKED_BYTES = 400 * 10**6
LAST_ROW_OF_A_SHEET = 2**20
MAX_COLUMNS = 512
EXACT_BELOW = 10**15  # a spreadsheet keeps 15 digits
CHUNK_BYTES = 2**22
ROW_END = b"</row>"
# These say where they are, so the others keep their places without them.
EMPTY_CELL = re.compile(rb'<c r="[^>]*+(?:(?<=/)>|></c>)')
EMPTY_ROW = re.compile(rb'<row r="[^>]*+(?:(?<=/)>|></row>)')
UNCOMPUTED = Doubtful("holds a formula whose value was not saved")


def read_workbook(data: bytes) -> list[Entry]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that are not read
            sheets = ((title, limited(entries_in(rows, is_ragged=True))) for title, rows in _sheets(data))
            found = {title: entries for title, entries in sheets if entries}
    except Refused:
        raise
    except Exception as error:  # openpyxl lets every error of zip and XML through
        raise unreadable("This is not a whole Excel workbook. Save it again as .xlsx or CSV.") from error
    if len(found) > 1:
        message = f"The sheets {' and '.join(found)} each list resources. Keep one, or hide the others."
        raise Refused(Problem("ambiguous", "file", message))
    return next(iter(found.values()), [])


def _sheets(data: bytes) -> Iterator[tuple[str, Iterator[Numbered]]]:
    data, has_formulas = _without_empty_cells(data)
    values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True) if has_formulas else None
    for sheet in values.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _rows(sheet, formulas and formulas[sheet.title])


def _rows(sheet: Any, formulas: Any) -> Iterator[Numbered]:
    rows = _cells(sheet)
    pairs = zip(rows, _cells(formulas), strict=True) if formulas else ((row, row) for row in rows)
    for number, (row, written) in enumerate(pairs, 1):
        if row and any(texts := list(map(_text, row[:MAX_COLUMNS], written))):
            yield number, texts


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # some writers state them wrongly
    return sheet.iter_rows(max_row=LAST_ROW_OF_A_SHEET)


def _without_empty_cells(data: bytes) -> tuple[bytes, bool]:
    """And whether it has formulas. Looking through the raw XML is many times quicker than parsing it."""
    archive, result, has_formulas = ZipFile(io.BytesIO(data)), io.BytesIO(), False
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise too_large()
    with ZipFile(result, "w", ZIP_DEFLATED, compresslevel=1) as lean:
        for name in archive.namelist():
            with archive.open(name) as source, lean.open(name, "w") as target:
                if name.startswith("xl/worksheets/"):
                    has_formulas |= _copy_filled_rows(source, target)
                else:
                    shutil.copyfileobj(source, target)
    return result.getvalue(), has_formulas


def _copy_filled_rows(source: IO[bytes], target: IO[bytes]) -> bool:
    """An empty cell that the end of a chunk cuts in two is simply kept."""
    rows, has_formulas = 0, False
    while chunk := source.read(CHUNK_BYTES):
        if not any(sign in chunk for sign in (b"</v>", b"</is>", b"</f>")):
            chunk = _without_whole_rows(chunk)
        chunk = EMPTY_ROW.sub(b"", EMPTY_CELL.sub(b"", chunk))
        has_formulas |= b"</f>" in chunk
        rows += sum(b"</v>" in row or b"</is>" in row for row in chunk.split(ROW_END)[:-1])
        if rows > MAX_ROWS + 1:
            raise too_large()
        target.write(chunk)
    return has_formulas


def _without_whole_rows(chunk: bytes) -> bytes:
    start, end = chunk.find(b'<row r="'), chunk.rfind(b'<row r="')
    return chunk[:start] + chunk[end:] if start >= 0 else chunk


def _text(cell: Any, written: Any) -> str | Doubtful:
    """A formula that gives no text has the type `str`. One that never ran has none."""
    if (value := cell.value) is None:
        return UNCOMPUTED if written.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, str):
        return value
    is_whole = type(value) in (int, float) and abs(value) < EXACT_BELOW and value == int(value)
    return str(int(value)) if is_whole else RETYPED
