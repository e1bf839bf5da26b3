"""The few settings that the simulated provider reports in full, and enforces once it manages a resource."""

import json
from collections.abc import Callable
from typing import Any, cast

from adoptui.catalog import GLOBAL, AwsResource, ResourceType
from adoptui.sandbox.environment import DEFAULT_REGION
from adoptui.sandbox.kube import Json
from adoptui.sandbox.simulation.account import Account

TARGET = "applicationautoscaling.ScalableTarget"
GATEWAY = "ec2.InternetGateway"
# What Terraform gives an argument that is left out. Any other that is simulated is computed, and stays.
DEFAULTS: dict[str, Json] = {
    "sqs.Queue": {"visibilityTimeoutSeconds": 30, "tags": {}},
    "lambda.Function": {"timeout": 3, "environment": {}, "tags": {}},
    "route53.HostedZone": {"comment": "Managed by Terraform"},
}


def at_provider(account: Account, rtype: ResourceType, resource: AwsResource) -> Json:
    client, tags = _client(account, rtype, resource), resource.tags
    observed: Json = {"tags": tags, "tagsAll": tags} if tags else {}
    if rtype.name == TARGET:
        observed |= {name: int(resource.details[name]) for name in ("minCapacity", "maxCapacity")}
    elif rtype.name == "sqs.Queue":
        reply = client.get_queue_attributes(QueueUrl=resource.identity["queueURL"], AttributeNames=["All"])
        observed["visibilityTimeoutSeconds"] = int(reply["Attributes"]["VisibilityTimeout"])
    elif rtype.name == "iam.Role":
        observed |= _role(client, resource.name)
    elif rtype.name == "rds.DBInstance":
        observed |= {name: resource.details[name] for name in ("engine", "instanceClass")}
    elif rtype.name == "lambda.Function":
        reply = client.get_function_configuration(FunctionName=resource.name)
        variables = reply.get("Environment", {}).get("Variables")
        observed |= {"role": reply["Role"], "timeout": reply["Timeout"]}
        observed["environment"] = {"variables": variables} if variables else {}
    elif rtype.name == "route53.HostedZone":
        zone = client.get_hosted_zone(Id=resource.identity[rtype.identifier_key])["HostedZone"]
        observed |= {"name": zone["Name"].rstrip("."), "comment": zone["Config"].get("Comment", "")}
    elif rtype.name == GATEWAY:
        reply = client.describe_internet_gateways(
            InternetGatewayIds=[resource.identity[rtype.identifier_key]]
        )
        attachments = reply["InternetGateways"][0]["Attachments"]
        observed["vpcId"] = attachments[0]["VpcId"] if attachments else ""
    return observed


def enforce(account: Account, rtype: ResourceType, resource: AwsResource, spec: Json, own_tags: Json) -> None:
    """What only `initProvider` names is left as it is."""
    if update := UPDATES.get(rtype.name):
        left = (spec.get("initProvider") or {}).keys()
        defaults = {name: value for name, value in DEFAULTS.get(rtype.name, {}).items() if name not in left}
        observed = at_provider(account, rtype, resource)
        desired = observed | defaults | spec["forProvider"]
        if "tags" in defaults:
            desired["tags"] = desired["tags"] | own_tags
        if any(value != observed.get(name) for name, value in desired.items() if name in {*observed, "tags"}):
            update(_client(account, rtype, resource), resource, desired)


def create_again(account: Account, rtype: ResourceType, desired: Json) -> str | None:
    """The new resource's ID. None for the many kinds that have an argument which forces a replacement."""
    if rtype.name != GATEWAY:
        return None
    client = account.client(rtype, desired["region"])
    gateway = client.create_internet_gateway()["InternetGateway"]["InternetGatewayId"]
    if desired.get("vpcId"):
        client.attach_internet_gateway(InternetGatewayId=gateway, VpcId=desired["vpcId"])
    return cast(str | None, gateway)


def _update_target(client: Any, resource: AwsResource, desired: Json) -> None:
    keys = resource.identity
    client.register_scalable_target(
        ServiceNamespace=keys["serviceNamespace"],
        ResourceId=keys["resourceID"],
        ScalableDimension=keys["scalableDimension"],
        MinCapacity=int(desired["minCapacity"]),
        MaxCapacity=int(desired["maxCapacity"]),
    )


def _update_queue(client: Any, resource: AwsResource, desired: Json) -> None:
    url, timeout = resource.identity["queueURL"], desired["visibilityTimeoutSeconds"]
    client.set_queue_attributes(QueueUrl=url, Attributes={"VisibilityTimeout": str(timeout)})
    if removed := _removed_tags(resource, desired):
        client.untag_queue(QueueUrl=url, TagKeys=removed)
    if desired.get("tags"):
        client.tag_queue(QueueUrl=url, Tags=desired["tags"])


def _update_function(client: Any, resource: AwsResource, desired: Json) -> None:
    client.update_function_configuration(
        FunctionName=resource.name,
        Timeout=desired["timeout"],
        Environment={"Variables": desired["environment"].get("variables", {})},
    )
    if removed := _removed_tags(resource, desired):
        client.untag_resource(Resource=resource.arn, TagKeys=removed)
    if desired.get("tags"):
        client.tag_resource(Resource=resource.arn, Tags=desired["tags"])


def _update_zone(client: Any, resource: AwsResource, desired: Json) -> None:
    [zone] = resource.identity.values()
    client.update_hosted_zone_comment(Id=zone, Comment=desired["comment"])


UPDATES: dict[str, Callable[[Any, AwsResource, Json], None]] = {
    TARGET: _update_target,
    "sqs.Queue": _update_queue,
    "lambda.Function": _update_function,
    "route53.HostedZone": _update_zone,
}


def _removed_tags(resource: AwsResource, desired: Json) -> list[str]:
    return [key for key in resource.tags or () if key not in desired["tags"] and not key.startswith("aws:")]


def _role(client: Any, role: str) -> Json:
    inline = {
        name: client.get_role_policy(RoleName=role, PolicyName=name)["PolicyDocument"]
        for name in client.list_role_policies(RoleName=role)["PolicyNames"]
    }
    attached = client.list_attached_role_policies(RoleName=role)["AttachedPolicies"]
    return {
        "assumeRolePolicy": json.dumps(client.get_role(RoleName=role)["Role"]["AssumeRolePolicyDocument"]),
        "inlinePolicy": [{"name": name, "policy": json.dumps(policy)} for name, policy in inline.items()],
        "managedPolicyArns": [policy["PolicyArn"] for policy in attached],
    }


def _client(account: Account, rtype: ResourceType, resource: AwsResource) -> Any:
    return account.client(rtype, DEFAULT_REGION if resource.region == GLOBAL else resource.region)
