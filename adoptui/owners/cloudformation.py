"""Reads which resources CloudFormation's stacks hold. Its tag is missing on some types, such as IAM roles."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from django.db import transaction
from django.utils import timezone

from adoptui import aws
from adoptui.aws.errors import is_not_offered
from adoptui.aws.stacks import StackContents, StackResource, read_stacks
from adoptui.catalog import ResourceType, all_types, get_type
from adoptui.catalog.identify import parse_arn
from adoptui.core.rows import save_fields
from adoptui.inventory.models import Account, OwnerKind
from adoptui.owners import keys
from adoptui.owners.departures import advance_claims
from adoptui.owners.keys import Pointer
from adoptui.owners.models import Claim, Stack, StackReading

REGIONS_AT_ONCE = 8
DELETED = "deleted"  # the version of a stack that is kept only for its board
# Where CloudFormation's name is not the catalog's, whatever the case.
SERVICES = {
    "amazonmq": "mq",
    "aps": "prometheusservice",
    "bedrockagentcore": "bedrockagentcorecontrol",
    "cassandra": "keyspaces",
    "certificatemanager": "acm",
    "cognito": "cognitoidentityprovider",
    "docdb": "documentdb",
    "elasticloadbalancingv2": "elbv2",
    "events": "eventbridge",
    "kinesisfirehose": "firehose",
    "logs": "cloudwatchlogs",
    "msk": "kafka",
    "rbin": "recyclebin",
    "stepfunctions": "sfn",
}
TYPES = {
    "AWS::Bedrock::Agent": "bedrockagent.Agent",
    "AWS::Bedrock::ApplicationInferenceProfile": "bedrock.InferenceProfile",
    "AWS::CloudWatch::Alarm": "cloudwatch.MetricAlarm",
    "AWS::DynamoDB::GlobalTable": "dynamodb.Table",
    "AWS::EC2::EIP": "ec2.ElasticIPAddress",
    "AWS::EC2::PrefixList": "ec2.ManagedPrefixList",
    "AWS::EC2::SecurityGroupEgress": "ec2.SecurityGroupEgressRule",
    "AWS::EC2::SecurityGroupIngress": "ec2.SecurityGroupIngressRule",
    "AWS::EC2::SubnetRouteTableAssociation": "ec2.RouteTableAssociation",
    "AWS::EC2::TransitGatewayAttachment": "ec2.TransitGatewayVPCAttachment",
    "AWS::EC2::VPCEndpointService": "ec2.VPCEndpointServiceConfiguration",
    "AWS::ElastiCache::ParameterGroup": "elasticache.CacheParameterGroup",
    "AWS::ElastiCache::SubnetGroup": "elasticache.CacheSubnetGroup",
    "AWS::ElasticLoadBalancingV2::ListenerRule": "elbv2.Rule",
    "AWS::IAM::ManagedPolicy": "iam.Policy",
    "AWS::IAM::OIDCProvider": "iam.OpenIDConnectProvider",
    "AWS::IAM::Policy": "",  # an inline policy, whose physical ID names nothing
    "AWS::S3::AccessPoint": "s3control.AccessPoint",
}


def read_account(account: Account, connection: aws.Connection, regions: Sequence[str]) -> None:
    """A failure is kept with its region, whose stacks stay as they were last read."""
    stored = list(Stack.objects.filter(account=account))

    def read(region: str) -> list[StackContents] | aws.AwsError:
        try:
            return read_stacks(connection, region, {s.name: s.version for s in stored if s.region == region})
        except aws.AwsError as error:
            return error

    with ThreadPoolExecutor(REGIONS_AT_ONCE, thread_name_prefix="stacks") as pool:
        for region, found in zip(regions, pool.map(read, regions), strict=True):
            if not isinstance(found, aws.AwsError):
                _store(account, region, found)
            elif not is_not_offered(found):
                _note(account, region, error=found.message)


@transaction.atomic
def _store(account: Account, region: str, found: list[StackContents]) -> None:
    stacks = {stack.name: stack for stack in Stack.objects.filter(account=account, region=region)}
    for name in stacks.keys() - {contents.name for contents in found}:
        _retire(stacks[name])
    for contents in found:
        if contents.resources is None:
            continue
        stack = stacks.get(contents.name) or Stack(account=account, region=region, name=contents.name)
        stack.version = contents.version
        stack.save()
        claims = [
            Claim.to(
                _pointer(held, account.account_id, region),
                kind=OwnerKind.CLOUDFORMATION,
                source=stack.name,
                stack=stack,
                address=held.logical_id,
                owners_type=held.type,
            )
            for held in contents.resources
        ]
        advance_claims(Claim.with_former.filter(stack=stack), claims)
    _note(account, region, error="", read_at=timezone.now())


def _retire(stack: Stack) -> None:
    advance_claims(claims := Claim.with_former.filter(stack=stack), [])
    if claims.exists():
        save_fields(stack, version=DELETED)
    else:
        stack.delete()


def _note(account: Account, region: str, **values: object) -> None:
    StackReading.objects.update_or_create(account=account, region=region, defaults=values)


def _pointer(held: StackResource, account_id: str, region: str) -> Pointer:
    if not (rtype := catalog_type(held.type)):
        return keys.NOWHERE
    if rtype.read.arn and parse_arn(held.physical_id) and "|" not in held.physical_id:
        return keys.by_arn(rtype, held.physical_id)
    return keys.by_physical_id(rtype, held.physical_id, account_id, region)


@cache
def catalog_type(name: str) -> ResourceType | None:
    if name in TYPES:
        return get_type(TYPES[name]) if TYPES[name] else None
    vendor, _, rest = name.lower().partition("::")
    service, _, kind = rest.partition("::")
    wanted = f"{SERVICES.get(service, service)}.{kind}"
    return next((rtype for rtype in all_types() if vendor == "aws" and rtype.name.lower() == wanted), None)
