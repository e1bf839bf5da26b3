"""By type: a call that changes each setting which moto can change, and calls that only use the resource."""

import json
import time

from tests.handover.driver import POLICY, TRUST

ROLE = "arn:aws:iam::123456789012:role/legacy-cron"
MANAGED = "arn:aws:iam::123456789012:policy/read-assets"
QUEUE = "arn:aws:sqs:us-east-1:123456789012:orders-dead-letter"
TAG, LOWER_TAG = [{"Key": "new", "Value": "1"}], [{"key": "new", "value": "1"}]


def each(operation, own, **values):
    """For an operation whose parameters are named like the settings."""
    return {name: (operation, own | {name: value}) for name, value in values.items()}


def attributes(operation, own, **values):
    return {
        n: (operation, own | {"AttributeName": n, "AttributeValue": value}) for n, value in values.items()
    }


def resource_policy(action, row):
    statement = {"Effect": "Allow", "Principal": {"AWS": ROLE}, "Action": action, "Resource": row.arn}
    return json.dumps({"Version": "2012-10-17", "Statement": [statement | {"Sid": "own"}]})


def scaling(row):
    names = {"ServiceNamespace": "serviceNamespace", "ResourceId": "resourceID"}
    return {n: row.identity[key] for n, key in (names | {"ScalableDimension": "scalableDimension"}).items()}


def ec2_tag(row):
    return {"Tags.new": ("create_tags", {"Resources": [row.identifier], "Tags": TAG})}


def scaling_policy(row):
    metric = {"PredefinedMetricType": "DynamoDBReadCapacityUtilization"}
    rule = {"TargetValue": 50, "PredefinedMetricSpecification": metric}
    own = scaling(row) | {"PolicyName": row.identity["policyName"], "PolicyType": "TargetTrackingScaling"}
    name = "TargetTrackingScalingPolicyConfiguration"
    return {f"{name}.TargetValue": ("put_scaling_policy", own | {name: rule})}


def log_group(row):
    own = {"logGroupName": row.name}
    return each("put_retention_policy", own, retentionInDays=7) | {
        "Tags.new": ("tag_log_group", own | {"tags": {"new": "1"}})
    }


def table(row):
    own = {"TableName": row.name}
    expiry = {"TimeToLiveSpecification": {"Enabled": True, "AttributeName": "until"}}
    recovery = {"PointInTimeRecoverySpecification": {"PointInTimeRecoveryEnabled": True}}
    capacity = {"ProvisionedThroughput": {"ReadCapacityUnits": 9, "WriteCapacityUnits": 5}}
    return each("update_table", own, DeletionProtectionEnabled=True) | {
        "ProvisionedThroughput.ReadCapacityUnits": ("update_table", own | capacity),
        "TimeToLive": ("update_time_to_live", own | expiry),
        "PointInTimeRecovery": ("update_continuous_backups", own | recovery),
        "ResourcePolicy": ("put_resource_policy", {"ResourceArn": row.arn, "Policy": POLICY}),
        "Tags.new": ("tag_resource", {"ResourceArn": row.arn, "Tags": TAG}),
    }


def vpc(row):
    own = {"VpcId": row.identifier}
    on = {"EnableDnsHostnames": {"Value": True}, "EnableNetworkAddressUsageMetrics": {"Value": True}}
    return each("modify_vpc_attribute", own, **on, EnableDnsSupport={"Value": False}) | {
        "CidrBlockAssociationSet": ("associate_vpc_cidr_block", own | {"CidrBlock": "10.7.0.0/16"}),
        **ec2_tag(row),
    }


def subnet(row):
    on = {"MapPublicIpOnLaunch": {"Value": True}, "AssignIpv6AddressOnCreation": {"Value": True}}
    return each("modify_subnet_attribute", {"SubnetId": row.identifier}, **on) | ec2_tag(row)


def security_group(row):
    rule = {"IpProtocol": "tcp", "FromPort": 22, "ToPort": 22, "IpRanges": [{"CidrIp": "0.0.0.0/0"}]}
    own = {"GroupId": row.identifier, "IpPermissions": [rule]}
    return ec2_tag(row) | {
        "IpPermissions": ("authorize_security_group_ingress", own),
        "IpPermissionsEgress": ("authorize_security_group_egress", own),
    }


