"""The steps that differ through Git, where a change is offered, and may be merged weeks later."""

from collections.abc import Callable

from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery import Wait
from adoptui.adoptions.promotion import pending, reads
from adoptui.adoptions.promotion.review import Review, review
from adoptui.adoptions.promotion.run import UNSTEADY, Run
from adoptui.adoptions.states import Step
from adoptui.adoptions.status import observations
from adoptui.aws import AwsError
from adoptui.core.problems import Refused
from adoptui.manifests.rendering import with_indented_policies
from adoptui.mechanisms import Diagnosis, fields
from adoptui.mechanisms.kinds import value_at

TO_MANAGE = ", so that its controller manages it"


class GitRun(Run):
    def steps(self) -> dict[Step, Callable[[], None]]:
        return super().steps() | {Step.PREPARE: self.prepare, Step.UPDATE: self.update}

    def prepare(self) -> None:
        self._require_gates()
        reviewed = review(self.adoption, self._sound_object(), is_fresh=True)
        if not reviewed.is_current:
            with self._editing() as edit:
                pending.observe_afresh(edit)
            return
        details = reads.before_handover(self.adoption, reviewed.passed())
        with self._editing() as edit:
            pending.enter(edit, Step.HAND_OVER, self._managing_manifest(reviewed), **details)
            edit.diagnose(diagnoses.awaiting_commit(self.cr, TO_MANAGE))
            edit.update(due_at=timezone.now() + reads.pause_while_offered())

    def remove(self) -> None:
        if self.obj and not self.progress.seen.guarded:
            self._sound_object()  # somebody has promoted it by hand, so Git is to restore it, not prune it
        super().remove()

    def hand_over(self) -> None:
        if self.progress.is_sent:
            self._follow_handover()
            return
        self._require_gates()
        try:
            reviewed = review(self.adoption, self._sound_object(), is_fresh=True)
        except Refused as refusal:
            if not (isinstance(cause := refusal.__cause__, AwsError) and cause.code != "access_denied"):
                raise
            self._wait_for_aws(cause.message)
            return
        # A read from after the handover would hide what that undid.
        if (obj := self.cr.fetch()) is None or self._has_changed(obj["metadata"], reviewed):
            observations.refresh(self.cr, self.actor)
            with self._editing() as edit:
                edit.schedule()
        elif gap := reads.newly_unread(self.operation, reviewed):
            reviewed.passed()
            self._wait_for_aws(gap.message)
        else:
            self._keep_offer_current(reviewed)

    def update(self) -> None:
        """It is over once Git has changed each field, be it to another value than was offered."""
        obj = with_indented_policies(self._live())
        if any(value_at(obj, change.path) == change.was for change in self.operation.changes):
            self._wait(Wait(diagnoses.awaiting_commit(self.cr, ", with the value that was accepted")))
            return
        with self._editing() as edit:
            pending.clear(edit)
            edit.audit("updated", {"pending_action": self.operation.action}, {})
            self._finish(edit, due_at=None)

    def _has_changed(self, metadata: dict[str, object], reviewed: Review) -> bool:
        earlier = reviewed.facts.obj["metadata"]
        return any(metadata.get(name) != earlier.get(name) for name in ("uid", "generation", "annotations"))

    def _keep_offer_current(self, reviewed: Review) -> None:
        """A renewed manifest keeps its mark, so an earlier one that is merged is still this handover."""
        seen = self.progress.seen
        self._note(
            **reads.before_handover(self.adoption, reviewed), stamp=seen.stamp, generation=seen.generation
        )
        if not reviewed.is_current:
            self._start_over(UNSTEADY, withdrawn=self.operation.model_copy(update={"withdrawn": None}))
            return
        manifest = self._managing_manifest(reviewed.passed())
        if not self._is_on_offer(manifest):
            with self._editing() as edit:
                old, new = (self.control.stated(one) for one in (self.adoption.manifest, manifest))
                names = [change.field for change in fields.differences(old, new)]
                pending.offer(edit, manifest)
                pending.note(edit, followed=sorted({*self.operation.followed, *names}))
                edit.audit("promotion_renewed", {}, {"fields": names})
        wait = Wait(diagnoses.awaiting_commit(self.cr, TO_MANAGE))
        self._wait(wait, patience=reads.pause_while_offered())

    def _wait_for_aws(self, cause: str) -> None:
        """A review can take days, and must outlast a read that fails."""
        message = f"adoptui cannot tell whether the manifest on offer is still safe. {cause}"
        diagnosis = Diagnosis(
            diagnoses.AWS_UNREAD, message, "Do not merge it for now. adoptui tries again by itself."
        )
        self._wait(Wait(diagnosis), patience=reads.pause_while_offered())
