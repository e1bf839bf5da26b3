"""Makes up AWS's replies about a large account. Each resource follows from its region and number."""

import json
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from bench.scan_rig import REGIONS

ACCOUNT = "123456789012"
THEN = "2025-03-01T12:00:00Z"
# In each 1,000 resources. The kinds that are parts of these, such as a group's rules, make up the rest.
MIX = {"log": 186, "alarm": 130, "parameter": 110, "group": 50, "function": 70, "secret": 50, "queue": 40}
MIX |= {"role": 40, "table": 20, "repository": 20, "bucket": 6, "key": 24}
RULES_IN_A_GROUP = 3

Reply = dict[str, Any]


class Absent(Exception):
    """Holds the error code with which AWS says that a setting is not set."""


@dataclass(frozen=True)
class Ask:
    size: int  # of the estate, a multiple of 2,000
    region: str
    params: dict[str, Any]

    def count(self, kind: str) -> int:
        return self.size * MIX[kind] // 1000 // (1 if kind in ("role", "bucket") else len(REGIONS))

    def number(self, parameter: str) -> int:
        return int(re.findall(r"\d+", self.params[parameter])[-1])

    def arn(self, service: str, resource: str) -> str:
        return f"arn:aws:{service}:{self.region}:{ACCOUNT}:{resource}"

    def id(self, prefix: str, number: int) -> str:
        return f"{prefix}-{REGIONS.index(self.region)}{number:016x}"


Answer = Callable[[Ask], Reply]


def _listing(
    kind: str,
    field: str,
    item: Callable[[Ask, int], Any],
    size: int,
    token: str,
    asked_as: str = "",
    each: int = 1,
) -> Answer:
    def page(ask: Ask) -> Reply:
        start, count = int(ask.params.get(asked_as or token, "at-0")[3:]), ask.count(kind) * each
        more = (
            {token: f"at-{start + size}", "IsTruncated": True, "Truncated": True}
            if start + size < count
            else {}
        )
        return {field: [item(ask, number) for number in range(start, min(start + size, count))], **more}

    return page


def _absent(code: str) -> Answer:
    def refuse(_: Ask) -> Reply:
        raise Absent(code)

    return refuse


def _name(kind: str, number: int) -> str:
    return f"{('checkout', 'search', 'billing', 'shipping')[number % 4]}-production-{kind}-{number}"


def _tags(text: str, key: str = "Key", value: str = "Value") -> list[Reply]:
    number = zlib.crc32(text.encode())
    tags = {"team": f"team-{number % 40}", "stage": "production", "cost-centre": f"cc-{number % 300}"}
    return [{key: name, value: text} for name, text in tags.items()]


def _policy(**statement: Any) -> str:
    return json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]})


def _role_arn(number: int) -> str:
    return f"arn:aws:iam::{ACCOUNT}:role/{_name('role', number)}"


def _key_id(number: int) -> str:
    return f"1234abcd-12ab-34cd-56ef-{number:012}"


def _key_arn(ask: Ask, number: int) -> str:
    return ask.arn("kms", f"key/{_key_id(number % ask.count('key'))}")


def _log_group(ask: Ask, number: int) -> Reply:
    arn = ask.arn("logs", f"log-group:{(name := '/aws/lambda/' + _name('function', number))}")
    use = {"creationTime": 1740830400000, "metricFilterCount": 0, "storedBytes": number * 977}
    kept = {"retentionInDays": 30, "logGroupClass": "STANDARD", "kmsKeyId": _key_arn(ask, number)}
    return {"logGroupName": name, "arn": f"{arn}:*", "logGroupArn": arn, **use, **kept}


