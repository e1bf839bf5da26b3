"""The one way in which an adoption changes: locked, checked against the state machine, and audited."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache, partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Model
from django.dispatch import Signal
from django.utils import timezone

from adoptui.access.limits import Permissions
from adoptui.adoptions.diagnoses import GIT_WAITS
from adoptui.adoptions.models import Adoption, Baseline, CustomResource, Drift, Evidence, Verdict
from adoptui.adoptions.queries import load_adoptions
from adoptui.adoptions.states import ENDED, PendingOperation, Presence, State, require_transition
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.audit.services import draft, record_all
from adoptui.catalog.configuration import WHOLE, Unread
from adoptui.core.rows import save_all
from adoptui.inventory.holders import Holder, record_holders
from adoptui.jobs.app import ADVANCE_ADOPTION, READ_SETTINGS, wake
from adoptui.mechanisms import Diagnosis

ENDED_EARLY = Unread(WHOLE, "", "released", "The adoption ended before its controller had come to rest.")

# Sent with `adoption` and its audit `event`, inside the transaction that makes the change.
changed = Signal()
# Sent likewise with `batch_ids`, once for any number of changes to the adoptions of those batches.
batches_changed = Signal()


class Edit:
    """A locked adoption, and what `actor` changes of it. That is written when the `editing` block ends."""

    def __init__(self, adoption: Adoption, actor: Actor, permissions: Callable[[], Permissions]) -> None:
        self.adoption, self.actor, self._permissions = adoption, actor, permissions
        self.fields: defaultdict[Model, set[str]] = defaultdict(set)
        self.events: list[Event] = []
        self.is_scheduled = False
        self.needs_mirroring = False
        self.needs_settings_read = False

    def require_permission(self) -> None:
        self._permissions().require(self.adoption.cluster.name, self.adoption.namespace)

    def update(self, **values: Any) -> None:
        """For all but the state, which `move` changes."""
        self._set(self.adoption, values)

    def update_cr(self, cr: CustomResource, **values: Any) -> None:
        self._set(cr, values)

    def set_pending(self, operation: PendingOperation | None) -> None:
        if (operation and operation.mark) != self.adoption.pending_details.get("mark"):
            self.update(git_status=None)
        details = operation.model_dump(mode="json", exclude_defaults=True) if operation else {}
        self.update(
            pending_action=details.pop("action", ""),
            pending_step=details.pop("step", ""),
            pending_by=details.pop("requested_by", ""),
            pending_details=details,
        )

    def schedule(self) -> None:
        """Has a worker look at the adoption at once."""
        self.update(due_at=timezone.now(), attempts=0)
        self.is_scheduled = True

    def move(self, state: State, diagnosis: Diagnosis | None = None, *, action: str = "") -> None:
        """Controllers reword an error at each try, so only a new state or diagnosis code is an event."""
        adoption, old = self.adoption, State(self.adoption.state)
        require_transition(old, state)
        if adoption.git_status and diagnosis and diagnosis.code in GIT_WAITS:
            diagnosis = Diagnosis(**adoption.git_status)  # which knows its pull request
        before = {"state": old, "diagnosis": adoption.diagnosis_code}
        self.update(state=state, diagnosis=diagnosis and asdict(diagnosis))
        after = {"state": state, "diagnosis": adoption.diagnosis_code}
        if before != after:
            explanation = {"message": diagnosis.message} if diagnosis else {}
            self.audit(action or (state if state != old else "diagnosed"), before, after | explanation)
        if state != old:
            self._enter(state)

    def diagnose(self, diagnosis: Diagnosis) -> None:
        self.move(State(self.adoption.state), diagnosis)

    def audit(self, verb: str, before: dict[str, Any], after: dict[str, Any]) -> None:
        self.events.append(event_of(self.adoption, self.actor, verb, before, after))

    def _enter(self, state: State) -> None:
        self.update(state_since=timezone.now(), git_status=None)
        self.needs_mirroring = True
        if state != State.QUEUED and self.adoption.presence == Presence.STALE:
            self.update(presence=Presence.SENT)
        if state in ENDED:
            self.update(due_at=None, drifted=False, unprotected=False)
            for cr in self.adoption.crs:
                self.update_cr(cr, active=False, observed=None)
        elif state == State.ADOPTED and not self.adoption.adopted_at:
            self.update(adopted_at=timezone.now())
            self.needs_settings_read = True

    def _set(self, row: Model, values: dict[str, Any]) -> None:
        for name, value in values.items():
            if getattr(row, name) != value:
                setattr(row, name, value)
                self.fields[row].add(name)


@contextmanager
def editing(adoption_id: UUID, actor: Actor) -> Iterator[Edit]:
    with editing_all([adoption_id], actor) as edits:
        if not edits:
            raise Adoption.DoesNotExist
        yield next(iter(edits.values()))


@contextmanager
def editing_all(ids: Collection[UUID], actor: Actor) -> Iterator[dict[UUID, Edit]]:
    """A few hundred at most. They share a transaction, and a few statements write them all."""
    permissions = cache(partial(Permissions.of, actor))
    with transaction.atomic():
        edits = {row.pk: Edit(row, actor, permissions) for row in load_adoptions(ids, lock=True)}
        yield edits
        _save(list(edits.values()))


def event_of(
    adoption: Adoption, actor: Actor, verb: str, before: dict[str, Any], after: dict[str, Any]
) -> Event:
    return draft(
        actor, f"adoption.{verb}", str(adoption), before=before, after=after, adoption_id=adoption.pk
    )


def publish(events: Sequence[tuple[Adoption, Event]]) -> None:
    """Every event of an adoption passes through here."""
    if not events:
        return
    record_all(event for _, event in events)
    for adoption, event in events:
        changed.send(Adoption, adoption=adoption, event=event)
    if batch_ids := {adoption.batch_id for adoption, _ in events if adoption.batch_id}:
        batches_changed.send(Adoption, batch_ids=batch_ids)


def mirror(*adoptions: Adoption) -> None:
    """Tells the inventory which adoption holds each resource."""
    record_holders(
        {
            a.fingerprint: None if a.state in ENDED else Holder(a.pk, a.state, a.adapter.covers_parts)
            for a in adoptions
        }
    )


def _save(edits: Sequence[Edit]) -> None:
    alike = defaultdict(list)
    for edit in edits:
        for row, names in edit.fields.items():
            alike[type(row), frozenset(names)].append(row)
    for (_, columns), rows in alike.items():
        save_all(rows, columns)
    mirror(*(edit.adoption for edit in edits if edit.needs_mirroring))
    schedule_settings_reads([edit.adoption for edit in edits if edit.needs_settings_read])
    _stop_comparing(
        [edit.adoption for edit in edits if edit.needs_mirroring and edit.adoption.state in ENDED]
    )
    publish([(edit.adoption, event) for edit in edits for event in edit.events])
    for adoption in (edit.adoption for edit in edits if edit.is_scheduled and edit.adoption.due_at):
        if len(edits) == 1 or not adoption.batch_id:  # else its batch's job runs it, with the others
            wake(ADVANCE_ADOPTION, adoption.pk)


def schedule_settings_reads(adoptions: Sequence[Adoption]) -> None:
    due = [Baseline(adoption_id=adoption.pk, due_at=timezone.now()) for adoption in adoptions]
    Baseline.objects.bulk_create(
        due, update_conflicts=True, unique_fields=["adoption"], update_fields=["due_at", "attempts"]
    )
    if len(adoptions) == 1 and not adoptions[0].batch_id:  # thousands would clog the broker
        wake(READ_SETTINGS, adoptions[0].pk)


def _stop_comparing(ended: Sequence[Adoption]) -> None:
    if not ended:
        return
    Drift.objects.filter(adoption__in=ended).delete()
    Baseline.objects.filter(adoption__in=ended).delete()
    unfinished = Evidence.objects.filter(adoption__in=ended, verdict=Verdict.PENDING)
    unfinished.update(verdict=Verdict.INCOMPLETE, unread=[asdict(ENDED_EARLY)], concluded_at=timezone.now())
