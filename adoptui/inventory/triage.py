"""Keeps `Resource.triage`, so that what is left to adopt is listed and counted from an index.

Whoever writes a column that `_triage` reads calls `refresh` afterwards, in the same transaction.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from adoptui.core.rows import chunks
from adoptui.inventory.models import UNADOPTED, OwnerKind, Resource, Triage

COLUMNS = ("account", "part_of", "state", "aws_owned", "owner_kinds", "will_not_adopt", "triage")


def refresh(fingerprints: Iterable[str]) -> None:
    """Of these resources and of their parts."""
    for chunk in chunks(list(set(fingerprints))):
        found = Resource.objects.filter(Q(fingerprint__in=chunk) | Q(part_of__in=chunk))
        _lock(found)  # so that the next statement sees what any other writer of these rows committed
        rows = list(found.order_by().only(*COLUMNS))
        covering, outdated = _covering_parents(rows), defaultdict(list)
        for row in rows:
            triage = _triage(row, is_covered=(row.account_id, row.part_of) in covering)
            if triage != row.triage:
                outdated[triage].append(row.pk)
        for triage, ids in outdated.items():
            for some in chunks(ids):
                Resource.objects.filter(pk__in=some).update(triage=triage)


def lock(rows: Iterable[Resource]) -> None:
    """Before writing them. Also locks their parents, since whoever adopts one cannot see a new part."""
    fingerprints = {fingerprint for row in rows for fingerprint in (row.fingerprint, row.part_of)}
    for chunk in chunks(list(fingerprints - {""})):
        _lock(Resource.objects.filter(fingerprint__in=chunk))


def _triage(row: Resource, *, is_covered: bool) -> str:
    if row.will_not_adopt:
        return Triage.WILL_NOT_ADOPT
    is_in_a_cluster = row.owner_kinds & (OwnerKind.CLUSTER.bit | OwnerKind.CONTROLLER.bit)
    return "" if row.state != UNADOPTED or row.aws_owned or is_in_a_cluster or is_covered else Triage.LEFT


def _covering_parents(rows: Sequence[Resource]) -> set[tuple[int, str]]:
    """The account and fingerprint of each parent whose owner also holds its parts."""
    if not (parents := {row.part_of for row in rows} - {""}):
        return set()
    covering = Q(adoption_covers_parts=True) | Q(owner_covers_parts=True)
    found = Resource.objects.filter(covering, fingerprint__in=parents).order_by()
    return set(found.values_list("account", "fingerprint"))


def _lock(rows: QuerySet[Resource]) -> None:
    list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
