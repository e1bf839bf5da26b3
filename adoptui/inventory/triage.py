"""Keeps `Resource.triage`, so that what is left to adopt is listed and counted from an index.

Whoever writes a column that `_triage` reads calls `refresh` afterwards, in the same transaction.
"""

from collections.abc import Iterable

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When

from adoptui.core.rows import chunks
from adoptui.inventory.models import UNADOPTED, OwnerKind, Resource, Triage


def refresh(fingerprints: Iterable[str]) -> None:
    """Of these resources and of their parts."""
    for chunk in chunks(list(set(fingerprints))):
        rows = Resource.objects.filter(Q(fingerprint__in=chunk) | Q(part_of__in=chunk))
        _lock(rows)  # so that the next statement sees what any other writer of these rows committed
        triage = _triage()
        rows.exclude(triage=triage).update(triage=triage)


def lock(rows: Iterable[Resource]) -> None:
    """Before writing them. Also locks their parents, since whoever adopts one cannot see a new part."""
    fingerprints = {fingerprint for row in rows for fingerprint in (row.fingerprint, row.part_of)}
    for chunk in chunks(list(fingerprints - {""})):
        _lock(Resource.objects.filter(fingerprint__in=chunk))


def _triage() -> Case:
    covering_parent = Resource.objects.filter(
        Q(adoption_covers_parts=True) | Q(owner_covers_parts=True),
        fingerprint=OuterRef("part_of"),
        account=OuterRef("account"),
    )
    in_stacks_at_most = OwnerKind.masks_without(OwnerKind.CLUSTER, OwnerKind.CONTROLLER)
    is_left = Q(~Exists(covering_parent), state=UNADOPTED, aws_owned=False, owner_kinds__in=in_stacks_at_most)
    return Case(
        When(~Q(will_not_adopt=""), then=Value(Triage.WILL_NOT_ADOPT)),
        When(is_left, then=Value(Triage.LEFT)),
        default=Value(""),
    )


def _lock(rows: QuerySet[Resource]) -> None:
    list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
