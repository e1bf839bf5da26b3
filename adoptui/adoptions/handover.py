"""The job of a pending promotion, demotion or refresh. It can be run again after a crash at any point.

A step is stored before its change is made, and the change carries the step's mark. So each run first
looks whether the CR shows the mark, and then whether the controller has answered.
"""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from adoptui.adoptions import diagnoses, pending, sightings
from adoptui.adoptions.actions import drop_promotion
from adoptui.adoptions.attempt import Stopped, still_current
from adoptui.adoptions.dry_run import GUARDS_UNDONE
from adoptui.adoptions.judge import settle, silence, verdict_on
from adoptui.adoptions.models import Action, Adoption, CustomResource, Mode, State, Step
from adoptui.adoptions.promotion import STOPPED
from adoptui.adoptions.promotion_plan import errors_in, filled_state, gates_for, gather
from adoptui.adoptions.removal import LONGEST_WAIT, is_removable, left_to_git, look_again
from adoptui.adoptions.transitions import audit, move, update
from adoptui.audit.actors import Actor
from adoptui.kube import KubeError
from adoptui.mechanisms import Diagnosis, KubeObject, Outcome, fields
from adoptui.mechanisms.comparison import lags_behind
from adoptui.mechanisms.control import Facts
from adoptui.problems import Problem, Refused

# Where a provider's status cannot show that it has acted, this long without an error must do.
GRACE = timedelta(seconds=15)
MOST_FIELDS_NAMED = 20


