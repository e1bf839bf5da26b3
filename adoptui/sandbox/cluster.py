"""Puts CRDs and namespaces into the sandbox's cluster."""

import time
from concurrent.futures import ThreadPoolExecutor

from adoptui.sandbox.errors import SandboxError
from adoptui.sandbox.kube import Json, KubeClient, KubeError
from adoptui.sandbox.server import START_SECONDS

CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"


def install_crds(kube: KubeClient, crds: list[Json]) -> None:
    """Create those that are missing, and wait until discovery lists them."""
    with ThreadPoolExecutor(4) as pool:
        created = [crd for crd in pool.map(lambda crd: _create_crd(kube, crd), crds) if crd]
    deadline = time.monotonic() + START_SECONDS
    for crd in created:
        while not _is_served(kube, crd):
            if time.monotonic() > deadline:
                raise SandboxError(f"The cluster accepted {crd['metadata']['name']} but does not serve it.")
            time.sleep(0.05)


def create_namespace(kube: KubeClient, name: str, annotations: dict[str, str] | None = None) -> None:
    create_if_missing(kube, "/api/v1/namespaces", {"metadata": {"name": name, "annotations": annotations}})


def create_if_missing(kube: KubeClient, path: str, body: Json) -> Json | None:
    try:
        return kube.create(path, body)
    except KubeError as error:
        if error.status == 409:
            return None
        raise


def _create_crd(kube: KubeClient, crd: Json) -> Json | None:
    try:
        return create_if_missing(kube, CRDS, crd)
    except KubeError as error:
        raise SandboxError(f"Could not install the CRD {crd['metadata']['name']}. {error}") from error


def _is_served(kube: KubeClient, crd: Json) -> bool:
    spec = crd["spec"]
    version = next(version["name"] for version in spec["versions"] if version["served"])
    discovered = kube.get(f"/apis/{spec['group']}/{version}") or {"resources": []}
    return any(resource["name"] == spec["names"]["plural"] for resource in discovered["resources"])
