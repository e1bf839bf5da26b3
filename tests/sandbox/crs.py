"""Hand-written CRs, made without adoptui's mechanisms, and ways to wait for a controller's answer."""

import json
import time

from adoptui.catalog import get_type
from adoptui.catalog.expressions import evaluate
from adoptui.sandbox.kinds import ADOPTED_RESOURCE, ack_kind, crossplane_kinds

ACK = "services.k8s.aws/"
DEADLINE_SECONDS = 60


def eventually(check):
    deadline = time.monotonic() + DEADLINE_SECONDS
    while not (result := check()):
        assert time.monotonic() < deadline, "The condition did not come true in time."
        time.sleep(0.03)
    return result


def conditions(obj):
    return {entry["type"]: entry for entry in obj.get("status", {}).get("conditions", [])}


def states(obj):
    return {name: entry["status"] for name, entry in conditions(obj).items()}


def bound_arn(obj):
    return obj["status"]["ackResourceMetadata"]["arn"]


def safety_annotations(region):
    return {f"{ACK}read-only": "true", f"{ACK}deletion-policy": "retain", f"{ACK}region": region}


class Cr:
    def __init__(self, kube, kind, namespace, name):
        self.kube = kube
        self.path = kind.path(namespace, name)

    def read(self):
        return self.kube.get(self.path)

    def answered(self):
        """Past the late initialization that some kinds go through first."""
        return self.once(lambda obj: conditions(obj) and "ACK.LateInitialized" not in conditions(obj))

    def once(self, check):
        return eventually(lambda: (obj := self.read()) and check(obj) and obj)

    def annotate(self, annotations):
        self.kube.patch(self.path, {"metadata": {"annotations": annotations}})

    def delete(self):
        self.kube.delete(self.path)
        eventually(lambda: self.read() is None)


class Crs:
    def __init__(self, kube, namespace):
        self.kube = kube
        self.namespace = namespace
        self.count = 0

    def create(self, kind, metadata, **rest):
        self.count += 1
        name = f"{self.namespace}-{self.count}"
        body = {"apiVersion": kind.api_version, "kind": kind.name, "metadata": {**metadata, "name": name}}
        self.kube.create(kind.path(self.namespace), body | rest)
        return Cr(self.kube, kind, self.namespace, name)

    def ack(self, type_name, fields, region="us-east-1", labels=None):
        annotations = {f"{ACK}adoption-policy": "adopt", f"{ACK}adoption-fields": json.dumps(fields)}
        metadata = {"annotations": annotations | safety_annotations(region), "labels": labels}
        return self.create(ack_kind(get_type(type_name)), metadata)

    def adopted_resource(self, type_name, aws, region="us-east-1", *, region_on_both=True):
        """The AdoptedResource and the target that it should create."""
        kind = ack_kind(get_type(type_name))
        name = f"target-{self.count}"
        metadata = {"name": name, "labels": {"x": "y"}, "annotations": safety_annotations(region)}
        spec = {"aws": aws, "kubernetes": {"group": kind.group, "kind": kind.name, "metadata": metadata}}
        annotations = {f"{ACK}region": region} if region_on_both else {}
        adopted = self.create(ADOPTED_RESOURCE, {"annotations": annotations}, spec=spec)
        return adopted, Cr(self.kube, kind, self.namespace, name)

    def crossplane(self, type_name, external_name, for_provider, *, namespaced=True, **spec):
        kind = crossplane_kinds(get_type(type_name))[0 if namespaced else 1]
        metadata = {"annotations": {"crossplane.io/external-name": external_name}}
        return self.create(
            kind, metadata, spec={"forProvider": for_provider, "managementPolicies": ["Observe"], **spec}
        )

    def observing(self, resource, *, namespaced):
        mapping = get_type(resource.type).crossplane
        facts = {"arn": resource.arn, "details": resource.details, **resource.identity}
        for_provider = {
            name: evaluate(expression, facts) for name, expression in mapping.for_provider.items()
        }
        for_provider |= {"region": resource.region} if mapping.has_region else {}
        name = evaluate(mapping.external_name, facts)
        return self.crossplane(resource.type, name, for_provider, namespaced=namespaced)

    def let_controller_catch_up(self, type_name):
        """Silence cannot be awaited, but an answer to later CRs of the same kind can."""
        for _ in range(2):
            self.ack(type_name, {}).answered()