def carry_on(claimed: Adoption, actor: Actor) -> None:
    obj = sightings.refresh(claimed.crs[-1], actor)
    with still_current(claimed) as adoption:
        if pending.is_sent(adoption) and "sent_at" not in adoption.handover:
            update(adoption, handover={**adoption.handover, "sent_at": timezone.now().isoformat()})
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
        update(adoption, due_at=timezone.now() + LONGEST_WAIT, attempts=0)
        move(adoption, actor, State.DEGRADED, diagnoses.will_try_again(cause))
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
        obj = self._sound_object()
        if not self.is_sent:
            self._send(obj, filled_state(self.adoption, obj), manage=False)
        elif not self._has_answered() or self.outcome is not Outcome.CONFIRMED:
            self._wait_for_controller()
        elif self.adoption.pending_action == Action.REFRESH:
            with still_current(self.adoption) as current:
                self._record_observation(current, obj)
                pending.clear(current)
                self._finish(current, due_at=None)
        else:
            facts = self._checked_facts(obj)
            # Silence is taken for an answer, and a provider that is down or far behind is silent too.
            if self._answer() is None and lags_behind(facts.filled, facts.aws, self.control.controller):
                self._wait_for_controller()
                return
            with still_current(self.adoption) as current:
                self._record_observation(current, obj)
                pending.enter(current, Step.HAND_OVER, self._managing(facts.filled))

    def remove(self) -> None:
        if waiting_for := left_to_git(self.adoption):
            self._wait(waiting_for, withheld=is_removable(waiting_for))
            return
        self._require_gates()
        with still_current(self.adoption) as current:
            # With no spec, the new CR takes today's values, and no export's gaps.
            pending.enter(current, Step.HAND_OVER, self.control.manifest(manage=True), stale_uid=self.cr.uid)

    def hand_over(self) -> None:
        if self.is_sent:
            has_come_to_rest = self.outcome in (Outcome.CONFIRMED, Outcome.SETTLING) or self._is_overdue()
            if self.failure or (self._has_answered() and has_come_to_rest):
                self._set_mode(Mode.MANAGE)
            else:
                self._wait_for_controller()
        elif not pending.expects_absence(self.adoption):
            obj = self._sound_object()
            self._send(obj, filled_state(self.adoption, obj), manage=True)
        elif self.obj:  # Git brought back another manifest, whose spec ages as the last one did
            with still_current(self.adoption) as current:
                pending.enter(current, Step.REMOVE, self.control.manifest(), stale_uid=self.cr.uid)
        else:
            self._require_gates()
            self._wait(diagnoses.awaiting_commit(self.cr, ", with its controller in charge"))

    def take_back(self) -> None:
        if self.obj is None or (self.is_sent and self._has_answered()):
            self._set_mode(Mode.OBSERVE)
        elif self.is_sent:
            self._wait_for_controller()
        elif self.adoption.by_git:
            self._wait(diagnoses.awaiting_commit(self.cr, ", observe-only again"))
        else:
            obj = self.obj
            if guards := self.adoption.adapter.retain_patch(obj):  # first, whatever the gates say
                obj = self.adoption.cluster.client.patch(self.cr.api_kind, obj, guards)
            self._send(obj, None, manage=False)

    def _require_gates(self) -> None:
        """With a gate off, a CR without a spec is an order to create."""
        if (gates := gates_for(self.adoption)) and gates.blocks:
            raise Stopped(Diagnosis(gates.code, gates.message, gates.fix))

    def _sound_object(self) -> KubeObject:
        if self.failure or self.obj is None:
            raise Stopped(self.failure or diagnoses.deleted_outside(self.cr))
        return self.obj

    def _checked_facts(self, obj: KubeObject) -> Facts:
        facts = gather(self.adoption, obj)
        if errors := list(errors_in(self.adoption, facts)):
            raise Refused(*errors)
        return facts

    def _managing(self, state: KubeObject) -> KubeObject | None:
        return self.control.manifest(state, manage=True) if self.adoption.by_git else None

    def _send(self, obj: KubeObject, state: KubeObject | None, *, manage: bool) -> None:
        adoption = self.adoption
        if adoption.by_git:
            self._offer(state or {}, manage=manage)
            return
        self._require_gates()
        with still_current(adoption) as current:
            before = fields.redacted(self.control.stated(obj), self.control.marks)
            update(current, handover={**current.handover, "before": before})
        client, kind = adoption.cluster.client, self.cr.api_kind
        patch = self.control.patch(obj, state, manage=manage, mark=adoption.handover["mark"])
        result = adoption.adapter.observe(client.patch(kind, obj, patch, dry_run=True), self.control.rtype)
        if not (result.retained if manage else result.guarded):
            raise KubeError(GUARDS_UNDONE)
        client.patch(kind, obj, patch)
        sightings.refresh(self.cr, self.actor)

    def _offer(self, state: KubeObject, *, manage: bool) -> None:
        """Crossplane through Git. While the commit is awaited, the manifest follows what is observed."""
        if fields.secret_paths(state, self.control.marks):
            raise Stopped(Diagnosis("redacted_spec", "The resource now holds secret values.", ""))
        offered = self.adoption.manifest
        is_marked = self.adoption.handover["mark"] in offered["metadata"]["annotations"].values()
        if is_marked and self.control.stated(offered) == state:
            purpose = ", with its controller in charge" if manage else ", filled in and still observe-only"
            self._wait(diagnoses.awaiting_commit(self.cr, purpose))
            return
        with still_current(self.adoption) as current:
            pending.enter(current, Step(current.pending_step), self.control.manifest(state, manage=manage))

    def _answer(self) -> bool | None:
        assert self.cr.observation  # it was seen to carry the mark
        return self.control.has_answered(self.cr.observation, self.adoption.handover["generation"])

    def _has_answered(self) -> bool:
        answer = self._answer()
        return timezone.now() - self._sent_at() > GRACE if answer is None else answer

    def _sent_at(self) -> datetime:
        sent_at = self.adoption.handover.get("sent_at")
        return datetime.fromisoformat(sent_at) if sent_at else timezone.now()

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
            waited = timezone.now() - self._sent_at() if self.is_sent else LONGEST_WAIT
            look_again(current, self.adoption, waited)

    def _record_observation(self, current: Adoption, obj: KubeObject) -> None:
        after = fields.redacted(self.control.stated(obj), self.control.marks)
        changes = list(fields.differences(current.handover.get("before", after), after))
        names = ", ".join(change.field for change in changes[:MOST_FIELDS_NAMED])
        message = f"The custom resource took these from AWS: {names}." if changes else None
        old = {f"spec.{change.field}": change.before for change in changes}
        new = {f"spec.{change.field}": change.after for change in changes}
        audit(current, self.actor, "observed_afresh", old, new | {"message": message})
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
