"""What a promotion with Crossplane writes, from given observations and the real CRDs."""

import pytest

from adoptui.catalog import find_type
from adoptui.mechanisms import fields
from adoptui.mechanisms.comparison import AwsState
from adoptui.mechanisms.control.crossplane_checks import why_never_promoted
from tests.kinds.promoting import control_of, facts_of, imagined
from tests.kinds.upjet import crd_of, schema_at
from tests.mechanisms.resources import US

pytestmark = pytest.mark.usefixtures("upstream")

SHA1 = "da39a3ee5e6b4b0d3255bfef95601890afd80709"
READ = {"Name": "sample"}  # a reply with none of the settings in question


def sample(type_name):
    return imagined(find_type(type_name))


def facts(type_name, observed, settings=READ, tags=(), **options):
    aws = AwsState(None if tags is None else dict(tags), settings=settings)
    return facts_of(sample(type_name), observed, aws, **options)


def filled(type_name, observed, *reads, **options):
    """Without what names the resource."""
    naming = control_of(sample(type_name)).manifest()["spec"]["forProvider"]
    return fields.without(facts(type_name, observed, *reads, **options).filled, naming)


def errors(type_name, observed, *reads, **options):
    found = control_of(sample(type_name)).errors(facts(type_name, observed, *reads, **options))
    return [problem.code for problem in found]


def provider(image):
    return {"spec": {"template": {"metadata": {}, "spec": {"containers": [{"image": image}]}}}}


@pytest.mark.parametrize(
    ("type_name", "setting"),
    [
        ("ec2.Instance", {"sourceDestCheck": False}),
        ("rds.DBCluster", {"enabledCloudwatchLogsExports": ["audit"]}),
        ("elbv2.LoadBalancer", {"accessLogs": {"bucket": "logs", "enabled": True}}),
        ("firehose.DeliveryStream", {"serverSideEncryption": {"enabled": True}}),
        ("acmpca.CertificateAuthority", {"revocationConfiguration": {"crlConfiguration": {"enabled": True}}}),
        ("route53.HostedZone", {"comment": ""}),
        ("ec2.SecurityGroup", {"description": ""}),
        ("elasticache.ReplicationGroup", {"description": "carts"}),
        ("sqs.Queue", {"visibilityTimeoutSeconds": 0, "fifoQueue": False}),
    ],
)
def test_what_terraform_would_reset_is_copied(type_name, setting):
    assert setting.items() <= filled(type_name, setting).items()


def test_a_setting_of_terraforms_own_is_stated_but_not_enforced():
    control = control_of(sample("cloudfront.Distribution"))
    spec = control.manifest(facts("cloudfront.Distribution", {"enabled": True}).filled, manage=True)["spec"]
    assert (spec["forProvider"], spec["initProvider"]) == ({"enabled": True}, {"waitForDeployment": True})


def test_what_is_not_set_or_cannot_be_is_not_copied():
    observed = {
        "arn": "a",
        "kmsKeyArn": "",
        "layers": [],
        "snapStart": {},
        "tagsAll": {"a": "b"},
        "timeout": 9,
    }
    assert filled("lambda.Function", observed) == {"timeout": 9}


def test_a_computed_block_that_holds_nothing_is_not_copied():
    assert filled("elbv2.TargetGroup", {"targetGroupHealth": {"dnsFailover": {}}, "port": 80}) == {"port": 80}


def test_of_two_ways_to_say_one_thing_only_one_is_copied():
    zones = {"availabilityZone": "us-east-1a", "availabilityZoneId": "use1-az1"}
    assert filled("ec2.Subnet", zones) == {"availabilityZone": "us-east-1a"}
    keys = {"kmsMasterKeyId": "alias/orders", "sqsManagedSseEnabled": False}
    assert filled("sqs.Queue", keys) == {"kmsMasterKeyId": "alias/orders"}


EMPTY_BLOCKS = [
    (
        "wafv2.WebACL",
        {"defaultAction": {"allow": {}, "block": {}}},
        {"DefaultAction": {"Allow": {}}},
        {"defaultAction": {"allow": {}}},
    ),
    (
        "s3.BucketLogging",
        {"targetObjectKeyFormat": {"simplePrefix": {}, "partitionedPrefix": {}}},
        {"TargetObjectKeyFormat": {"SimplePrefix": {}}},
        {"targetObjectKeyFormat": {"simplePrefix": {}}},
    ),
    (
        "s3.BucketInventory",
        {"destination": {"bucket": {"encryption": {"sseS3": {}, "sseKms": {}}}}},
        {"Destination": {"S3BucketDestination": {"Encryption": {"SSES3": {}}}}},
        {"destination": {"bucket": {"encryption": {"sseS3": {}}}}},
    ),
]


