"""Stages the demo: a scanned account with an adoption in each state, each reached through the services."""

import json
import time
from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone

from adoptui.access.limits import add_group, add_limit
from adoptui.access.models import Role
from adoptui.access.services import ensure_user, issue_token
from adoptui.adoptions import actions
from adoptui.adoptions.models import Adoption, Baseline, Verdict
from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.promotion.plan import plan_promotion
from adoptui.adoptions.states import State
from adoptui.adoptions.submit import submit
from adoptui.audit.actors import Actor
from adoptui.batches.selection import select
from adoptui.batches.services import BatchRequest, plan_batch, start_batch
from adoptui.clusters.services import add_cluster, update_cluster
from adoptui.configuration.snapshots import read_on_request
from adoptui.core.rows import save_fields
from adoptui.inventory.accounts import add_account
from adoptui.inventory.exclusions import mark
from adoptui.inventory.models import Resource, Scan
from adoptui.inventory.scans import start_scan
from adoptui.kube.client import path_of
from adoptui.mechanisms import Diagnosis
from adoptui.owners.terraform.states import upload_state
from adoptui.sandbox import UNATTENDED_LABEL, Sandbox, SandboxError, demo_attach, demo_git, demo_stacks
from adoptui.sandbox.demo_maps import stage_rules
from adoptui.sandbox.gitea import Gitea
from adoptui.sandbox.seed.shop import EU, US

USER = "demo"
COLLEAGUE = "ci"  # whose requests the demo's user can approve
NAMESPACES = ("checkout", "data", "platform", "restricted-payments", "web")
PATIENCE_SECONDS = 180
HELD_FOR = timedelta(hours=1)
HELD = Diagnosis(
    "held_by_demo",
    "The demo holds this job back for an hour, so that you can see a queued adoption.",
    "Cancel it, or leave it.",
)
ADOPTED = [
    ("s3.Bucket", "shop-invoices", "checkout", "ack"),
    ("s3.Bucket", "shop-data-lake", "data", "crossplane"),
    ("s3.Bucket", "shop-eu-invoices", "checkout", "ack"),
    ("dynamodb.Table", "carts", "checkout", "ack"),
    ("dynamodb.Table", "sessions", "web", "ack-adopted-resource"),
    ("ecs.Cluster", "blue", "web", "ack"),
    ("ecs.Service", "checkout", "checkout", "ack"),
    ("applicationautoscaling.ScalingPolicy", "web-cpu", "web", "ack"),
    ("sqs.Queue", "emails", "web", "ack"),
    ("sns.Topic", "order-events", "checkout", "crossplane"),
    ("iam.Role", "shop-web-task", "web", "ack"),
    ("iam.Role", "shop-functions", "checkout", "crossplane"),
    ("ec2.VPC", "shop-prod", "platform", "ack"),
    ("ec2.SecurityGroup", "shop-prod-web", "platform", "ack"),
    ("ecr.Repository", "shop/web", "web", "ack"),
    ("ecr.Repository", "shop/checkout", "checkout", "ack"),
    ("eks.Cluster", "platform", "platform", "ack"),
]
IN_TERRAFORM = [
    ("aws_s3_bucket", "s3.Bucket", "shop-assets"),
    ("aws_dynamodb_table", "dynamodb.Table", "carts-eu"),
    ("aws_ecs_cluster", "ecs.Cluster", "green"),
    ("aws_iam_role", "iam.Role", "shop-eks-cluster"),
    ("aws_iam_role", "iam.Role", "shop-eks-nodes"),
    ("aws_lambda_function", "lambda.Function", "resize-images"),
    ("aws_sns_topic", "sns.Topic", "shipment-events"),
]


