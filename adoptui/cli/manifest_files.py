"""Runs a check over files, folders and standard input, and reports by file and line."""

import json
import os
import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from adoptui.admission.findings import printable
from adoptui.manifests.kustomize import is_patch
from adoptui.manifests.linting import Located, Report
from adoptui.manifests.text import MAX_BYTES, Unreadable, decode

STDIN = "-"
SUFFIXES = (".yaml", ".yml", ".json")
CLEAN, HAS_ERRORS, UNREADABLE = 0, 1, 2


@dataclass
class Run:
    process: Callable[[str], Report]
    write_back: bool
    found: list[tuple[str, Located]] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # the results that are not written back to a file
    adoptions: int = 0
    files: int = 0
    rewritten: int = 0
    status: int = CLEAN

    def over(self, paths: list[str]) -> None:
        for name in dict.fromkeys(name for path in paths or [STDIN] for name in self._files_in(path)):
            try:
                self._take(name)
            except Unreadable as error:
                self._refuse(name, error)
            except OSError as error:
                self._refuse_os_error(name, error)

    def as_lines(self) -> Iterator[str]:
        for name, located in self.found:
            yield f"{printable(name)}:{located.line}: {located.finding.severity}: {located.finding}"

    def as_json(self) -> str:
        report: dict[str, list[dict[str, Any]]] = {"errors": [], "warnings": []}
        for name, located in self.found:
            finding = located.finding
            entry = {**finding.as_problem(finding.field).as_dict(), "fix": finding.fix}
            report[f"{finding.severity}s"].append({**entry, "file": name, "line": located.line})
        return json.dumps(report, indent=2)

    def _files_in(self, path: str) -> Iterator[str]:
        if path == STDIN or not Path(path).is_dir():
            yield path
            return
        for folder, subfolders, names in os.walk(
            path, onerror=lambda e: self._refuse_os_error(e.filename, e)
        ):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            yield from (str(Path(folder, name)) for name in sorted(names) if name.lower().endswith(SUFFIXES))

    def _take(self, name: str) -> None:
        with sys.stdin.buffer if name == STDIN else Path(name).open("rb") as source:
            text, encoding = decode(source.read(MAX_BYTES + 1))
        report = Report(text) if name != STDIN and is_patch(Path(name)) else self.process(text)
        if name == STDIN or not self.write_back:
            self.texts.append(report.text.removeprefix("\ufeff"))
        elif report.text != text:
            _replace_file(Path(name), report.text.encode(encoding))
            self.rewritten += 1
        self.files += 1
        self.adoptions += report.adoptions
        self.found += [(_label(name), located) for located in report.findings]
        if any(located.finding.blocks for located in report.findings):
            self.status = max(self.status, HAS_ERRORS)

    def _refuse(self, name: str, error: Unreadable) -> None:
        self.found.append((_label(name), Located.of(error)))
        self.status = UNREADABLE

    def _refuse_os_error(self, name: str, error: OSError) -> None:
        self._refuse(
            name, Unreadable("unreadable", 1, f"{error.strerror}.", "Check the path and its permissions.")
        )


def add_paths_argument(parser: ArgumentParser) -> None:
    # With nothing piped in, a missing path is a mistake, and not a wish to type a manifest.
    nargs = "+" if sys.stdin and sys.stdin.isatty() else "*"
    parser.add_argument(
        "paths", nargs=nargs, metavar="PATH", help="a file, a folder, or - for standard input"
    )


def print_text(text: str, stream: TextIO) -> None:
    """As UTF-8 with its own line endings, whatever the locale."""
    stream.buffer.write(text.encode(errors="backslashreplace"))
    stream.buffer.flush()


def _label(name: str) -> str:
    return "<stdin>" if name == STDIN else name


def _replace_file(path: Path, data: bytes) -> None:
    """Whole or not at all, through any symbolic link, and with the same permissions."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".adoptui-") as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(data)
        shutil.copymode(path, draft)
        draft.replace(path)
