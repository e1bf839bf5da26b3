"""CRs as a team might have written them."""

import json

from tests.sandbox.scratch import REGION
from tests.support.waiting import eventually

ACK = "services.k8s.aws"
READ_ONLY = {f"{ACK}/read-only": "true"}
RETAIN = {f"{ACK}/deletion-policy": "retain"}
FLUX = {"kustomize.toolkit.fluxcd.io/name": "shop"}


def ack_queue(url, namespace, name="theirs", annotations=READ_ONLY, region=REGION, **metadata):
    adopting = {f"{ACK}/adoption-policy": "adopt", f"{ACK}/adoption-fields": json.dumps({"queueURL": url})}
    adopting[f"{ACK}/region"] = region
    metadata |= {"name": name, "namespace": namespace, "annotations": adopting | annotations}
    return {"apiVersion": f"sqs.{ACK}/v1alpha1", "kind": "Queue", "metadata": metadata}


def crossplane_queue(url, namespace, policies, name="theirs"):
    metadata = {"name": name, "namespace": namespace, "annotations": {"crossplane.io/external-name": url}}
    spec = {"managementPolicies": policies, "forProvider": {"region": REGION}}
    return {"apiVersion": "sqs.aws.m.upbound.io/v1beta1", "kind": "Queue", "metadata": metadata, "spec": spec}


def path_of(obj):
    return "/apis/{apiVersion}/namespaces/{metadata[namespace]}/queues/{metadata[name]}".format_map(obj)


def synced(kube, obj):
    def live():
        found = kube.get(path_of(obj))
        conditions = found.get("status", {}).get("conditions", ())
        return conditions and all(c["status"] == "True" for c in conditions) and found

    return eventually(live, "the controller")


def written(kube, obj):
    kube.create(path_of(obj).rpartition("/")[0], obj)
    return synced(kube, obj)


def without_label(obj):
    """All that a person or a controller has stated."""
    labels = {k: v for k, v in obj["metadata"].get("labels", {}).items() if k != "adoptui/adoption-id"}
    metadata = obj["metadata"]
    return obj["spec"], labels, metadata["annotations"], metadata["generation"], metadata["uid"]
