"""What becomes of AWS once the simulated provider manages a resource."""

from uuid import uuid4

import pytest

from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.promotion.review import review
from tests.handover.driver import TRUST, Queue
from tests.sandbox.scratch import REGION
from tests.support.waiting import eventually

pytestmark = pytest.mark.django_db


class Function:
    type = "lambda.Function"

    def __init__(self, aws, name):
        self._lambda, self._iam, self.identifier = aws("lambda", REGION), aws("iam"), name
        role = self._iam.create_role(RoleName=name, AssumeRolePolicyDocument=TRUST)["Role"]["Arn"]
        self._lambda.create_function(
            FunctionName=name,
            Role=role,
            Runtime="python3.12",
            Handler="a.b",
            Code={"ZipFile": b"x"},
            Timeout=9,
        )

    def set(self, variables):
        self._lambda.update_function_configuration(
            FunctionName=self.identifier, Environment={"Variables": variables}
        )

    def get(self):
        reply = self._lambda.get_function_configuration(FunctionName=self.identifier)
        return reply.get("Environment", {}).get("Variables", {})

    def remove(self):
        self._lambda.delete_function(FunctionName=self.identifier)
        self._iam.delete_role(RoleName=self.identifier)


class Zone:
    type = "route53.HostedZone"

    def __init__(self, aws, name):
        self._route53 = aws("route53")
        made = self._route53.create_hosted_zone(Name=f"{name}.example.com", CallerReference=uuid4().hex)
        self.identifier = made["HostedZone"]["Id"].rpartition("/")[2]

    def comment(self):
        return self._route53.get_hosted_zone(Id=self.identifier)["HostedZone"]["Config"].get("Comment", "")

    def remove(self):
        self._route53.delete_hosted_zone(Id=self.identifier)


class LogGroup:
    type = "cloudwatchlogs.LogGroup"

    def __init__(self, aws, name):
        self._logs, self.identifier = aws("logs", REGION), name
        self._logs.create_log_group(logGroupName=name)

    def remove(self):
        self._logs.delete_log_group(logGroupName=self.identifier)


class Gateway:
    type = "ec2.InternetGateway"

    def __init__(self, aws, name):
        self._ec2 = aws("ec2", REGION)
        self._vpc = self._ec2.create_vpc(CidrBlock="10.9.0.0/16")["Vpc"]["VpcId"]
        self.identifier = self._ec2.create_internet_gateway()["InternetGateway"]["InternetGatewayId"]
        self._ec2.attach_internet_gateway(InternetGatewayId=self.identifier, VpcId=self._vpc)

    def attached(self):
        reply = self._ec2.describe_internet_gateways(
            Filters=[{"Name": "attachment.vpc-id", "Values": [self._vpc]}]
        )
        return [gateway["InternetGatewayId"] for gateway in reply["InternetGateways"]]

    def delete(self):
        for gateway in self.attached():
            self._ec2.detach_internet_gateway(InternetGatewayId=gateway, VpcId=self._vpc)
            self._ec2.delete_internet_gateway(InternetGatewayId=gateway)

    def remove(self):
        self.delete()
        self._ec2.delete_vpc(VpcId=self._vpc)


def adopt(promoter, thing):
    return promoter.adopt(thing, mechanism="crossplane")


def poll(promoter, adoption):
    """Returns once the provider has reconciled it again."""
    promoter.kube.patch(f"{promoter.path(adoption)}/status", {"status": {"conditions": []}})
    promoter.annotate(adoption, {"poll": uuid4().hex})
    eventually(lambda: promoter.live(adoption)["status"].get("conditions"), "the provider's poll")


def test_a_tag_deleted_in_aws_is_not_written_back_and_the_plan_names_the_tags_that_are_added(promoter, aws):
    queue, sqs = promoter.make(Queue), aws("sqs", REGION)
    sqs.tag_queue(QueueUrl=queue.identifier, Tags={"team": "web", "old": "yes"})
    adoption = adopt(promoter, queue)
    sqs.untag_queue(QueueUrl=queue.identifier, TagKeys=["old"])
    added = adoption.control.added_tags(review(adoption, promoter.live(adoption)).facts)
    live = promoter.live(promoter.promote(adoption))
    assert "old" in live["status"]["atProvider"]["tags"]
    assert sqs.list_queue_tags(QueueUrl=queue.identifier)["Tags"] == {"team": "web", **added}


@pytest.mark.parametrize("remaining", [{"KEPT": "1"}, {}], ids=["one", "all"])
def test_variables_deleted_in_aws_are_not_written_back(promoter, remaining):
    function = promoter.make(Function)
    function.set({"KEPT": "1", "OLD": "2"})
    adoption = adopt(promoter, function)
    function.set(remaining)
    promoter.promote(adoption)
    assert function.get() == remaining


def test_a_zone_without_a_comment_gets_none(promoter):
    zone = promoter.make(Zone)
    promoter.promote(adopt(promoter, zone))
    assert zone.comment() == ""


def test_a_field_that_is_left_to_others_is_not_undone_until_it_is_taken_back(promoter):
    queue = promoter.make(Queue)
    queue.set(45)
    adoption = promoter.promote(adopt(promoter, queue))
    control, field = adoption.control, "visibilityTimeoutSeconds"

    def send(left):
        live = promoter.live(adoption)
        mark = live["metadata"]["annotations"]["adoptui/handover"]
        patch = control.patch(live, control.stated(live), manage=True, mark=mark, left=left)
        promoter.kube.patch(promoter.path(adoption), patch)
        poll(promoter, adoption)

    send([field])
    queue.set(99)
    poll(promoter, adoption)
    assert (queue.get(), control.left_in(promoter.live(adoption))) == (99, [field])
    send([])
    assert (queue.get(), control.left_in(promoter.live(adoption))) == (45, [])


def test_a_users_reference_stays_through_promotion_export_and_demotion(promoter):
    adoption = adopt(promoter, promoter.make(LogGroup))
    reference = {"kmsKeyIdRef": {"name": "orders-key"}}
    promoter.kube.patch(promoter.path(adoption), {"spec": {"forProvider": reference}})
    adoption = promoter.promote(adoption)
    assert "orders-key" in promoter.export(adoption)
    promoter.until(promoter.act(promotion.demote, adoption), mode="observe", pending_action="")
    assert promoter.live(adoption)["spec"]["forProvider"].items() >= reference.items()


def test_a_gateway_that_is_deleted_is_created_again_and_the_plan_said_so(promoter):
    gateway = promoter.make(Gateway)
    adoption = adopt(promoter, gateway)
    assert "recreates" in promoter.plan(adoption).warning_codes
    promoter.promote(adoption)
    gateway.delete()
    poll(promoter, adoption)
    [new] = gateway.attached()
    diagnosis = promoter.until(adoption, state="degraded", diagnosis_code="recreated").diagnosis
    assert new != gateway.identifier
    assert new in diagnosis["message"]


def test_a_queue_that_is_deleted_is_not_found_before_and_after_a_scan(promoter, aws, account, scan):
    queue = Queue(aws, promoter.adopter.namespace)
    adoption = promoter.promote(adopt(promoter, queue))
    queue.remove()
    poll(promoter, adoption)
    assert 'from ""' in promoter.live(adoption)["status"]["conditions"][-1]["message"]
    promoter.until(adoption, state="degraded", diagnosis_code="not_found_in_aws")
    account.regions = [REGION]
    account.save()
    scan("sqs.Queue")
    adoption = promoter.until(adoption, state="degraded", diagnosis_code="not_found_in_aws")
    assert adoption.resource.gone_at
