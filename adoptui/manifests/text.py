"""A file's text, and the encoding in which to write it back."""

import codecs
import json
import re
from dataclasses import dataclass
from functools import cached_property

MAX_BYTES = 32 * 2**20
LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # as YAML counts lines


class Unreadable(Exception):
    def __init__(self, code: str, line: int, message: str, fix: str) -> None:
        super().__init__(message)
        self.code, self.line, self.message, self.fix = code, line, message, fix


def decode(data: bytes) -> tuple[str, str]:
    """The text, with any byte order mark, and its encoding."""
    if len(data) > MAX_BYTES:
        raise Unreadable("too_large", 1, f"This is larger than {MAX_BYTES // 2**20} MiB.", "Split it up.")
    encoding = json.detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):  # named by byte order, so that the mark is kept as it is
        encoding += "-le" if data.startswith(codecs.BOM_LE) else "-be"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Unreadable(
            "unreadable", line, f"This is not {encoding} text.", "Save the file as UTF-8."
        ) from error


@dataclass(frozen=True)
class Position:
    line: int  # both count from 0
    column: int


@dataclass(frozen=True)
class Text:
    content: str

    @cached_property
    def _line_starts(self) -> list[int]:
        first = int(self.content.startswith("\ufeff"))
        return [first, *(found.end() for found in LINE_BREAK.finditer(self.content)), len(self.content)]

    @property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.content else "\n"

    def offset(self, position: Position) -> int:
        return self._line_starts[position.line] + position.column

    def start_of(self, line: int) -> int:
        return self._line_starts[line]

    def end_of_line(self, offset: int) -> int:
        found = LINE_BREAK.search(self.content, offset)
        return found.start() if found else len(self.content)
