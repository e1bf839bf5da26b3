"""The steps of a promotion, demotion or refresh. git_run.py has those that differ through Git."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery import Desired, Wait, delivery_of
from adoptui.adoptions.drift import baselines
from adoptui.adoptions.drift.compare import baseline_of, compare
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.errors import Stopped
from adoptui.adoptions.evidence import proof
from adoptui.adoptions.jobs.attempt import MAX_WAIT, look_again, still_current
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion import digests, pending, reads
from adoptui.adoptions.promotion.progress import Progress, age_of
from adoptui.adoptions.promotion.review import Review, filled_state, gates_for, review
from adoptui.adoptions.promotion.services import resume
from adoptui.adoptions.states import Action, ExportHold, Mode, State, Step
from adoptui.adoptions.status import observations
from adoptui.adoptions.status.evaluate import is_at_rest, reconcile_state, silence
from adoptui.audit.actors import Actor
from adoptui.configuration.models import Snapshot
from adoptui.mechanisms import Diagnosis, KubeObject, Outcome, fields
from adoptui.mechanisms.comparison import lags_behind

# A controller mends most failed writes by itself within this time.
PATIENCE = timedelta(seconds=5)
# Conditions are dated to the second, so an answer within the same one would not show.
TICK = timedelta(seconds=1)
MAX_TRIES = 3
UNSTEADY = Diagnosis(
    "would_change", "The resource kept changing in AWS while the controller observed it.", ""
)


class Run:
    def __init__(self, adoption: Adoption, obj: KubeObject | None, actor: Actor) -> None:
        self.adoption, self.obj, self.actor = adoption, obj, actor
        self.cr, self.control, self.delivery = adoption.crs[-1], adoption.control, delivery_of(adoption)
        self.operation, self.progress = pending.operation_of(adoption), Progress(adoption)

    def steps(self) -> dict[Step, Callable[[], None]]:
        return {
            Step.REMOVE: self.remove,
            Step.OBSERVE: self.observe,
            Step.HAND_OVER: self.hand_over,
            Step.TAKE_BACK: self.take_back,
        }

    def remove(self) -> None:
        self._require_gates()
        if wait := self.delivery.remove(self.adoption, [self.cr], self.actor):
            self._wait(wait)
        else:
            self._enter(
                Step.OBSERVE,
                self.control.manifest(),
                stale_uid=self.cr.uid,
                **reads.before_observing(self.adoption),
            )

    def observe(self) -> None:
        progress = self.progress
        if not progress.is_sent:
            (self._ask_for_new_cr if pending.expects_absence(self.adoption) else self._ask_to_observe)()
        elif progress.failure or progress.has_lost_spec:
            self._bear_with_controller()
        elif not progress.has_answered or progress.outcome is not Outcome.CONFIRMED:
            self._wait_for_controller()
        elif self.operation.action == Action.REFRESH:
            with self._editing() as edit:
                self._record_observation(edit, self._live())
                pending.clear(edit)
                self._finish(edit, due_at=None)
        else:
            self._accept_observation()

    def hand_over(self) -> None:
        if self.progress.is_sent:
            self._follow_handover()
            return
        obj, age = self._sound_object(), age_of(self.operation.observed_at)
        if not (self.operation.observed_at and obj.get("spec")):
            self._start_over(UNSTEADY)
        elif age < TICK and self.control.wake_patch:
            with self._editing() as edit:
                edit.update(due_at=timezone.now() + TICK - age, attempts=0)
        else:
            self._let_manage(review(self.adoption, obj, is_fresh=True))

    def take_back(self) -> None:
        is_answered = self.progress.has_answered or not self.delivery.can_wake(self.adoption)
        if self.obj is None or (self.progress.is_sent and is_answered):
            self._stop_managing()
        elif self.progress.is_sent:
            self._wait_for_controller()
        else:
            obj = self.delivery.restore_guards(self.cr, self.obj, self.actor)  # first, whatever the gates say
            if obj.get("spec") or self.adoption.adapter.retain_patch(obj):
                self._update(obj, Desired())
            else:  # nothing would wake the controller
                observations.refresh(self.cr, self.actor)
                self._stop_managing()

    def _ask_to_observe(self) -> None:
        if self._live().get("spec"):
            obj = self._sound_object()
            self._note(**reads.before_observing(self.adoption))
            self._update(obj, Desired(filled_state(self.adoption, obj)))
        else:
            self._enter(Step.REMOVE, stale_uid=self.cr.uid)

    def _ask_for_new_cr(self) -> None:
        if self.obj:  # it came from another manifest, whose spec may be as old as the last one
            self._start_over(UNSTEADY)
            return
        self._require_gates()
        self._note(**reads.before_observing(self.adoption))
        if wait := self.delivery.recreate(self.adoption, self.operation.mark, self.actor):
            self._wait(wait)
        else:
            observations.refresh(self.cr, self.actor)

    def _bear_with_controller(self) -> None:
        """ACK tries most writes again, but never that of the spec. For that, it must adopt once more."""
        if not self.operation.troubled_at:
            self._note(troubled_at=timezone.now())
        if age_of(self.operation.troubled_at) < PATIENCE:
            self._wait(Wait(diagnoses.awaiting_answer(self.cr)))
        elif self.progress.has_lost_spec and self.delivery.can_wake(self.adoption):
            self._start_over(diagnoses.spec_not_filled(self.cr))
        else:
            raise Stopped(self.progress.failure or diagnoses.spec_not_filled(self.cr))

    def _accept_observation(self) -> None:
        reviewed = review(self.adoption, self._live(), is_fresh=True).passed()
        facts = reviewed.facts
        if reads.has_moved(self.operation, reviewed):
            self._start_over(UNSTEADY)
            return
        # Silence is taken for an answer, and a provider that is down or far behind is silent too.
        if self.progress.answer is None and lags_behind(facts.filled, facts.aws, self.control.rtype):
            self._wait_for_controller()
            return
        details = {"observed_at": timezone.now(), **reads.before_handover(self.adoption, reviewed)}
        with self._editing() as edit:
            self._record_observation(edit, facts.obj)
            manifest, tries = self._managing_manifest(reviewed), self.operation.tries
            pending.enter(edit, Step.HAND_OVER, manifest, tries=tries, origin=details["read"], **details)

    def _managing_manifest(self, reviewed: Review) -> KubeObject:
        return self.control.manifest(self.control.waking(reviewed.facts), manage=True, left=reviewed.left)

    def _let_manage(self, reviewed: Review) -> None:
        if reads.has_moved(self.operation, reviewed):
            self._start_over(UNSTEADY)
            return
        facts = reviewed.passed().facts
        self._note(**reads.before_handover(self.adoption, reviewed))
        self._update(facts.obj, Desired(facts.filled, manage=True, left=reviewed.left))

    def _follow_handover(self) -> None:
        progress = self.progress
        if not progress.seen.has_spec and self.delivery.is_direct:
            self.delivery.restore_guards(self.cr, self._live(), self.actor)
            observations.refresh(self.cr, self.actor)
            raise Stopped(diagnoses.spec_not_filled(self.cr))
        if progress.seen.guarded:
            raise Stopped(Diagnosis("wrong_state", f"{self.cr} was made observe-only again.", ""))
        # A controller that was not woken takes the change in at its next resync, which may be hours away.
        has_answered = progress.has_answered or not self.delivery.can_wake(self.adoption)
        has_come_to_rest = progress.outcome in (Outcome.CONFIRMED, Outcome.SETTLING) or progress.is_overdue()
        if progress.failure or (has_answered and has_come_to_rest):
            self._prove()
        else:
            self._wait_for_controller()

    def _prove(self) -> None:
        """The evidence stays pending unless the controller has acted and come to rest, or has done harm."""
        progress, is_woken = self.progress, self.delivery.can_wake(self.adoption)
        has_acted = progress.answer or progress.failure or (is_woken and progress.has_answered)
        reading = proof.read_now(self.adoption) if has_acted else None
        with self._editing() as edit:
            evidence = proof.begin(edit.adoption, self.operation)
            baselines.note_handover(edit, evidence, self._live(), keeps_drift=self.operation.resumes)
            self._enter_mode(edit, Mode.MANAGE)
            if has_acted:
                proof.conclude(edit, evidence, reading, is_at_rest=is_at_rest(self.adoption))
            if isinstance(reading, Snapshot):
                compare(edit, baseline_of(edit), reading)

    def _update(self, obj: KubeObject, desired: Desired) -> None:
        self._require_gates()
        self._note(before=digests.of_fields(self.control, obj), stamp=self.progress.seen.stamp)
        # A demotion that was accepted meanwhile must keep a write from going out, which `_note` sees to.
        wait = self.delivery.update(self.adoption, obj, desired, self.operation.mark, self.actor, self._note)
        if wait is None:
            observations.refresh(self.cr, self.actor)
        elif wait.manifest is None or self._is_on_offer(wait.manifest):
            self._wait(wait)
        else:  # while a commit is awaited, its manifest follows what is observed
            kept = self.operation.model_dump(include={"read", "read_at"})
            self._enter(self.operation.step, wait.manifest, **kept)

    def _is_on_offer(self, manifest: KubeObject) -> bool:
        offered = self.adoption.manifest
        is_marked = self.operation.mark in offered["metadata"]["annotations"].values()
        leaves_the_same = self.control.left_in(offered) == self.control.left_in(manifest)
        return is_marked and leaves_the_same and offered.get("spec") == manifest.get("spec")

    def _start_over(self, cause: Diagnosis, **details: Any) -> None:
        if (tries := self.operation.tries + 1) >= MAX_TRIES:
            raise Stopped(cause)
        with self._editing() as edit:
            pending.observe_afresh(edit, tries=tries, **details)

    def _require_gates(self) -> None:
        """With a gate off, a CR without a spec is an order to create."""
        if (gates := gates_for(self.adoption)) and gates.blocks:
            raise Stopped(gates.diagnosis)

    def _live(self) -> KubeObject:
        if self.obj is None:
            raise Stopped(diagnoses.deleted_outside(self.cr))
        return self.obj

    def _sound_object(self) -> KubeObject:
        if self.progress.failure:
            raise Stopped(self.progress.failure)
        return self._live()

    def _editing(self) -> AbstractContextManager[Edit]:
        return still_current(self.adoption, self.actor)

    def _enter(self, step: Step, manifest: KubeObject | None = None, **details: Any) -> None:
        with self._editing() as edit:
            pending.enter(edit, step, manifest, tries=self.operation.tries, **details)

    def _note(self, **details: Any) -> None:
        with self._editing() as edit:
            pending.note(edit, **details)
        self.operation = pending.operation_of(edit.adoption)

    def _wait_for_controller(self) -> None:
        if self.progress.is_overdue():
            may_write = self.operation.step == Step.HAND_OVER
            self._wait(Wait(diagnoses.not_settled(self.cr, may_write=may_write)), State.DEGRADED)
        else:
            self._wait(Wait(diagnoses.awaiting_answer(self.cr)))

    def _wait(self, wait: Wait, state: State = State.ADOPTED, patience: timedelta = MAX_WAIT) -> None:
        with self._editing() as edit:
            self.delivery.withhold(edit, ExportHold.PRUNING if wait.prune else "")
            if wait.prune:
                edit.update_cr(edit.adoption.crs[-1], is_removal_asked=True)
            is_latest = edit.adoption.due_at == self.adoption.due_at
            if edit.adoption.changed_by_handover:
                edit.move(State.DEGRADED, diagnoses.changed_by_handover(edit.adoption, wait.reason))
            elif is_latest and not self.progress.failure:  # else there is more to say
                edit.move(state, wait.reason)
            look_again(edit, self.adoption, self.progress.waited if self.progress.is_sent else patience)

    def _record_observation(self, edit: Edit, obj: KubeObject) -> None:
        after = digests.of_fields(self.control, obj)
        before = after if self.operation.before is None else self.operation.before
        names = [change.field for change in fields.differences(before, after)]
        message = f"The custom resource took these from AWS: {diagnoses.name_some(names)}."
        edit.audit("observed_afresh", {}, {"message": message if names else None})
        edit.update_cr(edit.adoption.crs[-1], answered_at=timezone.now())

    def _stop_managing(self) -> None:
        with self._editing() as edit:
            self._enter_mode(edit, Mode.OBSERVE)
            if self.operation.resumes and edit.adoption.state == State.ADOPTED:
                resume(edit, self.operation)

    def _enter_mode(self, edit: Edit, mode: Mode) -> None:
        edit.update_cr(edit.adoption.crs[-1], answered_at=timezone.now())
        pending.set_mode(edit, mode)
        # One more look tells whether a managing controller has come to rest.
        self._finish(edit, due_at=timezone.now() + silence() if mode == Mode.MANAGE else None)

    def _finish(self, edit: Edit, due_at: datetime | None) -> None:
        edit.update(due_at=due_at, attempts=0)
        if edit.adoption.state == State.ADOPTED:
            edit.update(diagnosis=None)
        reconcile_state(edit)
