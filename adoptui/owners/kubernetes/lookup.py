"""A look at the CRs of a few kinds in every cluster, while somebody waits. Nothing here writes."""

import time
from collections.abc import Collection, Iterable, Iterator, Set
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product

from django.db.models import QuerySet

from adoptui.catalog import ResourceType
from adoptui.clusters.models import Cluster
from adoptui.clusters.reachability import schedule_health_check
from adoptui.compiled import compiled
from adoptui.kube import KubeError, Unreachable
from adoptui.owners import recent_lists
from adoptui.owners.kubernetes.listings import Holder, Listed, foreign_claims, holders_of, list_kind
from adoptui.owners.models import Claim
from adoptui.spare_threads import aside

THREADS = 8  # for each cluster
LOOK_SECONDS = 0.1
DEADLINE_SECONDS = 10.0
SECONDS_A_LIST = 0.05

Asked = tuple[Cluster, Holder]


@dataclass
class Look:
    claims: list[Claim] = field(default_factory=list)  # of the CRs that belong to no adoption
    listed: set[tuple[int | None, str]] = field(default_factory=set)  # each a cluster's id and a CRD
    unread: list[Asked] = field(default_factory=list)
    without_labelled: set[tuple[int | None, str]] = field(default_factory=set)  # of `listed`

    def supersedes(self, stored: Claim) -> bool:
        place = stored.cluster_id, stored.crd
        return place in self.listed and not (stored.adoption_label and place in self.without_labelled)


class Looking:
    """The lists are asked for at once, and arrive while the caller does other things."""

    def __init__(self, types: Iterable[ResourceType], bound_for: Collection[str]) -> None:
        self._look, self._bound_for, self._is_over = Look(), bound_for, False
        self._listed: list[Listed] = []
        self._wanted = self._not_kept(types)
        self._readers: dict[Future[None], Cluster] = {}
        for cluster in filter(self._is_awaited, {cluster for cluster, _ in self._wanted}):
            holders = [holder for its, holder in self._wanted if its == cluster]
            reader = partial(self._read, cluster, iter(holders))
            self._readers |= {aside(reader): cluster for _ in holders[:THREADS]}

    def finish(self, keys: Set[str] | None = None) -> Look:
        """With `keys`, CRs that point to none of them may be left out."""
        self._wait()
        look, listings = self._look, list(self._listed)
        look.listed |= {(listed.cluster.pk, listed.kind.crd_name) for listed in listings}
        look.without_labelled |= {(x.cluster.pk, x.kind.crd_name) for x in listings if x.lacks_labelled}
        unread = [(c, h) for c, h in self._wanted if (c.pk, h.kind.crd_name) not in look.listed]
        look.unread = [
            (cluster, holder) for cluster, holder in unread if holder.kind.crd_name in cluster.crds
        ]
        look.claims += (claims := foreign_claims([_narrowed(listed, keys) for listed in listings]))
        for listed in filter(recent_lists.is_worth_remembering, listings):
            recent_lists.remember(listed, claims)
        return look

    def _not_kept(self, types: Iterable[ResourceType]) -> list[Asked]:
        wanted = []
        for holder, cluster in product(holders_of(types), _all_clusters()):
            if (kept := recent_lists.kept_claims(cluster, holder.kind)) is not None:
                self._look.claims += kept
                self._look.listed.add((cluster.pk, holder.kind.crd_name))
                if recent_lists.is_label_trusted(cluster, holder.kind):
                    self._look.without_labelled.add((cluster.pk, holder.kind.crd_name))
            else:
                wanted.append((cluster, holder))
        return wanted

    def _is_awaited(self, cluster: Cluster) -> bool:
        is_lost = not cluster.reachable or cluster.client.transport.liveness.is_silent
        return cluster.name in self._bound_for or not is_lost

    def _read(self, cluster: Cluster, holders: Iterator[Holder]) -> None:
        while not self._is_over and (holder := next(holders, None)):
            try:
                is_trusted = recent_lists.is_label_trusted(cluster, holder.kind)
                self._listed.append(list_kind(cluster, holder, unlabelled=is_trusted))
            except KubeError as error:
                if isinstance(error, Unreachable):
                    raise

    def _wait(self) -> None:
        deadline = time.monotonic() + DEADLINE_SECONDS + SECONDS_A_LIST * len(self._wanted)
        late = set(self._readers)
        while time.monotonic() < deadline and any(self._is_awaited(self._readers[f]) for f in late):
            late = wait(late, LOOK_SECONDS).not_done
        self._is_over, in_doubt = True, set()
        for reader, cluster in self._readers.items():
            if reader in late or isinstance(reader.exception(), Unreachable):
                in_doubt.add(cluster)
            else:
                reader.result()
        for cluster in in_doubt:
            schedule_health_check(cluster)


@compiled
def _all_clusters() -> QuerySet[Cluster]:
    return Cluster.objects.all()


def _narrowed(listed: Listed, keys: Set[str] | None) -> Listed:
    """Mostly to nothing, which spares a query. What is to be remembered stays whole."""
    if keys is None or recent_lists.is_worth_remembering(listed):
        return listed
    return replace(
        listed, sightings=[cr for cr in listed.sightings if any(p.key in keys for p in cr.pointers)]
    )
