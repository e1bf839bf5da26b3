"""Resources that moto can hold, though adoptui cannot find them there. Each function returns the identity."""

from tests.kinds.registry import PAIRS

UNLISTED = {}


def unlisted(type_name):
    return lambda create: UNLISTED.setdefault(type_name, create)


@unlisted("apigatewayv2.Authorizer")
def authorizer(aws):
    api = aws.sample("apigatewayv2.API").identity["apiID"]
    made = aws("apigatewayv2").create_authorizer(
        ApiId=api,
        Name="tokens",
        AuthorizerType="JWT",
        IdentitySource=["$request.header.Authorization"],
        JwtConfiguration={"Audience": ["shop"], "Issuer": "https://login.example.com"},
    )
    return {"apiID": api, "authorizerID": made["AuthorizerId"]}


@unlisted("bedrockagentcorecontrol.AgentRuntime")
def runtime(aws, name="helpdesk"):
    made = aws("bedrock-agentcore-control").create_agent_runtime(
        agentRuntimeName=name,
        agentRuntimeArtifact={"containerConfiguration": {"containerUri": "registry.example.com/agent:1"}},
        roleArn=aws.sample("iam.Role").arn,
        networkConfiguration={"networkMode": "PUBLIC"},
    )
    return {"agentRuntimeID": made["agentRuntimeId"]}


@unlisted("bedrockagentcorecontrol.AgentRuntimeEndpoint")
def runtime_endpoint(aws):
    parent = runtime(aws, "served")
    aws("bedrock-agentcore-control").create_agent_runtime_endpoint(
        agentRuntimeId=parent["agentRuntimeID"], name="live"
    )
    return parent | {"name": "live"}


@unlisted("lambda.FunctionURLConfig")
def function_url(aws):
    return aws.sample("lambda.FunctionURLConfig").identity


@unlisted("sagemaker.FeatureGroup")
def feature_group(aws):
    aws("sagemaker").create_feature_group(
        FeatureGroupName="visits",
        RecordIdentifierFeatureName="id",
        EventTimeFeatureName="at",
        FeatureDefinitions=[{"FeatureName": name, "FeatureType": "String"} for name in ("id", "at")],
        OfflineStoreConfig={"S3StorageConfig": {"S3Uri": "s3://features"}},
        RoleArn=aws.sample("iam.Role").arn,
        Tags=PAIRS,
    )
    return {"featureGroupName": "visits"}


@unlisted("sagemaker.NotebookInstanceLifecycleConfig")
def lifecycle(aws):
    script = [{"Content": "ZWNobyBoaQ=="}]
    aws("sagemaker").create_notebook_instance_lifecycle_config(
        NotebookInstanceLifecycleConfigName="greeting", OnCreate=script, OnStart=script
    )
    return {"notebookInstanceLifecycleConfigName": "greeting"}


@unlisted("kafka.ServerlessCluster")
def serverless_cluster(aws):
    settings = {
        "VpcConfigs": [{"SubnetIds": ["subnet-1"], "SecurityGroupIds": ["sg-1"]}],
        "ClientAuthentication": {"Sasl": {"Iam": {"Enabled": True}}},
    }
    return {"arn": aws("kafka").create_cluster_v2(ClusterName="bursts", Serverless=settings)["ClusterArn"]}
