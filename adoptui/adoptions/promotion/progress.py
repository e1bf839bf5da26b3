"""What the CR, as last seen, says about the present step of a pending operation."""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.states import Step
from adoptui.adoptions.status.evaluate import silence, verdict_on
from adoptui.mechanisms import Observation, Outcome

# Where a controller's status cannot show that it has acted, this long without an error must do.
GRACE = timedelta(seconds=15)


class Progress:
    def __init__(self, adoption: Adoption) -> None:
        self._cr, self._control = adoption.crs[-1], adoption.control
        self._operation = pending.operation_of(adoption)
        self.seen = self._cr.observation or Observation()
        self.is_sent = pending.is_sent(adoption)
        verdict = verdict_on(adoption)
        self.outcome = verdict.outcome if verdict else None
        self.failure = verdict.diagnosis if verdict and verdict.outcome is Outcome.FAILED else None

    @property
    def has_lost_spec(self) -> bool:
        return self.seen.marked_adopted and not self.seen.has_spec

    @property
    def answer(self) -> bool | None:
        """Whether the controller has acted on the step's change. None if its status cannot tell."""
        if self._operation.step == Step.HAND_OVER:
            return self._control.has_taken_over(self.seen, self._operation.generation, self._operation.stamp)
        return self._control.has_answered(self.seen, self._operation.generation)

    @property
    def has_answered(self) -> bool:
        return self.waited > GRACE if self.answer is None else self.answer

    @property
    def waited(self) -> timedelta:
        return age_of(self._operation.sent_at)

    def is_overdue(self) -> bool:
        """A controller takes one CR of a kind at a time, so the clock is held while it answers others."""
        cr = self._cr
        same_kind = CustomResource.objects.filter(
            active=True, cluster=cr.cluster_id, group=cr.group, kind=cr.kind
        )
        last_answer = same_kind.aggregate(at=Max("answered_at"))["at"]
        return self.waited > silence() and (last_answer is None or age_of(last_answer) > silence())


def age_of(moment: datetime | None) -> timedelta:
    return timezone.now() - moment if moment else timedelta()
