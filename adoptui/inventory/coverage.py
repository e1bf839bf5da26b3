"""Counts what can and should be adopted, and what is left of it by service, account and source stack."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, QuerySet

from adoptui.inventory.models import GONE, STACK_KINDS, UNADOPTED, Account, OwnerKind, Resource, Triage

ADOPTED = "adopted"
ADOPTION_STATES = ("awaiting_approval", "queued", "waiting", ADOPTED, "degraded", "failed", "releasing")
IN_A_STACK = sorted({mask for kind in STACK_KINDS for mask in OwnerKind.masks_with(kind)})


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
    """Each GROUP BY follows the order of an index."""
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
    left: Counter[tuple[str, str]] = Counter()
    without_stack = 0
    groups = rows.filter(triage=Triage.LEFT).values_list("stacks", "account").annotate(n=Count("*"))
    for its_stacks, account, count in groups:
        by_account[names.get(account, "")] += count
        for kind, name in (pairs := json.loads(its_stacks)):
            left[kind, name] += count
        without_stack += 0 if pairs else count

    held = _adopted_and_held(rows)
    stacks = [Share(name, left[kind, name], kind, held[kind, name]) for kind, name in {*left, *held}]
    return Remaining(
        will_not_adopt=will_not_adopt,
        without_stack=without_stack,
        by_account=_most_first([Share(*pair) for pair in by_account.items()]),
        by_stack=_most_first(stacks),
        tally=whole,
        services=dict(services),
    )


def _adopted_and_held(rows: QuerySet[Resource]) -> Counter[tuple[str, str]]:
    held: Counter[tuple[str, str]] = Counter()
    adopted = rows.filter(state__in=ADOPTION_STATES, owner_kinds__in=IN_A_STACK)
    for its_stacks, count in adopted.values_list("stacks").annotate(n=Count("*")):
        for kind, name in json.loads(its_stacks):
            held[kind, name] += count
    return held


def _most_first(shares: list[Share]) -> list[Share]:
    return sorted(shares, key=lambda share: (-share.left - share.to_let_go, share.name, share.kind))
