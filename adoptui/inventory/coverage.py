"""Counts what can and should be adopted, and what is left of it by service, account and source stack."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from adoptui.inventory.models import GONE, UNADOPTED, Account, Resource, Triage

ADOPTED = "adopted"


@dataclass
class Tally:
    """Each resource that is still in AWS or has an adoption is in one of these."""

    adopted: int = 0
    under_way: int = 0  # its adoption has not succeeded yet, or is degraded
    left: int = 0
    exempt: int = 0  # marked, made by AWS, held by another CR, or held as a part of its parent's

    def add(self, state: str, triage: str, count: int) -> None:
        if state == ADOPTED:
            self.adopted += count
        elif state not in (UNADOPTED, GONE):
            self.under_way += count
        elif triage == Triage.LEFT:
            self.left += count
        elif state == UNADOPTED:
            self.exempt += count

    @property
    def adoptable(self) -> int:
        return self.adopted + self.under_way + self.left

    @property
    def total(self) -> int:
        return self.adoptable + self.exempt

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means finished."""
        return 100 * self.adopted // self.adoptable if self.adoptable else 0


@dataclass(frozen=True)
class Share:
    name: str
    left: int
    # Of a stack.
    kind: str = ""
    to_let_go: int = 0  # they have an adoption, and the stack still holds them


@dataclass(frozen=True)
class Remaining:
    will_not_adopt: int
    without_stack: int
    by_account: list[Share]
    by_stack: list[Share]  # a resource that two stacks hold counts in both
    tally: Tally
    services: dict[str, Tally]

    @property
    def left(self) -> int:
        return self.tally.left

    @property
    def by_service(self) -> list[Share]:
        return _most_first([Share(name, tally.left) for name, tally in self.services.items() if tally.left])


def each_once(accounts: Sequence[Account]) -> QuerySet[Resource]:
    """The inventory, without the second rows of an AWS account that is registered twice."""
    ordered = sorted(accounts, key=lambda account: -account.pk)
    first = {account.account_id: account.pk for account in ordered}
    if not (repeats := [account.pk for account in accounts if account.pk != first[account.account_id]]):
        return Resource.objects.order_by()
    earlier = Resource.objects.filter(
        fingerprint=OuterRef("fingerprint"), type=OuterRef("type"), account__lt=OuterRef("account")
    )
    return Resource.objects.order_by().exclude(Exists(earlier), account__in=repeats)


def remaining() -> Remaining:
    """Each GROUP BY follows the order of an index, and reads nothing else."""
    accounts = list(Account.objects.all())
    rows = each_once(accounts)
    whole, services, will_not_adopt = Tally(), defaultdict[str, Tally](Tally), 0
    for type_name, state, triage, count in rows.values_list("type", "state", "triage").annotate(n=Count("*")):
        if state != GONE:
            whole.add(state, triage, count)
            services[type_name.partition(".")[0]].add(state, triage, count)
        if triage == Triage.WILL_NOT_ADOPT and state == UNADOPTED:
            will_not_adopt += count

    names = {account.pk: account.name for account in accounts}
    by_account: Counter[str] = Counter()
    left, held, without_stack = Counter[tuple[str, str]](), Counter[tuple[str, str]](), 0
    unfinished = rows.filter(Q(triage=Triage.LEFT) | ~Q(stacks="[]") & ~Q(state__in=(UNADOPTED, GONE)))
    groups = unfinished.values_list("stacks", "account", "triage", "state").annotate(n=Count("*"))
    for its_stacks, account, triage, _, count in groups:
        for kind, name in (pairs := json.loads(its_stacks)):
            (left if triage == Triage.LEFT else held)[kind, name] += count
        if triage == Triage.LEFT:
            by_account[names.get(account, "")] += count
            without_stack += 0 if pairs else count

    stacks = [Share(name, left[kind, name], kind, held[kind, name]) for kind, name in {*left, *held}]
    return Remaining(
        will_not_adopt=will_not_adopt,
        without_stack=without_stack,
        by_account=_most_first([Share(*pair) for pair in by_account.items()]),
        by_stack=_most_first(stacks),
        tally=whole,
        services=dict(services),
    )


def _most_first(shares: list[Share]) -> list[Share]:
    return sorted(shares, key=lambda share: (-share.left - share.to_let_go, share.name, share.kind))
