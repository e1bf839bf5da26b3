"""The spec and status that an ACK controller fills in from a resource."""

import json
from collections.abc import Mapping

from adoptui.catalog import AwsResource, ResourceType
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.field_types import ANY_KEY, shape_of
from adoptui.sandbox.kinds import ACK_DOMAIN
from adoptui.sandbox.kube import Json
from adoptui.sandbox.moto_server import ACCOUNT_ID
from adoptui.sandbox.simulation.account import Account
from adoptui.sandbox.simulation.live_object import LiveObject
from adoptui.sandbox.simulation.settings import in_ack_spec

# Keys that AWS assigns, which ACK keeps in status. The catalog names those of kinds that report no ARN.
STATUS_KEYS = {"sqs.Queue": "queueURL", "secretsmanager.Secret": "id"}
WITHOUT_ARN = {"ec2.SecurityGroup", "ec2.Subnet", "ec2.VPC"}

# type -> more of spec, as JMESPath over `name`, `details`, and `reply` for the types in FURTHER_READS
SPECS = {
    "applicationautoscaling.ScalableTarget": (
        "{minCapacity: to_number(details.minCapacity), maxCapacity: to_number(details.maxCapacity)}"
    ),
    "applicationautoscaling.ScalingPolicy": "{policyType: details.policyType}",
    "dynamodb.Table": (
        "reply.Table.{keySchema: KeySchema[].{attributeName: AttributeName, keyType: KeyType},"
        " attributeDefinitions: AttributeDefinitions[]"
        ".{attributeName: AttributeName, attributeType: AttributeType}}"
    ),
    "ec2.SecurityGroup": "details.{name: groupName, description: description || '', vpcID: vpcID}",
    "ec2.Subnet": "{cidrBlock: details.cidrBlock, vpcID: details.vpcID}",
    "ec2.VPC": "{cidrBlocks: [details.cidrBlock]}",
    "ecs.Service": "{launchType: details.launchType, taskDefinition: details.taskDefinition}",
    "ecs.TaskDefinition": (
        "{containerDefinitions: reply.taskDefinition.containerDefinitions[]"
        ".{name: name, image: image, environment: environment || `[]`}}"
    ),
    "eks.Cluster": "{resourcesVPCConfig: {subnetIDs: reply.cluster.resourcesVpcConfig.subnetIds || `[]`}}",
    "iam.Policy": "{name: name, path: details.path, policyDocument: reply.PolicyVersion.Document}",
    "iam.Role": "{path: details.path, assumeRolePolicyDocument: reply.Role.AssumeRolePolicyDocument}",
    "kms.Key": "{description: details.description || '', keySpec: details.keySpec}",
    "lambda.Function": (
        "{code: `{}`, runtime: reply.Runtime, environment: {variables: reply.Environment.Variables || `{}`}}"
    ),
    "rds.DBCluster": "{engine: details.engine}",
    "rds.DBInstance": "{engine: details.engine, dbInstanceClass: details.instanceClass}",
    "sagemaker.Endpoint": "{endpointConfigName: reply.EndpointConfigName}",
    "sns.Subscription": "details.{protocol: protocol, topicARN: topicARN, endpoint: endpoint}",
    "sns.Topic": "{name: details.topicName}",
    "sqs.Queue": "{queueName: name, visibilityTimeout: reply.Attributes.VisibilityTimeout}",
}
# type -> (operation, its parameters as JMESPath over the identity)
FURTHER_READS = {
    "dynamodb.Table": ("DescribeTable", "{TableName: tableName}"),
    "ecs.TaskDefinition": ("DescribeTaskDefinition", "{taskDefinition: arn}"),
    "eks.Cluster": ("DescribeCluster", "{name: name}"),
    "iam.Policy": ("GetPolicyVersion", "{PolicyArn: arn, VersionId: 'v1'}"),
    "iam.Role": ("GetRole", "{RoleName: name}"),
    "lambda.Function": ("GetFunctionConfiguration", "{FunctionName: name}"),
    "sagemaker.Endpoint": ("DescribeEndpoint", "{EndpointName: endpointName}"),
    "sqs.Queue": ("GetQueueAttributes", "{QueueUrl: queueURL, AttributeNames: ['All']}"),
}


def filled_spec(account: Account, rtype: ResourceType, resource: AwsResource) -> Json:
    read = FURTHER_READS.get(rtype.name)
    reply = account.call_on(rtype, resource, *read) if read else None
    more = evaluate(
        SPECS.get(rtype.name), {"name": resource.name, "details": resource.details, "reply": reply}
    )
    elsewhere = {"arn", *_status_fields(rtype)}
    spec = {key: value for key, value in resource.identity.items() if key not in elsewhere} | (more or {})
    spec |= in_ack_spec(account, rtype, resource) | tag_fields(rtype, resource.tags)
    # botocore parses IAM's policy documents, which ACK keeps as text.
    return {
        field: json.dumps(value) if field.endswith("Document") else value
        for field, value in spec.items()
        if value is not None
    }


def tag_fields(rtype: ResourceType, tags: Mapping[str, str] | None) -> Json:
    """In the form that the kind's CRD has for them."""
    shape = shape_of(rtype, "ack")
    own = {key: value for key, value in (tags or {}).items() if not key.startswith(("aws:", ACK_DOMAIN))}
    if not own or isinstance(shape, str):
        return {}
    if "tagging" in shape:
        return {"tagging": {"tagSet": [{"key": key, "value": value} for key, value in own.items()]}}
    if not (names := sorted(shape.get("tags", ()))):
        return {}
    return {"tags": own if ANY_KEY in names else [dict(zip(names, tag, strict=True)) for tag in own.items()]}


def identity_status(rtype: ResourceType, resource: AwsResource, region: str) -> Json:
    arn = {} if rtype.name in WITHOUT_ARN else {"arn": resource.arn}
    fields = {field: resource.identity[key] for key, field in _status_fields(rtype).items()}
    return {"ackResourceMetadata": resource_metadata(region) | arn, **fields}


def resource_metadata(region: str) -> Json:
    return {"ownerAccountID": ACCOUNT_ID, "partition": "aws", "region": region}


def keys_on(cr: LiveObject, rtype: ResourceType) -> dict[str, str]:
    """The identity of a CR that is past adoption, when its annotations no longer count."""
    in_status = {key: cr.status.get(field) for key, field in _status_fields(rtype).items()}
    values = {**cr.spec, **in_status, "arn": cr.status.get("ackResourceMetadata", {}).get("arn")}
    return {key: values[key] for key in rtype.keys if values.get(key)}


def _status_fields(rtype: ResourceType) -> dict[str, str]:
    key = STATUS_KEYS.get(rtype.name)
    return rtype.ack.status_identity | ({key: key} if key else {})
