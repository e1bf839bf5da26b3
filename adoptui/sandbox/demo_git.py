"""The demo's repository, on a real Gitea: a batch is adopted through it, and its promotion awaits a merge."""

import json
import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from adoptui.adoptions.models import Baseline
from adoptui.audit.actors import Actor
from adoptui.batches import promotion
from adoptui.batches.services import BatchRequest, Selection, plan_batch, start_batch
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Resource
from adoptui.repositories.models import Repository, opened
from adoptui.repositories.services import add_repository, configure_cluster
from adoptui.sandbox import Sandbox, SandboxError
from adoptui.sandbox.gitea import Gitea
from adoptui.sandbox.gitops import Applier

NAME = "gitops"
PATH = "clusters/sandbox/aws"
QUEUE, DEAD_LETTERS = "refunds", "refunds-dead-letter"
SYNC_SECONDS = 1.0

Await = Callable[[Callable[[], bool], str], None]

logger = logging.getLogger(__name__)


@contextmanager
def forge(sandbox: Sandbox) -> Iterator[Gitea]:
    """While it runs, what is merged there is applied to the cluster."""
    with Gitea() as gitea:
        os.environ[Repository(name=NAME).token_variable] = gitea.token
        url = gitea.create_repository(NAME, {"README.md": "What runs in the demo's cluster.\n"})
        applier, stop = Applier(sandbox, url, PATH, sandbox.folder / "checkout"), threading.Event()
        thread = threading.Thread(target=_keep_applying, args=(applier, stop), name="applier", daemon=True)
        thread.start()
        try:
            yield gitea
        finally:
            stop.set()
            thread.join()


def create_resources(sandbox: Sandbox) -> None:
    sqs = sandbox.aws("sqs")
    url = sqs.create_queue(QueueName=DEAD_LETTERS)["QueueUrl"]
    arn = sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["QueueArn"])["Attributes"]["QueueArn"]
    redrive = json.dumps({"deadLetterTargetArn": arn, "maxReceiveCount": 5})
    sqs.create_queue(QueueName=QUEUE, Attributes={"VisibilityTimeout": "120", "RedrivePolicy": redrive})


def stage_pull_requests(gitea: Gitea, actor: Actor, cluster: Cluster, wait: Await) -> None:
    add_repository(actor=actor, name=NAME, url=f"{gitea.url}/{gitea.user}/{NAME}.git", forge="gitea")
    configure_cluster(actor=actor, cluster=cluster, repository=NAME, path=PATH)
    ids = list(
        Resource.objects.filter(type="sqs.Queue", name__in=[QUEUE, DEAD_LETTERS]).values_list("pk", flat=True)
    )
    request = BatchRequest(cluster=cluster.name, namespace="checkout", delivery="gitops")
    batch = start_batch(plan_batch(Selection.of(ids, "the refund queues"), request, actor=actor))
    pulls = opened().filter(subject=batch.pk)
    wait(pulls.exists, "the adoption's pull request")
    gitea.merge(NAME, pulls.get().number or 0)
    baselines = Baseline.objects.filter(adoption__batch_id=batch.pk, taken_at__isnull=False)
    wait(lambda: baselines.count() == len(ids), "the merged adoptions")
    plan = promotion.BatchPromotionPlan(promotion.plan(batch_id=batch.pk, actor=actor))
    wait(batch.operations.exclude(finished_at=None).exists, "the plan")
    plan.operation.refresh_from_db()
    promotion.promote(batch_id=batch.pk, actor=actor, digest=plan.digest, acknowledge=plan.warning_codes)
    wait(pulls.filter(step="promote").exists, "the promotion's pull request")


def _keep_applying(applier: Applier, stop: threading.Event) -> None:
    last_failure = ""
    while not stop.wait(SYNC_SECONDS):
        try:
            applier.sync()
        except SandboxError as error:
            if last_failure != (last_failure := str(error)):
                logger.warning("The stand-in for Flux: %s", error)
