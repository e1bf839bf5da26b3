import json
import uuid
from importlib import import_module

import pytest
from django.apps import apps

from adoptui import aws as gateway
from adoptui.catalog import get_type, service_names
from adoptui.owners import cloudformation
from adoptui.owners.checks import promotion_warnings
from adoptui.owners.models import Ownership, StackReading
from tests.owners.rows import addresses, found, row

TAGS = {"aws:cloudformation:stack-name": "shop-core", "aws:cloudformation:logical-id": "Assets"}
TRUST = {"Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"AWS": "*"}}]}


@pytest.fixture
def stack(aws):
    name = f"stack-{uuid.uuid4().hex[:8]}"
    resources = {
        "Worker": {
            "Type": "AWS::IAM::Role",
            "Properties": {"RoleName": name, "AssumeRolePolicyDocument": TRUST},
        },
        "Events": {"Type": "AWS::SNS::Topic", "Properties": {"TopicName": name}},
        "Jobs": {"Type": "AWS::SQS::Queue", "Properties": {"QueueName": name}},
    }
    aws("cloudformation").create_stack(StackName=name, TemplateBody=json.dumps({"Resources": resources}))
    yield name
    aws("cloudformation").delete_stack(StackName=name)


def test_the_tag_names_the_owner_until_it_goes(db):
    bucket = found("s3.Bucket", "assets", tags=TAGS)
    assert list(Ownership.objects.values_list("kind", "source", "address")) == [
        ("cloudformation", "shop-core", "Assets")
    ]
    (warning,) = promotion_warnings(bucket.as_aws())
    assert warning.code == "other_owner"
    assert "CloudFormation stack shop-core" in warning.message
    assert addresses(found("s3.Bucket", "assets", tags={})) == []


def test_an_upgrade_finds_the_tags_that_were_already_stored(db):
    bucket = found("s3.Bucket", "assets", tags=TAGS)
    Ownership.objects.all().delete()
    import_module("adoptui.owners.migrations.0002_stacks_from_tags").note_tagged_stacks(apps, None)
    assert addresses(bucket) == ["Assets"]


def test_a_stack_holds_what_has_no_tag_and_a_denial_fails_no_scan(stack, scan, aws, monkeypatch):
    scan("iam.Role", "sns.Topic", "sqs.Queue")
    worker = row("iam.Role", stack)
    assert "aws:cloudformation:stack-name" not in worker.tags
    held = [addresses(row(type_name, stack)) for type_name in ("iam.Role", "sns.Topic", "sqs.Queue")]
    assert held == [["Worker"], ["Events"], ["Jobs"]]

    def denied(*arguments):
        raise gateway.AwsError("access_denied", "AWS denied cloudformation:ListStacks.")

    with monkeypatch.context() as patched:
        patched.setattr(cloudformation, "read_stacks", denied)
        assert scan("sns.Topic").state == "done"
    assert addresses(worker) == ["Worker"]
    assert all(reading.read_at and "denied" in reading.error for reading in StackReading.objects.all())

    aws("cloudformation").delete_stack(StackName=stack)
    scan("sns.Topic")
    assert addresses(worker) == []
    assert list(StackReading.objects.values_list("error", flat=True)) == ["", ""]


def test_cloudformations_names_lead_to_the_catalogs_types():
    assert set(cloudformation.SERVICES.values()) <= set(service_names())
    assert all(get_type(name) for name in cloudformation.TYPES.values() if name)
    assert cloudformation.catalog_type("AWS::Logs::LogGroup").name == "cloudwatchlogs.LogGroup"
    assert (
        cloudformation.catalog_type("AWS::IAM::Policy")
        is cloudformation.catalog_type("Custom::S3::Bucket")
        is None
    )