@pytest.mark.parametrize(("type_name", "observed", "reply", "wanted"), EMPTY_BLOCKS)
def test_aws_says_which_empty_block_is_set(type_name, observed, reply, wanted):
    assert filled(type_name, observed, reply) == wanted
    assert errors(type_name, observed, reply) == []
    assert errors(type_name, observed, {}) == ["unreadable_configuration"]


def test_blocks_and_maps_take_the_shape_of_a_version_that_has_lists():
    version = crd_of("aws_lambda_function", "cluster")["spec"]["versions"][0]
    control = control_of(sample("lambda.Function"), "cluster")
    obj = control.manifest() | {"status": {"atProvider": {"environment": [{}], "snapStart": [{}]}}}
    aws = AwsState({}, settings={"Environment": {"Variables": {"A": "1"}}})
    state = control.filled(obj, schema_at(version, "spec", "forProvider"), aws)
    assert state == {"region": US, "environment": [{"variables": {"A": "1"}}]}


def test_a_hash_of_user_data_is_never_copied():
    assert filled("ec2.Instance", {"userData": SHA1}) == {}
    assert filled("ec2.Instance", {"userData": "#!/bin/sh"}) == {"userData": "#!/bin/sh"}
    old = [provider("xpkg.upbound.io/upbound/provider-aws-ec2:v1.23.0")]
    assert errors("ec2.Instance", {"userData": SHA1}, scope="cluster", deployments=old) == []
    assert errors("ec2.Instance", {"userData": SHA1}) == ["unreadable_configuration"]  # v2 would erase it


def test_tags_maps_and_blocks_are_those_of_our_own_read():
    observed = {
        "tags": {"old": "1", "team": "a"},
        "environment": {"variables": {"OLD": "1", "A": "1"}},
        "deadLetterConfig": {"targetArn": "arn:aws:sqs:us-east-1:123456789012:removed"},
    }
    reply, tags = {"Environment": {"Variables": {"A": "2"}}}, {"team": "", "aws:cloudformation:stack-id": "s"}
    wanted = {"tags": {"team": ""}, "environment": {"variables": {"A": "2"}}}
    assert filled("lambda.Function", observed, reply, tags) == wanted
    assert errors("lambda.Function", observed, reply, None) == ["unreadable_configuration"]


def test_a_map_that_cannot_be_checked_is_not_enforced():
    specifications = [{"resourceType": "instance", "tags": {"perhaps": "deleted"}}]
    found = facts("ec2.LaunchTemplate", {"imageId": "ami-1", "tagSpecifications": specifications})
    control = control_of(sample("ec2.LaunchTemplate"))
    spec = control.manifest(found.filled, manage=True)["spec"]
    assert spec["forProvider"] == {"region": US, "imageId": "ami-1"}
    assert spec["initProvider"] == {"tagSpecifications": specifications}
    assert "not_enforced" in [warning.code for warning in control.warnings(found)]


@pytest.mark.parametrize("shaped", [lambda block: block, lambda block: [block]], ids=["object", "list"])
def test_a_field_is_left_to_its_writer_and_demotion_takes_it_out(shaped):
    control, path = control_of(sample("eks.Nodegroup")), "scalingConfig.desiredSize"
    state = {"scalingConfig": shaped({"desiredSize": 0, "maxSize": 5})}
    managed = control.manifest(state, manage=True, left=[path, "absent"])
    assert managed["spec"]["forProvider"] == {"scalingConfig": shaped({"maxSize": 5})}
    assert managed["spec"]["initProvider"] == {"scalingConfig": shaped({"desiredSize": 0})}
    assert (control.stated(managed), control.left_in(managed)) == (state, [path])
    assert control.patch(managed, None, manage=False, mark="m")["spec"]["initProvider"] is None
    assert "initProvider" not in type(control)(control.resource, managed).manifest()["spec"]


def test_a_field_cannot_be_left_where_the_provider_would_enforce_it_anyway():
    def why_not(type_name, path):
        return control_of(sample(type_name)).why_not_leave(path, facts(type_name, {}))

    assert why_not("dynamodb.Table", "globalSecondaryIndex") is None
    assert "Stop that writer" in why_not("dynamodb.Table", "globalSecondaryIndex.readCapacity")
    assert "Stop that writer" in why_not("ec2.SecurityGroupIngressRule", "cidrIpv4")