def _alarm(ask: Ask, number: int) -> Reply:
    return {
        "AlarmName": (name := _name("alarm", number)),
        "AlarmArn": ask.arn("cloudwatch", f"alarm:{name}"),
        "AlarmDescription": f"Too many errors in {_name('function', number)}. See the team's runbook.",
        "AlarmConfigurationUpdatedTimestamp": THEN,
        "ActionsEnabled": True,
        "AlarmActions": [ask.arn("sns", _name("topic", number % 40))],
        "StateValue": "OK",
        "StateReason": "Threshold Crossed: 1 datapoint [0.0] was not greater than the threshold (5.0).",
        "StateUpdatedTimestamp": THEN,
        "MetricName": "Errors",
        "Namespace": "AWS/Lambda",
        "Statistic": "Sum",
        "Period": 300,
        "Dimensions": [{"Name": "FunctionName", "Value": _name("function", number)}],
        "EvaluationPeriods": 3,
        "Threshold": 5.0,
        "ComparisonOperator": "GreaterThanThreshold",
    }


def _parameter(ask: Ask, number: int) -> Reply:
    name = f"/{_name('parameter', number)}"
    change = {"LastModifiedDate": THEN, "LastModifiedUser": _role_arn(0), "Version": 3}
    form = {"Type": "SecureString", "KeyId": "alias/aws/ssm", "Tier": "Standard", "DataType": "text"}
    return {"Name": name, "ARN": ask.arn("ssm", f"parameter{name}"), "Policies": [], **change, **form}


def _group(ask: Ask, number: int) -> Reply:
    inbound = [
        {"ipProtocol": "tcp", "fromPort": port, "toPort": port, "groups": [{"groupId": ask.id("sg", 0)}]}
        for port in range(8080, 8079 + RULES_IN_A_GROUP)
    ]
    return {
        "groupId": ask.id("sg", number),
        "groupName": (name := _name("group", number)),
        "groupDescription": f"Traffic to {name}",
        "ownerId": ACCOUNT,
        "vpcId": ask.id("vpc", number % 5),
        "ipPermissions": inbound,
        "ipPermissionsEgress": [{"ipProtocol": "-1", "ipRanges": [{"cidrIp": "0.0.0.0/0"}]}],
        "tagSet": _tags(name, "key", "value"),
    }


def _rule(ask: Ask, number: int) -> Reply:
    group, place = divmod(number, RULES_IN_A_GROUP)
    inbound = {"ipProtocol": "tcp", "fromPort": 8079 + place, "toPort": 8079 + place}
    inbound["referencedGroupInfo"] = {"groupId": ask.id("sg", 0), "userId": ACCOUNT}
    outbound = {"ipProtocol": "-1", "fromPort": -1, "toPort": -1, "cidrIpv4": "0.0.0.0/0"}
    ids = {"securityGroupRuleId": ask.id("sgr", number), "groupId": ask.id("sg", group)}
    return {**ids, "groupOwnerId": ACCOUNT, "isEgress": not place, **(inbound if place else outbound)}


def _function(ask: Ask, number: int) -> Reply:
    variables = {"TABLE": _name("table", number), "LOG_LEVEL": "info", "API_TOKEN": f"made-up-{number:024}"}
    network = {"SubnetIds": [ask.id("subnet", n) for n in range(3)], "VpcId": ask.id("vpc", number % 5)}
    return {
        "FunctionName": (name := _name("function", number)),
        "FunctionArn": ask.arn("lambda", f"function:{name}"),
        "Role": _role_arn(number % ask.count("role")),
        "Runtime": "python3.12",
        "Handler": "main.handle",
        "Timeout": 30,
        "MemorySize": 512,
        "CodeSize": 40_000 + number,
        "CodeSha256": f"{number:043}=",
        "LastModified": THEN,
        "Version": "$LATEST",
        "PackageType": "Zip",
        "Architectures": ["arm64"],
        "VpcConfig": {**network, "SecurityGroupIds": [ask.id("sg", number % ask.count("group"))]},
        "Environment": {"Variables": variables},
        "TracingConfig": {"Mode": "PassThrough"},
        "EphemeralStorage": {"Size": 512},
        "LoggingConfig": {"LogFormat": "Text", "LogGroup": f"/aws/lambda/{name}"},
    }


def _secret(ask: Ask, number: int) -> Reply:
    return {
        "Name": (name := _name("secret", number)),
        "ARN": ask.arn("secretsmanager", f"secret:{name}-AbCdEf"),
        "KmsKeyId": _key_arn(ask, number),
        "CreatedDate": THEN,
        "LastChangedDate": THEN,
        "VersionIdsToStages": {_key_id(number): ["AWSCURRENT"]},
        "Tags": _tags(name),
    }


