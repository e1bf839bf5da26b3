"""Further resources for Terraform to judge, with settings away from their defaults. Each returns its name."""

import json
from collections import defaultdict
from functools import cache

from tests.aws.account import READ_ORDERS, TRUST
from tests.kinds.registry import PAIRS, arn
from tests.kinds.samples.ec2 import IMAGE, security_group_id, subnet_id, subnets_in_two_zones, vpc_id
from tests.kinds.samples.wafv2 import VISIBILITY

UNUSUAL = defaultdict(list)
REPLACED = set()
KEY = arn("kms", "key/1234abcd-12ab-34cd-56ef-1234567890ab")
# AWS always reports a valid value for these. moto does so only where the creation stated one.
STATED = {
    "apigateway.PutIntegration": {"timeoutInMillis": 29000},
    "apigatewayv2.CreateDomainName": {"MutualTlsAuthentication": {"TruststoreUri": "s3://trust/all.pem"}},
    "apigatewayv2.CreateIntegration": {"ConnectionType": "INTERNET"},
    "bedrock-agentcore-control.CreateAgentRuntime": {"description": "Answers questions"},
    "bedrock-agentcore-control.CreateGateway": {"description": "Offers tools"},
    "cognito-idp.CreateUserPool": {"DeletionProtection": "INACTIVE"},
    "docdb.CreateDBCluster": {"KmsKeyId": KEY, "StorageEncrypted": True},
    "ec2.CreateNatGateway": {"ConnectivityType": "public"},
    "ec2.CreateTransitGateway": {"Options": {"SecurityGroupReferencingSupport": "disable"}},
    "eks.CreateCluster": {"resourcesVpcConfig": {"subnetIds": ["subnet-1", "subnet-2"]}},
    "elasticache.CreateCacheCluster": {"EngineVersion": "7.1.0"},
    "elasticache.CreateReplicationGroup": {"SnapshotWindow": "05:00-06:00"},
    "firehose.CreateDeliveryStream": {
        "ExtendedS3DestinationConfiguration": {
            "BufferingHints": {"SizeInMBs": 5, "IntervalInSeconds": 300},
            "CompressionFormat": "UNCOMPRESSED",
            "S3BackupMode": "Disabled",
        }
    },
    "kms.CreateKey": {"KeyUsage": "ENCRYPT_DECRYPT"},
    "lambda.CreateFunctionUrlConfig": {"InvokeMode": "BUFFERED"},
    "opensearch.CreateDomain": {"AutoTuneOptions": {"DesiredState": "DISABLED"}},
    "opensearchserverless.CreateCollection": {"standbyReplicas": "ENABLED"},
    "rds.CreateDBCluster": {"KmsKeyId": KEY, "StorageEncrypted": True},
    "route53resolver.CreateResolverRule": {"TargetIps": {"Protocol": "Do53"}},
    "sagemaker.CreateEndpointConfig": {
        "DataCaptureConfig": {
            "InitialSamplingPercentage": 10,
            "DestinationS3Uri": "s3://captured",
            "CaptureOptions": [{"CaptureMode": "Input"}],
        }
    },
    "sagemaker.CreateModel": {
        "PrimaryContainer": {"Mode": "SingleModel"},
        "VpcConfig": {"SecurityGroupIds": ["sg-1"], "Subnets": ["subnet-1"]},
    },
    "sagemaker.CreateNotebookInstance": {"RootAccess": "Enabled", "DirectInternetAccess": "Enabled"},
}
BALANCER_DEFAULTS = {
    "client_keep_alive.seconds": "3600",
    "connection_logs.s3.enabled": "false",
    "health_check_logs.s3.enabled": "false",
    "idle_timeout.timeout_seconds": "60",
    "routing.http.desync_mitigation_mode": "defensive",
    "routing.http.xff_header_processing.mode": "append",
    "routing.http2.enabled": "true",
}
HEALTH_DEFAULTS = {
    "target_group_health.dns_failover.minimum_healthy_targets.count": "1",
    "target_group_health.dns_failover.minimum_healthy_targets.percentage": "off",
    "target_group_health.unhealthy_state_routing.minimum_healthy_targets.count": "1",
    "target_group_health.unhealthy_state_routing.minimum_healthy_targets.percentage": "off",
}


