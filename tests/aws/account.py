"""Fills an emulated account with a tagged and an untagged resource of every type."""

import io
import json
import zipfile

ACCOUNT = "123456789012"
REGION = "us-east-1"
TAGS = {"team": "shop"}
VARIANT = "endpoint/ep-name/variant/AllTraffic"
VARIANT_DIMENSION = "sagemaker:variant:DesiredInstanceCount"
SLASHED_POLICY = "DynamoDBReadCapacityUtilization:table/mytable"
PASSWORD = "never-store-this"
TRUST = json.dumps(
    {
        "Version": "2012-10-17",
        "Statement": [
            {"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}
        ],
    }
)
READ_ORDERS = json.dumps(
    {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "*"}]}
)


def fill(client):
    for name, tags in (("tagged", TAGS), ("bare", {})):
        for create in (_storage, _messaging, _identities, _network, _databases, _containers, _compute):
            create(client, name, tags)
    _field_cases(client)


def _given(**arguments):
    return {name: value for name, value in arguments.items() if value}


def _pairs(tags, key="Key", value="Value"):
    return [{key: name, value: text} for name, text in tags.items()]


def _storage(client, name, tags):
    client("s3").create_bucket(Bucket=name)
    if tags:
        client("s3").put_bucket_tagging(Bucket=name, Tagging={"TagSet": _pairs(tags)})
    client("ecr").create_repository(repositoryName=name, tags=_pairs(tags))
    client("logs").create_log_group(logGroupName=name, **_given(tags=tags))
    client("secretsmanager").create_secret(Name=name, SecretString=PASSWORD, Tags=_pairs(tags))
    key = client("kms").create_key(Tags=_pairs(tags, "TagKey", "TagValue"))["KeyMetadata"]
    client("kms").create_alias(AliasName=f"alias/{name}", TargetKeyId=key["KeyId"])


def _messaging(client, name, tags):
    client("sqs").create_queue(QueueName=name, tags=tags)
    topic = client("sns").create_topic(Name=name, Tags=_pairs(tags))["TopicArn"]
    client("sns").subscribe(TopicArn=topic, Protocol="sqs", Endpoint=f"arn:aws:sqs:{REGION}:{ACCOUNT}:{name}")


def _identities(client, name, tags):
    client("iam").create_role(RoleName=name, AssumeRolePolicyDocument=TRUST, Tags=_pairs(tags))
    client("iam").create_user(UserName=name, Tags=_pairs(tags))
    client("iam").create_policy(PolicyName=name, PolicyDocument=READ_ORDERS, Tags=_pairs(tags))


def _network(client, name, tags):
    ec2 = client("ec2")
    vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"]
    subnet = ec2.create_subnet(VpcId=vpc, CidrBlock="10.0.1.0/24")["Subnet"]["SubnetId"]
    group = ec2.create_security_group(GroupName=f"{name}-group", Description="web", VpcId=vpc)["GroupId"]
    if tags:
        ec2.create_tags(Resources=[vpc, subnet, group], Tags=_pairs({**tags, "Name": name}))


def _databases(client, name, tags):
    client("dynamodb").create_table(
        TableName=name,
        KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
        AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
        BillingMode="PAY_PER_REQUEST",
        Tags=_pairs(tags),
    )
    common = {"MasterUsername": "shop", "MasterUserPassword": PASSWORD, "Tags": _pairs(tags)}
    client("rds").create_db_instance(
        DBInstanceIdentifier=name, DBInstanceClass="db.t3.micro", Engine="postgres", **common
    )
    client("rds").create_db_cluster(DBClusterIdentifier=name, Engine="aurora-postgresql", **common)


def _containers(client, name, tags):
    ecs, lower_case = client("ecs"), _pairs(tags, "key", "value")
    environment = [{"name": "PASSWORD", "value": PASSWORD}]
    container = {"name": "web", "image": "web", "memory": 128, "environment": environment}
    ecs.create_cluster(clusterName=name, tags=lower_case)
    for _revision in range(2):
        ecs.register_task_definition(family=name, containerDefinitions=[container], tags=lower_case)
    ecs.create_service(cluster=name, serviceName=name, taskDefinition=name, desiredCount=0, tags=lower_case)
    role = f"arn:aws:iam::{ACCOUNT}:role/{name}"
    client("eks").create_cluster(name=name, roleArn=role, resourcesVpcConfig={}, **_given(tags=tags))
    client("eks").create_nodegroup(
        clusterName=name, nodegroupName=name, nodeRole=role, subnets=["subnet-1"], **_given(tags=tags)
    )


def _compute(client, name, tags):
    role = f"arn:aws:iam::{ACCOUNT}:role/{name}"
    code = io.BytesIO()
    with zipfile.ZipFile(code, "w") as archive:
        archive.writestr("main.py", "")
    client("lambda").create_function(
        FunctionName=name,
        Runtime="python3.12",
        Role=role,
        Handler="main.handle",
        Code={"ZipFile": code.getvalue()},
        Environment={"Variables": {"PASSWORD": PASSWORD}},
        Tags=tags,
    )
    sagemaker = client("sagemaker")
    variant = {"VariantName": "AllTraffic", "ModelName": name, "InstanceType": "ml.t2.medium"}
    sagemaker.create_model(ModelName=name, ExecutionRoleArn=role)
    sagemaker.create_endpoint_config(
        EndpointConfigName=name, ProductionVariants=[{**variant, "InitialInstanceCount": 1}]
    )
    sagemaker.create_endpoint(EndpointName=name, EndpointConfigName=name, Tags=_pairs(tags))
    _scale(client, f"table/{name}", "dynamodb:table:ReadCapacityUnits", [name], tags)


def _scale(client, resource_id, dimension, policies, tags=None):
    scaling = client("application-autoscaling")
    target = {
        "ServiceNamespace": dimension.partition(":")[0],
        "ResourceId": resource_id,
        "ScalableDimension": dimension,
    }
    scaling.register_scalable_target(**target, MinCapacity=1, MaxCapacity=10, **_given(Tags=tags))
    for policy in policies:
        scaling.put_scaling_policy(
            **target,
            PolicyName=policy,
            PolicyType="TargetTrackingScaling",
            TargetTrackingScalingPolicyConfiguration={"TargetValue": 70},
        )


def _field_cases(client):
    _scale(client, VARIANT, VARIANT_DIMENSION, ["test-policy", "second-policy"])
    _scale(client, "table/mytable", "dynamodb:table:ReadCapacityUnits", [SLASHED_POLICY])
    for cluster in ("blue", "green"):
        client("ecs").create_cluster(clusterName=cluster)
        client("ecs").create_service(
            cluster=cluster, serviceName="web", taskDefinition="bare", desiredCount=0
        )
    client("sqs").create_queue(QueueName="orders")
    client("sqs").create_queue(QueueName="orders.fifo", Attributes={"FifoQueue": "true"})
    client("s3").create_bucket(Bucket="shop-assets")
    client("s3").create_bucket(
        Bucket="shop-assets-eu", CreateBucketConfiguration={"LocationConstraint": "eu-west-1"}
    )
    client("iam").create_policy(PolicyName="read-orders", Path="/teams/shop/", PolicyDocument=READ_ORDERS)
    client("logs").create_log_group(logGroupName="/ecs/web-canary")
    client("logs").create_log_group(logGroupName="/ecs/web")
