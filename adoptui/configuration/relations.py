"""What each resource uses, and what uses it."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from adoptui.catalog.configuration import Configuration
from adoptui.catalog.references import references_of
from adoptui.configuration.models import Relation
from adoptui.core.rows import CHUNK, chunks
from adoptui.inventory.models import Resource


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
    return [link for chunk in chunks(list(row.relations.all())) for link in _resolved(row, list(chunk))]


def used_by(row: Resource) -> QuerySet[Relation]:
    """There can be thousands, as for a VPC."""
    names_it = Q(fingerprint=row.fingerprint) | (Q(arn=row.arn) if row.arn else Q())
    found = Relation.objects.filter(names_it, resource__gone_at=None).select_related("resource__account")
    return found.order_by("resource__type", "resource__name", "pk")


def link_from(relation: Relation) -> Link:
    return Link(relation.resource, relation.resource.arn, relation.field)


def _resolved(row: Resource, relations: list[Relation]) -> list[Link]:
    named = Q(arn__in={r.arn for r in relations} - {""}) | Q(
        fingerprint__in={r.fingerprint for r in relations}
    )
    found = Resource.objects.filter(named, gone_at=None).select_related("account").order_by("-pk")
    # The last wins: a whole before its parts, and this registration of an account before another.
    ranked = sorted(found, key=lambda other: (not other.part_of, other.account_id == row.account_id))
    by_name = {name: other for other in ranked for name in (other.arn, other.fingerprint) if name}
    others = [by_name.get(relation.fingerprint) or by_name.get(relation.arn) for relation in relations]
    return [
        Link(other, other.arn if other else relation.arn or relation.value, relation.field)
        for relation, other in zip(relations, others, strict=True)
    ]
