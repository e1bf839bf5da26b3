from tests.aws.account import PASSWORD, TAGS
from tests.kinds.registry import arn, on_moto
from tests.kinds.samples.ec2 import security_group_id, subnet_id


def _api_id(aws):
    return aws.sample("apigatewayv2.API").identity["apiID"]


@on_moto("apigatewayv2.API")
def api(aws):
    return aws("apigatewayv2").create_api(Name="Shop API", ProtocolType="HTTP", Tags=TAGS)["ApiId"]


@on_moto("apigatewayv2.Route")
def route(aws):
    return aws("apigatewayv2").create_route(ApiId=_api_id(aws), RouteKey="GET /orders")["RouteId"]


@on_moto("apigatewayv2.Integration")
def integration(aws):
    reply = aws("apigatewayv2").create_integration(
        ApiId=_api_id(aws),
        IntegrationType="HTTP_PROXY",
        IntegrationMethod="GET",
        IntegrationUri=f"https://example.com/?token={PASSWORD}",
        PayloadFormatVersion="1.0",
    )
    return reply["IntegrationId"]


@on_moto("apigatewayv2.Authorizer", generated=["GetAuthorizers", "GetAuthorizer"])
def authorizer(aws):
    return {"apiID": _api_id(aws)}


@on_moto("apigatewayv2.Deployment", generated=["GetDeployments", "GetDeployment"])
def deployment(aws):
    return {"apiID": _api_id(aws)}


@on_moto("apigatewayv2.Stage")
def stage(aws):
    aws("apigatewayv2").create_stage(ApiId=_api_id(aws), StageName="live", AutoDeploy=True, Tags=TAGS)
    return "live"


@on_moto("apigatewayv2.DomainName")
def domain_name(aws):
    settings = {
        "CertificateArn": arn("acm", "certificate/1"),
        "EndpointType": "REGIONAL",
        "SecurityPolicy": "TLS_1_2",
    }
    reply = aws("apigatewayv2").create_domain_name(
        DomainName="api.example.com", DomainNameConfigurations=[settings], Tags=TAGS
    )
    return reply["DomainName"]


@on_moto("apigatewayv2.APIMapping")
def api_mapping(aws):
    reply = aws("apigatewayv2").create_api_mapping(
        ApiId=_api_id(aws),
        DomainName=aws.sample("apigatewayv2.DomainName").name,
        Stage=aws.sample("apigatewayv2.Stage").name,
        ApiMappingKey="v1",
    )
    return reply["ApiMappingId"]


@on_moto("apigatewayv2.VPCLink")
def vpc_link(aws):
    reply = aws("apigatewayv2").create_vpc_link(
        Name="private", SubnetIds=[subnet_id(aws)], SecurityGroupIds=[security_group_id(aws)], Tags=TAGS
    )
    return reply["VpcLinkId"]
