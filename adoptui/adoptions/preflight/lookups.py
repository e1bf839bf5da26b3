"""What a preflight looks up, read once however many resources it judges."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import QuerySet

from adoptui.adoptions.models import ENDED, Adoption, CustomResource
from adoptui.catalog import AwsResource
from adoptui.clusters.models import Cluster
from adoptui.compiled import compiled
from adoptui.core.problems import Refused
from adoptui.inventory.models import UNADOPTED, Resource
from adoptui.inventory.store import chunks
from adoptui.kube import KubeError
from adoptui.mechanisms import ApiKind
from adoptui.owners.checks import Verdicts, begin_check
from adoptui.spare_threads import aside

T = TypeVar("T")


class Memo:
    """Keeps each answer, be it a refusal."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}
        self._started: dict[Hashable, Future[Any]] = {}

    def start(self, key: Hashable, ask: Callable[[], object]) -> None:
        """Asks aside, for a later `once`."""
        self._started[key] = aside(ask)

    def once(self, key: Hashable, ask: Callable[[], T]) -> T:
        if key not in self._answers:
            try:
                self._answers[key] = self._started.pop(key).result() if key in self._started else ask()
            except (Refused, KubeError) as error:
                self._answers[key] = error
        if isinstance(answer := self._answers[key], Exception):
            raise answer.with_traceback(None)
        return answer


class Records:
    """What is known about resources that are to be adopted together."""

    def __init__(self, resources: Sequence[AwsResource], cluster: str = "") -> None:
        self._resources, self._cluster = resources, cluster
        self._fingerprints = {resource.fingerprint for resource in resources}
        self._finish_check: Callable[[], Verdicts] | None = None

    @cached_property
    def holders(self) -> dict[str, Adoption]:
        """By fingerprint, of these resources and of those that they are parts of."""
        wanted = self._fingerprints | {resource.whole_fingerprint for resource in self._resources}
        return {a.fingerprint: a for chunk in chunks(list(wanted)) for a in _active_adoptions(list(chunk))}

    def ask_for_other_owners(self) -> Callable[[], Verdicts]:
        """Without waiting for the clusters."""
        if self._finish_check is None:
            unheld = [r for r in self._resources if r.fingerprint not in self.holders]
            self._finish_check = begin_check(unheld, bound_for={self._cluster})
        return self._finish_check

    @cached_property
    def of_other_owners(self) -> Verdicts:
        """By fingerprint, the errors and warnings of those that we do not hold ourselves."""
        return self.ask_for_other_owners()()

    @cached_property
    def parts_left(self) -> dict[str, list[Resource]]:
        """By the fingerprint of their whole, the parts that would stay unadopted."""
        parts = defaultdict(list)
        for chunk in chunks(list(self._fingerprints)):
            for part in Resource.objects.filter(
                part_of__in=chunk, state=UNADOPTED, aws_owned=False, will_not_adopt=""
            ):
                if part.fingerprint not in self._fingerprints:
                    parts[part.part_of].append(part)
        return dict(parts)


def reserved_names(cluster: Cluster, kind: ApiKind, namespace: str, only: str = "") -> set[str]:
    """Also of adoptions that have yet to create their CRs."""
    place = (cluster.pk, kind.group, kind.plural, namespace)
    return set(_names_among(*place, only) if only else _names_in(*place))


def _names_in(cluster_id: int, group: str, plural: str, namespace: str) -> QuerySet[CustomResource, str]:
    rows = CustomResource.objects.filter(
        active=True, cluster=cluster_id, group=group, plural=plural, namespace=namespace
    )
    return rows.order_by().values_list("name", flat=True)


@compiled
def _names_among(
    cluster_id: int, group: str, plural: str, namespace: str, name: str
) -> QuerySet[CustomResource, str]:
    return _names_in(cluster_id, group, plural, namespace).filter(name=name)


@compiled
def _active_adoptions(fingerprints: list[str]) -> QuerySet[Adoption]:
    active = Adoption.objects.exclude(state__in=ENDED).filter(fingerprint__in=fingerprints).order_by()
    columns = ("fingerprint", "state", "mechanism", "namespace", "name", "cluster")
    return active.only(*columns).prefetch_related("cluster")
