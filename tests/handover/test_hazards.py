"""A promotion that is known to change AWS is refused, and an ordinary one is not."""

from dataclasses import replace

import botocore.session
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adoptui.adoptions.promotion import review
from adoptui.aws import AwsError
from adoptui.aws.signs import shows
from adoptui.catalog import AwsResource, get_type
from adoptui.catalog.hazards import all_hazards, hazards_of
from adoptui.clusters import recent
from adoptui.inventory.accounts import connect
from adoptui.mechanisms import Destination, get_mechanism
from adoptui.mechanisms.comparison import AwsState
from adoptui.mechanisms.control import Facts, control_for
from adoptui.sandbox.deployments import DEPLOYMENTS
from tests.adoptions.driver import codes
from tests.handover.driver import Queue, Target
from tests.sandbox.scratch import REGION
from tests.support.properties import seeded

MANAGED_BY = "app.kubernetes.io/managed-by"
CHART_TAGS = f"services.k8s.aws/namespace=%K8S_NAMESPACE%,{MANAGED_BY}=%MANAGED_BY%,kro.run/v=%KRO_VERSION%"


def signs_of(type_name):
    hazards = hazards_of(get_type(type_name))
    return {getattr(entry, "who", "refusal"): entry.sign for entry in (*hazards.writers, *hazards.refusals)}


def resource(type_name, arn="", **identity):
    return AwsResource(type_name, "123456789012", REGION, arn, identity.get("name", "x"), identity)


def test_every_hazard_names_real_fields_and_calls(paths_of):
    session = botocore.session.get_session()
    for name, hazards in all_hazards().items():
        twin = get_type(name).crossplane
        for writer in hazards.writers:
            assert set(writer.ack) <= paths_of(f"ack:{name}")
            if writer.crossplane:
                assert set(writer.crossplane) <= paths_of(f"crossplane:{twin.group}.{twin.kind}")
        for read in hazards.reads:
            operation = session.get_service_model(read.client).operation_model(read.call)
            assert read.params.keys() <= operation.input_shape.members.keys()


@pytest.fixture
def scheduled(promoter, aws):
    target, client = promoter.make(Target), aws("application-autoscaling", REGION)
    action = {**target._scratch._target_parameters(), "ScheduledActionName": promoter.adopter.namespace}
    client.put_scheduled_action(**action, Schedule="rate(1 day)", ScalableTargetAction={"MaxCapacity": 99})
    yield target
    client.delete_scheduled_action(**action)


def test_a_field_with_no_other_writer_is_managed(promoter):
    assert "written_by_others" not in promoter.plan(promoter.adopt(promoter.make(Target))).warning_codes


def test_a_live_writer_refuses_the_promotion_until_its_field_can_be_left_alone(promoter, sandbox, scheduled):
    adoption = promoter.adopt(scheduled)
    errors = promoter.plan(adoption).errors
    assert [(e.code, e.field) for e in errors] == [
        ("written_by_others", f"{m}Capacity") for m in ("min", "max")
    ]
    assert "IgnoreFieldDrift" in errors[0].message

    sandbox.controller.set_gates(Target.service, ignore_field_drift=True)
    try:
        recent.forget()
        promoter.promote(adoption)
        scheduled.set(99)
        promoter.restart(Target.service, adoption, ignore_field_drift=True)
        assert scheduled.get() == 99
        assert "spec.maxCapacity,spec.minCapacity" in promoter.export(adoption)
    finally:
        sandbox.controller.set_gates(Target.service)


def test_a_denied_read_refuses_the_promotion_and_names_the_action(promoter, monkeypatch):
    def denied(connection, resource, aws, sign):
        raise AwsError("access_denied", f"AWS denied {sign.reads[0].action}.")

    adoption = promoter.adopt(promoter.make(Target))
    monkeypatch.setattr(review, "shows", denied)
    (error,) = promoter.plan(adoption).errors
    assert (error.code, "DescribeScheduledActions" in error.message) == ("unreadable_configuration", True)


