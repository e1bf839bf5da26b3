"""Rebuilds, from the audit log, how many resources were left, observed and managed at the end of each day."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import ENDED, Mode, State
from adoptui.audit.models import Event
from adoptui.inventory.models import OwnerKind, Resource
from adoptui.mechanisms import get_mechanism

LEFT, OBSERVED, MANAGED = "left", "observed", "managed"
MARKS = {"resource.marked": True, "resource.unmarked": False}
IN_A_CLUSTER = OwnerKind.CLUSTER.bit | OwnerKind.CONTROLLER.bit


class Day(NamedTuple):
    date: date
    left: int = 0  # with those whose adoption is under way, failed or degraded
    observed: int = 0
    managed: int = 0

    @property
    def total(self) -> int:
        return self.left + self.observed + self.managed


class _Holding(NamedTuple):
    """What a resource's adoption amounted to, from some day on."""

    since: date
    count_as: str  # empty once it has ended
    covers_parts: bool


@dataclass
class _Life:
    appeared: date
    gone: date | None
    is_eligible: bool  # the log does not tell when that changed, so today's answer holds throughout
    holdings: Sequence[_Holding]
    parents: Sequence[_Holding]
    marks: Sequence[tuple[date, bool]] = ()

    def turns(self) -> list[date]:
        days = [holding.since for holding in (*self.holdings, *self.parents)] + [day for day, _ in self.marks]
        return sorted({self.appeared, self.gone or self.appeared, *days})

    def count_as(self, day: date) -> str:
        own, parent = _on(day, self.holdings), _on(day, self.parents)
        if own and own.count_as:
            return own.count_as
        is_marked = next((marked for since, marked in reversed(self.marks) if since <= day), False)
        is_covered = parent and parent.count_as and parent.covers_parts
        exists = self.appeared <= day and not (self.gone and self.gone <= day)
        return LEFT if exists and self.is_eligible and not (is_marked or is_covered) else ""


def _on(day: date, holdings: Sequence[_Holding]) -> _Holding | None:
    return next((holding for holding in reversed(holdings) if holding.since <= day), None)


def rebuild(resources: QuerySet[Resource], until: datetime) -> list[Day]:
    """The days before `until` on which a count changed."""
    changes: defaultdict[date, Counter[str]] = defaultdict(Counter)
    for life in _lives(resources.order_by(), until):
        before = ""
        for day in life.turns():
            if day < until.date() and (now := life.count_as(day)) != before:
                changes[day][before] -= 1
                changes[day][now] += 1
                before = now
    days, counts = [], Counter[str]()
    for day in sorted(changes):
        counts.update(changes[day])
        days.append(Day(day, counts[LEFT], counts[OBSERVED], counts[MANAGED]))
    return days


def _lives(resources: QuerySet[Resource], until: datetime) -> Iterator[_Life]:
    holdings, marks = _holdings(resources, until), _marks(until)
    rows = resources.values_list(
        "pk", "fingerprint", "part_of", "appeared_at", "gone_at", "aws_owned", "owner_kinds"
    )
    # The parts of what somebody else's CR holds were never ours to adopt.
    covering = Resource.objects.filter(owner_covers_parts=True, fingerprint__in=resources.values("part_of"))
    covered = set(covering.order_by().values_list("fingerprint", flat=True))
    for pk, fingerprint, part_of, appeared_at, gone_at, aws_owned, owner_kinds in rows.iterator():
        is_eligible = not (aws_owned or owner_kinds & IN_A_CLUSTER or part_of in covered)
        own, parents = holdings.get(fingerprint, ()), holdings.get(part_of, ())
        yield _Life(
            appeared_at.date(), gone_at and gone_at.date(), is_eligible, own, parents, marks.get(pk, ())
        )


def _holdings(resources: QuerySet[Resource], until: datetime) -> dict[str, list[_Holding]]:
    """By fingerprint, in the order in which they began."""
    # With an OR in place of the union, PostgreSQL reads the resources again for each adoption.
    concerned = resources.values("fingerprint").union(resources.values("part_of"), all=True)
    adoptions = Adoption.objects.filter(fingerprint__in=concerned).order_by()
    known = {pk: rest for pk, *rest in adoptions.values_list("pk", "fingerprint", "mechanism", "scope")}
    events = Event.objects.filter(adoption_id__in=adoptions.values("pk"), time__lt=until).order_by(
        "time", "id"
    )
    latest: dict[UUID, tuple[str, str]] = {}
    holdings = defaultdict(list)
    for pk, time, state, mode in events.values_list(
        "adoption_id", "time", "changes__state__1", "changes__mode__1"
    ):
        if pk in known and (state or mode):
            was_state, was_mode = latest.get(pk, (State.QUEUED, Mode.OBSERVE))
            latest[pk] = state or was_state, mode or was_mode
            fingerprint, mechanism, scope = known[pk]
            covers_parts = get_mechanism(mechanism, scope).covers_parts
            holdings[fingerprint].append(_Holding(time.date(), _count_as(*latest[pk]), covers_parts))
    return holdings


def _count_as(state: str, mode: str) -> str:
    if state == State.ADOPTED:
        return MANAGED if mode == Mode.MANAGE else OBSERVED
    return "" if state in ENDED else LEFT


def _marks(until: datetime) -> dict[int, list[tuple[date, bool]]]:
    """By resource, when "will not adopt" was set or cleared."""
    marks = defaultdict(list)
    events = Event.objects.filter(action__in=MARKS, time__lt=until).order_by("time", "id")
    for action, time, ids in events.values_list("action", "time", "changes__resources__1"):
        for pk in ids or ():
            marks[pk].append((time.date(), MARKS[action]))
    return marks
