from datetime import timedelta

import pytest
from botocore.client import BaseClient
from botocore.exceptions import ClientError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from adoptui.core.problems import Refused
from adoptui.inventory.filters import ResourceFilter
from adoptui.inventory.models import Resource
from adoptui.inventory.scans import start_scan
from adoptui.inventory.store import mark_gone
from adoptui.sandbox.seed.types import SHOP_TYPES
from tests.web.rows import make_resource


@pytest.fixture
def deny(monkeypatch):
    def install(denied):
        call = BaseClient._make_api_call

        def call_unless_denied(client, operation, params):
            if operation == denied:
                raise ClientError({"Error": {"Code": "AccessDenied"}}, operation)
            return call(client, operation, params)

        monkeypatch.setattr(BaseClient, "_make_api_call", call_unless_denied)

    return install


def listed(**query):
    return sorted(ResourceFilter(query, Resource.objects.all()).qs.values_list("name", flat=True))


def test_a_scan_finds_every_type_and_stores_no_secret(scan):
    done = scan()
    assert (done.state, done.errors, done.steps_done) == ("done", [], done.steps_total)
    assert done.found == done.appeared == Resource.objects.count()
    assert set(Resource.objects.values_list("type", flat=True)) >= set(SHOP_TYPES)
    assert {(entry["code"], entry["region"]) for entry in done.skipped} >= {("not_offered", "us-east-1")}
    assert Resource.objects.get(type="s3.Bucket", name="shop-old-exports").tags == {}
    assert set(Resource.objects.filter(name="shop-eu-invoices").values_list("region", flat=True)) == {
        "eu-west-1"
    }
    everything = str(list(Resource.objects.values()))
    assert "example-password" not in everything
    assert "example-token" not in everything


def test_a_rescan_with_nothing_changed_writes_no_resource(scan):
    scan("sqs.Queue", "iam.Role")
    with CaptureQueriesContext(connection) as queries:
        scan("sqs.Queue", "iam.Role")
    writes = [query["sql"] for query in queries if not query["sql"].startswith("SELECT")]
    assert [sql for sql in writes if "inventory_resource" in sql or "inventory_tag" in sql] == []


def test_a_resource_appears_changes_disappears_and_returns(scan, aws, namespace):
    url = aws("sqs").create_queue(QueueName=namespace, tags={"stage": "one"})["QueueUrl"]
    scan("sqs.Queue")
    aws("sqs").tag_queue(QueueUrl=url, Tags={"stage": "two"})
    scan("sqs.Queue")
    assert (listed(tag=["stage=one"]), listed(tag=["stage=two"])) == ([], [namespace])
    aws("sqs").delete_queue(QueueUrl=url)
    assert scan("sqs.Queue").disappeared == 1
    assert (listed(q=namespace), listed(state="gone")) == ([], [namespace])
    aws("sqs").create_queue(QueueName=namespace)
    assert scan("sqs.Queue").appeared == 1
    assert listed(q=namespace, state="unadopted") == [namespace]
    aws("sqs").delete_queue(QueueUrl=url)


@pytest.mark.parametrize("operation", ["ListTables", "DescribeTable", "ListTagsOfResource"])
def test_a_denial_makes_the_scan_partial_and_loses_nothing(scan, deny, operation):
    scan("dynamodb.Table")
    before = list(Resource.objects.values())
    deny(operation)
    partial = scan("dynamodb.Table", "sns.Topic")
    assert partial.state == "partial"
    assert {(e["code"], e["action"]) for e in partial.errors} == {("access_denied", f"dynamodb:{operation}")}
    assert list(Resource.objects.filter(type="dynamodb.Table").values()) == before
    assert Resource.objects.filter(type="sns.Topic").exists()


def test_a_scan_of_one_region_leaves_the_others_alone(scan, account):
    scan("sqs.Queue")
    account.regions = ["eu-west-1"]
    assert scan("sqs.Queue").disappeared == 0


def test_credentials_that_lead_elsewhere_fail_the_scan_and_mark_nothing(scan, account):
    scan("sqs.Queue")
    account.role_arn = "arn:aws:iam::111122223333:role/reader"
    failed = scan("sqs.Queue")
    assert failed.state == "failed"
    assert "now lead to account 111122223333" in failed.errors[0]["message"]
    assert listed(state="gone") == []


def test_what_appeared_after_the_listing_began_is_not_gone(scan):
    scan("sqs.Queue")
    assert mark_gone(Resource.objects.all(), timezone.now() - timedelta(hours=1)) == []


@pytest.mark.parametrize(
    ("scope", "hint"),
    [
        ({"regions": ["us-east1"]}, "Did you mean us-east-1"),
        ({"types": ["s3.Buckets"]}, "Did you mean s3.Bucket"),
    ],
)
def test_a_misspelt_scope_is_refused(account, actor, scope, hint):
    with pytest.raises(Refused, match=hint):
        start_scan(actor=actor, account=account, **scope)


def test_a_tags_key_and_value_can_both_contain_an_equals_sign(db):
    make_resource("in-key", tags={"a=b": "c"})
    make_resource("in-value", tags={"a": "b=c"})
    make_resource("plain", tags={"a": "b"})
    assert listed(tag=["a=b=c"]) == ["in-key", "in-value"]
    assert listed(tag=["a=b"]) == ["in-key", "plain"]