def test_a_target_group_that_ecs_fills_is_told_from_one_that_it_does_not(account, aws, namespace):
    ecs, sign = aws("ecs", REGION), signs_of("elbv2.TargetGroup")["an ECS service"]
    filled, other = (f"arn:aws:elasticloadbalancing:{REGION}:123456789012:targetgroup/{n}/1" for n in "ab")
    ecs.create_cluster(clusterName=namespace)
    balancer = {"targetGroupArn": filled, "containerName": "web", "containerPort": 80}
    ecs.create_service(cluster=namespace, serviceName="web", desiredCount=0, loadBalancers=[balancer])
    try:
        groups = [resource("elbv2.TargetGroup", arn) for arn in (filled, other)]
        assert [shows(connect(account), group, AwsState(), sign) for group in groups] == [True, False]
    finally:
        ecs.delete_service(cluster=namespace, service="web", force=True)
        ecs.delete_cluster(cluster=namespace)


def test_an_identity_that_agentcore_made_is_refused(account, aws):
    client, role = aws("bedrock-agentcore-control", REGION), "arn:aws:iam::123456789012:role/agent"
    gateway = client.create_gateway(name="tools", roleArn=role, protocolType="MCP", authorizerType="AWS_IAM")
    runtime = client.create_agent_runtime(
        agentRuntimeName="helpdesk",
        agentRuntimeArtifact={"containerConfiguration": {"containerUri": "registry.example.com/agent:1"}},
        roleArn=role,
        networkConfiguration={"networkMode": "PUBLIC"},
    )
    type_name = "bedrockagentcorecontrol.WorkloadIdentity"
    signs = [refusal.sign for refusal in hazards_of(get_type(type_name)).refusals]

    def is_refused(name):
        identity = resource(type_name, name=name)
        return any(shows(connect(account), identity, AwsState(), sign) for sign in signs)

    try:
        names = (gateway["gatewayId"], runtime["agentRuntimeId"], "tools-production")
        assert list(map(is_refused, names)) == [True, True, False]
    finally:
        client.delete_gateway(gatewayIdentifier=gateway["gatewayId"])
        client.delete_agent_runtime(agentRuntimeId=runtime["agentRuntimeId"])


def test_a_table_and_a_service_under_an_autoscaler_are_found(promoter, account):
    table = promoter.make(Target).identifier.removeprefix("table/")
    cases = [
        (resource("dynamodb.Table", tableName=table), True),
        (resource("dynamodb.Table", tableName=table[:-1]), False),
        (replace(resource("ecs.Service", name="web", cluster="blue"), region="us-east-1"), True),
        (replace(resource("ecs.Service", name="web", cluster="none"), region="us-east-1"), False),
    ]
    for thing, is_scaled in cases:
        sign = hazards_of(get_type(thing.type)).writers[0].sign
        assert shows(connect(account), thing, AwsState(), sign) is is_scaled


@pytest.mark.parametrize(
    ("description", "is_written"), [("elbv2.k8s.aws/targetGroupBinding=shared", True), ("office", False)]
)
def test_a_load_balancer_controllers_rules_are_found(account, description, is_written):
    rules = [{"IpRanges": [{"CidrIp": "10.0.0.0/8"}], "UserIdGroupPairs": [{"Description": description}]}]
    (sign,) = signs_of("ec2.SecurityGroup").values()
    state = AwsState(described={"IpPermissions": rules})
    assert shows(connect(account), resource("ec2.SecurityGroup"), state, sign) is is_written