def stage_demo(sandbox: Sandbox, gitea: Gitea) -> str:
    """Needs a running worker and tracker. Returns an API token."""
    stage = _Stage(sandbox)
    demo_stacks.create_resources(sandbox)
    demo_git.create_resources(sandbox)
    demo_attach.write_crs(sandbox)
    stage.scan()
    stage.cancelled_and_queued()
    stage.released_and_releasing()
    adopted = [stage.adopt(*row) for row in ADOPTED]
    stage.waiting()
    stage.failed_and_degraded()
    for adoption in adopted:
        _await_state(adoption, State.ADOPTED)
    stage.managed()
    stage.batch()
    demo_git.stage_pull_requests(gitea, stage.actor, stage.cluster, _await)
    stage.adopt("dynamodb.Table", "mytable", "data", delivery="gitops")
    stage.owners()
    demo_stacks.add_states(sandbox, stage.actor)
    stage.awaiting_approval()
    stage.limits()
    stage.organization()
    stage.drift()
    _await(stage_rules(sandbox, stage.actor, stage.cluster, stage.scan), "the rules")
    return issue_token(actor=stage.actor, user=ensure_user(actor=stage.actor, username=USER))


class _Stage:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.actor = Actor(USER)
        for namespace in NAMESPACES:
            sandbox.create_namespace(namespace)
        self.account = add_account(actor=self.actor, name="shop", regions=[US, EU])
        self.cluster = add_cluster(actor=self.actor, name="sandbox")

    def scan(self, *types: str) -> None:
        scan = start_scan(actor=self.actor, account=self.account, types=types)
        _await(Scan.objects.filter(pk=scan.pk, finished_at__isnull=False).exists, "the scan")

    def adopt(self, type_: str, name: str, namespace: str, mechanism: str = "ack", **more: Any) -> Adoption:
        request = AdoptionRequest(
            resource=Resource.objects.get(type=type_, name=name).pk,
            cluster=self.cluster.name,
            namespace=namespace,
            mechanism=mechanism,
            **more,
        )
        return submit(request=request, actor=self.actor)

    def cancelled_and_queued(self) -> None:
        with transaction.atomic():  # so that the worker never sees them due
            unwanted = self.adopt("iam.Role", "legacy-cron", "platform")
            actions.cancel(adoption_id=unwanted.pk, actor=self.actor)
            held = self.adopt("cloudwatchlogs.LogGroup", "/ecs/web", "web")
            save_fields(held, due_at=timezone.now() + HELD_FOR, diagnosis=asdict(HELD))

    def released_and_releasing(self) -> None:
        released = self.adopt("s3.Bucket", "shop-assets-staging", "web")
        stuck = self.adopt("rds.DBInstance", "shop-db-staging", "platform")
        for adoption in (released, stuck):
            _await_state(adoption, State.ADOPTED)
        finalizers = (self.sandbox.kube.get(_path(stuck)) or {})["metadata"]["finalizers"]
        self.sandbox.kube.patch(
            _path(stuck), {"metadata": {"finalizers": [*finalizers, "example.com/backup"]}}
        )
        for adoption in (released, stuck):
            actions.release(adoption_id=adoption.pk, actor=self.actor)
        _await_state(released, State.RELEASED)

    def managed(self) -> None:
        adoption = Adoption.objects.get(resource__type="sqs.Queue", resource__name="emails")
        plan = plan_promotion(adoption)
        promotion.promote(
            adoption_id=adoption.pk,
            actor=self.actor,
            digest=plan.digest,
            acknowledge=plan.warning_codes,
        )
        _await(adoption.evidence.exclude(verdict=Verdict.PENDING).exists, f"the promotion of {adoption}")

    def drift(self) -> None:
        """As somebody might in the console. The queue is managed, and the role only observed."""
        queue = Adoption.objects.get(resource__type="sqs.Queue", resource__name="emails")
        role = Adoption.objects.get(resource__type="iam.Role", resource__name="shop-web-task")
        baselines = Baseline.objects.filter(adoption__in=[queue, role], taken_at__isnull=False, due_at=None)
        _await(lambda: baselines.count() == 2, "the baselines")
        self.sandbox.aws("sqs", US).set_queue_attributes(
            QueueUrl=queue.resource.identifier, Attributes={"VisibilityTimeout": "300"}
        )
        everything = {"Effect": "Allow", "Action": "s3:*", "Resource": "*"}
        self.sandbox.aws("iam").put_role_policy(
            RoleName=role.resource.name,
            PolicyName="hotfix",
            PolicyDocument=json.dumps({"Version": "2012-10-17", "Statement": [everything]}),
        )
        for adoption in (role, queue):
            read_on_request(adoption.resource)
            _await(adoption.drift.exists, f"the drift of {adoption}")

    def batch(self) -> None:
        """Each topic goes to its team's namespace. One has no team, and one is adopted already."""
        self._start_batch({"type": ["sns.Topic"]}, self.actor)

    def _start_batch(self, query: dict[str, list[str]], actor: Actor) -> None:
        chosen = select(None, query)
        request = BatchRequest(cluster=self.cluster.name, namespace="{tag:team}")
        start_batch(plan_batch(chosen, request, actor=actor))

    def owners(self) -> None:
        blocks = [_terraform_block(*row) for row in IN_TERRAFORM]
        state = {"version": 4, "lineage": "demo", "serial": 42, "resources": blocks}
        upload_state(actor=self.actor, file=SimpleUploadedFile("shop.tfstate", json.dumps(state).encode()))
        retired = Resource.objects.filter(type="iam.User", name="warehouse-sync")
        mark(actor=self.actor, resources=retired, reason="It goes away with the old warehouse.")

    def organization(self) -> None:
        """So that "Add from an organization" has members to offer."""
        organizations = self.sandbox.aws("organizations")
        organizations.create_organization(FeatureSet="ALL")
        for name in ("shop-staging", "shop-analytics"):
            organizations.create_account(AccountName=name, Email=f"{name}@example.com")

    def limits(self) -> None:
        ensure_user(actor=self.actor, username=COLLEAGUE, role=Role.OPERATOR)
        add_group(actor=self.actor, name="pipelines", members=[COLLEAGUE])
        add_limit(
            actor=self.actor, cluster=self.cluster, group="pipelines", namespaces=["checkout", "platform"]
        )

    def awaiting_approval(self) -> None:
        """The rule is lifted again, since the demo's one user could approve nothing of their own."""
        request = AdoptionRequest(
            resource=Resource.objects.get(type="rds.DBInstance", name="shop-db").pk,
            cluster=self.cluster.name,
            namespace="platform",
        )
        with transaction.atomic():
            update_cluster(actor=self.actor, cluster=self.cluster, adoption_needs_approval=True)
            submit(request=request, actor=Actor(COLLEAGUE))
            self._start_batch({"type": ["sqs.Queue"], "tag": ["team=checkout"]}, Actor(COLLEAGUE))
            update_cluster(actor=self.actor, cluster=self.cluster, adoption_needs_approval=False)

    def waiting(self) -> None:
        """As Crossplane leaves a resource between its first sync and its next poll."""
        adoption = self.adopt(
            "rds.DBCluster", "analytics", "data", "crossplane", labels={UNATTENDED_LABEL: ""}
        )
        _await_state(adoption, State.WAITING)
        now = f"{timezone.now():%Y-%m-%dT%H:%M:%SZ}"
        synced = {"type": "Synced", "status": "True", "reason": "ReconcileSuccess", "lastTransitionTime": now}
        self.sandbox.kube.patch(f"{_path(adoption)}/status", {"status": {"conditions": [synced]}})

    def failed_and_degraded(self) -> None:
        denied = self.adopt("secretsmanager.Secret", "prod/payments/api-key", "restricted-payments")
        doomed = self.adopt("s3.Bucket", "shop-old-exports", "data")
        _await_state(doomed, State.ADOPTED)
        self.sandbox.aws("s3").delete_bucket(Bucket="shop-old-exports")
        self.scan("s3.Bucket")
        _await_state(denied, State.FAILED)


def _terraform_block(terraform_type: str, type_: str, name: str) -> dict[str, Any]:
    arn = Resource.objects.get(type=type_, name=name).arn
    return {
        "mode": "managed",
        "type": terraform_type,
        "name": name.replace("-", "_"),
        "instances": [{"attributes": {"id": name, "arn": arn}}],
    }


def _path(adoption: Adoption) -> str:
    return path_of(adoption.crs[0].api_kind, adoption.namespace, adoption.name)


def _await_state(adoption: Adoption, state: State) -> None:
    _await(Adoption.objects.filter(pk=adoption.pk, state=state).exists, f"{adoption} to be {state}")


def _await(is_done: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise SandboxError(f"The demo gave up waiting for {what}. The log above may say why.")
        time.sleep(0.1)
