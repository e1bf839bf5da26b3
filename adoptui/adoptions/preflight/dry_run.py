"""The cluster's own word on the manifests of a preflight: one dry run for each namespace and kind.

This finds trouble early. Each CR still gets a dry run of its own when it is created.
"""

from collections import Counter
from http import HTTPStatus

from django.db.models import QuerySet

from adoptui.adoptions.delivery import Delivery
from adoptui.adoptions.delivery.writes import try_create
from adoptui.adoptions.models import CustomResource
from adoptui.adoptions.preflight.lookups import Memo
from adoptui.adoptions.preflight.offer import Offer
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Problem, Refused
from adoptui.kube import KubeError
from adoptui.mechanisms import ApiKind, KubeObject

NAME_TAKEN = "name_taken"
NO_DRY_RUN = Problem(
    "no_dry_run", "cluster", "adoptui may not write to this cluster, so it could not try the manifest there."
)
NO_LONGER_SERVED = Problem(
    "kind_not_installed",
    "mechanism",
    "The cluster has stopped serving this kind. Check its CRD, and try again.",
)
# A rule may refuse one object and admit the next, so a refusal stands for all only after this many.
MAX_REFUSALS = 50


def name_taken(name: str) -> Problem:
    return Problem(NAME_TAKEN, "name", f'Another object is named "{name}" there. Choose a different name.')


def namespace_missing(cluster: Cluster, namespace: str) -> Problem:
    message = f'The cluster {cluster.name} has no namespace "{namespace}". Create it, or choose another.'
    return Problem("namespace_missing", "namespace", message)


class DryRunCache:
    def __init__(self, cluster: Cluster, delivery: Delivery) -> None:
        self._cluster, self._delivery, self._memo = cluster, delivery, Memo()
        self._passed: dict[tuple[object, ...], list[Problem]] = {}
        self._failed: dict[tuple[object, ...], Refused] = {}
        self._refusals: Counter[tuple[object, ...]] = Counter()

    def warnings(self, offer: Offer, manifest: KubeObject) -> list[Problem]:
        """Raises Refused or KubeError if the cluster would not take the manifest."""
        namespace, name = manifest["metadata"].get("namespace", ""), manifest["metadata"]["name"]
        place = (namespace, *offer.kinds)
        if any(self._is_reserved(kind, namespace, name) for kind in offer.kinds):
            raise Refused(name_taken(name))
        if refusal := self._failed.get(place):
            raise refusal.with_traceback(None)
        if place not in self._passed:
            self._passed[place] = self._try(offer, manifest, place)
        elif any(name in self._existing(kind, namespace) for kind in offer.kinds):
            raise Refused(name_taken(name))
        return self._passed[place]

    def _try(self, offer: Offer, manifest: KubeObject, place: tuple[object, ...]) -> list[Problem]:
        client, metadata = self._cluster.client, manifest["metadata"]
        try:
            return _as_problems(try_create(client, offer.mechanism, offer.kinds, manifest))
        except KubeError as error:
            warnings = _as_problems(error.warnings)
            if error.is_lack_of_rights and not self._delivery.is_direct:
                if not any(
                    client.get(k, metadata.get("namespace", ""), metadata["name"]) for k in offer.kinds
                ):
                    return [NO_DRY_RUN, *warnings]
            elif error.reason != "AlreadyExists":
                refusal = Refused(self._denial(error, metadata), warnings=warnings)
                self._refusals[place] += 1
                if error.is_transient or self._refusals[place] >= MAX_REFUSALS:
                    self._failed[place] = refusal
                raise refusal from error
            raise Refused(name_taken(metadata["name"]), warnings=warnings) from error

    def _denial(self, error: KubeError, metadata: KubeObject) -> Problem:
        if error.status == HTTPStatus.NOT_FOUND and error.about == "namespaces":
            return namespace_missing(self._cluster, metadata["namespace"])
        if error.status == HTTPStatus.NOT_FOUND and not error.about:
            return NO_LONGER_SERVED
        return Problem(error.code, "cluster", f"The dry run failed: {error.message}")

    def _is_reserved(self, kind: ApiKind, namespace: str, name: str) -> bool:
        """By another adoption, which may have yet to create its CR."""

        def reserved() -> QuerySet[CustomResource, str]:
            rows = CustomResource.objects.filter(
                active=True, cluster=self._cluster, group=kind.group, plural=kind.plural, namespace=namespace
            )
            return rows.order_by().values_list("name", flat=True)

        if not (self._passed or self._refusals):  # most preflights have one manifest, and need no other name
            return reserved().filter(name=name).exists()
        return name in self._memo.once(("reserved", kind, namespace), lambda: set(reserved()))

    def _existing(self, kind: ApiKind, namespace: str) -> set[str]:
        return self._memo.once(("existing", kind, namespace), lambda: self._list(kind, namespace))

    def _list(self, kind: ApiKind, namespace: str) -> set[str]:
        try:
            return self._cluster.client.names(kind, namespace)
        except KubeError as error:
            if not error.is_lack_of_rights:
                raise
            return set()  # a create never overwrites, so a taken name still comes to light


def _as_problems(texts: list[str]) -> list[Problem]:
    return [Problem("cluster_warning", "cluster", text) for text in texts]
