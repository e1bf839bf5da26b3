"""Runs a check over files, folders and standard input, and reports by file and line."""

import json
import os
import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, TextIO

from adoptui.admission.findings import printable
from adoptui.manifests.linting import Located, Report
from adoptui.manifests.linting.skipping import PROGRAM, Skipped, excuse, reason_to_skip
from adoptui.manifests.text import MAX_BYTES, Unreadable, decode

STDIN = "-"
SUFFIXES = (".yaml", ".yml", ".json")
MAX_LISTED = 3
CLEAN, HAS_ERRORS, UNREADABLE = 0, 1, 2


@dataclass
class Run:
    process: Callable[[str], Report]
    write_back: bool
    excluded: Sequence[str] = ()  # patterns, for what a folder's search leaves out
    skipped: list[Skipped] = field(default_factory=list)
    found: list[tuple[str, Located]] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # the results that are not written back to a file
    adoptions: int = 0
    files: int = 0
    rewritten: int = 0
    status: int = CLEAN

    def over(self, paths: list[str]) -> None:
        named = dict.fromkeys(paths or [STDIN])
        for name in dict.fromkeys(name for path in named for name in self._files_in(path)):
            try:
                self._take(name, was_named=name in named)
            except Unreadable as error:
                self._refuse(name, error)
            except OSError as error:
                self._refuse_os_error(name, error)

    def as_lines(self) -> Iterator[str]:
        for name, located in self.found:
            yield f"{printable(name)}:{located.line}: {located.finding.severity}: {located.finding}"
        yield from self._skipped_lines()

    def as_json(self) -> str:
        report: dict[str, list[dict[str, Any]]] = {"errors": [], "warnings": []}
        for name, located in self.found:
            finding = located.finding
            entry = {**finding.as_problem(finding.field).as_dict(), "fix": finding.fix}
            report[f"{finding.severity}s"].append({**entry, "file": name, "line": located.line})
        skipped = [asdict(each) for each in self.skipped]
        return json.dumps(report | ({"skipped": skipped} if skipped else {}), indent=2)

    def _skipped_lines(self) -> Iterator[str]:
        """A chart's templates take one line."""
        groups = defaultdict(list)
        for each in self.skipped:
            groups[Path(each.file).parent, each.reason].append(each)
        for (folder, reason), group in groups.items():
            if len(group) > MAX_LISTED:
                yield f"{printable(str(folder))}: skipped {len(group)} times: {reason}"
            else:
                yield from (f"{printable(each.file)}:{each.line}: skipped: {reason}" for each in group)

    def _files_in(self, path: str) -> Iterator[str]:
        if path == STDIN or not Path(path).is_dir():
            yield path
            return
        for folder, subfolders, names in os.walk(
            path, onerror=lambda e: self._refuse_os_error(e.filename, e)
        ):
            searched = (name for name in subfolders if not name.startswith(".") and name != "node_modules")
            subfolders[:] = sorted(name for name in searched if not self._is_excluded(Path(folder, name)))
            files = (Path(folder, name) for name in sorted(names) if name.lower().endswith(SUFFIXES))
            yield from (str(file) for file in files if not self._is_excluded(file))

    def _is_excluded(self, path: Path) -> bool:
        patterns = (str(Path(pattern)) for pattern in self.excluded)
        return any(fnmatch(str(path), each) or fnmatch(str(path), f"*/{each}") for each in patterns)

    def _take(self, name: str, *, was_named: bool) -> None:
        with sys.stdin.buffer if name == STDIN else Path(name).open("rb") as source:
            data = source.read(MAX_BYTES + 1)
        text = None
        try:
            text, encoding = decode(data)
            reason = None if name == STDIN else reason_to_skip(Path(name), text)
            report = Report(text) if reason else self.process(text)
        except Unreadable as error:
            text = text or data.replace(b"\0", b"").decode(errors="replace")  # its ASCII is enough
            is_whole_file = name != STDIN and len(data) <= MAX_BYTES
            if not (is_whole_file and (reason := excuse(Path(name), text, error, was_named=was_named))):
                raise
            self.skipped.append(Skipped(name, reason, error.line))
            return
        if reason:
            self.skipped.append(Skipped(name, reason))
        else:
            self._record(name, text, encoding, report)

    def _record(self, name: str, text: str, encoding: str, report: Report) -> None:
        self.skipped += [Skipped(_label(name), PROGRAM, line) for line in report.unchecked]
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
