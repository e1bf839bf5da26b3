"""The job of a release, and the removal with which a retry begins."""

from django.utils import timezone

from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.jobs import attempt
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.states import ExportHold, State
from adoptui.audit.actors import Actor


def release(claimed: Adoption, actor: Actor) -> None:
    if remove_crs(claimed, actor):
        with attempt.still_current(claimed, actor) as edit:
            pending.note_removal(edit)
            edit.move(State.RELEASED)


def remove_crs(claimed: Adoption, actor: Actor) -> bool:
    """Whether they are gone. If not, the adoption says what it waits for, and is due again."""
    delivery = delivery_of(claimed)
    if (wait := delivery.remove(claimed, claimed.crs, actor)) is None:
        return True
    with attempt.still_current(claimed, actor) as edit:
        waited = timezone.now() - edit.adoption.state_since
        delivery.withhold(edit, ExportHold.PRUNING if wait.prune else "")
        if waited > attempt.MIN_WAIT or not delivery.is_direct:  # a healthy controller lets go sooner
            edit.diagnose(wait.reason)
        attempt.look_again(edit, claimed, waited)
    return False
