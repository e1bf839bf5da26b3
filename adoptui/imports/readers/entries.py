"""One row of a file, by what its columns mean."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from adoptui.core.problems import Problem, Refused

MAX_ROWS = 100_000
MAX_FILE_BYTES = 50 * 10**6
MAX_CELL_LENGTH = 2048
# Other headings for the same column, among them those of Tag Editor, Resource Explorer and AWS Config.
SYNONYMS = {
    "arns": "arn",
    "resourcearn": "arn",
    "accountid": "account",
    "awsaccount": "account",
    "awsaccountid": "account",
    "owningaccountid": "account",
    "awsregion": "region",
    "resourcetype": "type",
}
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
INVISIBLE = " \t\r\n\xa0\u200b\ufeff"
# Spreadsheets keep text as ="0123", and our own exports put an apostrophe before what looks like a formula.
GUARDED = re.compile(r"""="(.*)"|'([=+@\d-].*)""", re.DOTALL)


@dataclass(frozen=True)
class Doubtful:
    """A cell whose text was lost before the file was saved."""

    why: str


RETYPED = Doubtful("holds a date, a fraction or a truth value, which the spreadsheet made of what was typed")
MISENCODED = Doubtful("holds a character that was lost, because the file is not saved as UTF-8")


@dataclass(frozen=True, slots=True)
class Cell:
    heading: str  # as the file has it
    text: str | Doubtful


@dataclass(frozen=True)
class Entry:
    row: int  # as a spreadsheet numbers it; in JSON and YAML, the entry's position from 1
    cells: Mapping[str, Cell] = field(default_factory=dict)  # by `meaning`; none is empty
    keys: Mapping[str, str] = field(default_factory=dict)  # what `additional_keys` holds
    fault: Problem | None = None


@lru_cache(maxsize=4096)
def fold(heading: str) -> str:
    """The last underscore stays, since ACK's key `type_` is not the column `type`."""
    return re.sub(r"\W|_(?!$)", "", heading).lower()


@lru_cache(maxsize=4096)
def meaning(heading: str) -> str:
    return SYNONYMS.get(fold(heading), fold(heading))


@lru_cache(maxsize=4096)  # rows share their regions, accounts and tags
def cell_of(heading: str, value: str | Doubtful) -> Cell:
    if isinstance(value, Doubtful):
        return Cell(heading, value)
    text = value.strip(INVISIBLE)
    if len(text) > MAX_CELL_LENGTH or UNSTORABLE.search(text):
        return Cell(heading, Doubtful("is too long, or holds a character that no name has"))
    if "\ufffd" in text:
        return Cell(heading, MISENCODED)
    guarded = text.startswith(("=", "'")) and GUARDED.fullmatch(text)
    return Cell(heading, (guarded[1] or guarded[2] or "") if guarded else text)


def entry_of(row: int, pairs: Iterable[tuple[str, str | Doubtful]], keys: Mapping[str, str] = {}) -> Entry:
    cells: dict[str, Cell] = {}
    fault = None
    for heading, value in pairs:
        cell = cell_of(heading, value)
        if not (cell.text and heading):
            continue
        # A key such as awsAccountID keeps its own name beside the column that it also stands for.
        name = fold(heading)
        if (first := cells.get(name)) and first.text != cell.text and fold(first.heading) == name:
            message = f'Row {row} has two columns named "{heading}", and they differ. Keep one.'
            fault = Problem("ambiguous", heading, message)
        cells.setdefault(meaning(heading), cell)
        cells[name] = cell
    return Entry(row, cells, keys, fault)


def limited(entries: Iterable[Entry]) -> list[Entry]:
    """Reads no further than the limit. Raises Refused."""
    if len(taken := list(islice(entries, MAX_ROWS + 1))) > MAX_ROWS:
        raise too_large()
    return taken


def unreadable(message: str) -> Refused:
    return Refused(Problem("unreadable_file", "file", message))


def too_large() -> Refused:
    message = f"A file may have at most {MAX_ROWS:,} rows and {MAX_FILE_BYTES // 10**6} MB. Split it up."
    return Refused(Problem("too_large", "file", message))
