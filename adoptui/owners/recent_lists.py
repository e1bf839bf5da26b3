"""What a process remembers of long lists of CRs, which would slow every one of a run of adoptions."""

import time
from collections.abc import Iterable

from adoptui.clusters.models import Cluster
from adoptui.mechanisms import ApiKind
from adoptui.owners.kubernetes.listings import Listed
from adoptui.owners.models import Claim

LONG_LIST = 100
KEPT_SECONDS = 10.0
# Once this many CRs with our label have all proved ours, only the others are listed for a while.
MANY_OWN = 10
TRUSTED_SECONDS_EACH = 0.03
MAX_TRUST_SECONDS = 300.0

Key = tuple[int, str, str]

_long_lists: dict[Key, tuple[float, list[Claim]]] = {}
_label_trusted_until: dict[Key, float] = {}


def kept_claims(cluster: Cluster, kind: ApiKind) -> list[Claim] | None:
    now = time.monotonic()
    for key, (until, _) in _long_lists.copy().items():
        if until <= now:
            _long_lists.pop(key, None)
    kept = _long_lists.get(_key(cluster, kind))
    return kept[1] if kept else None


def is_label_trusted(cluster: Cluster, kind: ApiKind) -> bool:
    return _label_trusted_until.get(_key(cluster, kind), 0) > time.monotonic()


def is_worth_remembering(listed: Listed) -> bool:
    return len(listed.sightings) > LONG_LIST or _labelled(listed) > MANY_OWN


def remember(listed: Listed, claims: Iterable[Claim]) -> None:
    """Among `claims` are all of the list's."""
    key, now, labelled = _key(listed.cluster, listed.kind), time.monotonic(), _labelled(listed)
    its = [c for c in claims if (c.cluster_id, c.crd) == (listed.cluster.pk, listed.kind.crd_name)]
    if labelled > MANY_OWN and not any(claim.adoption_label for claim in its):
        seconds = min(labelled * TRUSTED_SECONDS_EACH, MAX_TRUST_SECONDS)
        _label_trusted_until[key] = now + max(KEPT_SECONDS, seconds)
    elif len(listed.sightings) > LONG_LIST:
        _long_lists[key] = now + KEPT_SECONDS, its


def forget() -> None:
    _long_lists.clear()
    _label_trusted_until.clear()


def _key(cluster: Cluster, kind: ApiKind) -> Key:
    return cluster.pk, cluster.context, kind.crd_name


def _labelled(listed: Listed) -> int:
    return sum(bool(cr.adoption_label) for cr in listed.sightings)
