"""Results on standard output, and progress on standard error. What a server sent is only ever text."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

UNWRAPPED = 100_000


def plain(value: object) -> str:
    """With escape codes, line breaks and marks of direction spelled out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(value))


def as_value(setting: Any) -> str:
    return "(absent)" if setting is None else json.dumps(setting, ensure_ascii=False)


class Terminal:
    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._notes = _console(stderr=True)
        # Beside JSON, what a person would read still goes to the pipeline's log.
        self._results = self._notes if as_json else _console(stderr=False)
        self._bar: Progress | None = None
        self._last_progress = ""

    @property
    def can_ask(self) -> bool:
        return sys.stdin.isatty() and sys.stderr.isatty()

    def result(self, document: Any) -> None:
        if self._as_json:
            print(json.dumps(document, indent=2), flush=True)

    def say(self, words: str, style: str = "") -> None:
        self._results.print(Text(plain(words), style), soft_wrap=True)

    def note(self, words: str, style: str = "") -> None:
        self._notes.print(Text(plain(words), style), soft_wrap=True)

    def table(self, title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Nothing, if there are no rows."""
        columns = (Column(heading, overflow="fold") for heading in headings)
        table = Table(*columns, box=None, pad_edge=False, header_style="dim")
        for row in rows:
            table.add_row(*(Text(plain("" if cell is None else cell)) for cell in row))
        if table.row_count:
            self.say(title, "bold")
            self._results.print(table)
            self._results.print()

    def agrees(self, question: str) -> bool:
        self._notes.print(Text(f"{plain(question)} Type yes: ", "bold"), end="", soft_wrap=True)
        return sys.stdin.readline().strip().lower() == "yes"

    def progress(self, words: str, done: int, total: int) -> None:
        """A bar on a terminal. A log gets a line whenever the words change."""
        line = f"[{done:,}/{total:,}] {words}" if total else words
        if self._bar:
            self._bar.update(self._bar.task_ids[0], description=plain(line), completed=done, total=total or 1)
        elif words != self._last_progress:
            self.note(line)
        self._last_progress = words

    @contextmanager
    def working(self) -> Iterator[None]:
        if not self._notes.is_interactive:
            yield
            return
        words = TextColumn("{task.description}", markup=False, table_column=Column(overflow="fold"))
        columns = SpinnerColumn(), BarColumn(16), TimeElapsedColumn(), words
        with Progress(*columns, console=self._notes, transient=True, redirect_stdout=False) as self._bar:
            self._bar.add_task("", total=None)
            try:
                yield
            finally:
                self._bar = None


def _console(*, stderr: bool) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    return Console(stderr=stderr, width=None if stream.isatty() else UNWRAPPED)
