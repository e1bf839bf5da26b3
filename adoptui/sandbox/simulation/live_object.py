"""A CR as it was last read or written, and the writes that a controller makes to it."""

from datetime import UTC, datetime
from typing import cast

from adoptui.sandbox.kinds import Kind
from adoptui.sandbox.kube import Json, KubeClient


class LiveObject:
    def __init__(self, kube: KubeClient, kind: Kind, body: Json, *, after_restart: bool = False) -> None:
        self.kube = kube
        self.kind = kind
        self.body = body
        self.after_restart = after_restart
        self.name: str = body["metadata"]["name"]
        self.namespace: str | None = body["metadata"].get("namespace")
        self.uid: str = body["metadata"]["uid"]
        self._path = kind.path(self.namespace, self.name)

    @property
    def annotations(self) -> dict[str, str]:
        return self.body["metadata"].get("annotations") or {}

    @property
    def finalizers(self) -> list[str]:
        return self.body["metadata"].get("finalizers") or []

    @property
    def generation(self) -> int:
        return cast(int, self.body["metadata"]["generation"])

    @property
    def is_being_deleted(self) -> bool:
        return "deletionTimestamp" in self.body["metadata"]

    @property
    def spec(self) -> Json:
        return self.body.get("spec") or {}

    @property
    def status(self) -> Json:
        return self.body.get("status") or {}

    def hold(self, finalizer: str, annotations: Json | None = None, spec: Json | None = None) -> None:
        """Add the finalizer, and with it any annotations and fields of spec."""
        metadata = {"finalizers": sorted({*self.finalizers, finalizer}), "annotations": annotations or {}}
        self._patch(metadata, {} if spec is None else {"spec": spec})

    def write_spec(self, spec: Json) -> None:
        self.body = self.kube.patch(self._path, {"metadata": {"uid": self.uid}, "spec": spec})

    def let_go(self, finalizer: str) -> None:
        if finalizer in self.finalizers:
            self._patch({"finalizers": [name for name in self.finalizers if name != finalizer]}, {})

    def write_status(self, status: Json) -> None:
        self.body = self.kube.patch(f"{self._path}/status", {"metadata": {"uid": self.uid}, "status": status})

    def _patch(self, metadata: Json, rest: Json) -> None:
        # With the version, an edit or a replacement made meanwhile is a conflict, and is read again.
        metadata = {**metadata, "resourceVersion": self.body["metadata"]["resourceVersion"]}
        self.body = self.kube.patch(self._path, {"metadata": metadata, **rest})


def condition(name: str, status: str, **details: str) -> Json:
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return {"type": name, "status": status, "lastTransitionTime": now, **details}
