"""VPCs, subnets and security groups."""

from typing import Any

from adoptui.sandbox.moto_server import ClientFactory
from adoptui.sandbox.seed.shop import tag_list


def create_network(aws: ClientFactory, region: str, name: str, prefix: str) -> list[str]:
    """Returns the IDs of the subnets."""
    ec2 = aws("ec2", region)
    _remove_default_subnets(ec2)
    vpc = ec2.create_vpc(CidrBlock=f"{prefix}.0.0/16", TagSpecifications=_tags("vpc", name))["Vpc"]["VpcId"]
    subnets = [
        ec2.create_subnet(
            VpcId=vpc,
            CidrBlock=f"{prefix}.{index}.0/24",
            AvailabilityZone=region + zone,
            TagSpecifications=_tags("subnet", f"{name}-{tier}-{zone}"),
        )["Subnet"]["SubnetId"]
        for index, (tier, zone) in enumerate([("private", "a"), ("private", "b"), ("public", "a")])
    ]
    for purpose, description, port in [("web", "HTTPS to the storefront", 443), ("db", "PostgreSQL", 5432)]:
        group = ec2.create_security_group(
            GroupName=f"{name}-{purpose}",
            Description=description,
            VpcId=vpc,
            TagSpecifications=_tags("security-group", f"{name}-{purpose}"),
        )
        ec2.authorize_security_group_ingress(
            GroupId=group["GroupId"], IpProtocol="tcp", FromPort=port, ToPort=port, CidrIp=f"{prefix}.0.0/16"
        )
    return subnets


def _remove_default_subnets(ec2: Any) -> None:
    """They would outnumber the shop's own. One stays, with the default VPC."""
    for subnet in ec2.describe_subnets()["Subnets"][1:]:
        ec2.delete_subnet(SubnetId=subnet["SubnetId"])


def _tags(resource_type: str, name: str) -> list[dict[str, Any]]:
    return [{"ResourceType": resource_type, "Tags": [{"Key": "Name", "Value": name}, *tag_list("platform")]}]
