"""Counts the inventory by state, and what is left to adopt by service, account and source stack."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count

from adoptui.inventory.models import GONE, UNADOPTED, Account, Resource, Triage


@dataclass(frozen=True)
class Share:
    name: str
    left: int
    kind: str = ""  # of a stack


@dataclass(frozen=True)
class Remaining:
    left: int
    will_not_adopt: int
    without_stack: int
    by_service: list[Share]
    by_account: list[Share]
    by_stack: list[Share]  # a resource that two stacks hold counts in both
    states: dict[str, Counter[str]]  # by service, of all that is still in AWS or has an adoption


def remaining() -> Remaining:
    """Each GROUP BY follows the order of an index, and reads nothing else."""
    rows = Resource.objects.order_by()
    states: defaultdict[str, Counter[str]] = defaultdict(Counter)
    services: Counter[str] = Counter()
    will_not_adopt = 0
    for type_name, state, triage, count in rows.values_list("type", "state", "triage").annotate(n=Count("*")):
        service = type_name.partition(".")[0]
        if state != GONE:
            states[service][state] += count
        if triage == Triage.LEFT:
            services[service] += count
        elif triage == Triage.WILL_NOT_ADOPT and state == UNADOPTED:
            will_not_adopt += count

    names = dict(Account.objects.values_list("pk", "name"))
    accounts: Counter[str] = Counter()
    stacks: Counter[tuple[str, str]] = Counter()
    without_stack = 0
    groups = rows.filter(triage=Triage.LEFT).values_list("stacks", "account").annotate(n=Count("*"))
    for its_stacks, account, count in groups:
        accounts[names.get(account, "")] += count
        for kind, name in (pairs := json.loads(its_stacks)):
            stacks[kind, name] += count
        without_stack += 0 if pairs else count

    return Remaining(
        left=services.total(),
        will_not_adopt=will_not_adopt,
        without_stack=without_stack,
        by_service=_most_first([Share(*pair) for pair in services.items()]),
        by_account=_most_first([Share(*pair) for pair in accounts.items()]),
        by_stack=_most_first([Share(name, left, kind) for (kind, name), left in stacks.items()]),
        states=dict(states),
    )


def _most_first(shares: list[Share]) -> list[Share]:
    return sorted(shares, key=lambda share: (-share.left, share.name, share.kind))
