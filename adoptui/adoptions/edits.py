"""The one way in which an adoption changes state: locked, audited and mirrored in the inventory."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Case, Model, OuterRef, QuerySet, Subquery, Value, When
from django.dispatch import Signal
from django.utils import timezone

from adoptui.access.limits import Permissions
from adoptui.adoptions.bulk import Bulk, open_bulk
from adoptui.adoptions.models import ENDED, Adoption, CustomResource, State
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.audit.services import draft, record_all
from adoptui.compiled import Update, compiled_update
from adoptui.core.rows import save_fields
from adoptui.inventory.models import GONE, UNADOPTED, Resource
from adoptui.inventory.store import chunks
from adoptui.jobs.app import ADVANCE_ADOPTION, wake
from adoptui.mechanisms import Diagnosis

# Sent by `audit` with `adoption` and its audit `event`, inside the transaction that makes the change.
changed = Signal()
# Sent likewise with `batch_ids`, once for any number of changes to the adoptions of those batches.
batches_changed = Signal()


def with_relations() -> QuerySet[Adoption]:
    return Adoption.objects.select_related("cluster", "resource__account")


def with_crs(ids: Collection[UUID], *, lock: bool = False) -> list[Adoption]:
    """Many adoptions in a few queries. They share the rows of their clusters and accounts."""
    rows = Adoption.objects.filter(pk__in=ids).order_by("pk").select_related("resource")
    rows = rows.prefetch_related("cluster", "resource__account")
    adoptions = {row.pk: row for row in (rows.select_for_update(of=["self"]) if lock else rows)}
    for adoption in adoptions.values():
        adoption.crs = []
    for cr in CustomResource.objects.filter(adoption__in=ids):
        if owner := adoptions.get(cr.adoption_id):
            cr.adoption = owner
            owner.crs.append(cr)
    return list(adoptions.values())


@contextmanager
def locked(adoption_id: UUID) -> Iterator[Adoption]:
    """The adoption as it is now, in a transaction that nobody else can change it during."""
    if bulk := open_bulk.get():
        yield bulk.adoptions[adoption_id]
        return
    with transaction.atomic():
        yield with_relations().select_for_update(of=["self"]).get(pk=adoption_id)


@contextmanager
def locked_together(ids: Collection[UUID]) -> Iterator[dict[UUID, Adoption]]:
    """As `locked`, for a few hundred. What this module's functions change is written at the end, in bulk."""
    with transaction.atomic():
        bulk = Bulk({adoption.pk: adoption for adoption in with_crs(ids, lock=True)})
        outer = open_bulk.set(bulk)
        try:
            yield bulk.adoptions
        finally:
            open_bulk.reset(outer)
        bulk.write_rows()
        mirror_all(list(bulk.restated))
        publish(bulk.events)


def as_now(adoption_id: UUID) -> Adoption:
    bulk = open_bulk.get()
    return bulk.adoptions[adoption_id] if bulk else with_relations().get(pk=adoption_id)


def allowance_of(actor: Actor) -> Permissions:
    known = bulk.allowances if (bulk := open_bulk.get()) else {}
    if actor.name not in known:
        known[actor.name] = Permissions.of(actor)
    return known[actor.name]


def write(row: Model, **values: Any) -> None:
    if bulk := open_bulk.get():
        bulk.set(row, values)
    else:
        save_fields(row, **values)


def update(adoption: Adoption, **values: Any) -> None:
    write(adoption, **{name: value for name, value in values.items() if getattr(adoption, name) != value})


def make_due(adoption: Adoption) -> None:
    update(adoption, due_at=timezone.now(), attempts=0)
    if not (adoption.batch_id and open_bulk.get()):  # else its batch's job runs it, with the others
        wake(ADVANCE_ADOPTION, adoption.pk)


def move(
    adoption: Adoption, actor: Actor, state: str, diagnosis: Diagnosis | None = None, *, action: str = ""
) -> None:
    """Controllers reword an error at each try, so only a new state or diagnosis code is an event."""
    before = {"state": adoption.state, "diagnosis": adoption.diagnosis_code}
    update(adoption, state=state, diagnosis=diagnosis and asdict(diagnosis))
    after = {"state": adoption.state, "diagnosis": adoption.diagnosis_code}
    if before == after:
        return
    state_changed = before["state"] != state
    explanation = {"message": diagnosis.message} if diagnosis else {}
    audit(adoption, actor, action or (state if state_changed else "diagnosed"), before, after | explanation)
    if state_changed:
        update(adoption, state_since=timezone.now())
        if state in ENDED:
            update(adoption, due_at=None)
            for cr in adoption.crs:
                write(cr, active=False, observed=None)
        elif state == State.ADOPTED and not adoption.adopted_at:
            update(adoption, adopted_at=timezone.now())
        mirror(adoption)


def audit(adoption: Adoption, actor: Actor, verb: str, before: dict[str, Any], after: dict[str, Any]) -> None:
    """Every request, and every change of state, mode or pending action, passes through here."""
    entry = adoption, event_of(adoption, actor, verb, before, after)
    if bulk := open_bulk.get():
        bulk.events.append(entry)
    else:
        publish([entry])


def event_of(
    adoption: Adoption, actor: Actor, verb: str, before: dict[str, Any], after: dict[str, Any]
) -> Event:
    return draft(
        actor, f"adoption.{verb}", str(adoption), before=before, after=after, adoption_id=adoption.pk
    )


def publish(events: Sequence[tuple[Adoption, Event]]) -> None:
    record_all(event for _, event in events)
    for adoption, event in events:
        changed.send(Adoption, adoption=adoption, event=event)
    if batch_ids := {adoption.batch_id for adoption, _ in events if adoption.batch_id}:
        batches_changed.send(Adoption, batch_ids=batch_ids)


def mirror(adoption: Adoption) -> None:
    """Two registered accounts can lead to one AWS account, so a resource can have several rows."""
    if bulk := open_bulk.get():
        bulk.restated.add(adoption)
        return
    if adoption.state in ENDED:
        _free(Resource.objects.filter(fingerprint=adoption.fingerprint))
    else:
        _hold(adoption.fingerprint, adoption.pk, str(adoption.state))


def mirror_all(saved: Sequence[Adoption]) -> None:
    if len(saved) == 1:  # which needs no subquery
        mirror(saved[0])
        return
    for state in {adoption.state for adoption in saved}:
        for chunk in chunks([adoption.fingerprint for adoption in saved if adoption.state == state]):
            rows = Resource.objects.filter(fingerprint__in=chunk)
            if state in ENDED:
                _free(rows)
            else:
                holder = Adoption.objects.filter(fingerprint=OuterRef("fingerprint")).exclude(state__in=ENDED)
                rows.update(state=state, adoption_id=Subquery(holder.order_by().values("pk")))


@compiled_update
def _hold(fingerprint: str, adoption_id: UUID, state: str) -> Update:
    return Resource.objects.filter(fingerprint=fingerprint), {"adoption_id": adoption_id, "state": state}


def _free(rows: QuerySet[Resource]) -> None:
    rows.update(adoption_id=None, state=Case(When(gone_at=None, then=Value(UNADOPTED)), default=Value(GONE)))
