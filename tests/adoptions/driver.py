"""Drives adoptions by hand, one job or watch event at a time, so that a test chooses their order."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from adoptui.adoptions.jobs.worker import advance
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight.plan import preview
from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.adoptions.status import observations
from adoptui.adoptions.submit import submit
from adoptui.audit.models import Event
from adoptui.kube.client import path_of
from adoptui.sandbox import UNATTENDED_LABEL
from adoptui.sandbox.simulation.ack_fields import tag_fields

SYNCED = {"type": "ACK.ResourceSynced", "status": "True"}


class AdoptionDriver:
    def __init__(self, sandbox, namespace, actor):
        self.kube, self.namespace, self.actor = sandbox.kube, namespace, actor

    def request(self, identifier="arn:aws:s3:::shop-assets", **fields):
        """No controller answers it: the test writes the status."""
        defaults = {"cluster": "sandbox", "namespace": self.namespace, "labels": {UNATTENDED_LABEL: ""}}
        return AdoptionRequest(account="shop", identifier=identifier, **(defaults | fields))

    def preview(self, *identifier, **fields):
        return preview(self.request(*identifier, **fields))

    def queued(self, *identifier, **fields):
        return submit(request=self.request(*identifier, **fields), actor=self.actor)

    def waiting(self, *identifier, **fields):
        return self.work(self.queued(*identifier, **fields))

    def adopted(self, *identifier, **fields):
        return self.answer(self.waiting(*identifier, **fields))

    def work(self, adoption):
        """Run its next job now, however far off that is."""
        Adoption.objects.filter(pk=adoption.pk, due_at__isnull=False).update(due_at=timezone.now())
        advance(adoption.pk)
        return self.reload(adoption)

    def outwait(self, adoption):
        """Run its job as if every CR had been created an hour earlier."""
        Adoption.objects.update(applied_at=F("applied_at") - timedelta(hours=1))
        return self.work(adoption)

    def answer(self, adoption, *conditions, arn=None, marked=True):
        if marked:
            self.edit(adoption, {"metadata": {"annotations": {"services.k8s.aws/adopted": "true"}}})
        if marked and adoption.manifest["kind"] == "Bucket" and "spec" not in self.live(adoption):
            bucket = adoption.resource
            self.edit(adoption, {"spec": {"name": bucket.name, **tag_fields(bucket.rtype, bucket.tags)}})
        bound = {"ownerAccountID": "123456789012", "region": "us-east-1", "arn": arn}
        if not conditions:
            conditions, bound["arn"] = [SYNCED], arn or adoption.resource.arn
        stamp = {"lastTransitionTime": timezone.now().isoformat()}
        status = {"conditions": [condition | stamp for condition in conditions], "ackResourceMetadata": bound}
        self.kube.patch(f"{self.path(adoption)}/status", {"status": status})
        return self.look(adoption)

    def look(self, adoption):
        for cr in self.reload(adoption).crs:
            observations.refresh(cr, self.actor)
        return self.reload(adoption)

    def edit(self, adoption, patch):
        return self.kube.patch(self.path(adoption), patch)

    def live(self, adoption):
        return self.kube.get(self.path(adoption))

    def create_by_hand(self, adoption, **metadata):
        """Somebody else's object, under the adoption's name unless another is given."""
        metadata = {"name": adoption.name, "labels": {UNATTENDED_LABEL: ""}, **metadata}
        kind = adoption.crs[-1].api_kind
        body = {"apiVersion": kind.api_version, "kind": kind.kind, "metadata": metadata}
        return self.kube.create(path_of(kind, self.namespace), body)

    def path(self, adoption):
        return path_of(adoption.crs[0].api_kind, adoption.namespace, adoption.name)

    def reload(self, adoption):
        return Adoption.objects.get(pk=adoption.pk)

    def history(self, adoption):
        actions = (
            Event.objects.filter(adoption_id=adoption.pk).order_by("id").values_list("action", flat=True)
        )
        return [action.removeprefix("adoption.") for action in actions]


def standing(adoption):
    return adoption.state, adoption.diagnosis_code


def codes(problems):
    return [problem.code for problem in problems]