class WithAwsDefaults:
    """A moto whose clients add STATED to their calls."""

    def __init__(self, moto):
        self._moto, self.endpoint, self.client = moto, moto.endpoint, cache(self._client)

    def _client(self, service, *region):
        def complete(params, model, **_):
            return _completed(params, STATED.get(f"{service}.{model.name}", {}))

        client = self._moto.client(service, *region)
        client.meta.events.register("provide-client-params", complete, unique_id="stated")
        return client


def _completed(given, stated):
    if not isinstance(stated, dict):
        return given
    if isinstance(given, list):
        return [_completed(item, stated) for item in given]
    return stated | {name: _completed(value, stated.get(name)) for name, value in given.items()}


def unusual(type_name):
    return UNUSUAL[type_name].append


def instead(type_name):
    """In place of a sample that moto reports in a way that AWS never does."""
    REPLACED.add(type_name)
    return unusual(type_name)


@unusual("acmpca.CertificateAuthority")
def with_a_revocation_list(aws):
    crl = {"Enabled": True, "ExpirationInDays": 9, "S3BucketName": "revoked", "S3ObjectAcl": "PUBLIC_READ"}
    return aws("acm-pca").create_certificate_authority(
        CertificateAuthorityConfiguration={
            "KeyAlgorithm": "RSA_2048",
            "SigningAlgorithm": "SHA256WITHRSA",
            "Subject": {"CommonName": "Revoking"},
        },
        RevocationConfiguration={"CrlConfiguration": crl},
        CertificateAuthorityType="ROOT",
    )["CertificateAuthorityArn"]


@instead("documentdb.DBCluster")
def optimised_for_io(aws):
    cluster = aws.sample("documentdb.DBCluster").name  # moto gives it gp2, which DocumentDB does not have
    aws("docdb").modify_db_cluster(DBClusterIdentifier=cluster, StorageType="iopt1")
    return cluster


@unusual("dynamodb.Table")
def with_an_index_and_a_stream(aws):
    capacity = {"ProvisionedThroughput": {"ReadCapacityUnits": 7, "WriteCapacityUnits": 3}}
    keys = [{"AttributeName": "day", "KeyType": "HASH"}, {"AttributeName": "id", "KeyType": "RANGE"}]
    index = {"IndexName": "by-day", "KeySchema": keys}
    aws("dynamodb").create_table(
        TableName="indexed",
        AttributeDefinitions=[{"AttributeName": name, "AttributeType": "S"} for name in ("id", "day")],
        KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
        GlobalSecondaryIndexes=[{**index, "Projection": {"ProjectionType": "ALL"}, **capacity}],
        StreamSpecification={"StreamEnabled": True, "StreamViewType": "NEW_IMAGE"},
        DeletionProtectionEnabled=True,
        **capacity,
    )
    aws("dynamodb").update_time_to_live(
        TableName="indexed", TimeToLiveSpecification={"Enabled": True, "AttributeName": "until"}
    )
    return "indexed"


@unusual("ec2.Instance")
def routing_with_user_data(aws):
    instance = aws("ec2").run_instances(
        ImageId=IMAGE,
        InstanceType="t3.micro",
        MinCount=1,
        MaxCount=1,
        SubnetId=subnet_id(aws),
        SecurityGroupIds=[security_group_id(aws)],
        UserData="#!/bin/sh\necho ${HOME}\n",
        TagSpecifications=[{"ResourceType": "volume", "Tags": PAIRS}],
    )["Instances"][0]["InstanceId"]
    aws("ec2").modify_instance_attribute(InstanceId=instance, SourceDestCheck={"Value": False})
    return instance


@unusual("ec2.SecurityGroup")
def with_rules(aws):
    group = aws("ec2").create_security_group(GroupName="ruled", Description="ssh", VpcId=vpc_id(aws))[
        "GroupId"
    ]
    aws("ec2").authorize_security_group_ingress(
        GroupId=group, IpProtocol="tcp", FromPort=22, ToPort=22, CidrIp="10.0.0.0/8"
    )
    return group


@unusual("ec2.VPC")
def without_dns_and_with_ipv6(aws):
    vpc = aws("ec2").create_vpc(CidrBlock="10.77.0.0/16", AmazonProvidedIpv6CidrBlock=True)["Vpc"]["VpcId"]
    aws("ec2").modify_vpc_attribute(VpcId=vpc, EnableDnsSupport={"Value": False})
    return vpc


