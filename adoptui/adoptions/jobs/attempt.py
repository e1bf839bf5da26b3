"""How a step of a job ends early, and how it writes while people may be acting too."""

from collections.abc import Iterator
from contextlib import contextmanager

from adoptui.adoptions.edits import locked
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.status.evaluate import TRACKED
from adoptui.mechanisms import Diagnosis


class Superseded(Exception):
    """A person changed the adoption while the step ran, and that change made it due again."""


class Stopped(Exception):
    """The step cannot succeed without a person."""

    def __init__(self, diagnosis: Diagnosis) -> None:
        self.diagnosis = diagnosis


@contextmanager
def still_current(claimed: Adoption) -> Iterator[Adoption]:
    """Locks the adoption for a step's write, provided that the step is still the one it needs."""
    with locked(claimed.pk) as adoption:
        if adoption.state not in (TRACKED if claimed.state in TRACKED else [claimed.state]):
            raise Superseded
        if _step_of(adoption) != _step_of(claimed):
            raise Superseded
        yield adoption


def _step_of(adoption: Adoption) -> tuple[str, str | None]:
    return adoption.pending_step, adoption.handover.get("mark")
