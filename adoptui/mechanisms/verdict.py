"""What a CR's status means for its adoption."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True)
class Diagnosis:
    code: str
    message: str
    fix: str


class Outcome(Enum):
    CONFIRMED = auto()  # success, on the resource that was meant
    SETTLING = auto()  # the right resource is bound, and is busy
    PENDING = auto()  # the controller has answered, but not finally
    SILENT = auto()  # the controller has not answered
    FAILED = auto()


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    diagnosis: Diagnosis | None = None


def failed(diagnosis: Diagnosis) -> Verdict:
    return Verdict(Outcome.FAILED, diagnosis)
