"""The types of the shop's resources. The sandbox's cluster has their CRDs and controllers."""

from adoptui.catalog import ResourceType, get_type
from adoptui.catalog.schema import AckMapping

SHOP_TYPES = (
    "applicationautoscaling.ScalableTarget",
    "applicationautoscaling.ScalingPolicy",
    "cloudwatchlogs.LogGroup",
    "dynamodb.Table",
    "ec2.VPC",
    "ec2.Subnet",
    "ec2.SecurityGroup",
    "ecr.Repository",
    "ecs.Cluster",
    "ecs.Service",
    "ecs.TaskDefinition",
    "eks.Cluster",
    "eks.Nodegroup",
    "iam.Role",
    "iam.Policy",
    "iam.User",
    "kms.Key",
    "lambda.Function",
    "rds.DBInstance",
    "rds.DBCluster",
    "s3.Bucket",
    "sagemaker.Endpoint",
    "secretsmanager.Secret",
    "sns.Topic",
    "sns.Subscription",
    "sqs.Queue",
)
# The simulated ACK cannot fill in these kinds' specs, so the sandbox has only their Crossplane kinds.
CROSSPLANE_ONLY = (
    "ec2.InternetGateway",
    "ec2.SecurityGroupEgressRule",
    "ec2.SecurityGroupIngressRule",
    "elbv2.Listener",
    "elbv2.LoadBalancer",
    "elbv2.TargetGroup",
    "iam.RolePolicy",
    "iam.RolePolicyAttachment",
    "kms.Alias",
    "lambda.EventSourceMapping",
    "rds.DBSubnetGroup",
    "route53.HostedZone",
    "route53.RecordSet",
    "s3.BucketServerSideEncryptionConfiguration",
    "s3.BucketVersioning",
    "sagemaker.EndpointConfig",
    "sagemaker.Model",
)


def sandbox_types() -> list[ResourceType]:
    return [
        *shop_types(),
        *(get_type(name).model_copy(update={"ack": AckMapping()}) for name in CROSSPLANE_ONLY),
    ]


def shop_types() -> list[ResourceType]:
    return [get_type(name) for name in SHOP_TYPES]