def repository(row):
    own = {"repositoryName": row.name}
    selection = {"tagStatus": "any", "countType": "imageCountMoreThan", "countNumber": 9}
    rules = json.dumps({"rules": [{"rulePriority": 1, "selection": selection, "action": {"type": "expire"}}]})
    scanning = {"imageScanningConfiguration": {"scanOnPush": True}}
    return each("put_image_tag_mutability", own, imageTagMutability="IMMUTABLE") | {
        "imageScanningConfiguration.scanOnPush": ("put_image_scanning_configuration", own | scanning),
        "lifecyclePolicy.rules": ("put_lifecycle_policy", own | {"lifecyclePolicyText": rules}),
        "policy": ("set_repository_policy", own | {"policyText": resource_policy("ecr:*", row)}),
        "Tags.new": ("tag_resource", {"resourceArn": row.arn, "tags": TAG}),
    }


def ecs_tag(row):
    return {"Tags.new": ("tag_resource", {"resourceArn": row.arn, "tags": LOWER_TAG})}


def ecs_cluster(row):
    insights = [{"name": "containerInsights", "value": "enabled"}]
    return each("update_cluster", {"cluster": row.name}, settings=insights) | ecs_tag(row)


def ecs_service(row):
    own = {"cluster": row.identity["cluster"], "service": row.name}
    return each("update_service", own, desiredCount=5, taskDefinition="web:1") | ecs_tag(row)


def eks_tag(row):
    return {"Tags.new": ("tag_resource", {"resourceArn": row.arn, "tags": {"new": "1"}})}


def eks_cluster(row):
    logging = {"logging": {"clusterLogging": [{"types": ["audit"], "enabled": True}]}}
    return {"logging.clusterLogging": ("update_cluster_config", {"name": row.name} | logging)} | eks_tag(row)


def node_group(row):
    own = {"clusterName": row.identity["clusterName"], "nodegroupName": row.name}
    sizes = {"scalingConfig": {"minSize": 2, "maxSize": 9, "desiredSize": 2}}
    return {
        "labels.tier": ("update_nodegroup_config", own | {"labels": {"addOrUpdateLabels": {"tier": "web"}}}),
        "scalingConfig.maxSize": ("update_nodegroup_config", own | sizes),
    }


def identity(noun, row):
    own = {f"{noun.title()}Name": row.name}
    return {
        "InlinePolicies.more": (f"put_{noun}_policy", own | {"PolicyName": "more", "PolicyDocument": POLICY}),
        "AttachedPolicies": (f"attach_{noun}_policy", own | {"PolicyArn": MANAGED}),
        "Tags.new": (f"tag_{noun}", own | {"Tags": TAG}),
    }


def role(row):
    own = {"RoleName": row.name}
    return identity("role", row) | {
        "AssumeRolePolicyDocument": ("update_assume_role_policy", own | {"PolicyDocument": TRUST}),
        "MaxSessionDuration": ("update_role", own | {"MaxSessionDuration": 7200}),
        "Description": ("update_role_description", own | {"Description": "runs jobs"}),
        "PermissionsBoundary": ("put_role_permissions_boundary", own | {"PermissionsBoundary": MANAGED}),
    }


def policy(row):
    own = {"PolicyArn": row.arn}
    return {
        "PolicyDocument": ("create_policy_version", own | {"PolicyDocument": POLICY, "SetAsDefault": True}),
        "Tags.new": ("tag_policy", own | {"Tags": TAG}),
    }


def key(row):
    own = {"KeyId": row.identifier}
    return {
        "Description": ("update_key_description", own | {"Description": "other"}),
        "KeyRotationEnabled": ("enable_key_rotation", own),
        "Policy": (
            "put_key_policy",
            own | {"PolicyName": "default", "Policy": resource_policy("kms:*", row)},
        ),
        "Tags.new": ("tag_resource", own | {"Tags": [{"TagKey": "new", "TagValue": "1"}]}),
        "Enabled": ("disable_key", own),
    }


