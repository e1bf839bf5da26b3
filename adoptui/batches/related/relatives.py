"""Finds the resources that belong with others: what their keys refer to, what refers to them, and parts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import QuerySet

from adoptui.catalog import all_types, get_type
from adoptui.core.rows import CHUNK, chunks
from adoptui.inventory.models import UNADOPTED, Resource

# A policy has no key for its target alone: it has all of the target's keys.
SHARES_KEYS_WITH = {"applicationautoscaling.ScalingPolicy": "applicationautoscaling.ScalableTarget"}


@dataclass(frozen=True)
class Relative:
    resource: Resource
    relation: str  # `parent`, `child` or `part`
    of: Resource

    @property
    def reason(self) -> str:
        other = f"{self.of.rtype.title} {self.of.name}"
        phrases = {
            "parent": f"{other} belongs to it",
            "child": f"Belongs to {other}",
            "part": f"Part of {other}",
        }
        return phrases[self.relation]


@dataclass(frozen=True)
class Link:
    child: str
    key: str  # of the child; it holds the parent's identifier, or its ARN
    parent: str
    shared: tuple[str, ...]  # the parent's further keys, in which the two must agree

    def places(self, row: Resource, *, as_parent: bool) -> set[tuple[Any, ...]]:
        values = {row.identifier, row.arn} if as_parent else {row.identity.get(self.key)}
        shared = [row.identity.get(key) for key in self.shared]
        return {(row.account_id, row.region, value, *shared) for value in values if value}


@cache
def links() -> list[Link]:
    found = []
    for rtype in all_types():
        parents = {name: key.refers_to for name, key in rtype.keys.items() if key.refers_to}
        if rtype.name in SHARES_KEYS_WITH:
            parents[rtype.identifier_key] = SHARES_KEYS_WITH[rtype.name]
        for key, parent in parents.items():
            shared = tuple(name for name in get_type(parent).additional_keys if name in rtype.keys)
            found.append(Link(rtype.name, key, parent, shared))
    return found


def relatives_of(chosen: Sequence[Resource], has_own_parts: Callable[[Resource], bool]) -> list[Relative]:
    """Those not yet adopted. A parent's other children are none: a service does not bring its siblings."""
    seen = {row.fingerprint for row in chosen}
    found = _follow(chosen, "child", seen)
    found += _follow(chosen, "parent", seen)
    everything = [*chosen, *(relative.resource for relative in found)]
    for part in parts_of([row for row in everything if has_own_parts(row)]):
        if part.resource.fingerprint not in seen:
            seen.add(part.resource.fingerprint)
            found.append(part)
    return found


def parts_of(rows: Sequence[Resource]) -> Iterator[Relative]:
    wholes = {(row.account_id, row.fingerprint): row for row in rows}
    for chunk in chunks([fingerprint for _, fingerprint in wholes]):
        for part in _adoptable().filter(part_of__in=chunk):
            if whole := wholes.get((part.account_id, part.part_of)):
                yield Relative(part, "part", whole)


def _follow(rows: Sequence[Resource], relation: str, seen: set[str]) -> list[Relative]:
    found = []
    while rows:
        step = []
        for relative in neighbours(rows, relation):
            if relative.resource.fingerprint not in seen:
                seen.add(relative.resource.fingerprint)
                step.append(relative)
        found += step
        rows = [relative.resource for relative in step]
    return found


def neighbours(rows: Sequence[Resource], relation: str) -> Iterator[Relative]:
    upwards = relation == "parent"
    by_type = defaultdict(list)
    for row in rows:
        by_type[row.type].append(row)
    for link in links():
        own, other = (link.child, link.parent) if upwards else (link.parent, link.child)
        if own not in by_type or get_type(other).part_of:
            continue
        known = {place: row for row in by_type[own] for place in link.places(row, as_parent=not upwards)}
        accounts, regions = {place[0] for place in known}, {place[1] for place in known}
        candidates = _adoptable().filter(type=other, account__in=accounts, region__in=regions)
        for candidate in candidates.iterator(CHUNK):
            for place in link.places(candidate, as_parent=upwards) & known.keys():
                yield Relative(candidate, relation, known[place])


def _adoptable() -> QuerySet[Resource]:
    rows = Resource.objects.filter(state=UNADOPTED, aws_owned=False, will_not_adopt="")
    return rows.defer("search_text").prefetch_related("account")
