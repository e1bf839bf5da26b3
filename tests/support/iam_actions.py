"""The IAM action of an operation, worked out apart from the catalog so that a wrong one there shows."""

import json
from functools import cache
from importlib.resources import files

PREFIXES = {"tagging": "tag", "monitoring": "cloudwatch"}
# From the Service Authorization Reference, where an action is not named after its operation.
IRREGULAR = {
    "cassandra:GetKeyspace": "cassandra:Select",
    "cassandra:GetTable": "cassandra:Select",
    "cassandra:ListKeyspaces": "cassandra:Select",
    "cassandra:ListTables": "cassandra:Select",
    "cassandra:ListTagsForResource": "cassandra:Select",
    "quicksight:DescribeAnalysisDefinition": "quicksight:DescribeAnalysis",
    "quicksight:DescribeDashboardDefinition": "quicksight:DescribeDashboard",
    "s3:GetBucketAccelerateConfiguration": "s3:GetAccelerateConfiguration",
    "s3:GetBucketCors": "s3:GetBucketCORS",
    "s3:GetBucketEncryption": "s3:GetEncryptionConfiguration",
    "s3:GetBucketInventoryConfiguration": "s3:GetInventoryConfiguration",
    "s3:GetBucketLifecycleConfiguration": "s3:GetLifecycleConfiguration",
    "s3:GetBucketNotificationConfiguration": "s3:GetBucketNotification",
    "s3:GetBucketReplication": "s3:GetReplicationConfiguration",
    "s3:GetObjectLockConfiguration": "s3:GetBucketObjectLockConfiguration",
    "s3:GetPublicAccessBlock": "s3:GetBucketPublicAccessBlock",
    "s3:ListBucketInventoryConfigurations": "s3:GetInventoryConfiguration",
    "s3:ListBucketMetricsConfigurations": "s3:GetMetricsConfiguration",
    "s3:ListBucketAnalyticsConfigurations": "s3:GetAnalyticsConfiguration",
    "s3:ListBucketIntelligentTieringConfigurations": "s3:GetIntelligentTieringConfiguration",
    "s3:ListBuckets": "s3:ListAllMyBuckets",
}


def action_of(operation):
    signing_name = operation.service_model.signing_name
    if signing_name == "apigateway":
        return f"apigateway:{operation.http['method']}"
    action = f"{PREFIXES.get(signing_name, signing_name)}:{operation.name}"
    return IRREGULAR.get(action, action)


@cache
def real_actions():
    """In lower case, from the copy of the Service Authorization Reference that cfn-lint ships."""
    services = json.loads((files("cfnlint.data.AdditionalSpecs") / "Policies.json").read_text())
    return {f"{prefix}:{name}" for prefix, entry in services.items() for name in entry["Actions"]}


# Reads by name, whose replies are stored secrets, credentials, links to code or the customer's data.
REVEALING = [
    "*:Get*Credential",
    "*:Get*Credentials",
    "*:*Password*",
    "*:*Token*",
    "bedrock-agentcore:GetResourceApiKey",
    "cognito-idp:DescribeUserPoolClient",
    "dynamodb:*GetItem",
    "dynamodb:GetRecords",
    "ec2:GetConsole*",
    "ecr:GetDownloadUrlForLayer",
    "kinesis:GetRecords",
    "lambda:GetFunction",
    "lambda:GetLayerVersion",
    "logs:GetLog*",
    "s3:GetObject*",
    "s3:ListBucket",
    "secretsmanager:*SecretValue",
    "ssm:GetParameter*",
]