def function(row):
    own = {"FunctionName": row.name}
    plain = {"Timeout": 9, "MemorySize": 256, "Description": "other", "Handler": "a.b", "Role": ROLE}
    variables = {"Environment": {"Variables": {"API_TOKEN": "another"}}}
    return each("update_function_configuration", own, **plain, Runtime="python3.13") | {
        "Environment.Variables.API_TOKEN": ("update_function_configuration", own | variables),
        "Concurrency": ("put_function_concurrency", own | {"ReservedConcurrentExecutions": 3}),
        "Tags.new": ("tag_resource", {"Resource": row.arn, "Tags": {"new": "1"}}),
    }


def database(noun, row, **more):
    own = {f"DB{noun.title()}Identifier": row.name, "ApplyImmediately": True}
    values = {"BackupRetentionPeriod": 9, "DeletionProtection": True, "PreferredBackupWindow": "01:00-01:30"}
    return each(f"modify_db_{noun}", own, **values, **more) | {
        "Tags.new": ("add_tags_to_resource", {"ResourceName": row.arn, "Tags": TAG})
    }


def bucket(row):
    own = {"Bucket": row.name}

    def put(operation, name, value):
        return f"put_{operation}", own | {name: value}

    kms = {"Rules": [{"ApplyServerSideEncryptionByDefault": {"SSEAlgorithm": "aws:kms"}}]}
    expiry = {"ID": "old", "Status": "Enabled", "Filter": {"Prefix": "tmp/"}, "Expiration": {"Days": 9}}
    cors = {"CORSRules": [{"AllowedMethods": ["GET"], "AllowedOrigins": ["*"]}]}
    owner = {"Rules": [{"ObjectOwnership": "BucketOwnerPreferred"}]}
    queues = {"QueueConfigurations": [{"Id": "new", "QueueArn": QUEUE, "Events": ["s3:ObjectCreated:*"]}]}
    tags = [{"Key": key, "Value": value} for key, value in row.tags.items()] + TAG
    return {
        "Versioning": put("bucket_versioning", "VersioningConfiguration", {"Status": "Enabled"}),
        "Encryption": put("bucket_encryption", "ServerSideEncryptionConfiguration", kms),
        "Lifecycle": put("bucket_lifecycle_configuration", "LifecycleConfiguration", {"Rules": [expiry]}),
        "Cors": put("bucket_cors", "CORSConfiguration", cors),
        "Policy": put("bucket_policy", "Policy", resource_policy("s3:ListBucket", row)),
        "Website": put("bucket_website", "WebsiteConfiguration", {"IndexDocument": {"Suffix": "a.html"}}),
        "Accelerate": put(
            "bucket_accelerate_configuration", "AccelerateConfiguration", {"Status": "Enabled"}
        ),
        "Notification": put("bucket_notification_configuration", "NotificationConfiguration", queues),
        "Acl": put("bucket_acl", "ACL", "authenticated-read"),
        "OwnershipControls": put("bucket_ownership_controls", "OwnershipControls", owner),
        "PublicAccessBlock": put(
            "public_access_block", "PublicAccessBlockConfiguration", {"BlockPublicAcls": True}
        ),
        "Tags.new": put("bucket_tagging", "Tagging", {"TagSet": tags}),
    }


def secret(row):
    own = {"SecretId": row.arn}
    return each("update_secret", own, Description="other") | {
        "Policy": ("put_resource_policy", own | {"ResourcePolicy": resource_policy("secretsmanager:*", row)}),
        "Tags.new": ("tag_resource", own | {"Tags": TAG}),
    }


def topic(row):
    values = {
        "DisplayName": "Shop",
        "Policy": resource_policy("sns:Publish", row),
        "KmsMasterKeyId": "alias/x",
    }
    return attributes("set_topic_attributes", {"TopicArn": row.arn}, **values) | {
        "Tags.new": ("tag_resource", {"ResourceArn": row.arn, "Tags": TAG})
    }


def subscription(row):
    values = {"RawMessageDelivery": "true", "FilterPolicy": '{"kind": ["order"]}'}
    return attributes("set_subscription_attributes", {"SubscriptionArn": row.arn}, **values)


