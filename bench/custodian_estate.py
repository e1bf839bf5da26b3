"""Fills moto with about 850 tagged resources of 15 common types, and says what Cloud Custodian calls them."""

import io
import json
import zipfile
from typing import NamedTuple

from adoptui.sandbox.moto_server import ClientFactory
from bench.scan_rig import REGIONS


class Counterpart(NamedTuple):
    resource: str
    field: str  # holds the resource's ARN, name or ID


# SQS is left out, since Cloud Custodian calls its public endpoint whatever AWS_ENDPOINT_URL says.
TYPES = {
    "cloudwatchlogs.LogGroup": Counterpart("log-group", "logGroupName"),
    "dynamodb.Table": Counterpart("dynamodb-table", "TableName"),
    "ec2.SecurityGroup": Counterpart("security-group", "GroupId"),
    "ec2.Subnet": Counterpart("subnet", "SubnetId"),
    "ec2.VPC": Counterpart("vpc", "VpcId"),
    "ecr.Repository": Counterpart("ecr", "repositoryName"),
    "iam.Policy": Counterpart("iam-policy", "Arn"),
    "iam.Role": Counterpart("iam-role", "RoleName"),
    "kms.Key": Counterpart("kms-key", "KeyId"),
    "lambda.Function": Counterpart("lambda", "FunctionName"),
    "rds.DBInstance": Counterpart("rds", "DBInstanceIdentifier"),
    "s3.Bucket": Counterpart("s3", "Name"),
    "secretsmanager.Secret": Counterpart("secrets-manager", "ARN"),
    "sns.Topic": Counterpart("sns", "TopicArn"),
    "ssm.Parameter": Counterpart("ssm-parameter", "Name"),
}
TAGS = {"team": "shop", "stage": "production"}
PAIRS = [{"Key": key, "Value": value} for key, value in TAGS.items()]


def fill(aws: ClientFactory) -> None:
    role = _identities(aws)
    for region in REGIONS:
        for create in (_storage, _network, _settings_and_messages):
            create(aws, region)
        _functions(aws, region, role)


def _names(kind: str, region: str, count: int) -> list[str]:
    return [f"{kind}-{region}-{number}" for number in range(count)]


def _policy(**statement: object) -> str:
    return json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]})


def _identities(aws: ClientFactory) -> str:
    """Returns a role's ARN."""
    iam = aws("iam", REGIONS[0])
    trust = _policy(Principal={"Service": "lambda.amazonaws.com"}, Action="sts:AssumeRole")
    reading = _policy(Action="s3:GetObject", Resource="*")
    policies = [
        iam.create_policy(PolicyName=name, PolicyDocument=reading, Tags=PAIRS)["Policy"]["Arn"]
        for name in _names("policy", "global", 20)
    ]
    for number, name in enumerate(_names("role", "global", 70)):
        role = iam.create_role(RoleName=name, AssumeRolePolicyDocument=trust, Tags=PAIRS)["Role"]
        iam.attach_role_policy(RoleName=name, PolicyArn=policies[number % len(policies)])
    return str(role["Arn"])


def _storage(aws: ClientFactory, region: str) -> None:
    place = {} if region == "us-east-1" else {"CreateBucketConfiguration": {"LocationConstraint": region}}
    for name in _names("bucket", region, 10):
        aws("s3", region).create_bucket(Bucket=name, **place)
        aws("s3", region).put_bucket_tagging(Bucket=name, Tagging={"TagSet": PAIRS})
    for name in _names("table", region, 20):
        aws("dynamodb", region).create_table(
            TableName=name,
            KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
            AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
            BillingMode="PAY_PER_REQUEST",
            Tags=PAIRS,
        )
    for name in _names("repository", region, 10):
        aws("ecr", region).create_repository(repositoryName=name, tags=PAIRS)
    for name in _names("database", region, 3):
        aws("rds", region).create_db_instance(
            DBInstanceIdentifier=name, DBInstanceClass="db.t4g.micro", Engine="postgres", Tags=PAIRS
        )


def _network(aws: ClientFactory, region: str) -> None:
    ec2 = aws("ec2", region)

    def tagged(kind: str) -> dict[str, object]:
        return {"TagSpecifications": [{"ResourceType": kind, "Tags": PAIRS}]}

    vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16", **tagged("vpc"))["Vpc"]["VpcId"]
    for number in range(6):
        ec2.create_subnet(VpcId=vpc, CidrBlock=f"10.0.{number}.0/24", **tagged("subnet"))
    for name in _names("group", region, 22):
        ec2.create_security_group(GroupName=name, Description=name, VpcId=vpc, **tagged("security-group"))


def _settings_and_messages(aws: ClientFactory, region: str) -> None:
    for _ in range(10):
        aws("kms", region).create_key(Tags=[{"TagKey": k, "TagValue": v} for k, v in TAGS.items()])
    for name in _names("secret", region, 15):
        aws("secretsmanager", region).create_secret(Name=name, SecretString="made up", Tags=PAIRS)
    for name in _names("parameter", region, 20):
        aws("ssm", region).put_parameter(Name=name, Value="made up", Type="String", Tags=PAIRS)
    for name in _names("topic", region, 15):
        aws("sns", region).create_topic(Name=name, Tags=PAIRS)
    for name in _names("log", region, 30):
        aws("logs", region).create_log_group(logGroupName=name, tags=TAGS)


def _functions(aws: ClientFactory, region: str, role: str) -> None:
    with zipfile.ZipFile(code := io.BytesIO(), "w") as archive:
        archive.writestr("main.py", "")
    for name in _names("function", region, 20):
        aws("lambda", region).create_function(
            FunctionName=name,
            Runtime="python3.12",
            Handler="main.handle",
            Role=role,
            Code={"ZipFile": code.getvalue()},
            Tags=TAGS,
        )
