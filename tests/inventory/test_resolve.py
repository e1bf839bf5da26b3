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
