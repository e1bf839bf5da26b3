"""How much of the estate, an account or a stack was left, observed and managed on each day, in UTC."""

import hashlib
from datetime import date, datetime, timedelta

from django.db.models import Count, QuerySet
from django.utils import timezone

from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import Mode, State
from adoptui.audit.models import Event
from adoptui.core.problems import Problem, Refused, did_you_mean
from adoptui.inventory.coverage import Tally, each_once
from adoptui.inventory.models import STACK_KINDS, Account, Resource
from adoptui.owners.models import Claim, Ownership, TerraformState
from adoptui.stacks.boards import stack_names
from adoptui.stacks.history import Day, rebuild
from adoptui.stacks.models import History

MAX_EMPTY_DAYS = 365  # before anything was known


def progress(
    *, account: str = "", stack: str = "", since: date | None = None, tally: Tally | None = None
) -> list[Day]:
    """Every day up to today. `tally` spares counting the resources again. Raises Refused."""
    accounts = [Account.named(account)] if account else list(Account.objects.all())
    resources = Resource.objects.filter(account=accounts[0]) if account else each_once(accounts)
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    if stack:
        resources = _of_stack(resources, stack)
    changes = rebuild(resources, midnight) if stack else _remembered(accounts, resources, midnight)
    today = _today(resources, midnight.date(), tally, is_everything=not (account or stack))
    first = (changes or [today])[0].date
    start = max(since, min(first, today.date - timedelta(MAX_EMPTY_DAYS))) if since else first
    return _each_day([*changes, today], start)


def source_names() -> list[str]:
    return sorted({*TerraformState.objects.values_list("name", flat=True), *stack_names()})


def _of_stack(resources: QuerySet[Resource], name: str) -> QuerySet[Resource]:
    """With those that it has let go of."""
    if name not in (known := source_names()):
        message = f'No stack or Terraform state is named "{name}".{did_you_mean(name, known)}'
        raise Refused(Problem("not_found", "stack", message))
    claimed = Claim.with_former.filter(kind__in=STACK_KINDS, source=name, is_part=False).values("fingerprint")
    tagged = Ownership.objects.filter(kind__in=STACK_KINDS, source=name, claim=None).order_by()
    return resources.filter(fingerprint__in=claimed.union(tagged.values("resource__fingerprint")))


def _remembered(accounts: list[Account], resources: QuerySet[Resource], midnight: datetime) -> list[Day]:
    key = hashlib.sha256(str(sorted(account.pk for account in accounts)).encode()).hexdigest()
    basis = {"built_on": midnight.date(), "events": Event.objects.filter(time__lt=midnight).count()}
    if stored := History.objects.filter(accounts=key, **basis).first():
        return [Day(date.fromisoformat(day), *counts) for day, *counts in stored.days]
    days = rebuild(resources, midnight)
    History.objects.filter(built_on__lt=midnight.date()).delete()
    fresh = History(accounts=key, days=[[day.isoformat(), *counts] for day, *counts in days], **basis)
    History.objects.bulk_create(
        [fresh], update_conflicts=True, unique_fields=["accounts"], update_fields=["days", *basis]
    )
    return days


def _today(resources: QuerySet[Resource], day: date, tally: Tally | None, *, is_everything: bool) -> Day:
    if tally is None:
        tally = Tally()
        for state, triage, count in resources.order_by().values_list("state", "triage").annotate(Count("pk")):
            tally.add(state, triage, count)
    managed = Adoption.objects.filter(state=State.ADOPTED, mode=Mode.MANAGE)
    if not is_everything:
        managed = managed.filter(pk__in=resources.filter(state=State.ADOPTED).values("adoption_id"))
    count = min(managed.count(), tally.adopted)  # one may have been adopted and promoted between the queries
    return Day(day, tally.left + tally.under_way, tally.adopted - count, count)


def _each_day(changes: list[Day], start: date) -> list[Day]:
    by_date = {day.date: day for day in changes}
    latest = next((day for day in reversed(changes) if day.date < start), Day(start))
    days = []
    for offset in range((changes[-1].date - start).days + 1):
        day = start + timedelta(offset)
        latest = by_date.get(day, latest)
        days.append(latest._replace(date=day))
    return days
