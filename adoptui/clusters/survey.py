"""Asks a cluster what it has. Nothing here writes."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http import HTTPStatus

from adoptui.catalog import all_types
from adoptui.kube import DEPLOYMENTS, KubeClient, KubeError
from adoptui.mechanisms import MECHANISMS, KubeObject
from adoptui.mechanisms.gates import NAME_LABEL, Controller, chart_names, find_controllers

THREADS = 8


@dataclass(frozen=True)
class Survey:
    server: str
    version: str
    crds: list[str]
    namespaces: list[str]


def survey(client: KubeClient) -> Survey:
    wanted = {kind.group for rtype in all_types() for m in MECHANISMS for kind in m.kinds(rtype)}
    groups = sorted(wanted & client.groups())
    with ThreadPoolExecutor(THREADS) as pool:
        plurals = pool.map(client.served_versions, groups)
        crds = [
            f"{plural}.{group}" for group, served in zip(groups, plurals, strict=True) for plural in served
        ]
    try:
        namespaces = client.namespaces()
    except KubeError as error:
        _raise_unless_forbidden(error)
        namespaces = []
    return Survey(client.transport.server, client.version(), sorted(crds), namespaces)


def ack_controllers(client: KubeClient, service: str) -> list[Controller]:
    """The service's ACK controllers. None are visible with AWS-managed ACK, or without the permission."""
    # The chart's label spares reading every Deployment of a large cluster.
    labelled = f"{NAME_LABEL} in ({','.join(chart_names(service))})"
    try:
        for selector in (labelled, ""):
            if controllers := find_controllers(service, client.list_all(DEPLOYMENTS, selector)[0]):
                return controllers
    except KubeError as error:
        _raise_unless_forbidden(error)
    return []


def read_namespace(client: KubeClient, namespace: str) -> KubeObject | None:
    """None if there is none, and empty if we may not look."""
    try:
        return client.namespace(namespace)
    except KubeError as error:
        _raise_unless_forbidden(error)
        return {}


def _raise_unless_forbidden(error: KubeError) -> None:
    if error.status != HTTPStatus.FORBIDDEN or error.is_transient:
        raise error
