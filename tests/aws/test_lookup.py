from dataclasses import replace

import pytest

from adoptui.aws import AwsError, lookup, plan_scan, reread, scan
from adoptui.catalog import get_type
from adoptui.catalog.expressions import evaluate
from adoptui.sandbox.seed.types import shop_types
from tests.aws.account import ACCOUNT, REGION, SLASHED_POLICY, VARIANT, VARIANT_DIMENSION
from tests.aws.wiretap import failure

POLICY = "applicationautoscaling.ScalingPolicy"


@pytest.fixture
def find(connection):
    def find(type_name, identifier, region=REGION, **keys):
        return lookup(connection, get_type(type_name), region, identifier, keys)

    return find


def crossplane_fields(resource):
    mapping = get_type(resource.type).crossplane
    context = {**resource.identity, "arn": resource.arn, "details": resource.details}
    for_provider = {name: evaluate(expression, context) for name, expression in mapping.for_provider.items()}
    return evaluate(mapping.external_name, context), for_provider


def test_missing_keys_are_filled_in_from_aws(find):
    [target] = find("applicationautoscaling.ScalableTarget", VARIANT)
    assert target.identity == {
        "resourceID": VARIANT,
        "serviceNamespace": "sagemaker",
        "scalableDimension": VARIANT_DIMENSION,
    }


def test_two_policies_on_a_target_are_told_apart_by_name_or_in_one_call_by_arn(find, wiretap):
    assert [policy.name for policy in find(POLICY, VARIANT)] == ["second-policy", "test-policy"]
    [policy] = find(POLICY, VARIANT, policyName="test-policy")
    wiretap.calls.clear()
    assert find(POLICY, policy.arn) == [policy]
    assert wiretap.operations == ["DescribeScalingPolicies"]


def test_a_policy_name_with_a_colon_and_a_slash_stays_whole(find):
    [policy] = find(POLICY, SLASHED_POLICY)
    assert find(POLICY, policy.arn) == find(POLICY, "table/mytable") == [policy]
    assert crossplane_fields(policy)[0] == SLASHED_POLICY


def test_a_service_name_is_looked_for_in_every_cluster(find, wiretap):
    blue, green = find("ecs.Service", "web")
    assert (blue.identity["cluster"], green.identity["cluster"]) == ("blue", "green")
    assert find("ecs.Service", "web", cluster="green") == [green]
    assert find("ecs.Service", "blue/web", cluster="green") == []
    wiretap.calls.clear()
    assert find("ecs.Service", "blue/web") == [blue]
    assert wiretap.operations == ["DescribeServices"]


@pytest.mark.parametrize("name", ["orders", "orders.fifo"])
def test_every_form_of_a_queue_gives_the_url_that_aws_returns(find, moto, name):
    url = moto.client("sqs").get_queue_url(QueueName=name)["QueueUrl"]
    real_url = f"https://sqs.{REGION}.amazonaws.com/{ACCOUNT}/{name}"
    for form in (name, url, real_url, f"arn:aws:sqs:{REGION}:{ACCOUNT}:{name}"):
        assert [queue.identity for queue in find("sqs.Queue", form)] == [{"queueURL": url}]


def test_a_bucket_comes_back_in_its_true_region(find):
    assert find("s3.Bucket", "arn:aws:s3:::shop-assets", "eu-west-1")[0].region == "us-east-1"
    assert find("s3.Bucket", "s3://shop-assets-eu", "")[0].region == "eu-west-1"


def test_the_region_of_an_arn_wins(find):
    [queue] = find("sqs.Queue", f"arn:aws:sqs:{REGION}:{ACCOUNT}:orders", "eu-west-1")
    assert queue.region == REGION
    assert find("sqs.Queue", "orders", "eu-west-1") == []


def test_crossplane_gets_a_policys_name_and_path(find):
    [policy] = find("iam.Policy", "read-orders")
    assert crossplane_fields(policy) == ("read-orders", {"path": "/teams/shop/"})


def test_crossplane_gets_a_databases_resource_id_and_identifier(find, moto):
    [described] = moto.client("rds").describe_db_instances(DBInstanceIdentifier="bare")["DBInstances"]
    [database] = find("rds.DBInstance", "bare")
    assert crossplane_fields(database) == (described["DbiResourceId"], {"identifier": "bare"})
    assert database in find("rds.DBInstance", described["DbiResourceId"])


@pytest.mark.parametrize(
    ("type_name", "identifier", "name"),
    [
        ("kms.Key", "alias/bare", "bare"),
        ("ec2.SecurityGroup", "tagged-group", "tagged"),
        ("ecs.TaskDefinition", "bare:1", "bare"),
        ("eks.Nodegroup", "bare/bare", "bare"),
        ("ecr.Repository", f"{ACCOUNT}.dkr.ecr.{REGION}.amazonaws.com/bare", "bare"),
        ("cloudwatchlogs.LogGroup", f"arn:aws:logs:{REGION}:{ACCOUNT}:log-group:/ecs/web:*", "/ecs/web"),
        ("iam.Role", "  bare\n", "bare"),
    ],
)
def test_other_forms_of_identifier(find, type_name, identifier, name):
    assert [resource.name for resource in find(type_name, identifier)] == [name]