@instead("ecs.Service")
def in_a_network(aws):
    network = {"subnets": [subnet_id(aws)], "securityGroups": [security_group_id(aws)]}
    aws("ecs").create_service(
        cluster=aws.sample("ecs.Cluster").name,
        serviceName="networked",
        taskDefinition=aws.sample("ecs.TaskDefinition").arn,
        desiredCount=0,
        networkConfiguration={"awsvpcConfiguration": network},
    )
    return "networked"


@unusual("ecs.TaskDefinition")
def with_variables_and_a_volume(aws):
    container = {"name": "app", "image": "app:1", "memory": 64, "environment": [{"name": "A", "value": "1"}]}
    aws("ecs").register_task_definition(
        family="mounted", containerDefinitions=[container], volumes=[{"name": "data"}], networkMode="awsvpc"
    )
    return "mounted"


@instead("elasticache.ReplicationGroup")
def with_its_members(aws):
    group = aws.sample("elasticache.ReplicationGroup").name
    for member in ("001", "002"):  # moto names them, but does not make them
        aws("elasticache").create_cache_cluster(
            CacheClusterId=f"{group}-{member}",
            Engine="redis",
            CacheNodeType="cache.t3.micro",
            NumCacheNodes=1,
        )
    return group


def _balancer(aws, name, settings, **options):
    made = aws("elbv2").create_load_balancer(Name=name, Subnets=subnets_in_two_zones(aws), **options)
    aws("elbv2").modify_load_balancer_attributes(
        LoadBalancerArn=made["LoadBalancers"][0]["LoadBalancerArn"],
        Attributes=[{"Key": key, "Value": value} for key, value in settings.items()],
    )
    return name


@instead("elbv2.LoadBalancer")
def with_default_attributes(aws):
    return _balancer(aws, "plain", BALANCER_DEFAULTS)


@unusual("elbv2.LoadBalancer")
def with_access_logs(aws):
    settings = {
        "access_logs.s3.enabled": "true",
        "access_logs.s3.bucket": "logs",
        "idle_timeout.timeout_seconds": "9",
        "routing.http2.enabled": "false",
    }
    return _balancer(aws, "logged", BALANCER_DEFAULTS | settings)


@unusual("elbv2.LoadBalancer")
def for_a_network(aws):
    settings = {
        "dns_record.client_routing_policy": "any_availability_zone",
        "load_balancing.cross_zone.enabled": "true",
    }
    return _balancer(aws, "network", settings, Type="network")


def _target_group(aws, name, settings, **options):
    made = aws("elbv2").create_target_group(Name=name, Port=80, VpcId=vpc_id(aws), **options)
    aws("elbv2").modify_target_group_attributes(
        TargetGroupArn=made["TargetGroups"][0]["TargetGroupArn"],
        Attributes=[{"Key": key, "Value": value} for key, value in (HEALTH_DEFAULTS | settings).items()],
    )
    return name


@instead("elbv2.TargetGroup")
def with_default_health(aws):
    return _target_group(aws, "ordinary", {}, Protocol="HTTP")


@unusual("elbv2.TargetGroup")
def sticky_and_draining_at_once(aws):
    settings = {
        "deregistration_delay.timeout_seconds": "0",
        "stickiness.enabled": "true",
        "stickiness.lb_cookie.duration_seconds": "60",
        "target_group_health.dns_failover.minimum_healthy_targets.percentage": "50",
    }
    return _target_group(aws, "sticky", settings, Protocol="HTTP", TargetType="ip")


@unusual("eventbridge.Rule")
def disabled(aws):
    aws("events").put_rule(Name="paused", ScheduleExpression="rate(1 day)", State="DISABLED")
    return "paused"


@unusual("firehose.DeliveryStream")
def encrypted(aws):
    destination = {"RoleARN": aws.sample("iam.Role").arn, "BucketARN": aws.sample("s3.Bucket").arn}
    buffering = {"BufferingHints": {"SizeInMBs": 9, "IntervalInSeconds": 0}, "CompressionFormat": "GZIP"}
    aws("firehose").create_delivery_stream(
        DeliveryStreamName="sealed",
        ExtendedS3DestinationConfiguration=destination | buffering | {"S3BackupMode": "Disabled"},
        DeliveryStreamEncryptionConfigurationInput={"KeyType": "AWS_OWNED_CMK"},
    )
    return "sealed"


@unusual("iam.Role")
def with_policies_and_long_sessions(aws):
    aws("iam").create_role(
        RoleName="long", Path="/ops/", AssumeRolePolicyDocument=TRUST, MaxSessionDuration=7200
    )
    aws("iam").put_role_policy(RoleName="long", PolicyName="read", PolicyDocument=READ_ORDERS)
    aws("iam").attach_role_policy(RoleName="long", PolicyArn=aws.sample("iam.Policy").arn)
    return "long"


