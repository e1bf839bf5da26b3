"""The stages of a migration, and the steps that lead from one to the next."""

from dataclasses import dataclass

from django.db.models import TextChoices


class Stage(TextChoices):
    UNSUPPORTED = "unsupported"
    NOT_FOUND = "not_found"
    FOUND = "found"
    OBSERVED = "observed"
    LET_GO = "let_go"
    MANAGED = "managed"
    PROVEN = "proven"


class Step(TextChoices):
    """A board offers the first of these that any of its rows needs."""

    APPROVE = "approve"
    MERGE = "merge"
    FIX = "fix"
    WAIT = "wait"
    ADOPT = "adopt"
    LET_GO = "let_go"
    PROMOTE = "promote"
    ADOPT_SKIPPED = "adopt_skipped"  # late, since what a batch skipped must not hold the others up
    READ_EVIDENCE = "read_evidence"
    SCAN = "scan"


@dataclass(frozen=True)
class Standing:
    stage: Stage
    reason: str = ""  # why it is no further, and what to do
    step: Step | None = None  # None if it cannot move
