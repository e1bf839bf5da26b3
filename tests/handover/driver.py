"""Adoptions that a controller answers, real or simulated, with their jobs run by the test."""

import json
from contextlib import ExitStack

from adoptui.adoptions.drift import job as baselines
from adoptui.adoptions.jobs.worker import advance
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.promotion.plan import plan_promotion
from adoptui.kube.client import path_of
from adoptui.sandbox.deployments import request_restart
from tests.exports.files import yaml_of
from tests.sandbox.scratch import REGION, Scratch
from tests.support.tools import Kubectl
from tests.support.waiting import eventually

READ_ONLY = "services.k8s.aws/read-only"
POLICY = json.dumps(
    {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "*"}]}
)
TRUST = json.dumps(
    {
        "Version": "2012-10-17",
        "Statement": [
            {"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ecs.amazonaws.com"}}
        ],
    }
)


class Queue:
    service, type, initial = "sqs", "sqs.Queue", 30
    unusual = 99
    fields = {"ack": "visibilityTimeout", "crossplane": "visibilityTimeoutSeconds"}

    def __init__(self, aws, name):
        self._sqs = aws("sqs", REGION)
        self.identifier = self._sqs.create_queue(QueueName=name)["QueueUrl"]

    def set(self, value):
        self._sqs.set_queue_attributes(QueueUrl=self.identifier, Attributes={"VisibilityTimeout": str(value)})

    def get(self):
        reply = self._sqs.get_queue_attributes(QueueUrl=self.identifier, AttributeNames=["All"])
        return int(reply["Attributes"]["VisibilityTimeout"])

    def remove(self):
        self._sqs.delete_queue(QueueUrl=self.identifier)


class Target:
    service, type, initial = "applicationautoscaling", "applicationautoscaling.ScalableTarget", 10
    unusual = 99
    fields = {"ack": "maxCapacity", "crossplane": "maxCapacity"}

    def __init__(self, aws, name):
        self._scratch, self._client = Scratch(aws, name), aws("application-autoscaling", REGION)
        self.identifier = self._scratch.target().fields["resourceID"]
        self.remove = self._scratch.remove_target

    def set(self, value):
        self._client.register_scalable_target(
            **self._scratch._target_parameters(), MinCapacity=1, MaxCapacity=value
        )

    def get(self):
        reply = self._client.describe_scalable_targets(
            ServiceNamespace="dynamodb", ResourceIds=[self.identifier]
        )
        return reply["ScalableTargets"][0]["MaxCapacity"]


class Role:
    service, type = "iam", "iam.Role"
    unusual = ["read-orders"]

    def __init__(self, aws, name):
        self._iam, self.identifier = aws("iam"), name
        self._iam.create_role(RoleName=name, AssumeRolePolicyDocument=TRUST)

    def add_policy(self, name):
        self._iam.put_role_policy(RoleName=self.identifier, PolicyName=name, PolicyDocument=POLICY)

    def remove_policy(self, name):
        self._iam.delete_role_policy(RoleName=self.identifier, PolicyName=name)

    def set(self, names):
        for name in names:
            self.add_policy(name)

    def get(self):
        return self.policies()

    def policies(self):
        return self._iam.list_role_policies(RoleName=self.identifier)["PolicyNames"]

    def remove(self):
        for name in self.policies():
            self.remove_policy(name)
        self._iam.delete_role(RoleName=self.identifier)


class Key:
    service, type, unusual = "kms", "kms.Key", True

    def __init__(self, aws, name):
        self._kms = aws("kms", REGION)
        self.identifier = self._kms.create_key(Description=name)["KeyMetadata"]["KeyId"]

    def set(self, rotates):
        (self._kms.enable_key_rotation if rotates else self._kms.disable_key_rotation)(KeyId=self.identifier)

    def get(self):
        return self._kms.get_key_rotation_status(KeyId=self.identifier)["KeyRotationEnabled"]

    def remove(self):
        self._kms.schedule_key_deletion(KeyId=self.identifier, PendingWindowInDays=7)


class PromotionDriver:
    def __init__(self, adopter, aws, cluster, sandbox):
        self.adopter, self.cluster, self.actor, self.kube = adopter, cluster, adopter.actor, adopter.kube
        self.kubectl = Kubectl(sandbox, adopter.namespace)
        self._aws, self._sandbox, self._made = aws, sandbox, ExitStack()
        self.clean_up = self._made.close

    def make(self, kind, suffix=""):
        thing = kind(self._aws, self.adopter.namespace + suffix)
        self._made.callback(thing.remove)
        return thing

    def request(self, thing, **fields):
        return self.adopter.queued(thing.identifier, type=thing.type, region=REGION, labels={}, **fields)

    def adopt(self, thing, **fields):
        adoption = self.request(thing, **fields)
        if adoption.delivery == "gitops":
            baselines.advance(adoption.pk)
            self.commit(adoption)
        return self.until(adoption, state="adopted")

    def until(self, adoption, **expected):
        """Plays the watch and the worker."""

        def holds():
            now = self.adopter.reload(adoption)
            return all(getattr(now, name) == value for name, value in expected.items()) and now

        def arrived():
            self.adopter.look(adoption)
            advance(adoption.pk)
            baselines.advance(adoption.pk)
            return holds()

        def standing():
            now = self.adopter.reload(adoption)
            return (
                f"{expected}: {now.state} {now.pending_step} {now.diagnosis} {now.warnings} {now.conditions}"
            )

        return eventually(arrived, standing)

    def act(self, service, adoption):
        return service(adoption_id=adoption.pk, actor=self.actor)

    def plan(self, adoption):
        return plan_promotion(self.adopter.reload(adoption))

    def ask(self, adoption):
        plan = self.plan(adoption)
        return promotion.promote(
            adoption_id=adoption.pk, actor=self.actor, digest=plan.digest, acknowledge=plan.warning_codes
        )

    def promote(self, adoption):
        return self.until(self.ask(adoption), mode="manage", state="adopted", pending_action="")

    def export(self, adoption, **options):
        return yaml_of([adoption], **options)

    def commit(self, adoption, text=None):
        """As Flux applies it."""
        text = text or self.export(adoption)
        applied = self.kubectl("apply", "--server-side", "--force-conflicts", "-f", "-", text=text)
        assert applied.returncode == 0, applied.stderr

    def path(self, adoption):
        return path_of(adoption.crs[-1].api_kind, adoption.namespace, adoption.name)

    def live(self, adoption):
        return self.kube.get(self.path(adoption))

    def annotate(self, adoption, annotations):
        self.kube.patch(self.path(adoption), {"metadata": {"annotations": annotations}})

    def restart(self, service, *adoptions, **gates):
        """Returns once the controller has reconciled each of them again."""
        for adoption in adoptions:
            self.kube.patch(f"{self.path(adoption)}/status", {"status": {"conditions": []}})
        request_restart(self.kube, service)
        self._sandbox.controller.set_gates(service, **gates)  # which starts a real controller anew
        eventually(lambda: all(self.live(a)["status"].get("conditions") for a in adoptions), "the resync")


def changes(plan):
    return {change.field: (change.before, change.after) for change in plan.changes}
