"""Scans check every active adoption, also outside the account's regions and usual types."""

from datetime import timedelta

import pytest
from django.utils import timezone

from adoptui.aws import scans as aws_scans
from adoptui.aws.errors import AwsError
from adoptui.catalog import get_type
from adoptui.inventory import scanner
from adoptui.inventory.models import Account, Resource, Scan
from adoptui.inventory.resolve import Source, resolve
from adoptui.inventory.schedule import queue_due_scans
from adoptui.inventory.store import store_one
from tests.adoptions.driver import standing
from tests.web.rows import make_adoption

UNLISTED = "ca-central-1"


@pytest.fixture
def queues(aws, namespace):
    """Two in a region that the account does not list, and the ARN of the first."""
    sqs = aws("sqs", UNLISTED)
    urls = [sqs.create_queue(QueueName=f"{namespace}-{end}")["QueueUrl"] for end in ("adopted", "other")]
    yield sqs, urls[0], f"arn:aws:sqs:{UNLISTED}:123456789012:{namespace}-adopted"
    for url in sqs.list_queues(QueueNamePrefix=namespace).get("QueueUrls", []):
        sqs.delete_queue(QueueUrl=url)


def adopt(account, arn):
    return make_adoption(store_one(account, resolve(Source(account="shop", identifier=arn)).resource))


def test_a_deletion_in_a_region_that_the_account_does_not_list_is_noticed(adopter, queues, scan):
    sqs, url, arn = queues
    adoption = adopter.answer(adopter.waiting(arn), arn=arn)
    bound = {"ackResourceMetadata": {"region": UNLISTED}}
    adopter.kube.patch(f"{adopter.path(adoption)}/status", {"status": bound})
    checked = scan("sqs.Queue")
    assert standing(adopter.look(adoption))[0] == "adopted"
    assert (checked.state, checked.adopted_only) == ("done", [{"type": "sqs.Queue", "region": UNLISTED}])
    assert list(Resource.objects.filter(region=UNLISTED)) == [adoption.resource]
    assert adoption.resource.snapshots.exists()
    sqs.delete_queue(QueueUrl=url)
    assert scan("sns.Topic").adopted_only == []
    scan("sqs.Queue")
    assert standing(adopter.reload(adoption)) == ("degraded", "not_found_in_aws")


def test_a_full_scan_checks_adoptions_of_a_type_that_it_otherwise_leaves_out(
    account, queues, scan, monkeypatch
):
    sqs, url, arn = queues
    account.regions = [UNLISTED]
    monkeypatch.setattr(scanner, "scanned_types", lambda: [get_type("sns.Topic")])
    adoption = adopt(account, arn)
    sqs.delete_queue(QueueUrl=url)
    assert [change.resource for change in scan().changes.filter(kind="disappeared")] == [adoption.resource]


def test_an_adoption_in_a_region_that_was_disabled_is_reported_as_unchecked(
    account, queues, scan, monkeypatch
):
    adopt(account, queues[2])
    refusal = AwsError("credentials", "AWS did not accept the credentials.", reason="InvalidClientTokenId")
    monkeypatch.setattr(aws_scans, "_try_regions", lambda *_: {UNLISTED: refusal})
    partial = scan("sqs.Queue")
    assert (partial.state, partial.disappeared) == ("partial", 0)
    assert f"sqs.Queue in {UNLISTED} could not be checked" in partial.errors[0]["message"]


def test_the_adopted_types_of_an_account_that_nobody_scanned_are_scanned_on_schedule(account, queues):
    adopt(account, queues[2])
    queue_due_scans()
    assert not Scan.objects.exists()
    Account.objects.update(created_at=timezone.now() - timedelta(hours=6))
    queue_due_scans()
    assert (Scan.objects.get().is_scheduled, Scan.objects.get().types) == (True, ["sqs.Queue"])