def test_a_reference_stays_with_its_own_item_and_is_needed_where_the_crd_requires_it():
    secret = {"passwordSecretRef": {"name": "mq", "key": "b"}}
    users = [{"username": "a"}, {"username": "b"}]
    one = {"user": [users[1] | secret, users[0]]}
    assert filled("mq.Broker", {"user": users}, stated=one) == {"user": [users[0], users[1] | secret]}
    assert errors("mq.Broker", {"user": users}, stated=one) == ["unreadable_configuration"]
    assert errors("mq.Broker", {"user": users}, stated={"user": [user | secret for user in users]}) == []


def test_a_password_reference_stays_and_the_plan_says_that_it_is_written():
    secret = {"passwordSecretRef": {"name": "db", "key": "password"}}
    found, control = facts("rds.DBInstance", {}, stated=secret), control_of(sample("rds.DBInstance"))
    assert "secret_written" in [warning.code for warning in control.warnings(found)]
    for state, manage in [(found.filled, True), (None, False)]:
        assert control.patch(found.obj, state, manage=manage, mark="m")["spec"]["forProvider"] == {}
    offered = type(control)(control.resource, control.manifest(found.filled, manage=True))
    assert secret.items() <= offered.manifest()["spec"]["forProvider"].items()


def test_a_tag_that_is_named_like_a_reference_is_none():
    assert filled("sqs.Queue", {}, READ, {"a": "1"}, stated={"tags": {"gitRef": "old"}}) == {
        "tags": {"a": "1"}
    }


@pytest.mark.parametrize(
    ("type_name", "observed", "reply", "code"),
    [
        ("cloudfront.OriginRequestPolicy", {}, READ, "would_change"),
        ("ec2.Instance", {"userData": "\x1f\ufffd\x08"}, READ, "would_change"),
        ("sns.Topic", {"displayName": 'For ${upper("x")}'}, READ, "would_change"),
        ("cloudfront.Function", {}, READ, "unreadable_configuration"),
        (
            "firehose.DeliveryStream",
            {"splunkConfiguration": {"hecEndpoint": "h"}},
            READ,
            "unreadable_configuration",
        ),
        (
            "lambda.Function",
            {},
            {"Environment": {"Error": {"ErrorCode": "Denied"}}},
            "unreadable_configuration",
        ),
        ("mwaa.Environment", {}, {"AirflowConfigurationOptions": {"a.b": "1"}}, "unreadable_configuration"),
        ("wafv2.RuleGroup", {}, {"Rules": [{"Name": "bots"}]}, "unreadable_configuration"),
        (
            "s3.BucketLifecycleConfiguration",
            {"rule": [{"filter": [{"and": [{"tags": {"a": "1"}}]}]}]},
            READ,
            "unreadable_configuration",
        ),
    ],
)
def test_what_is_known_to_change_aws_is_refused(type_name, observed, reply, code):
    assert errors(type_name, observed, reply) == [code]


def test_a_policy_variable_is_no_call_and_only_few_kinds_are_refused_whole():
    assert errors("iam.Policy", {"policy": '{"Resource": "home/${aws:username}"}'}) == []
    assert "rename" in why_never_promoted(find_type("cloudfront.OriginRequestPolicy"))
    assert why_never_promoted(find_type("wafv2.WebACL")) is None


@pytest.mark.parametrize(
    ("images", "codes"),
    [
        (["provider-aws-sqs:v1.19.0"], {"provider_too_old"}),
        (["provider-aws:v0.47.1@sha256:0a"], {"provider_too_old"}),
        (["provider-aws-sqs:v1.20.0", "provider-aws-s3:v1.1.0"], set()),
        (["provider-aws-sqs:v1.19.0", "provider-aws-sqs:v2.1.0"], set()),
        (["provider-aws-sqs@sha256:0a"], {"provider_unconfirmed"}),
        ([], {"provider_unconfirmed"}),
    ],
)
def test_the_providers_version_is_checked(images, codes):
    deployments = [provider(f"xpkg.upbound.io/upbound/{image}") for image in images]
    found, control = (
        facts("sqs.Queue", {}, scope="cluster", deployments=deployments),
        control_of(sample("sqs.Queue")),
    )
    assert {problem.code for problem in (*control.errors(found), *control.warnings(found))} == {
        "recreates",
        *codes,
    }
