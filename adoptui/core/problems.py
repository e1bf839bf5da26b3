"""The one shape of every error and warning that a user sees."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any


@dataclass(frozen=True)
class Problem:
    code: str
    field: str
    message: str
    candidates: tuple[dict[str, Any], ...] = ()

    def as_dict(self) -> dict[str, Any]:
        body: dict[str, Any] = {"code": self.code, "field": self.field, "message": self.message}
        if self.candidates:
            body["candidates"] = list(self.candidates)
        return body


class Refused(Exception):
    """A request that was not carried out. Nothing was written."""

    def __init__(self, *errors: Problem, warnings: Iterable[Problem] = ()) -> None:
        super().__init__(" ".join(error.message for error in errors))
        self.errors = list(errors)
        self.warnings = list(warnings)


class Conflict(Refused):
    """A request that is well formed but clashes with the present state."""


class Forbidden(Refused):
    """A request that this user may not make here."""


def did_you_mean(typed: str, known: Iterable[str], *, prefix: str = "", cutoff: float = 0.6) -> str:
    """A sentence naming the closest known spelling, with a leading space, or nothing."""
    by_lowercase = {word.lower(): word for word in known}
    closest = get_close_matches(typed.lower(), by_lowercase, n=1, cutoff=cutoff)
    return f" Did you mean {prefix}{by_lowercase[closest[0]]}?" if closest else ""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
