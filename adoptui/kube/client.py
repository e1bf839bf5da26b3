"""What adoptui asks of a cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import quote

from adoptui.kube.errors import KubeError
from adoptui.kube.transport import Reply, Transport
from adoptui.mechanisms import ApiKind, KubeObject
from adoptui.mechanisms.echoes import without_echoes

PAGE_SIZE = "500"
FIELD_MANAGER = "adoptui"
DEPLOYMENTS = ApiKind("apps", "Deployment", "deployments", version="v1")


def path_of(kind: ApiKind, namespace: str = "", name: str = "") -> str:
    parts = [*(["namespaces", namespace] if namespace else []), kind.plural, *([name] if name else [])]
    return f"/apis/{kind.api_version}/" + "/".join(quote(part, safe="") for part in parts)


class KubeClient:
    def __init__(self, context: str) -> None:
        self.transport = Transport(context)
        self._last_served: dict[ApiKind, ApiKind | None] = {}

    def version(self) -> str:
        return cast(str, self.transport.request("GET", "/version").body.get("gitVersion", ""))

    def groups(self) -> set[str]:
        return {group["name"] for group in self.transport.request("GET", "/apis").body.get("groups", [])}

    def served_versions(self, group: str) -> dict[str, str]:
        """The version to use for each plural of a group: the API server lists the preferred one first."""
        versions: dict[str, str] = {}
        for entry in (self._find(f"/apis/{group}") or {}).get("versions", []):
            for resource in (self._find(f"/apis/{entry['groupVersion']}") or {}).get("resources", []):
                if "/" not in resource["name"]:
                    versions.setdefault(resource["name"], entry["version"])
        return versions

    def served(self, kind: ApiKind) -> ApiKind | None:
        version = self.served_versions(kind.group).get(kind.plural)
        return replace(kind, version=version) if version else None

    def namespaces(self) -> list[str]:
        items = [item for page in self._pages("/api/v1/namespaces", "") for item in page["items"]]
        return [item["metadata"]["name"] for item in items if "deletionTimestamp" not in item["metadata"]]

    def namespace(self, name: str) -> KubeObject | None:
        return self._find(f"/api/v1/namespaces/{quote(name, safe='')}")

    def service_account(self, namespace: str, name: str) -> KubeObject | None:
        return self._find(f"/api/v1/namespaces/{namespace}/serviceaccounts/{quote(name, safe='')}")

    def crd(self, kind: ApiKind) -> KubeObject | None:
        return self._find(f"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{kind.crd_name}")

    def identity(self) -> str:
        """The same for every context that leads to this cluster, where we may read its first namespace."""
        try:
            return cast(
                str, self.transport.request("GET", "/api/v1/namespaces/kube-system").body["metadata"]["uid"]
            )
        except KubeError as error:
            if error.is_transient:
                raise
            return self.transport.server

    def list_all(self, kind: ApiKind, selector: str = "") -> tuple[list[KubeObject], str]:
        """The kind's objects in every namespace, and the version from which to watch them."""
        pages = list(self._pages(path_of(kind), selector))
        return [item for page in pages for item in page["items"]], pages[-1]["metadata"]["resourceVersion"]

    def each(self, kind: ApiKind, selector: str = "") -> Iterator[KubeObject]:
        """The kind's objects in every namespace, with only a page of them in memory."""
        for page in self._pages(path_of(kind), selector):
            yield from page["items"]

    def list_served(self, kind: ApiKind) -> list[KubeObject]:
        """At whichever version the cluster serves. Discovery is asked only if the last one is gone."""
        if served := self._last_served.get(kind):
            try:
                return self.list_all(served)[0]
            except KubeError as error:
                if error.status != HTTPStatus.NOT_FOUND:
                    raise
        served = self._last_served[kind] = self.served(kind)
        return self.list_all(served)[0] if served else []

    def names(self, kind: ApiKind, namespace: str) -> set[str]:
        pages = self._pages(path_of(kind, namespace), "")
        return {item["metadata"]["name"] for page in pages for item in page["items"]}

    def get(self, kind: ApiKind, namespace: str, name: str) -> KubeObject | None:
        found = self._find(path_of(kind, namespace, name))
        # A version that is no longer served is a 404 as well, and must not pass for a deletion.
        return found or self._get_at_served_version(kind, namespace, name)

    def create(self, kind: ApiKind, manifest: KubeObject, *, dry_run: bool = False) -> Reply:
        query = {"fieldValidation": "Strict", "fieldManager": FIELD_MANAGER}
        if dry_run:
            query["dryRun"] = "All"
        path = path_of(kind, manifest["metadata"].get("namespace", ""))
        with _no_echoes_of(manifest):
            return self.transport.request("POST", path, query, manifest)

    def patch(
        self, kind: ApiKind, obj: KubeObject, patch: KubeObject, *, dry_run: bool = False
    ) -> KubeObject:
        """Merge-patch exactly the version of the object that was read."""
        metadata = {**patch.get("metadata", {}), **_preconditions(obj)}
        body = {**patch, "metadata": metadata}
        query = {"fieldManager": FIELD_MANAGER, **({"dryRun": "All"} if dry_run else {})}
        with _no_echoes_of(obj, obj | body):
            return self.transport.request("PATCH", _own_path(kind, obj), query, body).body

    def delete(self, kind: ApiKind, obj: KubeObject) -> None:
        """Delete exactly the version of the object that was read."""
        body = {"preconditions": _preconditions(obj)}
        try:
            with _no_echoes_of(obj):
                self.transport.request("DELETE", _own_path(kind, obj), body=body)
        except KubeError as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise

    def _get_at_served_version(self, kind: ApiKind, namespace: str, name: str) -> KubeObject | None:
        served = self.served(kind)
        return self._find(path_of(served, namespace, name)) if served and served != kind else None

    def _find(self, path: str) -> dict[str, Any] | None:
        try:
            return self.transport.request("GET", path).body
        except KubeError as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return None
            raise

    def _pages(self, path: str, selector: str) -> Iterator[dict[str, Any]]:
        query = {"limit": PAGE_SIZE, "labelSelector": selector}
        while True:
            page = self.transport.request("GET", path, query).body
            yield page
            if not page["metadata"].get("continue"):
                return
            query["continue"] = page["metadata"]["continue"]


@cache
def client_for(context: str) -> KubeClient:
    return KubeClient(context)


def _own_path(kind: ApiKind, obj: KubeObject) -> str:
    as_read = replace(kind, version=obj["apiVersion"].rpartition("/")[2])
    return path_of(as_read, obj["metadata"].get("namespace", ""), obj["metadata"]["name"])


@contextmanager
def _no_echoes_of(*objects: KubeObject) -> Iterator[None]:
    """A refusal is shown, stored and logged, and may quote the object."""
    try:
        yield
    except KubeError as error:
        if error.status:
            error.message = without_echoes(error.message, *objects)
            error.args = (error.message,)
            error.warnings = [without_echoes(warning, *objects) for warning in error.warnings]
        raise


def _preconditions(obj: KubeObject) -> dict[str, str]:
    return {field: obj["metadata"][field] for field in ("uid", "resourceVersion")}
