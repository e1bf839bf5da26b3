"""CRs that the demo's team wrote before it had adoptui, for the user to attach."""

import json

from adoptui.mechanisms import ack
from adoptui.sandbox import Sandbox
from adoptui.sandbox.seed.shop import US

NAMESPACE = "wishlist"
BY_FLUX = {"kustomize.toolkit.fluxcd.io/name": "wishlist"}
# Each CR's name, its queue, its safety settings and its labels.
CRS: list[tuple[str, str, dict[str, str], dict[str, str]]] = [
    ("items", "wishlist-items", {}, {}),
    ("shares", "wishlist-shares", ack.GUARDS, BY_FLUX),
    ("reminders", "wishlist-reminders", ack.GUARDS, {}),
    ("reminders-copy", "wishlist-reminders", ack.GUARDS, {}),
]


def write_crs(sandbox: Sandbox) -> None:
    sandbox.create_namespace(NAMESPACE)
    api_version = f"sqs.{ack.GROUP}/v1alpha1"
    for name, queue, guards, labels in CRS:
        url = sandbox.aws("sqs", US).create_queue(QueueName=queue)["QueueUrl"]
        adopting = {ack.ADOPTION_POLICY: "adopt", ack.ADOPTION_FIELDS: json.dumps({"queueURL": url})}
        metadata = {"name": name, "labels": labels, "annotations": {**adopting, ack.REGION: US, **guards}}
        obj = {"apiVersion": api_version, "kind": "Queue", "metadata": metadata}
        sandbox.kube.create(f"/apis/{api_version}/namespaces/{NAMESPACE}/queues", obj)
