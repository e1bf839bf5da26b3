"""How a job writes while people may be acting on the same adoption."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from adoptui.adoptions.edits import Edit, editing
from adoptui.adoptions.errors import Superseded
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import TRACKED
from adoptui.audit.actors import Actor

# The watcher reports a change at once. These bound the look that covers a broken watch.
MIN_WAIT = timedelta(seconds=2)
MAX_WAIT = timedelta(minutes=5)


@contextmanager
def still_current(claimed: Adoption, actor: Actor) -> Iterator[Edit]:
    """Locks the adoption for a step's write. Raises Superseded unless it still needs that step."""
    with editing(claimed.pk, actor) as edit:
        if is_superseded(claimed, edit.adoption):
            raise Superseded
        yield edit


def is_superseded(claimed: Adoption, current: Adoption) -> bool:
    return _step_of(claimed) != _step_of(current)


def look_again(edit: Edit, claimed: Adoption, waited: timedelta) -> None:
    if edit.adoption.due_at == claimed.due_at:  # else the watcher has already seen a change
        edit.update(due_at=timezone.now() + min(max(waited, MIN_WAIT), MAX_WAIT), attempts=0)


def _step_of(adoption: Adoption) -> tuple[object, ...]:
    state = TRACKED if adoption.state in TRACKED else adoption.state
    return state, adoption.delivery, adoption.pending_step, adoption.pending and adoption.pending.mark
