import pytest

from adoptui.core.problems import Refused
from adoptui.inventory.models import Resource
from adoptui.inventory.resolve import Source, resolve

QUEUE_ARN = "arn:aws:sqs:us-east-1:123456789012:orders"


def service_in(cluster):
    return {"type": "ecs.Service", "identifier": "web", "additional_keys": {"cluster": cluster}}


@pytest.mark.parametrize(
    ("source", "code", "field"),
    [
        ({}, "required", "identifier"),
        ({"identifier": "orders"}, "required", "type"),
        ({"identifier": "orders", "type": "sqs.Queues"}, "invalid_value", "type"),
        ({"identifier": "absent", "type": "sqs.Queue"}, "not_found", "identifier"),
        ({"identifier": "orders", "type": "sqs.Queue", "region": "eu-west-1"}, "not_found", "identifier"),
        ({"identifier": "orders", "type": "sqs.Queue", "region": "ireland"}, "invalid_value", "region"),
        ({"identifier": QUEUE_ARN, "type": "s3.Bucket"}, "invalid_value", "type"),
        ({"identifier": QUEUE_ARN, "account": "shopp"}, "not_found", "account"),
        ({"identifier": QUEUE_ARN.replace("1234", "9999")}, "not_found", "identifier"),
        ({"identifier": "arn:aws:sqs"}, "invalid_value", "identifier"),
        ({"identifier": QUEUE_ARN, "additional_keys": {"a": "b"}}, "unknown_key", "additional_keys.a"),
        (service_in("arn:aws:ecs:us-east-1:999999999999:cluster/green"), "not_found", "identifier"),
        (service_in("arn:aws:ecs:eu-west-1:123456789012:cluster/green"), "not_found", "identifier"),
        ({"resource": 10**30}, "not_found", "resource"),
        ({"resource": 1, "identifier": "orders"}, "invalid_value", "resource"),
    ],
)
def test_a_bad_source_names_its_field(account, source, code, field):
    with pytest.raises(Refused) as raised:
        resolve(Source(**{"account": "shop", **source}))
    assert [(error.code, error.field) for error in raised.value.errors] == [(code, field)]


def test_without_a_region_each_of_the_accounts_is_searched(account):
    found = resolve(Source(account="shop", type="SQS.queue", identifier=" shipments-eu "))
    assert (found.resource.region, found.warnings) == ("eu-west-1", [])


def test_a_resource_from_the_inventory_needs_no_read_of_aws(scan, monkeypatch):
    scan("s3.Bucket")
    row = Resource.objects.get(name="shop-assets")
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:1")
    assert resolve(Source(row.pk)).resource.fingerprint == row.fingerprint
    with pytest.raises(Refused, match=r"region of resource .* is us-east-1"):
        resolve(Source(row.pk, region="eu-west-1"))


def found_by(identifier, type_name=""):
    return resolve(Source(account="shop", type=type_name, identifier=identifier)).resource


@pytest.mark.parametrize("ending", ["", "-secret"])  # the second looks like the suffix that AWS adds
def test_a_secret_is_found_by_its_arn_with_or_without_the_suffix(account, aws, namespace, ending):
    arn = aws("secretsmanager", "eu-west-1").create_secret(Name=namespace[:-3] + ending)["ARN"]
    try:
        assert [found_by(text).arn for text in (arn, arn[:-7])] == [arn, arn]
        with pytest.raises(Refused, match="No adoptable"):
            found_by(f"{arn[:-7]}-OldOne")
    finally:
        aws("secretsmanager", "eu-west-1").delete_secret(SecretId=arn, ForceDeleteWithoutRecovery=True)


def test_a_secret_that_awaits_deletion_is_said_to(account, aws, namespace):
    arn = aws("secretsmanager").create_secret(Name=namespace)["ARN"]
    aws("secretsmanager").delete_secret(SecretId=arn, RecoveryWindowInDays=7)
    for text in (namespace, arn, arn[:-7]):
        with pytest.raises(
            Refused, match=r"awaits deletion\. Restore it in AWS with RestoreSecret"
        ) as raised:
            found_by(text, "secretsmanager.Secret")
        assert raised.value.errors[0].code == "unsupported_resource"


def test_a_key_is_found_by_its_alias_and_that_ones_arn_until_it_awaits_deletion(account, aws, namespace):
    kms, alias = aws("kms"), f"alias/{namespace}"
    key = kms.create_key()["KeyMetadata"]
    kms.create_alias(AliasName=alias, TargetKeyId=key["KeyId"])
    alias_arn = f"arn:aws:kms:us-east-1:123456789012:{alias}"
    try:
        assert {found_by(text, "kms.Key").arn for text in (namespace, alias, alias_arn)} == {key["Arn"]}
        assert found_by(alias_arn).type == "kms.Alias"
        kms.schedule_key_deletion(KeyId=key["KeyId"], PendingWindowInDays=7)
        with pytest.raises(Refused, match="Restore it in AWS with CancelKeyDeletion"):
            found_by(alias_arn, "kms.Key")
    finally:
        kms.delete_alias(AliasName=alias)


def test_a_function_is_found_by_a_partial_arn_of_this_account_only(account, aws):
    function = aws("lambda").list_functions()["Functions"][0]
    name = function["FunctionName"]
    for text in (f"123456789012:function:{name}", f"{name}:$LATEST"):
        assert found_by(text, "lambda.Function").arn == function["FunctionArn"]
    with pytest.raises(Refused, match="belongs to account 999999999999"):
        found_by(f"999999999999:function:{name}", "lambda.Function")


def test_a_database_is_found_in_any_case_and_as_another_type_is_said_to_be_one(account, aws):
    name = aws("rds").describe_db_instances()["DBInstances"][0]["DBInstanceIdentifier"]
    assert found_by(name.upper(), "rds.DBInstance").name == name
    with pytest.raises(Refused, match="is of another type"):
        found_by(name, "documentdb.DBInstance")
