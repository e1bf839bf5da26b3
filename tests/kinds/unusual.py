"""Moves a sample's settings away from their defaults, so that a controller which resets one is caught."""

import json

from adoptui.catalog import get_type
from tests.aws.account import ACCOUNT, READ_ORDERS, REGION
from tests.kinds.registry import arn
from tests.kinds.samples.ec2 import subnet_id, vpc_id


def make_unusual(aws, resource):
    """A type with no entry has no setting beyond those that its sample was created with, and its tags."""
    client = aws(get_type(resource.type).client)
    for call, parameters in CHANGES.get(resource.type, lambda *_: {})(aws, resource).items():
        getattr(client, call)(**parameters)


def _policy(action, resource):
    statement = {"Sid": "Own", "Effect": "Allow", "Principal": {"AWS": f"arn:aws:iam::{ACCOUNT}:root"}}
    return json.dumps(
        {"Version": "2012-10-17", "Statement": [statement | {"Action": action, "Resource": resource}]}
    )


def _bucket(aws, r):
    own = {"Bucket": r.name}
    encryption = {"ApplyServerSideEncryptionByDefault": {"SSEAlgorithm": "aws:kms"}, "BucketKeyEnabled": True}
    expiry = {"ID": "old", "Status": "Enabled", "Filter": {"Prefix": "tmp/"}, "Expiration": {"Days": 9}}
    cors = {"AllowedMethods": ["GET"], "AllowedOrigins": ["https://example.com"]}
    block = {"BlockPublicAcls": True, "IgnorePublicAcls": True, "BlockPublicPolicy": False}
    return {
        "put_bucket_encryption": own | {"ServerSideEncryptionConfiguration": {"Rules": [encryption]}},
        "put_bucket_versioning": own | {"VersioningConfiguration": {"Status": "Enabled"}},
        "put_bucket_lifecycle_configuration": own | {"LifecycleConfiguration": {"Rules": [expiry]}},
        "put_bucket_cors": own | {"CORSConfiguration": {"CORSRules": [cors]}},
        "put_bucket_policy": own | {"Policy": _policy("s3:GetObject", f"{r.arn}/*")},
        "put_public_access_block": own | {"PublicAccessBlockConfiguration": block},
    }


def _policies(noun):
    def changes(aws, r):
        own = {f"{noun.title()}Name": r.name}
        role = {"update_role": own | {"Description": "runs the shop", "MaxSessionDuration": 7200}}
        return {
            f"put_{noun}_policy": own | {"PolicyName": "orders", "PolicyDocument": READ_ORDERS},
            f"attach_{noun}_policy": own | {"PolicyArn": aws.sample("iam.Policy").arn},
        } | (role if noun == "role" else {})

    return changes


def _repository(aws, r):
    own = {"repositoryName": r.name}
    selection = {"tagStatus": "any", "countType": "imageCountMoreThan", "countNumber": 9}
    rule = {"rulePriority": 1, "selection": selection, "action": {"type": "expire"}}
    return {
        "put_image_tag_mutability": own | {"imageTagMutability": "IMMUTABLE"},
        "put_image_scanning_configuration": own | {"imageScanningConfiguration": {"scanOnPush": True}},
        "put_lifecycle_policy": own | {"lifecyclePolicyText": json.dumps({"rules": [rule]})},
    }


def _security_group(aws, r):
    def rule(port):
        ranges = [{"CidrIp": "10.0.0.0/8", "Description": "office"}]
        permission = {"IpProtocol": "tcp", "FromPort": port, "ToPort": port, "IpRanges": ranges}
        return {"GroupId": r.identity["id"], "IpPermissions": [permission]}

    return {"authorize_security_group_ingress": rule(443), "authorize_security_group_egress": rule(5432)}


def _parameters(name, value):
    return [{"ParameterName": name, "ParameterValue": value, "ApplyMethod": "immediate"}]


def _attribute(key, value):
    return [{"Key": key, "Value": value}]


def _id(resource):
    return next(iter(resource.identity.values()))


