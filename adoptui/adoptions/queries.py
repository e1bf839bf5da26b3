"""Loads adoptions together with what the services read of them."""

import gc
from collections.abc import Collection, Iterable, Iterator, Sequence
from uuid import UUID

from django.db.models import QuerySet

from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.core.rows import CHUNK, batched, chunks

PART = 2000  # adoptions that are loaded at once, at about 20 KB each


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


def load_part(ids: Sequence[UUID]) -> list[Adoption]:
    loaded = {adoption.pk: adoption for chunk in chunks(ids) for adoption in load_adoptions(chunk)}
    return [loaded[pk] for pk in ids if pk in loaded]


def load_in_parts(ids: Iterable[UUID]) -> Iterator[list[Adoption]]:
    """Any number, in their order. The ids of a part are taken only once it is asked for."""
    for part in batched(ids, PART):
        if len(part) > CHUNK:
            gc.collect()  # an adoption and its CRs point at each other, so earlier parts would pile up
        yield load_part(part)


def ids_of(adoptions: QuerySet[Adoption]) -> list[UUID]:
    return list(adoptions.order_by().values_list("pk", flat=True))
