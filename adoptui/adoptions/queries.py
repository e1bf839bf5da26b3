"""Loads adoptions together with what the services read of them."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet

from adoptui.adoptions.models import Adoption, CustomResource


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