CHANGES = {
    "apigatewayv2.API": lambda aws, r: {
        "update_api": {"ApiId": _id(r), "Description": "orders", "CorsConfiguration": {"AllowOrigins": ["*"]}}
    },
    "apigatewayv2.Route": lambda aws, r: {
        "update_route": {
            "ApiId": r.identity["apiID"],
            "RouteId": r.identity["routeID"],
            "AuthorizationType": "AWS_IAM",
        }
    },
    "applicationautoscaling.ScalableTarget": lambda aws, r: {
        "register_scalable_target": {
            "ServiceNamespace": r.identity["serviceNamespace"],
            "ResourceId": r.identity["resourceID"],
            "ScalableDimension": r.identity["scalableDimension"],
            "MinCapacity": 3,
            "MaxCapacity": 99,
        }
    },
    "cloudwatchlogs.LogGroup": lambda aws, r: {
        "put_retention_policy": {"logGroupName": r.name, "retentionInDays": 90}
    },
    "ec2.Instance": lambda aws, r: {
        "modify_instance_attribute": {"InstanceId": _id(r), "SourceDestCheck": {"Value": False}}
    },
    "ec2.NetworkACL": lambda aws, r: {
        "create_network_acl_entry": {
            "NetworkAclId": _id(r),
            "RuleNumber": 90,
            "Protocol": "6",
            "RuleAction": "allow",
            "Egress": False,
            "CidrBlock": "10.0.0.0/8",
            "PortRange": {"From": 443, "To": 443},
        }
    },
    "ec2.RouteTable": lambda aws, r: {
        "create_route": {
            "RouteTableId": _id(r),
            "DestinationCidrBlock": "0.0.0.0/0",
            "GatewayId": _id(aws.sample("ec2.InternetGateway")),
        },
        "associate_route_table": {"RouteTableId": _id(r), "SubnetId": subnet_id(aws)},
    },
    "ec2.SecurityGroup": _security_group,
    "ec2.Subnet": lambda aws, r: {
        "modify_subnet_attribute": {"SubnetId": _id(r), "MapPublicIpOnLaunch": {"Value": True}}
    },
    "ec2.VPC": lambda aws, r: {
        "modify_vpc_attribute": {"VpcId": vpc_id(aws), "EnableDnsHostnames": {"Value": True}},
        "associate_vpc_cidr_block": {"VpcId": vpc_id(aws), "CidrBlock": "10.7.0.0/16"},
    },
    "ecr.Repository": _repository,
    "ecs.Cluster": lambda aws, r: {
        "update_cluster": {"cluster": r.name, "settings": [{"name": "containerInsights", "value": "enabled"}]}
    },
    "ecs.Service": lambda aws, r: {
        "update_service": {
            "cluster": r.identity["cluster"],
            "service": r.name,
            "desiredCount": 3,
            "enableECSManagedTags": True,
            "enableExecuteCommand": True,
        }
    },
    "elbv2.LoadBalancer": lambda aws, r: {
        "modify_load_balancer_attributes": {
            "LoadBalancerArn": r.arn,
            "Attributes": _attribute("idle_timeout.timeout_seconds", "300"),
        }
    },
    "elbv2.TargetGroup": lambda aws, r: {
        "modify_target_group": {
            "TargetGroupArn": r.arn,
            "HealthCheckPath": "/up",
            "HealthyThresholdCount": 7,
        },
        "modify_target_group_attributes": {
            "TargetGroupArn": r.arn,
            "Attributes": _attribute("deregistration_delay.timeout_seconds", "20"),
        },
        "register_targets": {"TargetGroupArn": r.arn, "Targets": [{"Id": _id(aws.sample("ec2.Instance"))}]},
    },
    "eventbridge.Rule": lambda aws, r: {
        "put_targets": {
            "Rule": r.identity["name"],
            "EventBusName": r.identity["eventBusName"],
            "Targets": [{"Id": "queue", "Arn": arn("sqs", "tagged", REGION), "Input": '{"a": 1}'}],
        },
        "disable_rule": {"Name": r.identity["name"], "EventBusName": r.identity["eventBusName"]},
    },
    "iam.Group": _policies("group"),
    "iam.Role": _policies("role"),
    "iam.User": _policies("user"),
    "kms.Key": lambda aws, r: {
        "enable_key_rotation": {"KeyId": _id(r)},
        "update_key_description": {"KeyId": _id(r), "Description": "orders"},
        "put_key_policy": {"KeyId": _id(r), "PolicyName": "default", "Policy": _policy("kms:*", "*")},
    },
    "rds.DBCluster": lambda aws, r: {
        "modify_db_cluster": {
            "DBClusterIdentifier": r.name,
            "BackupRetentionPeriod": 9,
            "DeletionProtection": True,
        }
    },
    "rds.DBInstance": lambda aws, r: {
        "modify_db_instance": {
            "DBInstanceIdentifier": r.name,
            "BackupRetentionPeriod": 9,
            "DeletionProtection": True,
            "ApplyImmediately": True,
        }
    },
    "rds.DBParameterGroup": lambda aws, r: {
        "modify_db_parameter_group": {
            "DBParameterGroupName": r.name,
            "Parameters": _parameters("work_mem", "9000"),
        }
    },
    "s3.Bucket": _bucket,
    "sns.Subscription": lambda aws, r: {
        "set_subscription_attributes": {
            "SubscriptionArn": r.arn,
            "AttributeName": "FilterPolicy",
            "AttributeValue": '{"kind": ["order"]}',
        }
    },
    "sns.Topic": lambda aws, r: {
        "set_topic_attributes": {"TopicArn": r.arn, "AttributeName": "DisplayName", "AttributeValue": "Shop"}
    },
    "sqs.Queue": lambda aws, r: {
        "set_queue_attributes": {
            "QueueUrl": _id(r),
            "Attributes": {"VisibilityTimeout": "99", "DelaySeconds": "7", "Policy": _policy("sqs:*", r.arn)},
        }
    },
}
