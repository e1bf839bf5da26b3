"""What a rule found. docs/rules.md lists the codes."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from adoptui.core.problems import Problem

Path = tuple[str | int, ...]

MAX_QUOTE_LENGTH = 200
PLAIN_KEY = re.compile(r"[\w-]+")


@dataclass(frozen=True)
class Rename:
    """Of the key at a finding's path."""

    key: str


@dataclass(frozen=True)
class Write:
    """At a finding's path. A tuple stands for a list."""

    value: str | tuple[str, ...]


@dataclass(frozen=True)
class Move:
    """Of the entry at a finding's path."""

    to: Path | None  # None removes it


Remedy = Rename | Write | Move


@dataclass(frozen=True)
class Finding:
    code: str
    path: Path
    message: str
    fix: str
    blocks: bool = True
    # Set on a fault that defaulting corrects: the warning's code, and what was done.
    correction: tuple[str, str] | None = None
    # The one safe answer, where there is one. It is for files: the webhook guesses nothing.
    remedy: Remedy | None = None
    # The values that it depends on, besides the one at its path.
    rests_on: tuple[Path, ...] = ()

    @property
    def field(self) -> str:
        steps = (
            f".{s}" if isinstance(s, str) and PLAIN_KEY.fullmatch(s) else f"[{show(s, '')}]"
            for s in self.path
        )
        return "".join(steps).removeprefix(".")

    def __str__(self) -> str:
        return f"{self.field}: {self.message} {self.fix} [{self.code}]".removeprefix(": ")

    @property
    def severity(self) -> str:
        return "error" if self.blocks else "warning"

    def as_problem(self, field: str) -> Problem:
        return Problem(self.code, field, f"{self.message} {self.fix}")

    def as_corrected(self) -> "Finding":
        """How to tell of it once the correction has been made."""
        code, done = self.correction or (self.code, self.fix)
        return replace(self, code=code, fix=done, blocks=False, correction=None)


def warning(code: str, path: Path, message: str, fix: str) -> Finding:
    return Finding(code, path, message, fix, blocks=False)


def corrected(path: Path, message: str, right: Any) -> Finding:
    return Finding(
        "invalid_value",
        path,
        message,
        f"Write {show(right)}.",
        correction=("value_corrected", f"It is now {show(right)}."),
    )


def deprecated(path: Path, current: str) -> Finding:
    message = f"{path[-1]} is an old spelling, which today's controllers ignore."
    return Finding(
        "deprecated", path, message, f"Write {current}.", correction=("deprecated", f"It is now {current}.")
    )


def show(value: Any, quote: str = '"') -> str:
    """A user's value, short and on one line, so that it is safe in a terminal or an HTTP header."""
    if isinstance(value, str):
        return f"{quote}{_shorten(printable(value))}{quote}"
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    return _shorten(json.dumps(value) if value is None or isinstance(value, bool) else str(value))


def printable(text: str) -> str:
    return text if text.isprintable() else json.dumps(text)[1:-1]


def _shorten(text: str) -> str:
    return text if len(text) <= MAX_QUOTE_LENGTH else f"{text[:MAX_QUOTE_LENGTH]}…"