@pytest.mark.parametrize("mechanism", ["ack", "crossplane"])
@pytest.mark.parametrize(
    ("waiting", "expected"),
    [
        ({"DBInstanceClass": "db.m5.large"}, ["pending_changes"]),
        ({"MultiAZ": False}, ["pending_changes"]),
        ({"PendingCloudwatchLogsExports": {"LogTypesToEnable": []}}, []),
    ],
)
def test_a_database_with_deferred_changes_is_refused(promoter, monkeypatch, mechanism, waiting, expected):
    present_state = review.present_state

    def with_pending(*arguments):
        """moto applies every change at once."""
        state = present_state(*arguments)
        state.described["PendingModifiedValues"] = waiting
        return state

    request = promoter.adopter.queued("shop-db", type="rds.DBInstance", mechanism=mechanism, labels={})
    adoption = promoter.until(request, state="adopted")
    monkeypatch.setattr(review, "present_state", with_pending)
    assert codes(promoter.plan(adoption).errors) == expected


def test_ack_may_not_manage_a_task_definition(promoter):
    adoption = promoter.until(
        promoter.adopter.queued("web", type="ecs.TaskDefinition", labels={}), state="adopted"
    )
    (error,) = promoter.plan(adoption).errors
    assert (error.code, "new revision" in error.message) == ("would_change", True)


def test_the_tags_are_this_controllers_own_and_none_is_overwritten(promoter, aws, sandbox):
    queue, path = promoter.make(Queue), f"{DEPLOYMENTS}/ack-sqs-controller"
    adoption = promoter.adopt(queue)
    (container,) = promoter.kube.get(path)["spec"]["template"]["spec"]["containers"]
    container["args"] += ["--resource-tags", CHART_TAGS]
    promoter.kube.patch(path, {"spec": {"template": {"spec": {"containers": [container]}}}})
    try:
        recent.forget()
        (added,) = [warning for warning in promoter.plan(adoption).warnings if warning.code == "tags_added"]
        assert added.message.endswith(f": services.k8s.aws/namespace, {MANAGED_BY}.")
        for value, expected in (("adoptui", []), ("terraform", ["would_change"])):
            aws("sqs", REGION).tag_queue(QueueUrl=queue.identifier, Tags={MANAGED_BY: value})
            assert codes(promoter.plan(adoption).errors) == expected
    finally:
        sandbox.controller.set_gates("sqs")


TAGS = st.dictionaries(st.sampled_from(["team", "env", "Name"]), st.sampled_from(["a", "b"]))


@seeded
@given(in_spec=TAGS, in_aws=TAGS, as_list=st.booleans())
def test_a_fresh_spec_passes_only_with_the_very_tags_that_aws_has(in_spec, in_aws, as_list):
    queue, ack = resource("sqs.Queue", queueURL="https://q"), get_mechanism("ack", "namespaced")
    manifest = ack.manifest(queue, ack.kinds(get_type("sqs.Queue"))[0], Destination("q", "shop"))
    spec = {
        "queueName": "q",
        "tags": [{"key": k, "value": v} for k, v in in_spec.items()] if as_list else in_spec,
    }
    control, aws = (
        control_for(ack, queue, manifest),
        AwsState(in_aws | {"aws:x": "1", "eks:controller-version": "1"}),
    )
    facts = Facts(manifest | {"spec": spec}, spec, aws, (), is_fresh=True)
    assert codes(control.errors(facts)) == ([] if in_spec == in_aws else ["would_change"])
    assert "eks:kubernetes-namespace" in control.added_tags(facts)


@pytest.mark.parametrize(
    ("type_name", "tags", "expected"),
    [
        ("elbv2.TargetGroup", [], []),
        ("elbv2.TargetGroup", [{"key": "team", "value": "old"}], ["would_change"]),
        ("elbv2.LoadBalancer", [], ["would_change"]),
    ],
)
def test_tags_may_be_missing_only_where_the_controller_is_known_to_ignore_them(type_name, tags, expected):
    thing, ack = replace(resource(type_name), identity={"arn": "a"}), get_mechanism("ack", "namespaced")
    manifest = ack.manifest(thing, ack.kinds(get_type(type_name))[0], Destination("a", "shop"))
    spec = {"name": "a", "tags": tags}
    facts = Facts(manifest | {"spec": spec}, spec, AwsState({"team": "web"}), (), is_fresh=True)
    assert codes(control_for(ack, thing, manifest).errors(facts)) == expected