def queue(row):
    own = {"QueueUrl": row.identifier}
    values = {
        "DelaySeconds": "5",
        "MaximumMessageSize": "2048",
        "MessageRetentionPeriod": "600",
        "ReceiveMessageWaitTimeSeconds": "5",
        "VisibilityTimeout": "99",
        "Policy": resource_policy("sqs:*", row),
        "RedrivePolicy": json.dumps({"deadLetterTargetArn": QUEUE, "maxReceiveCount": 3}),
    }
    return {name: ("set_queue_attributes", own | {"Attributes": {name: v}}) for name, v in values.items()} | {
        "Tags.new": ("tag_queue", own | {"Tags": {"new": "1"}})
    }


CHANGES = {
    "applicationautoscaling.ScalableTarget": lambda row: each(
        "register_scalable_target", scaling(row), MinCapacity=2, MaxCapacity=20
    ),
    "applicationautoscaling.ScalingPolicy": scaling_policy,
    "cloudwatchlogs.LogGroup": log_group,
    "dynamodb.Table": table,
    "ec2.SecurityGroup": security_group,
    "ec2.Subnet": subnet,
    "ec2.VPC": vpc,
    "ecr.Repository": repository,
    "ecs.Cluster": ecs_cluster,
    "ecs.Service": ecs_service,
    "ecs.TaskDefinition": ecs_tag,
    "eks.Cluster": eks_cluster,
    "eks.Nodegroup": node_group,
    "iam.Policy": policy,
    "iam.Role": role,
    "iam.User": lambda row: identity("user", row),
    "kms.Key": key,
    "lambda.Function": function,
    "rds.DBCluster": lambda row: database("cluster", row),
    "rds.DBInstance": lambda row: database(
        "instance", row, AllocatedStorage=200, DBInstanceClass="db.m6g.xlarge"
    ),
    "s3.Bucket": bucket,
    "sagemaker.Endpoint": lambda row: {"Tags.new": ("add_tags", {"ResourceArn": row.arn, "Tags": TAG})},
    "secretsmanager.Secret": secret,
    "sns.Subscription": subscription,
    "sns.Topic": topic,
    "sqs.Queue": queue,
}


def run_a_task(aws, row):
    cluster = row.identity.get("cluster", row.name)
    subnets = [found["SubnetId"] for found in aws("ec2").describe_subnets()["Subnets"]]
    network = {"awsvpcConfiguration": {"subnets": subnets[:1]}}
    aws("ecs").run_task(
        cluster=cluster, taskDefinition="web", launchType="FARGATE", networkConfiguration=network
    )
    aws("ecs").create_service(
        cluster=cluster, serviceName=f"beside-{row.name}", taskDefinition="web", desiredCount=1
    )


def write_a_log(aws, row):
    aws("logs").create_log_stream(logGroupName=row.name, logStreamName="one")
    events = [{"timestamp": int(time.time() * 1000), "message": "hello"}]
    aws("logs").put_log_events(logGroupName=row.name, logStreamName="one", logEvents=events)


USES = {
    "cloudwatchlogs.LogGroup": write_a_log,
    "dynamodb.Table": lambda aws, row: aws("dynamodb").put_item(TableName=row.name, Item={"id": {"S": "1"}}),
    "ec2.Subnet": lambda aws, row: aws("ec2").create_network_interface(SubnetId=row.identifier),
    "ecs.Cluster": run_a_task,
    "ecs.Service": run_a_task,
    "iam.Policy": lambda aws, row: aws("iam").attach_user_policy(
        UserName="warehouse-sync", PolicyArn=row.arn
    ),
    "iam.Role": lambda aws, row: aws("sts").assume_role(RoleArn=row.arn, RoleSessionName="job"),
    "s3.Bucket": lambda aws, row: aws("s3").put_object(Bucket=row.name, Key="a", Body=b"a"),
    "secretsmanager.Secret": lambda aws, row: aws("secretsmanager").get_secret_value(SecretId=row.arn),
    "sns.Topic": lambda aws, row: aws("sns").subscribe(TopicArn=row.arn, Protocol="sqs", Endpoint=QUEUE),
    "sqs.Queue": lambda aws, row: aws("sqs").send_message(QueueUrl=row.identifier, MessageBody="hello"),
}