@instead("kafka.Cluster")
def in_plain_text_with_logs(aws):
    exporters = {"JmxExporter": {"EnabledInBroker": True}, "NodeExporter": {"EnabledInBroker": False}}
    return aws("kafka").create_cluster(
        ClusterName="plain",
        KafkaVersion="3.6.0",
        NumberOfBrokerNodes=2,
        BrokerNodeGroupInfo={
            "BrokerAZDistribution": "DEFAULT",
            "InstanceType": "kafka.m5.large",
            "ClientSubnets": subnets_in_two_zones(aws),
            "SecurityGroups": [security_group_id(aws)],
        },
        ConfigurationInfo={"Arn": arn("kafka", "configuration/tuned/1"), "Revision": 2},
        EnhancedMonitoring="PER_BROKER",
        StorageMode="LOCAL",
        ClientAuthentication={"Unauthenticated": {"Enabled": True}},
        EncryptionInfo={"EncryptionInTransit": {"ClientBroker": "PLAINTEXT", "InCluster": False}},
        LoggingInfo={"BrokerLogs": {"S3": {"Enabled": True, "Bucket": "logs"}}},
        OpenMonitoring={"Prometheus": exporters},
    )["ClusterArn"]


@unusual("kms.Key")
def rotated_and_disabled(aws):
    key = aws("kms").create_key(Description="")["KeyMetadata"]["KeyId"]
    aws("kms").enable_key_rotation(KeyId=key)
    aws("kms").disable_key(KeyId=key)
    return key


@unusual("lambda.Function")
def with_variables_and_no_concurrency(aws):
    aws("lambda").create_function(
        FunctionName="paused",
        Role=aws.sample("iam.Role").arn,
        Runtime="python3.12",
        Handler="app.main",
        Code={"ZipFile": b"code"},
        Timeout=40,
        Environment={"Variables": {"LEVEL": "info", "EMPTY": ""}},
    )
    aws("lambda").put_function_concurrency(FunctionName="paused", ReservedConcurrentExecutions=0)
    return "paused"


@unusual("rds.DBCluster")
def exporting_logs(aws):
    aws("rds").create_db_cluster(
        DBClusterIdentifier="audited",
        Engine="aurora-mysql",
        MasterUsername="admin",
        MasterUserPassword="not-returned",
        EnableCloudwatchLogsExports=["audit", "error"],
        DeletionProtection=True,
    )
    return "audited"


@unusual("rds.DBInstance")
def without_upgrades_or_backups(aws):
    aws("rds").create_db_instance(
        DBInstanceIdentifier="pinned",
        Engine="postgres",
        DBInstanceClass="db.t3.micro",
        AllocatedStorage=30,
        MasterUsername="owner",
        MasterUserPassword="not-returned",
        AutoMinorVersionUpgrade=False,
        BackupRetentionPeriod=0,
        EnableCloudwatchLogsExports=["postgresql"],
    )
    return "pinned"


@unusual("route53.HostedZone")
def without_a_comment(aws):
    made = aws("route53").create_hosted_zone(Name="bare.example.com", CallerReference="bare")
    return made["HostedZone"]["Id"].rpartition("/")[2]


@unusual("sns.Topic")
def ordered(aws):
    settings = {"FifoTopic": "true", "ContentBasedDeduplication": "true", "DisplayName": "Orders"}
    return aws("sns").create_topic(Name="ordered.fifo", Attributes=settings)["TopicArn"]


@unusual("sqs.Queue")
def with_a_policy_and_dead_letters(aws):
    redrive = {"deadLetterTargetArn": aws.sample("sqs.Queue").arn, "maxReceiveCount": 3}
    settings = {"VisibilityTimeout": "0", "Policy": READ_ORDERS, "RedrivePolicy": json.dumps(redrive)}
    aws("sqs").create_queue(QueueName="impatient", Attributes=settings | {"KmsMasterKeyId": "alias/aws/sqs"})
    return "impatient"


@unusual("wafv2.WebACL")
def blocking(aws):
    aws("wafv2").create_web_acl(
        Name="closed", Scope="REGIONAL", DefaultAction={"Block": {}}, VisibilityConfig=VISIBILITY
    )
    return "closed"
