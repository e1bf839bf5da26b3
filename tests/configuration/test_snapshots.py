"""Scans keep each resource's settings, their history and their relations."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from adoptui.catalog import AwsResource
from adoptui.catalog.configuration import Configuration
from adoptui.configuration import history, relations, snapshots
from adoptui.configuration.models import Snapshot
from adoptui.inventory.models import Resource
from adoptui.inventory.scans import run_scan, start_scan
from adoptui.inventory.store import store_one
from tests.api.rows import an_account
from tests.drift.mishaps import failing
from tests.handover.driver import Role

OTHER_ACCOUNT = "210987654321"


@pytest.fixture
def role(aws, namespace, scan):
    made = Role(aws, namespace)
    scan("iam.Role")
    made.row = Resource.objects.get(name=namespace)
    yield made
    made.remove()


def named(type_name, name):
    return Resource.objects.get(type=type_name, name=name)


def used(row):
    return {link.field: link.resource.name if link.resource else link.arn for link in relations.uses(row)}


def test_a_second_scan_writes_nothing_for_unchanged_resources_and_still_counts_as_a_read(scan):
    types = ("sqs.Queue", "ec2.SecurityGroup", "lambda.Function")
    first = scan(*types)
    assert first.settings_done == first.settings_total == Snapshot.objects.count() == first.found
    with CaptureQueriesContext(connection) as queries:
        second = scan(*types)
    writes = [query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    assert [sql for sql in writes if "configuration_" in sql or '"inventory_resource"' in sql] == []
    assert history.last_read_at(Snapshot.objects.first()) == second.started_at
    assert "example-token" not in str(list(Snapshot.objects.values()))


def test_a_scan_of_adopted_resources_reads_no_others(account, actor):
    started = start_scan(actor=actor, account=account, types=["sqs.Queue"], configuration="adopted")
    run_scan(started, lambda rows: None)
    assert (started.found > 0, started.settings_total, Snapshot.objects.count()) == (True, 0, 0)


def test_with_the_old_policy_a_scan_is_done_names_what_it_missed_and_history_has_no_hole(role, scan):
    role.add_policy("first")
    with pytest.MonkeyPatch.context() as patch:
        failing(patch, "ListRolePolicies", "AccessDenied")
        denied = scan("iam.Role")
    [gap] = denied.unread
    assert (denied.state, gap["action"], gap["count"]) == ("done", "iam:ListRolePolicies", denied.found)
    assert history.changes_of(role.row) == []

    scan("iam.Role")
    role.add_policy("second")
    scan("iam.Role")
    told = [(change.field, change.before) for change in history.changes_of(role.row)]
    assert told == [("InlinePolicies.second", None), ("InlinePolicies.first", None)]


def test_an_older_read_does_not_replace_a_newer_one(role):
    newest = snapshots.read(role.row)
    assert (
        snapshots.record(role.row, Configuration({"Old": 1}), timezone.now() - timedelta(hours=1)) == newest
    )


def test_old_history_goes_but_for_evidence_and_the_current_settings(role, scan):
    for name in ("first", "second"):
        role.add_policy(name)
        snapshots.read(role.row)
    evidence, _, current = role.row.snapshots.all()
    Snapshot.objects.filter(pk=evidence.pk).update(is_evidence=True)
    long_ago = timezone.now() - timedelta(days=snapshots.HISTORY_DAYS + 1)
    Snapshot.objects.exclude(superseded_at=None).update(superseded_at=long_ago, read_at=long_ago)
    scan("iam.Role")
    assert list(role.row.snapshots.all()) == [evidence, current]


def test_relations_follow_arns_ids_and_keys_both_ways(scan):
    scan("lambda.Function", "iam.Role", "iam.Policy", "ec2.Subnet", "ec2.VPC", "ecs.Service", "ecs.Cluster")
    function, role = named("lambda.Function", "send-receipt"), named("iam.Role", "shop-functions")
    assert (used(function)["Role"], used(role)) == ("shop-functions", {"AttachedPolicies": "read-orders"})
    assert used(named("ec2.Subnet", "shop-prod-private-a")) == {"VpcId": "shop-prod"}
    service = used(named("ecs.Service", "checkout"))
    assert (service["clusterArn"], service["taskDefinition"].endswith("/checkout:1")) == ("blue", True)
    users = {relation.resource.name for relation in relations.used_by(role)}
    assert users == {"resize-images", "send-receipt", "vat-report"}


def test_a_policy_relates_by_its_exact_arns_across_accounts_whichever_is_scanned_first(role):
    table = f"arn:aws:dynamodb:eu-west-1:{OTHER_ACCOUNT}:table/carts"
    arns = [
        table,
        "arn:aws:s3:::files/*",
        "arn:aws:s3:::logs-*",
        f"arn:aws:iam::{OTHER_ACCOUNT}:root",
        role.row.arn,
    ]
    policy = {"InlinePolicies": {"own": {"Statement": [{"Resource": arns}]}}}
    snapshots.record(role.row, Configuration(policy), timezone.now())
    assert [(link.arn, link.resource) for link in relations.uses(role.row)] == [
        (table, None),
        ("arn:aws:s3:::files", None),
    ]
    other = an_account("data")
    found = AwsResource("dynamodb.Table", OTHER_ACCOUNT, "eu-west-1", table, "carts", {"tableName": "carts"})
    row = store_one(other, found)
    assert relations.uses(role.row)[0].resource == row
    assert [relation.resource for relation in relations.used_by(row)] == [role.row]
