"""What each resource uses, and what uses it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from adoptui.catalog.configuration import Configuration
from adoptui.catalog.references import references_of
from adoptui.configuration.models import Relation
from adoptui.core.rows import CHUNK, chunks
from adoptui.inventory.models import Resource
from adoptui.inventory.search import as_subquery


@dataclass(frozen=True)
class Link:
    resource: Resource | None  # the other one, if the inventory has it
    arn: str  # or, outside the inventory, whatever names it
    field: str  # of the resource that uses


def replace(read: Mapping[Resource, Configuration]) -> None:
    """A few hundred at most. What a setting that could not be read was known to name stays."""
    stored = Relation.objects.filter(resource__in=read).order_by()
    configurations = {row.pk: configuration for row, configuration in read.items()}
    outdated = [
        pk
        for pk, resource_id, field in stored.values_list("pk", "resource", "field")
        if configurations[resource_id].knows(field.partition(".")[0])
    ]
    for chunk in chunks(outdated):
        Relation.objects.filter(pk__in=chunk).delete()
    kept = set(stored.values_list("resource", "field", "value"))
    found = (
        Relation(resource=row, **vars(reference))
        for row, configuration in read.items()
        for reference in references_of(row.as_aws(), configuration.settings)
        if (row.pk, reference.field, reference.value) not in kept
    )
    Relation.objects.bulk_create(found, CHUNK)


def uses(row: Resource) -> list[Link]:
    return [link for _, link in uses_of([row])]


def uses_of(rows: Sequence[Resource]) -> Iterator[tuple[Resource, Link]]:
    by_id = {row.pk: row for row in rows}
    stored = [found for ids in chunks(list(by_id)) for found in Relation.objects.filter(resource__in=ids)]
    for chunk in chunks(stored):
        named = _named_in(chunk)
        for relation in chunk:
            row = by_id[relation.resource_id]
            others = named.get(relation.fingerprint) or named.get(relation.arn) or []
            # A whole before its parts, and this registration of an account before another.
            other = min(others, key=lambda o: (bool(o.part_of), o.account_id != row.account_id), default=None)
            yield row, Link(other, other.arn if other else relation.arn or relation.value, relation.field)


def naming(rows: Sequence[Resource]) -> QuerySet[Relation]:
    """Of a few hundred at most."""
    arns = [row.arn for row in rows if row.arn]
    return Relation.objects.filter(Q(fingerprint__in=[row.fingerprint for row in rows]) | Q(arn__in=arns))


def used_by(row: Resource) -> QuerySet[Relation]:
    """There can be thousands, as for a VPC."""
    found = naming([row]).filter(resource__gone_at=None).select_related("resource__account")
    return found.order_by("resource__type", "resource__name", "pk")


def users_of(row: Resource) -> QuerySet[Resource]:
    """The ids first, since for a join with thousands PostgreSQL would read the whole inventory."""
    ids = list(naming([row]).order_by().values_list("resource", flat=True))
    return Resource.objects.filter(pk__in=as_subquery(ids), gone_at=None)


def among(rows: QuerySet[Resource]) -> set[tuple[int, int]]:
    """The ids of each resource that uses another of `rows`, and of that other."""
    present = rows.filter(gone_at=None).order_by()
    by_name: dict[str, int] = {}
    for pk, fingerprint, arn, part_of in present.values_list("pk", "fingerprint", "arn", "part_of"):
        by_name[fingerprint] = pk
        if arn and not (part_of and arn in by_name):  # a part may have its whole's ARN
            by_name[arn] = pk
    stored = Relation.objects.filter(resource__in=present.values("pk")).order_by()
    return {
        (user, used)
        for user, fingerprint, arn in stored.values_list("resource", "fingerprint", "arn").iterator()
        if (used := by_name.get(fingerprint) or by_name.get(arn))
    }


def link_from(relation: Relation) -> Link:
    return Link(relation.resource, relation.resource.arn, relation.field)


def _named_in(relations: Sequence[Relation]) -> dict[str, list[Resource]]:
    """By ARN and by fingerprint, the oldest first."""
    arns, fingerprints = {r.arn for r in relations} - {""}, {r.fingerprint for r in relations}
    found = Resource.objects.filter(Q(arn__in=arns) | Q(fingerprint__in=fingerprints), gone_at=None)
    by_name = defaultdict(list)
    for other in found.select_related("account").order_by("pk"):
        for name in filter(None, (other.arn, other.fingerprint)):
            by_name[name].append(other)
    return by_name
