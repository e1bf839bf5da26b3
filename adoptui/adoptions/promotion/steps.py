"""The job of a pending promotion, demotion or refresh. It can be run again after a crash at any point.

A step is stored before its change is made, and the change carries the step's mark. So each run first
looks whether the CR shows the mark, and then whether the controller has answered.
"""

from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.actions import drop_promotion
from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.errors import Stopped
from adoptui.adoptions.evidence import proof
from adoptui.adoptions.jobs.attempt import look_again, still_current
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.promotion.git_run import GitRun
from adoptui.adoptions.promotion.progress import age_of
from adoptui.adoptions.promotion.run import Run
from adoptui.adoptions.promotion.services import STOPPED
from adoptui.adoptions.states import Action, State, Step
from adoptui.adoptions.status import observations
from adoptui.audit.actors import Actor
from adoptui.core.problems import Problem, Refused
from adoptui.mechanisms import Diagnosis


def run_step(claimed: Adoption, actor: Actor) -> None:
    obj = observations.refresh(claimed.crs[-1], actor)
    with still_current(claimed, actor) as edit:
        adoption = edit.adoption
        if pending.is_sent(adoption) and not pending.operation_of(adoption).sent_at:
            pending.note(edit, sent_at=timezone.now())
            if adoption.pending_step == Step.HAND_OVER:
                proof.begin(adoption, pending.operation_of(adoption))
        if adoption.due_at != claimed.due_at:
            edit.update(attempts=0)
            return  # something changed since the claim, perhaps after `obj` was read; it is due again
    run = (Run if delivery_of(adoption).is_direct else GitRun)(adoption, obj, actor)
    try:
        run.steps()[run.operation.step]()
    except Refused as refusal:
        raise Stopped(Diagnosis(refusal.errors[0].code, str(refusal), "")) from refusal


def stop(edit: Edit, cause: Diagnosis) -> None:
    """For a step that cannot go on. It is given up only if nothing can have been handed over."""
    adoption = edit.adoption
    is_unknown = adoption.pending_step == Step.HAND_OVER and cause.code in diagnoses.INCONCLUSIVE
    if pending.may_manage(adoption) or is_unknown:
        edit.move(State.DEGRADED, diagnoses.will_try_again(cause))
        look_again(edit, adoption, age_of(adoption.state_since))
        return
    what = "promotion" if adoption.pending_action == Action.PROMOTE else "refresh"
    message = f"The {what} was stopped, and the controller still only observes. {cause.message}"
    warning = Problem(STOPPED, "", message).as_dict()
    edit.update(due_at=None, attempts=0, warnings=[*adoption.warnings, warning])
    drop_promotion(edit, STOPPED, message)