def _queue_url(ask: Ask, number: int) -> str:
    return f"https://sqs.{ask.region}.amazonaws.com/{ACCOUNT}/{_name('queue', number)}"


def _queue(ask: Ask) -> Reply:
    limits = {"VisibilityTimeout": "30", "MaximumMessageSize": "262144", "MessageRetentionPeriod": "345600"}
    state = {"ApproximateNumberOfMessages": "7", "CreatedTimestamp": "1740830400"}
    arn = ask.arn("sqs", _name("queue", ask.number("QueueUrl")))
    return {"Attributes": {"QueueArn": arn, "SqsManagedSseEnabled": "true", **limits, **state}}


def _role(_: Ask, number: int) -> Reply:
    trust = _policy(Principal={"Service": "lambda.amazonaws.com"}, Action="sts:AssumeRole")
    names = {"RoleName": _name("role", number), "RoleId": f"AROA{number:017}", "Arn": _role_arn(number)}
    return {**names, "Path": "/", "CreateDate": THEN, "AssumeRolePolicyDocument": quote(trust)}


def _inline_policy(ask: Ask) -> Reply:
    table = ask.arn("dynamodb", f"table/{_name('table', ask.number('RoleName'))}")
    actions = [f"dynamodb:{verb}Item" for verb in ("Get", "Put", "Update", "Delete", "BatchGet")]
    return {"PolicyName": "tables", "PolicyDocument": quote(_policy(Action=actions, Resource=table))}


def _table(ask: Ask) -> Reply:
    name = ask.params["TableName"]
    table = {
        "TableName": name,
        "TableArn": ask.arn("dynamodb", f"table/{name}"),
        "TableStatus": "ACTIVE",
        "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],
        "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "S"}],
        "BillingModeSummary": {"BillingMode": "PAY_PER_REQUEST"},
        "CreationDateTime": THEN,
        "ItemCount": 5000,
        "DeletionProtectionEnabled": True,
    }
    return {"Table": table}


def _repository(ask: Ask, number: int) -> Reply:
    return {
        "repositoryName": (name := _name("repository", number)),
        "repositoryArn": ask.arn("ecr", f"repository/{name}"),
        "repositoryUri": f"{ACCOUNT}.dkr.ecr.{ask.region}.amazonaws.com/{name}",
        "registryId": ACCOUNT,
        "createdAt": THEN,
        "imageTagMutability": "IMMUTABLE",
        "encryptionConfiguration": {"encryptionType": "AES256"},
    }


def _key(ask: Ask) -> Reply:
    number = ask.number("KeyId")
    form = {"KeyManager": "CUSTOMER", "KeySpec": "SYMMETRIC_DEFAULT", "KeyUsage": "ENCRYPT_DECRYPT"}
    state = {"Enabled": True, "KeyState": "Enabled", "Origin": "AWS_KMS", "CreationDate": THEN}
    return {"KeyMetadata": {"KeyId": _key_id(number), "Arn": _key_arn(ask, number), **form, **state}}


def _bucket(_: Ask, number: int) -> Reply:
    return {"Name": _name("bucket", number), "CreationDate": THEN, "BucketRegion": REGIONS[number % 4]}


def _tags_in_bulk(ask: Ask) -> Reply:
    arns = ask.params["ResourceARNList"]
    return {"ResourceTagMappingList": [{"ResourceARN": arn, "Tags": _tags(arn)} for arn in arns]}