@pytest.mark.parametrize(
    ("type_name", "identifier"),
    [
        ("cloudwatchlogs.LogGroup", "/ecs/we"),
        ("s3.Bucket", "shop"),
        ("ec2.VPC", "vpc-0123"),
        ("ec2.Subnet", "subnet-0123"),
        ("ec2.SecurityGroup", "sg-0123"),
        ("iam.Role", f"arn:aws:iam::{ACCOUNT}:role/other-path/bare"),
        ("iam.Policy", f"arn:aws:iam::{ACCOUNT}:policy/read-orders"),
    ],
)
def test_a_near_miss_is_no_match(find, type_name, identifier):
    assert find(type_name, identifier) == []


@pytest.mark.parametrize("rtype", shop_types(), ids=lambda rtype: rtype.name)
def test_a_missing_or_malformed_identifier_is_no_match(find, rtype):
    for identifier in ("missing", "", "é", "a b/../\x00\ud800", f"arn:aws:nothing:{REGION}:{ACCOUNT}:bare"):
        assert find(rtype.name, identifier) == []


@pytest.mark.parametrize(
    ("type_name", "identifier", "keys"),
    [
        ("iam.Role", "arn:aws:iam::999999999999:role/bare", {}),
        ("iam.Policy", "arn:aws:iam::aws:policy/ReadOnlyAccess", {}),
        ("s3.Bucket", "arn:aws-cn:s3:::bare", {}),
        ("sqs.Queue", f"arn:aws:sqs:nowhere:{ACCOUNT}:orders", {}),
        ("eks.Nodegroup", "bare", {"clusterName": ".."}),
        ("kms.Key", "alias/aws/ebs", {}),
    ],
)
def test_what_cannot_be_ours_is_not_asked_for(find, wiretap, type_name, identifier, keys):
    assert find(type_name, identifier, **keys) == []
    assert wiretap.operations == []


def test_a_name_that_aws_rejects_is_no_match(find, wiretap):
    wiretap.answer("DescribeTable", failure("ValidationException"))
    assert find("dynamodb.Table", "x") == []


def test_one_match_is_not_trusted_while_another_cluster_is_denied(find, wiretap):
    denied = failure("AccessDeniedException")
    wiretap.answer("DescribeServices", lambda params: denied if params["cluster"] == "green" else None)
    with pytest.raises(AwsError, match="ecs:DescribeServices"):
        find("ecs.Service", "web")


def test_an_alias_is_not_called_missing_when_aliases_are_denied(find, wiretap):
    wiretap.answer("ListAliases", failure("AccessDeniedException"))
    with pytest.raises(AwsError, match="kms:ListAliases"):
        find("kms.Key", "alias/bare")


def test_denied_tags_do_not_stop_a_lookup(find, wiretap):
    wiretap.answer("ListRoleTags", failure("AccessDenied"))
    assert [role.tags for role in find("iam.Role", "tagged")] == [None]


def test_a_deleted_resource_no_longer_exists(find, connection, moto):
    sqs = moto.client("sqs", "eu-north-1")
    url = sqs.create_queue(QueueName="short-lived")["QueueUrl"]
    [queue] = find("sqs.Queue", "short-lived", "eu-north-1")
    sqs.delete_queue(QueueUrl=url)
    assert not reread(connection, queue)


def test_a_secret_made_again_under_its_name_is_another_resource(find, connection):
    [secret] = find("secretsmanager.Secret", "bare")
    assert not reread(
        connection, replace(secret, identity={"name": "bare", "id": f"{secret.arn[:-6]}000000"})
    )


@pytest.mark.parametrize("reason", ["AccessDenied", "ValidationError"])
def test_existence_is_never_guessed_from_an_error(find, connection, wiretap, reason):
    [role] = find("iam.Role", "bare")
    wiretap.answer("GetRole", failure(reason))
    with pytest.raises(AwsError):
        reread(connection, role)


def test_existence_is_never_judged_from_another_account(find, connection):
    [role] = find("iam.Role", "bare")
    with pytest.raises(AwsError, match="not 999999999999"):
        reread(connection, replace(role, account_id="999999999999"))


@pytest.mark.parametrize(
    ("type_", "operation", "code"),
    [
        ("ecs.TaskDefinition", "DescribeTaskDefinition", "ClientException"),
        ("sagemaker.Endpoint", "DescribeEndpoint", "ValidationException"),
        ("applicationautoscaling.ScalableTarget", "DescribeScalableTargets", "ValidationException"),
    ],
)
def test_a_code_that_has_several_meanings_is_absence_only_in_the_right_words(
    connection, wiretap, type_, operation, code
):
    (scanned,) = scan(connection, plan_scan([type_], [connection.region]))
    wiretap.answer(operation, failure(code))
    with pytest.raises(AwsError):
        reread(connection, scanned.resources[0])


def test_a_role_is_found_in_any_case_as_iam_finds_it(find, wiretap):
    role = {"RoleName": "Deployer", "Path": "/", "Arn": f"arn:aws:iam::{ACCOUNT}:role/Deployer"}
    wiretap.answer("GetRole", {"Role": role})
    assert [found.identity for found in find("iam.Role", "deployer")] == [{"name": "Deployer"}]
