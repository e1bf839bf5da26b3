"""The tour's step for attaching a CR that somebody else wrote."""

import os
from pathlib import Path

from adoptui.sandbox.kube import KubeClient
from tests.attach.crs import ack_queue, path_of, written


def attach_and_detach(tour):
    kube = KubeClient(Path(os.environ["KUBECONFIG"]))
    obj = ack_queue(tour.urls["theirs"], tour.place["namespace"], region=tour.region)
    written(kube, obj)
    asked = {"resources": [tour.queues["theirs"]["id"]]}
    preview = tour.call("POST clusters/{name}/attach/", "sandbox", dry_run=True, **asked)["id"]
    tour.until("GET attachments/{id}/", preview, state="done")
    key = tour.call("POST clusters/{name}/attach/", "sandbox", preview=preview)["id"]
    tour.until("GET attachments/{id}/", key, state="done")
    (result,) = tour.call("GET attachments/{id}/results/", key)["results"]
    tour.call("GET attachments/")
    tour.call("POST adoptions/{id}/detach/", result["adoption"])
    kube.delete(path_of(obj))