BASIC = {
    "PolicyName": "Basic",
    "PolicyArn": "arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole",
}
# By signing name, and then the operation or the end of its path. Any other call gets an empty reply.
ANSWERS: dict[str, Answer] = {
    "sts GetCallerIdentity": lambda _: {"Account": ACCOUNT, "Arn": _role_arn(0)},
    "tagging GetResources": _tags_in_bulk,
    "logs DescribeLogGroups": _listing("log", "logGroups", _log_group, 50, "nextToken"),
    "monitoring DescribeAlarms": _listing("alarm", "MetricAlarms", _alarm, 100, "NextToken"),
    "ssm DescribeParameters": _listing("parameter", "Parameters", _parameter, 50, "NextToken"),
    "ec2 DescribeSecurityGroups": _listing(
        "group", "securityGroupInfo", _group, 1000, "nextToken", "NextToken"
    ),
    "ec2 DescribeSecurityGroupRules": _listing(
        "group", "securityGroupRuleSet", _rule, 1000, "nextToken", "NextToken", each=RULES_IN_A_GROUP
    ),
    "lambda functions": _listing("function", "Functions", _function, 50, "NextMarker", "Marker"),
    "lambda configuration": lambda ask: _function(ask, ask.number("name")),
    "lambda policy": _absent("ResourceNotFoundException"),
    "lambda event-invoke-config": _absent("ResourceNotFoundException"),
    "secretsmanager ListSecrets": _listing("secret", "SecretList", _secret, 100, "NextToken"),
    "secretsmanager DescribeSecret": lambda ask: _secret(ask, ask.number("SecretId")),
    "sqs ListQueues": _listing("queue", "QueueUrls", _queue_url, 1000, "NextToken"),
    "sqs GetQueueAttributes": _queue,
    "iam ListRoles": _listing("role", "Roles", _role, 1000, "Marker"),
    "iam GetRole": lambda ask: {"Role": _role(ask, ask.number("RoleName"))},
    "iam ListRoleTags": lambda ask: {"Tags": _tags(ask.params["RoleName"])},
    "iam ListRolePolicies": lambda _: {"PolicyNames": ["tables"]},
    "iam GetRolePolicy": _inline_policy,
    "iam ListAttachedRolePolicies": lambda _: {"AttachedPolicies": [BASIC]},
    "dynamodb ListTables": _listing(
        "table",
        "TableNames",
        lambda _, n: _name("table", n),
        100,
        "LastEvaluatedTableName",
        "ExclusiveStartTableName",
    ),
    "dynamodb DescribeTable": _table,
    "dynamodb DescribeTimeToLive": lambda _: {"TimeToLiveDescription": {"TimeToLiveStatus": "DISABLED"}},
    "dynamodb GetResourcePolicy": _absent("PolicyNotFoundException"),
    "ecr DescribeRepositories": _listing("repository", "repositories", _repository, 100, "nextToken"),
    "ecr GetLifecyclePolicy": _absent("LifecyclePolicyNotFoundException"),
    "ecr GetRepositoryPolicy": _absent("RepositoryPolicyNotFoundException"),
    "kms ListKeys": _listing("key", "Keys", lambda _, n: {"KeyId": _key_id(n)}, 1000, "NextMarker", "Marker"),
    "kms DescribeKey": _key,
    "kms GetKeyPolicy": lambda _: {"Policy": _policy(Principal={"AWS": _role_arn(0)}, Action="kms:*")},
    "kms GetKeyRotationStatus": lambda _: {"KeyRotationEnabled": True, "RotationPeriodInDays": 365},
    "s3 ": _listing("bucket", "Buckets", _bucket, 1000, "ContinuationToken", "continuation-token"),
    "s3 tagging": lambda ask: {"TagSet": _tags(ask.params["name"])},
    "s3 versioning": lambda _: {"Status": "Enabled"},
    "s3 encryption": lambda _: {"Rule": {"ApplyServerSideEncryptionByDefault": {"SSEAlgorithm": "AES256"}}},
    "s3 publicAccessBlock": lambda _: {"BlockPublicAcls": True, "BlockPublicPolicy": True},
    "s3 ownershipControls": lambda _: {"Rule": {"ObjectOwnership": "BucketOwnerEnforced"}},
    "s3 requestPayment": lambda _: {"Payer": "BucketOwner"},
    "s3 policy": _absent("NoSuchBucketPolicy"),
    "s3 cors": _absent("NoSuchCORSConfiguration"),
    "s3 lifecycle": _absent("NoSuchLifecycleConfiguration"),
    "s3 object-lock": _absent("ObjectLockConfigurationNotFoundError"),
    "s3 replication": _absent("ReplicationConfigurationNotFoundError"),
    "s3 website": _absent("NoSuchWebsiteConfiguration"),
}
