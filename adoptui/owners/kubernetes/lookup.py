"""Lists the CRs of a few kinds in every cluster, while somebody waits. Nothing here writes."""

import time
from collections.abc import Collection, Iterable, Iterator, Set
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from functools import partial

from adoptui.catalog import ResourceType
from adoptui.clusters.models import Cluster
from adoptui.clusters.reachability import schedule_health_check
from adoptui.core.threads import run_in_thread
from adoptui.kube import KubeError, Unreachable
from adoptui.owners.kubernetes.listings import Holder, Listed, foreign_claims, holders_of, list_kind
from adoptui.owners.models import Claim

THREADS = 8  # for each cluster
POLL_SECONDS = 0.1
DEADLINE_SECONDS = 10.0
SECONDS_PER_LIST = 0.05


@dataclass(frozen=True)
class LiveClaims:
    claims: list[Claim]  # of the CRs that belong to no adoption
    listed: set[tuple[int | None, str]]  # each a cluster's id and a CRD
    unread: list[tuple[Cluster, Holder]]

    def supersedes(self, stored: Claim) -> bool:
        return (stored.cluster_id, stored.crd) in self.listed


class OwnerLookup:
    def __init__(self, types: Iterable[ResourceType], bound_for: Collection[str]) -> None:
        """Of the clusters that seem unreachable, only those named in `bound_for` are asked."""
        self._holders, self._bound_for = holders_of(types), bound_for
        self._clusters = list(Cluster.objects.all())
        self._listings: list[Listed] = []
        self._is_over = False

    def claims_on(self, keys: Set[str]) -> LiveClaims:
        readers: dict[Future[None], Cluster] = {}
        for cluster in filter(self._is_awaited, self._clusters):
            read = partial(self._read, cluster, iter(self._holders))
            readers |= {run_in_thread(read): cluster for _ in self._holders[:THREADS]}
        self._wait(readers)
        listings = [_pointing_to(keys, listed) for listed in list(self._listings)]
        listed: set[tuple[int | None, str]] = {(each.cluster.pk, each.kind.crd_name) for each in listings}
        unread = [
            (cluster, holder)
            for cluster in self._clusters
            for holder in self._holders
            if holder.kind.crd_name in cluster.crds and (cluster.pk, holder.kind.crd_name) not in listed
        ]
        return LiveClaims(foreign_claims(listings), listed, unread)

    def _is_awaited(self, cluster: Cluster) -> bool:
        is_lost = not cluster.reachable or cluster.client.transport.liveness.is_silent
        return cluster.name in self._bound_for or not is_lost

    def _read(self, cluster: Cluster, holders: Iterator[Holder]) -> None:
        while not self._is_over and (holder := next(holders, None)):
            try:
                self._listings.append(list_kind(cluster, holder))
            except KubeError as error:
                if isinstance(error, Unreachable):
                    raise

    def _wait(self, readers: dict[Future[None], Cluster]) -> None:
        lists = len(self._clusters) * len(self._holders)
        deadline, late = time.monotonic() + DEADLINE_SECONDS + SECONDS_PER_LIST * lists, set(readers)
        while time.monotonic() < deadline and any(self._is_awaited(readers[reader]) for reader in late):
            late = wait(late, POLL_SECONDS).not_done
        self._is_over, silent = True, set()
        for reader, cluster in readers.items():
            if reader in late or isinstance(reader.exception(), Unreachable):
                silent.add(cluster)
            else:
                reader.result()
        for cluster in silent:
            schedule_health_check(cluster)


def _pointing_to(keys: Set[str], listed: Listed) -> Listed:
    return replace(listed, crs=[cr for cr in listed.crs if any(p.key in keys for p in cr.pointers)])
