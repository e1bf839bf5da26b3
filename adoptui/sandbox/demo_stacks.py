"""The demo's stacks: a Terraform state to migrate, another that is followed in S3, and CloudFormation's."""

import json
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from adoptui.audit.actors import Actor
from adoptui.inventory.models import Resource
from adoptui.owners.terraform.states import upload_state
from adoptui.sandbox import Sandbox
from adoptui.sandbox.moto_server import ACCOUNT_ID
from adoptui.sandbox.seed.shop import US, tag_list, tag_map
from adoptui.stacks.backends import follow

Block = dict[str, Any]

TEAM = "loyalty"
BUCKET, ROLE, TABLE = "loyalty-statements", "loyalty-worker", "loyalty-points"
LOG_GROUP, QUEUES = "/loyalty/worker", ("earned", "redeemed")
STATES_BUCKET, NETWORK_KEY = "shop-terraform-states", "network/terraform.tfstate"


def create_resources(sandbox: Sandbox) -> None:
    """Before the scan."""
    s3, iam = sandbox.aws("s3", US), sandbox.aws("iam")
    for bucket in (BUCKET, STATES_BUCKET):
        s3.create_bucket(Bucket=bucket)
    s3.put_bucket_versioning(Bucket=BUCKET, VersioningConfiguration={"Status": "Enabled"})
    for name in QUEUES:
        sandbox.aws("sqs", US).create_queue(QueueName=f"loyalty-{name}", tags=tag_map(TEAM))
    sandbox.aws("dynamodb", US).create_table(
        TableName=TABLE,
        KeySchema=[{"AttributeName": "customer", "KeyType": "HASH"}],
        AttributeDefinitions=[{"AttributeName": "customer", "AttributeType": "S"}],
        BillingMode="PAY_PER_REQUEST",
        Tags=tag_list(TEAM),
    )
    sandbox.aws("logs", US).create_log_group(logGroupName=LOG_GROUP, tags=tag_map(TEAM))
    trust = _policy(Action="sts:AssumeRole", Principal={"Service": "ecs-tasks.amazonaws.com"})
    iam.create_role(RoleName=ROLE, AssumeRolePolicyDocument=json.dumps(trust), Tags=tag_list(TEAM))
    used = [f"arn:aws:sqs:{US}:{ACCOUNT_ID}:loyalty-{name}" for name in QUEUES]
    used += [f"arn:aws:dynamodb:{US}:{ACCOUNT_ID}:table/{TABLE}", f"arn:aws:s3:::{BUCKET}"]
    access = _policy(Action=["sqs:ReceiveMessage", "dynamodb:UpdateItem", "s3:ListBucket"], Resource=used)
    iam.put_role_policy(RoleName=ROLE, PolicyName="work", PolicyDocument=json.dumps(access))
    resources = {
        "Tickets": {"Type": "AWS::SQS::Queue", "Properties": {"QueueName": "support-tickets"}},
        "Agent": {
            "Type": "AWS::IAM::Role",
            "Properties": {"RoleName": "support-agent", "AssumeRolePolicyDocument": trust},
        },
        "AgentPolicy": {
            "Type": "AWS::IAM::Policy",
            "Properties": {
                "PolicyName": "tickets",
                "PolicyDocument": _policy(Action="sqs:ReceiveMessage", Resource="*"),
                "Roles": [{"Ref": "Agent"}],
            },
        },
    }
    template = json.dumps({"Resources": resources})
    sandbox.aws("cloudformation", US).create_stack(StackName="support-desk", TemplateBody=template)


def add_states(sandbox: Sandbox, actor: Actor) -> None:
    """The demo runs no Terraform, so it leaves the state from before and after letting go in its folder."""
    folder = settings.DATA_DIR / "terraform"
    folder.mkdir(exist_ok=True)
    before = _state(TEAM, 17, [*_movable(), *_leftovers()])
    (folder / f"{TEAM}.tfstate").write_bytes(before)
    (folder / f"{TEAM}-after.tfstate").write_bytes(_state(TEAM, 18, _leftovers()))
    upload_state(actor=actor, file=SimpleUploadedFile(f"{TEAM}.tfstate", before))

    network = _state("network", 5, [_block("aws_vpc.eu", _of("ec2.VPC", "shop-eu"))])
    sandbox.aws("s3", US).put_object(Bucket=STATES_BUCKET, Key=NETWORK_KEY, Body=network)
    follow(actor=actor, account="shop", bucket=STATES_BUCKET, key=NETWORK_KEY)


def _movable() -> list[Block]:
    queues = [{"index_key": name, "attributes": _of("sqs.Queue", f"loyalty-{name}")} for name in QUEUES]
    policy = {"id": f"{ROLE}:work", "role": ROLE, "name": "work"}
    return [
        _block("aws_dynamodb_table.points", _of("dynamodb.Table", TABLE)),
        _block("aws_s3_bucket.statements", _of("s3.Bucket", BUCKET)),
        _block("aws_s3_bucket_versioning.statements", {"id": BUCKET, "bucket": BUCKET}),
        _block("aws_sqs_queue.events", {}) | {"instances": queues},
        _block("module.worker.aws_cloudwatch_log_group.this", _of("cloudwatchlogs.LogGroup", LOG_GROUP)),
        _block("module.worker.aws_iam_role.this", _of("iam.Role", ROLE)),
        _block("module.worker.aws_iam_role_policy.this", policy),
    ]


def _leftovers() -> list[Block]:
    return [
        _block("aws_s3_object.terms", {"id": "terms.pdf"}, "aws_s3_bucket.statements"),
        _block(
            "module.worker.aws_cloudwatch_query_definition.errors",
            {"id": "errors"},
            "module.worker.aws_cloudwatch_log_group.this",
        ),
        _block("random_id.salt", {"id": "c2FsdA"}),
    ]


def _of(type_: str, name: str) -> dict[str, str]:
    row = Resource.objects.get(type=type_, name=name)
    return {"id": row.identifier, "arn": row.arn}


def _block(address: str, attributes: dict[str, str], *dependencies: str) -> Block:
    *module, type_name, name = address.split(".")
    instance = {"attributes": attributes, "dependencies": dependencies}
    return {
        "mode": "managed",
        "module": ".".join(module),
        "type": type_name,
        "name": name,
        "instances": [instance],
    }


def _state(lineage: str, serial: int, blocks: list[Block]) -> bytes:
    return json.dumps({"version": 4, "lineage": lineage, "serial": serial, "resources": blocks}).encode()


def _policy(**statement: Any) -> dict[str, Any]:
    return {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]}
