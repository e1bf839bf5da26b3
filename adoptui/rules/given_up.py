"""Resources whose adoption somebody released, cancelled or rejected. No rule overrules that."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import ENDED
from adoptui.clusters.models import Cluster
from adoptui.core.rows import CHUNK, chunks
from adoptui.inventory.models import Account
from adoptui.rules.models import GivenUp


def among(fingerprints: Sequence[str]) -> set[str]:
    return {
        fingerprint
        for chunk in chunks(fingerprints)
        for rows in (_ended(), GivenUp.objects.all())
        for fingerprint in rows.filter(fingerprint__in=chunk).values_list("fingerprint", flat=True)
    }


def keep_of_account(instance: Account, **_: Any) -> None:
    _keep(_ended().filter(resource__account=instance))


def keep_of_cluster(instance: Cluster, **_: Any) -> None:
    _keep(_ended().filter(cluster=instance))


def _ended() -> QuerySet[Adoption]:
    return Adoption.objects.filter(state__in=ENDED).order_by()


def _keep(adoptions: QuerySet[Adoption]) -> None:
    kept = map(GivenUp, set(adoptions.values_list("fingerprint", flat=True)))
    GivenUp.objects.bulk_create(kept, CHUNK, ignore_conflicts=True)
