"""Loads adoptions together with what the services read of them."""

from collections.abc import Collection, Iterator, Sequence
from uuid import UUID

from django.db.models import QuerySet

from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.core.rows import chunks

PART = 2000  # adoptions in memory at once, at about 20 KB each


def with_relations() -> QuerySet[Adoption]:
    return Adoption.objects.select_related("cluster", "resource__account")


def load_adoption(adoption_id: UUID) -> Adoption:
    return with_relations().get(pk=adoption_id)


def load_adoptions(ids: Collection[UUID], *, lock: bool = False) -> list[Adoption]:
    """A few hundred at most, with their CRs."""
    rows = with_relations()
    if len(ids) > 1:  # a join would read their cluster and account again for each
        rows = Adoption.objects.select_related("resource").prefetch_related("cluster", "resource__account")
    rows = rows.filter(pk__in=ids).order_by("pk")
    adoptions = {row.pk: row for row in (rows.select_for_update(of=["self"]) if lock else rows)}
    for adoption in adoptions.values():
        adoption.crs = []
    for cr in CustomResource.objects.filter(adoption__in=list(adoptions)):
        cr.adoption = adoptions[cr.adoption_id]
        cr.adoption.crs.append(cr)
    return list(adoptions.values())


def load_many(ids: Sequence[UUID]) -> list[Adoption]:
    return [adoption for chunk in chunks(ids) for adoption in load_adoptions(chunk)]


def load_in_parts(ids: Collection[UUID]) -> Iterator[list[Adoption]]:
    """Any number, in the order of their ids."""
    ordered = sorted(ids)
    return (load_many(ordered[start : start + PART]) for start in range(0, len(ordered), PART))


def ids_of(adoptions: QuerySet[Adoption]) -> list[UUID]:
    return list(adoptions.order_by().values_list("pk", flat=True))
