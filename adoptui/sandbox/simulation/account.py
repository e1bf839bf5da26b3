"""What the simulated controllers do in moto: find, create and delete."""

from collections.abc import Mapping
from typing import Any

from botocore import xform_name

from adoptui.aws import Connection, Credentials, lookup, plan_scan, scan
from adoptui.catalog import GLOBAL, AwsResource, ResourceType
from adoptui.catalog.expressions import evaluate
from adoptui.sandbox.environment import DEFAULT_REGION
from adoptui.sandbox.moto_server import ClientFactory

# type -> (operation, its parameters as JMESPath over the identity)
DELETIONS = {
    "applicationautoscaling.ScalableTarget": (
        "DeregisterScalableTarget",
        "{ResourceId: resourceID, ServiceNamespace: serviceNamespace, ScalableDimension: scalableDimension}",
    ),
    "applicationautoscaling.ScalingPolicy": (
        "DeleteScalingPolicy",
        "{ResourceId: resourceID, ServiceNamespace: serviceNamespace, ScalableDimension: scalableDimension,"
        " PolicyName: policyName}",
    ),
    "cloudwatchlogs.LogGroup": ("DeleteLogGroup", "{logGroupName: name}"),
    "dynamodb.Table": ("DeleteTable", "{TableName: tableName}"),
    "ec2.SecurityGroup": ("DeleteSecurityGroup", "{GroupId: id}"),
    "ec2.Subnet": ("DeleteSubnet", "{SubnetId: subnetID}"),
    "ec2.VPC": ("DeleteVpc", "{VpcId: vpcID}"),
    "ecr.Repository": ("DeleteRepository", "{repositoryName: name}"),
    "ecs.Cluster": ("DeleteCluster", "{cluster: name}"),
    "ecs.Service": ("DeleteService", "{cluster: cluster, service: name, force: `true`}"),
    "ecs.TaskDefinition": ("DeregisterTaskDefinition", "{taskDefinition: arn}"),
    "eks.Cluster": ("DeleteCluster", "{name: name}"),
    "eks.Nodegroup": ("DeleteNodegroup", "{clusterName: clusterName, nodegroupName: name}"),
    "iam.Policy": ("DeletePolicy", "{PolicyArn: arn}"),
    "iam.Role": ("DeleteRole", "{RoleName: name}"),
    "iam.User": ("DeleteUser", "{UserName: name}"),
    "kms.Key": ("ScheduleKeyDeletion", "{KeyId: keyID, PendingWindowInDays: `7`}"),
    "lambda.Function": ("DeleteFunction", "{FunctionName: name}"),
    "rds.DBCluster": (
        "DeleteDBCluster",
        "{DBClusterIdentifier: dbClusterIdentifier, SkipFinalSnapshot: `true`}",
    ),
    "rds.DBInstance": (
        "DeleteDBInstance",
        "{DBInstanceIdentifier: dbInstanceIdentifier, SkipFinalSnapshot: `true`}",
    ),
    "s3.Bucket": ("DeleteBucket", "{Bucket: name}"),
    "sagemaker.Endpoint": ("DeleteEndpoint", "{EndpointName: endpointName}"),
    "secretsmanager.Secret": ("DeleteSecret", "{SecretId: id}"),
    "sns.Subscription": ("Unsubscribe", "{SubscriptionArn: arn}"),
    "sns.Topic": ("DeleteTopic", "{TopicArn: arn}"),
    "sqs.Queue": ("DeleteQueue", "{QueueUrl: queueURL}"),
}


class _MotoConnection(Connection):
    """The gateway's reads on the sandbox's own clients, which no environment variable can redirect."""

    def __init__(self, aws: ClientFactory) -> None:
        super().__init__(Credentials(), DEFAULT_REGION)
        self._aws = aws

    def _client(self, service: str, region: str, patience: object) -> Any:
        return self._aws(service, region)


class Account:
    def __init__(self, aws: ClientFactory) -> None:
        self._aws = aws
        self._connection = _MotoConnection(aws)

    def find(
        self, rtype: ResourceType, region: str, identifier: str, keys: Mapping[str, str]
    ) -> list[AwsResource]:
        found = lookup(self._connection, rtype, region, identifier, keys)
        return [resource for resource in found if resource.region in (region, GLOBAL)]

    def everything(self, rtype: ResourceType, region: str) -> list[AwsResource]:
        [result] = scan(self._connection, plan_scan([rtype], [region]))
        return [resource for resource in result.resources if resource.region in (region, GLOBAL)]

    def delete(self, rtype: ResourceType, resource: AwsResource) -> None:
        self.call_on(rtype, resource, *DELETIONS[rtype.name])

    def call_on(self, rtype: ResourceType, resource: AwsResource, operation: str, parameters: str) -> Any:
        region = DEFAULT_REGION if resource.region == GLOBAL else resource.region
        arguments = evaluate(parameters, {"arn": resource.arn, **resource.identity})
        return getattr(self.client(rtype, region), xform_name(operation))(**arguments)

    def client(self, rtype: ResourceType, region: str) -> Any:
        return self._aws(rtype.client, region)
