"""Drives batches by hand. Unless a test asks for a controller, it writes the status itself."""

from django.utils import timezone

from adoptui.adoptions.drift import job as baselines
from adoptui.adoptions.models import Adoption, Baseline
from adoptui.adoptions.status.watcher import streams_in_use
from adoptui.audit.models import Event
from adoptui.batches.models import Batch
from adoptui.batches.services import BatchRequest, Selection, plan_batch, start_batch
from adoptui.batches.worker import advance
from adoptui.catalog import AwsResource, get_type
from adoptui.inventory.store import store_one
from adoptui.jobs.leases import due
from adoptui.kube.client import path_of
from adoptui.kube.watch import Listed
from adoptui.mechanisms import ADOPTION_LABEL, ApiKind
from adoptui.sandbox import UNATTENDED_LABEL
from tests.adoptions.driver import AdoptionDriver
from tests.adoptions.leftovers import remove_crs_of
from tests.support.waiting import eventually

BUCKETS = ApiKind("s3.services.k8s.aws", "Bucket", "buckets", version="v1alpha1")
TERMINAL = {"type": "ACK.Terminal", "status": "True", "message": "Something is wrong."}


class BatchDriver:
    def __init__(self, account, cluster, sandbox, namespace, actor):
        self.account, self.cluster, self.namespace, self.actor = account, cluster, namespace, actor
        self.adopter, self.kube, self._made = AdoptionDriver(sandbox, namespace, actor), sandbox.kube, 0

    def bucket(self, **fields):
        """In the inventory only."""
        self._made += 1
        name = f"{self.namespace}-{self._made:03}"
        facts = (
            "s3.Bucket",
            self.account.account_id,
            "us-east-1",
            f"arn:aws:s3:::{name}",
            name,
            {"name": name},
        )
        return store_one(self.account, AwsResource(*facts, **fields))

    def buckets(self, count):
        return [self.bucket() for _ in range(count)]

    @property
    def destination(self):
        return {"cluster": "sandbox", "namespace": self.namespace, "labels": {UNATTENDED_LABEL: ""}}

    def plan(self, rows, **fields):
        request = BatchRequest(**self.destination | fields)
        return plan_batch(Selection.of(row.pk for row in rows), request, actor=self.actor)

    def start(self, rows, **fields):
        return start_batch(self.plan(rows, **fields))

    def work(self, batch):
        Batch.objects.filter(pk=batch.pk).update(due_at=timezone.now())
        advance(batch.pk)
        return Batch.objects.get(pk=batch.pk)

    def watch(self):
        for stream in streams_in_use():
            stream.handle(Listed(self.cluster.client.list_all(stream.kind, ADOPTION_LABEL)[0]))

    def until(self, batch, holds):
        """Plays the watch and the worker."""

        def arrived():
            self.watch()
            for pk in list(due(Baseline.objects.all()).values_list("pk", flat=True)):
                baselines.advance(pk)
            return holds(now := self.work(batch)) and now

        def standing():
            return list(batch.adoptions.values_list("state", "mode", "pending_step", "diagnosis", "warnings"))

        return eventually(arrived, standing)

    def items(self, batch):
        return list(batch.adoptions.order_by("batch_position"))

    def states(self, batch):
        return [adoption.state for adoption in self.items(batch)]

    def live_names(self):
        return self.cluster.client.names(BUCKETS, self.namespace)

    def occupy(self, name):
        metadata = {"name": name, "labels": {UNATTENDED_LABEL: ""}}
        body = {"apiVersion": BUCKETS.api_version, "kind": BUCKETS.kind, "metadata": metadata}
        return self.kube.create(path_of(BUCKETS, self.namespace), body)

    def history(self, batch):
        events = Event.objects.filter(target=str(batch)).order_by("id")
        return [action.removeprefix("batch.") for action in events.values_list("action", flat=True)]

    def stock(self, scan, *types):
        remove_crs_of(self.cluster.client, self.kube, [get_type(name) for name in types])
        scan(*types)


def reasons(entries):
    """By name, the codes of what a plan skipped or an action left."""
    return {
        entry.name: [error["code"] if isinstance(error, dict) else error.code for error in entry.errors]
        for entry in entries
    }


def adoption_count():
    return Adoption.objects.count()
