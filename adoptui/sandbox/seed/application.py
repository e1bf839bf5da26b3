"""One application whose resources use each other, for the map and for adopting with dependencies."""

import io
import json
from zipfile import ZipFile

from adoptui.sandbox.moto_server import ACCOUNT_ID, ClientFactory

TYPES = (
    *("ec2.InternetGateway", "ec2.RouteTable", "ec2.SecurityGroup", "ec2.Subnet", "ec2.VPC"),
    *("elbv2.Listener", "elbv2.LoadBalancer", "elbv2.TargetGroup", "kms.Alias", "kms.Key"),
    *("lambda.EventSourceMapping", "lambda.Function", "rds.DBInstance", "rds.DBSubnetGroup", "sqs.Queue"),
)
TAGS = {"team": "checkout", "env": "prod", "app": "returns"}
TAG_LIST = [{"Key": key, "Value": value} for key, value in TAGS.items()]


def create_application(aws: ClientFactory, region: str) -> None:
    """It needs the seeded account, whose functions' role it shares."""
    vpc, subnets, group = _network(aws, region)
    kms = aws("kms", region)
    tags = [{"TagKey": key, "TagValue": value} for key, value in TAGS.items()]
    key = kms.create_key(Description="Encrypts returns", Tags=tags)["KeyMetadata"]["Arn"]
    kms.create_alias(AliasName="alias/returns", TargetKeyId=key)
    failures = _queue(aws, region, "returns-failed")
    redrive = json.dumps({"deadLetterTargetArn": failures, "maxReceiveCount": 3})
    queue = _queue(aws, region, "returns", KmsMasterKeyId=key, RedrivePolicy=redrive)
    _function(aws, region, subnets, group, queue, failures)
    _database(aws, region, subnets, group, key)
    _load_balancer(aws, region, vpc, subnets, group)


def _network(aws: ClientFactory, region: str) -> tuple[str, list[str], str]:
    def tags(kind: str, name: str) -> dict[str, object]:
        named = [{"Key": "Name", "Value": name}, *TAG_LIST]
        return {"TagSpecifications": [{"ResourceType": kind, "Tags": named}]}

    ec2 = aws("ec2", region)
    vpc = ec2.create_vpc(CidrBlock="10.30.0.0/16", **tags("vpc", "returns-vpc"))["Vpc"]["VpcId"]
    subnets = [
        ec2.create_subnet(
            VpcId=vpc,
            CidrBlock=f"10.30.{number}.0/24",
            AvailabilityZone=region + zone,
            **tags("subnet", f"returns-{zone}"),
        )["Subnet"]["SubnetId"]
        for number, zone in enumerate("ab")
    ]
    group = ec2.create_security_group(
        GroupName="returns-app", Description="Returns", VpcId=vpc, **tags("security-group", "returns-app")
    )
    gateway = ec2.create_internet_gateway(**tags("internet-gateway", "returns-gateway"))["InternetGateway"]
    ec2.attach_internet_gateway(InternetGatewayId=gateway["InternetGatewayId"], VpcId=vpc)
    return vpc, subnets, group["GroupId"]


def _queue(aws: ClientFactory, region: str, name: str, **attributes: str) -> str:
    aws("sqs", region).create_queue(QueueName=name, Attributes=attributes, tags=TAGS)
    return f"arn:aws:sqs:{region}:{ACCOUNT_ID}:{name}"


def _function(
    aws: ClientFactory, region: str, subnets: list[str], group: str, queue: str, failures: str
) -> None:
    code = io.BytesIO()
    with ZipFile(code, "w") as archive:
        archive.writestr("main.py", "def handle(event, context):\n    return event\n")
    functions = aws("lambda", region)
    functions.create_function(
        FunctionName="refund",
        Runtime="python3.12",
        Handler="main.handle",
        Role=f"arn:aws:iam::{ACCOUNT_ID}:role/shop-functions",
        Code={"ZipFile": code.getvalue()},
        VpcConfig={"SubnetIds": subnets, "SecurityGroupIds": [group]},
        DeadLetterConfig={"TargetArn": failures},
        Tags=TAGS,
    )
    functions.create_event_source_mapping(FunctionName="refund", EventSourceArn=queue)


def _database(aws: ClientFactory, region: str, subnets: list[str], group: str, key: str) -> None:
    rds = aws("rds", region)
    rds.create_db_subnet_group(
        DBSubnetGroupName="returns-db-subnets",
        DBSubnetGroupDescription="Returns",
        SubnetIds=subnets,
        Tags=TAG_LIST,
    )
    rds.create_db_instance(
        DBInstanceIdentifier="returns-db",
        DBInstanceClass="db.t4g.small",
        Engine="postgres",
        AllocatedStorage=20,
        MasterUsername="shop",
        MasterUserPassword="example-password",
        DBSubnetGroupName="returns-db-subnets",
        VpcSecurityGroupIds=[group],
        StorageEncrypted=True,
        KmsKeyId=key,
        Tags=TAG_LIST,
    )


def _load_balancer(aws: ClientFactory, region: str, vpc: str, subnets: list[str], group: str) -> None:
    elb = aws("elbv2", region)
    (balancer,) = elb.create_load_balancer(
        Name="returns-lb", Subnets=subnets, SecurityGroups=[group], Tags=TAG_LIST
    )["LoadBalancers"]
    (targets,) = elb.create_target_group(
        Name="returns-web", Protocol="HTTP", Port=8080, VpcId=vpc, Tags=TAG_LIST
    )["TargetGroups"]
    elb.create_listener(
        LoadBalancerArn=balancer["LoadBalancerArn"],
        Protocol="HTTP",
        Port=80,
        DefaultActions=[{"Type": "forward", "TargetGroupArn": targets["TargetGroupArn"]}],
        Tags=TAG_LIST,
    )
