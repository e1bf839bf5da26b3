"""The job of a pending promotion, demotion or refresh. It can be run again after a crash at any point.

A step is stored before its change is made, and the change carries the step's mark. So each run first
looks whether the CR shows the mark, and then whether the controller has answered.
"""

import json
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Max
from django.utils import timezone
from django.utils.crypto import salted_hmac

from adoptui.adoptions import diagnoses
from adoptui.adoptions.actions import drop_promotion
from adoptui.adoptions.delivery import writes
from adoptui.adoptions.edits import audit, move, update
from adoptui.adoptions.jobs.attempt import Stopped, still_current
from adoptui.adoptions.jobs.release import MAX_WAIT, is_removable, left_to_git, look_again
from adoptui.adoptions.models import Action, Adoption, CustomResource, Mode, State, Step
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.promotion.review import Review, filled_state, gates_for, review
from adoptui.adoptions.promotion.services import STOPPED
from adoptui.adoptions.status import observations
from adoptui.adoptions.status.evaluate import settle, silence, verdict_on
from adoptui.audit.actors import Actor
from adoptui.core.problems import Problem, Refused
from adoptui.kube import KubeError
from adoptui.mechanisms import Diagnosis, KubeObject, Outcome, fields
from adoptui.mechanisms.comparison import brought_up_to_date, lags_behind, name_lists
from adoptui.mechanisms.kinds import HANDOVER_ANNOTATION, patched

# Where a controller's status cannot show that it has acted, this long without an error must do.
GRACE = timedelta(seconds=15)
# A controller mends most failed writes by itself within this time.
PATIENCE = timedelta(seconds=5)
# Conditions are dated to the second, so an answer within the same one would not show.
TICK = timedelta(seconds=1)
# An older observation is made again, since adoptui's own read does not cover every setting.
MAX_AGE = timedelta(minutes=1)
MAX_TRIES = 3
MAX_FIELDS_NAMED = 20
UNSTEADY = Diagnosis(
    "would_change", "The resource kept changing in AWS while the controller observed it.", ""
)


def carry_on(claimed: Adoption, actor: Actor) -> None:
    obj = observations.refresh(claimed.crs[-1], actor)
    with still_current(claimed) as adoption:
        if pending.is_sent(adoption) and "sent_at" not in adoption.handover:
            pending.note(adoption, sent_at=timezone.now().isoformat())
        if adoption.due_at != claimed.due_at:
            update(adoption, attempts=0)
            return  # something changed since the claim, perhaps after `obj` was read; it is due again
    run = _Run(adoption, obj, actor)
    steps = {
        Step.OBSERVE: run.observe,
        Step.REMOVE: run.remove,
        Step.HAND_OVER: run.hand_over,
        Step.TAKE_BACK: run.take_back,
    }
    try:
        steps[Step(adoption.pending_step)]()
    except Refused as refusal:
        raise Stopped(Diagnosis(refusal.errors[0].code, str(refusal), "")) from refusal


def stop(adoption: Adoption, actor: Actor, cause: Diagnosis) -> None:
    """For a locked adoption whose step cannot go on. It is given up only if nothing was handed over."""
    is_unknown = adoption.pending_step == Step.HAND_OVER and cause.code in (
        "cluster_unreachable",
        "internal_error",
    )
    if pending.is_in_charge(adoption) or is_unknown:
        move(adoption, actor, State.DEGRADED, diagnoses.will_try_again(cause))
        look_again(adoption, adoption, timezone.now() - adoption.state_since)
        return
    what = "promotion" if adoption.pending_action == Action.PROMOTE else "fresh observation"
    message = f"The {what} was stopped before the controller was put in charge. {cause.message}"
    update(
        adoption,
        due_at=None,
        attempts=0,
        warnings=[*adoption.warnings, Problem(STOPPED, "", message).as_dict()],
    )
    drop_promotion(adoption, actor, STOPPED, message)


