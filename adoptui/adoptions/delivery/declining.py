"""What it means for an adoption that somebody has closed its pull request without merging it."""

from adoptui.adoptions.actions import drop_promotion
from adoptui.adoptions.delivery.commits import Commit
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.states import Action, State
from adoptui.adoptions.status.evaluate import reconcile_state
from adoptui.mechanisms import Diagnosis


def decline(edit: Edit, commit: Commit, message: str) -> None:
    """Cancels what asked for the commit, which the adoption still awaits."""
    adoption = edit.adoption
    if adoption.pending_action == Action.PROMOTE:
        drop_promotion(edit, "promotion_cancelled", message)
    elif adoption.pending_action:
        verb = "demotion_cancelled" if commit == Commit.DEMOTE else "update_cancelled"
        edit.audit(verb, {"pending_action": adoption.pending_action}, {"message": message})
        pending.withdraw(edit)
        reconcile_state(edit)
    elif adoption.state == State.WAITING:
        edit.move(State.CANCELLED, _closed(message, "Nothing was created. It can be requested again."))
    elif adoption.state == State.RELEASING:
        edit.update(export_hold="", due_at=None)
        edit.move(State.ADOPTED if adoption.adopted_at else State.WAITING, action="release_cancelled")
        reconcile_state(edit)
    else:
        edit.update(export_hold="", due_at=None)
        state = State.FAILED if adoption.state == State.QUEUED else State(adoption.state)
        edit.move(state, _closed(message, "Retry for another pull request, or release the adoption."))


def _closed(message: str, fix: str) -> Diagnosis:
    return Diagnosis("pull_request_closed", message, fix)
