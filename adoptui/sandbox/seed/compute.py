"""Containers, functions, model endpoints and their logs."""

import io
from zipfile import ZipFile

from adoptui.sandbox.moto_server import ClientFactory
from adoptui.sandbox.seed.shop import EU, US, tag_list, tag_map


def create_ecs_services(aws: ClientFactory) -> None:
    for region, family, version, team in [
        (US, "web", 1, "web"),
        (US, "web", 2, "web"),
        (US, "checkout", 1, "checkout"),
        (EU, "storefront", 1, None),
    ]:
        container = {
            "name": family,
            "image": f"shop/{family}:{version}",
            "memory": 512,
            "environment": [{"name": "DB_PASSWORD", "value": "example-password"}],
        }
        aws("ecs", region).register_task_definition(
            family=family, containerDefinitions=[container], tags=tag_list(team, key="key", value="value")
        )
    for region, cluster, team, services in [
        (US, "blue", "web", ["web", "checkout"]),
        (US, "green", "web", ["web"]),
        (EU, "shop-eu", None, ["storefront"]),
    ]:
        ecs = aws("ecs", region)
        tags = tag_list(team, key="key", value="value")
        ecs.create_cluster(clusterName=cluster, tags=tags)
        for name in services:
            ecs.create_service(
                cluster=cluster, serviceName=name, taskDefinition=name, desiredCount=2, tags=tags
            )


def create_eks_cluster(aws: ClientFactory, roles: dict[str, str], subnets: list[str]) -> None:
    eks = aws("eks", US)
    eks.create_cluster(
        name="platform",
        roleArn=roles["shop-eks-cluster"],
        resourcesVpcConfig={"subnetIds": subnets},
        tags=tag_map("platform"),
    )
    for name, team in [("general", "platform"), ("spot", None)]:
        eks.create_nodegroup(
            clusterName="platform",
            nodegroupName=name,
            nodeRole=roles["shop-eks-nodes"],
            subnets=subnets,
            tags=tag_map(team),
        )


def create_functions(aws: ClientFactory, roles: dict[str, str]) -> None:
    code = io.BytesIO()
    with ZipFile(code, "w") as archive:
        archive.writestr("main.py", "def handle(event, context):\n    return event\n")
    for region, name, team in [
        (US, "resize-images", "web"),
        (US, "send-receipt", "checkout"),
        (EU, "vat-report", None),
    ]:
        aws("lambda", region).create_function(
            FunctionName=name,
            Runtime="python3.12",
            Handler="main.handle",
            Role=roles["shop-functions"],
            Code={"ZipFile": code.getvalue()},
            Environment={"Variables": {"API_TOKEN": "example-token"}},
            Tags=tag_map(team),
        )


def create_endpoints(aws: ClientFactory, roles: dict[str, str]) -> None:
    sagemaker = aws("sagemaker", US)
    sagemaker.create_model(
        ModelName="ranking", ExecutionRoleArn=roles["shop-ml"], PrimaryContainer={"Image": "shop/ranking:1"}
    )
    variant = {
        "VariantName": "AllTraffic",
        "ModelName": "ranking",
        "InitialInstanceCount": 1,
        "InstanceType": "ml.m5.large",
    }
    sagemaker.create_endpoint_config(EndpointConfigName="ranking", ProductionVariants=[variant])
    for name, team in [("ep-name", None), ("recommendations", "data")]:
        sagemaker.create_endpoint(EndpointName=name, EndpointConfigName="ranking", Tags=tag_list(team))


def create_log_groups(aws: ClientFactory) -> None:
    for region, name, team in [
        (US, "/ecs/web", "web"),
        (US, "/ecs/checkout", "checkout"),
        (US, "/aws/lambda/resize-images", None),
        (EU, "/aws/lambda/vat-report", None),
    ]:
        aws("logs", region).create_log_group(logGroupName=name, **({"tags": tag_map(team)} if team else {}))