class _Run:
    def __init__(self, adoption: Adoption, obj: KubeObject | None, actor: Actor) -> None:
        self.adoption, self.obj, self.actor = adoption, obj, actor
        self.cr, self.control = adoption.crs[-1], adoption.control
        self.is_sent = pending.is_sent(adoption)
        verdict = verdict_on(adoption)
        self.outcome = verdict and verdict.outcome
        self.failure = verdict.diagnosis if verdict and verdict.outcome is Outcome.FAILED else None

    def observe(self) -> None:
        if not self.is_sent:
            self._ask_to_observe()
        elif self.failure or self._has_lost_spec():
            self._bear_with_controller()
        elif not self._has_answered() or self.outcome is not Outcome.CONFIRMED:
            self._wait_for_controller()
        elif self.adoption.pending_action == Action.REFRESH:
            with still_current(self.adoption) as current:
                self._record_observation(current, self._live())
                pending.clear(current)
                self._finish(current, due_at=None)
        else:
            self._accept_observation()

    def remove(self) -> None:
        if self.adoption.by_git and (waiting_for := left_to_git(self.adoption)):
            self._wait(waiting_for, withheld=is_removable(waiting_for))
            return
        self._require_gates()
        if self.obj and not self.adoption.by_git:
            writes.delete(self.adoption, self.cr, self._guarded(self.obj))
            self._wait(diagnoses.awaiting_removal(self.cr, self.obj["metadata"].get("finalizers", [])))
        else:
            self._enter(Step.OBSERVE, self.control.manifest(), stale_uid=self.cr.uid)

    def hand_over(self) -> None:
        if self.is_sent:
            self._follow_handover()
            return
        obj, age = self._sound_object(), self._since("observed_at")
        if not obj.get("spec") or age is None or (age > MAX_AGE and not self.adoption.by_git):
            self._start_over(UNSTEADY)
        elif age < TICK and self.control.wake_patch:
            with still_current(self.adoption) as current:
                update(current, due_at=timezone.now() + TICK - age, attempts=0)
        else:
            self._put_in_charge(review(self.adoption, obj, is_fresh=True))

    def take_back(self) -> None:
        if self.obj is None or (self.is_sent and self._has_answered()):
            self._set_mode(Mode.OBSERVE)
        elif self.is_sent:
            self._wait_for_controller()
        elif self.adoption.by_git:
            self._wait(diagnoses.awaiting_commit(self.cr, ", observe-only again"))
        elif (obj := self._guarded(self.obj)).get("spec"):  # the guards go first, whatever the gates say
            self._send(obj, None)
        else:  # nothing would wake the controller
            observations.refresh(self.cr, self.actor)
            self._set_mode(Mode.OBSERVE)

    def _ask_to_observe(self) -> None:
        if pending.expects_absence(self.adoption):
            self._ask_for_new_cr()
            return
        if not self._live().get("spec"):
            self._enter(Step.REMOVE, stale_uid=self.cr.uid)
            return
        obj = self._sound_object()
        state = filled_state(self.adoption, obj)
        if self.adoption.by_git:
            self._offer(self.control.manifest(state), ", filled in and still observe-only")
        else:
            self._send(obj, state)

    def _ask_for_new_cr(self) -> None:
        if self.obj:  # it came from another manifest, whose spec may be as old as the last one
            self._start_over(UNSTEADY)
            return
        self._require_gates()
        if self.adoption.by_git:
            self._wait(diagnoses.awaiting_commit(self.cr, ", so that its controller reads AWS afresh"))
            return
        mark = {"metadata": {"annotations": {HANDOVER_ANNOTATION: self.adoption.handover["mark"]}}}
        writes.create_again(self.adoption, patched(self.control.manifest(), mark), self.actor)
        observations.refresh(self.cr, self.actor)

    def _has_lost_spec(self) -> bool:
        seen = self.cr.observation
        return bool(seen and seen.marked_adopted and not seen.has_spec)

    def _bear_with_controller(self) -> None:
        """ACK tries most writes again, but never that of the spec. For that, it must adopt once more."""
        if (lasted := self._since("troubled_at")) is None:
            self._note(troubled_at=timezone.now().isoformat())
        if (lasted or timedelta()) < PATIENCE:
            self._wait(diagnoses.awaiting_answer(self.cr))
        elif self._has_lost_spec() and not self.adoption.by_git:
            self._start_over(diagnoses.spec_not_filled(self.cr))
        else:
            raise Stopped(self.failure or diagnoses.spec_not_filled(self.cr))

    def _accept_observation(self) -> None:
        reviewed = _passed(review(self.adoption, self._live(), is_fresh=True))
        facts = reviewed.facts
        # Silence is taken for an answer, and a provider that is down or far behind is silent too.
        if self._answer() is None and lags_behind(facts.filled, facts.aws, self.control.controller):
            self._wait_for_controller()
            return
        manifest = self._managing(reviewed) if self.adoption.by_git else None
        notes = {"observed_at": timezone.now().isoformat(), "aws": self._digest_of_aws(reviewed)}
        with still_current(self.adoption) as current:
            self._record_observation(current, facts.obj)
            self._enter(Step.HAND_OVER, manifest, **notes)

    def _put_in_charge(self, reviewed: Review) -> None:
        has_moved = self._digest_of_aws(reviewed) != self.adoption.handover["aws"]
        if has_moved and not self.adoption.offers_observed_state:
            self._start_over(UNSTEADY)
            return
        _passed(reviewed)
        self._require_gates()
        if self.adoption.by_git:
            self._offer(self._managing(reviewed), ", with its controller in charge")
            return
        obj, mark = reviewed.facts.obj, self.adoption.handover["mark"]
        patch = self.control.patch(obj, reviewed.facts.filled, manage=True, mark=mark, left=reviewed.left)
        self._note(stamp=self.cr.observation and self.cr.observation.stamp)
        if self.control.wake_patch:
            writes.try_patch(self.adoption, self.cr, obj, patch)  # while the spec is still in place
            self._patch_again(self._patch(obj, self.control.wake_patch), patch)
        else:
            self._patch(obj, patch)
        observations.refresh(self.cr, self.actor)

    def _follow_handover(self) -> None:
        seen = self.cr.observation
        assert seen  # it was seen to carry the mark
        if not seen.has_spec and not self.adoption.by_git:
            self._guarded(self._live())
            observations.refresh(self.cr, self.actor)
            raise Stopped(diagnoses.spec_not_filled(self.cr))
        if seen.guarded:
            raise Stopped(Diagnosis("wrong_state", f"{self.cr} was made observe-only again.", ""))
        # A commit changes only annotations, which ACK takes in at its next resync.
        is_dormant = self.adoption.by_git and bool(self.control.wake_patch)
        has_come_to_rest = self.outcome in (Outcome.CONFIRMED, Outcome.SETTLING) or self._is_overdue()
        if self.failure or ((is_dormant or self._has_answered()) and has_come_to_rest):
            self._set_mode(Mode.MANAGE)
        else:
            self._wait_for_controller()

    def _start_over(self, cause: Diagnosis) -> None:
        if (tries := self.adoption.handover.get("tries", 0) + 1) >= MAX_TRIES:
            raise Stopped(cause)
        with still_current(self.adoption) as current:
            pending.observe_afresh(current, tries=tries)

    def _require_gates(self) -> None:
        """With a gate off, a CR without a spec is an order to create."""
        if (gates := gates_for(self.adoption)) and gates.blocks:
            raise Stopped(Diagnosis(gates.code, gates.message, gates.fix))

    def _live(self) -> KubeObject:
        if self.obj is None:
            raise Stopped(diagnoses.deleted_outside(self.cr))
        return self.obj

    def _sound_object(self) -> KubeObject:
        if self.failure:
            raise Stopped(self.failure)
        return self._live()

    def _managing(self, reviewed: Review) -> KubeObject:
        return self.control.manifest(reviewed.facts.filled, manage=True, left=reviewed.left)

    def _digest_of_aws(self, reviewed: Review) -> str:
        filled, aws = reviewed.facts.filled, reviewed.facts.aws
        settings = fields.without(brought_up_to_date(filled, aws, self.control.controller), reviewed.left)
        return _digest([settings, aws.tags, list(name_lists({}, aws))])

    def _guarded(self, obj: KubeObject) -> KubeObject:
        guards = self.adoption.adapter.retain_patch(obj)
        return self._patch(obj, guards) if guards else obj

    def _send(self, obj: KubeObject, state: KubeObject | None) -> None:
        """Has the controller read AWS again, without the right to write."""
        self._require_gates()
        self._note(before=self._digests_of(obj))
        self._patch(obj, self.control.patch(obj, state, manage=False, mark=self.adoption.handover["mark"]))
        observations.refresh(self.cr, self.actor)

    def _patch(self, obj: KubeObject, patch: KubeObject) -> KubeObject:
        # A demotion that was accepted meanwhile must keep this patch from going out.
        return writes.patch(self.adoption, self.cr, obj, patch, self.actor, confirm=self._note)

    def _patch_again(self, obj: KubeObject, patch: KubeObject) -> None:
        """The patch holds the only copy of the spec, so a status written in between must not lose it."""
        try:
            self._patch(obj, patch)
        except KubeError as error:
            newer = observations.fetch(self.cr) if error.reason == "Conflict" else None
            if newer is None or newer["metadata"]["generation"] != obj["metadata"]["generation"]:
                raise
            self._patch(newer, patch)

    def _offer(self, manifest: KubeObject, purpose: str) -> None:
        """While a commit is awaited, its manifest follows what is observed."""
        if fields.secret_paths(self.control.stated(manifest), self.control.marks):
            raise Stopped(Diagnosis("redacted_spec", "The resource now holds secret values.", ""))
        offered, notes = self.adoption.manifest, self.adoption.handover
        is_marked = notes["mark"] in offered["metadata"]["annotations"].values()
        if is_marked and offered.get("spec") == manifest.get("spec"):
            self._wait(diagnoses.awaiting_commit(self.cr, purpose))
            return
        kept = {name: notes[name] for name in ("observed_at", "aws") if name in notes}
        self._enter(Step(self.adoption.pending_step), manifest, **kept)

    def _enter(self, step: Step, manifest: KubeObject | None = None, **notes: Any) -> None:
        with still_current(self.adoption) as current:
            pending.enter(current, step, manifest, tries=current.handover.get("tries", 0), **notes)

    def _note(self, **notes: Any) -> None:
        with still_current(self.adoption) as current:
            pending.note(current, **notes)

    def _since(self, note: str) -> timedelta | None:
        moment = self.adoption.handover.get(note)
        return timezone.now() - datetime.fromisoformat(moment) if moment else None

    def _answer(self) -> bool | None:
        seen, notes = self.cr.observation, self.adoption.handover
        assert seen  # it was seen to carry the mark
        if self.adoption.pending_step == Step.HAND_OVER:
            return self.control.has_taken_over(seen, notes["generation"], notes.get("stamp", ""))
        return self.control.has_answered(seen, notes["generation"])

    def _has_answered(self) -> bool:
        answer = self._answer()
        return timezone.now() - self._sent_at() > GRACE if answer is None else answer

    def _sent_at(self) -> datetime:
        return timezone.now() - (self._since("sent_at") or timedelta())

    def _is_overdue(self) -> bool:
        """A controller takes one CR of a kind at a time, so the clock is held while it answers others."""
        cr, sent_at = self.cr, self._sent_at()
        same_kind = CustomResource.objects.filter(
            active=True, cluster=cr.cluster_id, group=cr.group, kind=cr.kind
        )
        last_answer = same_kind.aggregate(at=Max("answered_at"))["at"] or sent_at
        return timezone.now() > max(sent_at, last_answer) + silence()

    def _wait_for_controller(self) -> None:
        if self._is_overdue():
            may_write = self.adoption.pending_step == Step.HAND_OVER
            self._wait(diagnoses.not_settled(self.cr, may_write=may_write), state=State.DEGRADED)
        else:
            self._wait(diagnoses.awaiting_answer(self.cr))

    def _wait(self, waiting_for: Diagnosis, *, state: State = State.ADOPTED, withheld: bool = False) -> None:
        with still_current(self.adoption) as current:
            update(current, withheld=withheld)
            if not self.failure and current.due_at == self.adoption.due_at:  # else there is more to say
                move(current, self.actor, state, waiting_for)
            waited = timezone.now() - self._sent_at() if self.is_sent else MAX_WAIT
            look_again(current, self.adoption, waited)

    def _digests_of(self, obj: KubeObject) -> dict[str, str]:
        return {name: _digest(value) for name, value in self.control.stated(obj).items()}

    def _record_observation(self, current: Adoption, obj: KubeObject) -> None:
        after = self._digests_of(obj)
        names = [change.field for change in fields.differences(current.handover.get("before", after), after)]
        message = f"The custom resource took these from AWS: {', '.join(names[:MAX_FIELDS_NAMED])}."
        audit(current, self.actor, "observed_afresh", {}, {"message": message if names else None})
        self._note_answer(current)

    def _set_mode(self, mode: Mode) -> None:
        with still_current(self.adoption) as current:
            self._note_answer(current)
            pending.set_mode(current, self.actor, mode)
            # One more look tells whether a controller in charge has come to rest.
            self._finish(current, due_at=timezone.now() + silence() if mode == Mode.MANAGE else None)

    def _note_answer(self, current: Adoption) -> None:
        current.custom_resources.filter(pk=self.cr.pk).update(answered_at=timezone.now())

    def _finish(self, current: Adoption, due_at: datetime | None) -> None:
        update(current, due_at=due_at, attempts=0)
        if current.state == State.ADOPTED:
            update(current, diagnosis=None)
        settle(current, self.actor)


def _passed(reviewed: Review) -> Review:
    if reviewed.errors:
        raise Refused(*reviewed.errors)
    return reviewed


def _digest(value: Any) -> str:
    """Keyed, since the value can be a secret that is short enough to guess."""
    return salted_hmac(__name__, json.dumps(value, sort_keys=True), algorithm="sha256").hexdigest()
