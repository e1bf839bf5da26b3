"""A team that wrote its own CRs, and attaches them."""

import json

from adoptui.adoptions.attach import job
from adoptui.adoptions.attach.services import attach
from adoptui.adoptions.models import Adoption, Attachment
from adoptui.inventory.models import Resource
from adoptui.inventory.resolve import Source, resolve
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


class Attacher:
    def __init__(self, promoter):
        self.promoter, self.kube, self.namespace = promoter, promoter.kube, promoter.adopter.namespace

    def scanned(self, thing):
        source = Source(account="shop", region=REGION, type=thing.type, identifier=thing.identifier)
        return resolve(source).stored()

    def ack(self, thing, **options):
        return written(self.kube, ack_queue(thing.identifier, self.namespace, **options))

    def crossplane(self, thing, policies, **options):
        return written(self.kube, crossplane_queue(thing.identifier, self.namespace, policies, **options))

    def live(self, obj):
        return self.kube.get(path_of(obj))

    def run(self, actor=None, **options):
        attachment = attach(cluster=self.promoter.cluster, actor=actor or self.promoter.actor, **options)
        job.advance(attachment.pk)
        return Attachment.objects.get(pk=attachment.pk)

    def outcomes(self, attachment):
        assert attachment.state == "done", attachment.diagnosis
        return {r.name: r.error["code"] if r.error else r.outcome for r in attachment.results.all()}

    def one(self, **options):
        """The one adoption that an attachment makes, once its jobs have run."""
        (result,) = self.run(**options).results.all()
        assert result.error is None
        return self.promoter.until(result.adoption, state="adopted", due_at=None)

    def lose_the_database(self):
        Adoption.objects.all().delete()
        Resource.objects.all().delete()
