"""The few settings that the simulated provider reports in full, and enforces once it is in charge."""

import json
from typing import Any

from adoptui.catalog import GLOBAL, AwsResource, ResourceType
from adoptui.sandbox.environment import DEFAULT_REGION
from adoptui.sandbox.kube import Json
from adoptui.sandbox.simulation.account import Account

TARGET = "applicationautoscaling.ScalableTarget"


def at_provider(account: Account, rtype: ResourceType, resource: AwsResource) -> Json:
    client, tags = _client(account, rtype, resource), resource.tags
    observed: Json = {"tags": tags, "tagsAll": tags} if tags else {}
    if rtype.name == TARGET:
        observed |= {name: int(resource.details[name]) for name in ("minCapacity", "maxCapacity")}
    elif rtype.name == "sqs.Queue":
        reply = client.get_queue_attributes(QueueUrl=resource.identity["queueURL"], AttributeNames=["All"])
        observed["visibilityTimeoutSeconds"] = int(reply["Attributes"]["VisibilityTimeout"])
    elif rtype.name == "iam.Role":
        inline, attached = _role_policies(client, resource.name)
        trust = client.get_role(RoleName=resource.name)["Role"]["AssumeRolePolicyDocument"]
        observed |= {
            "assumeRolePolicy": json.dumps(trust),
            "inlinePolicy": [{"name": name, "policy": text} for name, text in inline.items()],
            "managedPolicyArns": attached,
        }
    elif rtype.name == "rds.DBInstance":
        observed |= {name: resource.details[name] for name in ("engine", "instanceClass")}
    return observed


def enforce(account: Account, rtype: ResourceType, resource: AwsResource, desired: Json) -> None:
    if update := UPDATES.get(rtype.name):
        update(_client(account, rtype, resource), resource, desired)


def _update_target(client: Any, resource: AwsResource, desired: Json) -> None:
    keys = resource.identity
    client.register_scalable_target(
        ServiceNamespace=keys["serviceNamespace"],
        ResourceId=keys["resourceID"],
        ScalableDimension=keys["scalableDimension"],
        MinCapacity=int(desired.get("minCapacity", resource.details["minCapacity"])),
        MaxCapacity=int(desired.get("maxCapacity", resource.details["maxCapacity"])),
    )


def _update_queue(client: Any, resource: AwsResource, desired: Json) -> None:
    timeout = desired.get("visibilityTimeoutSeconds", 30)
    client.set_queue_attributes(
        QueueUrl=resource.identity["queueURL"], Attributes={"VisibilityTimeout": str(timeout)}
    )


UPDATES = {TARGET: _update_target, "sqs.Queue": _update_queue}


def _role_policies(client: Any, role: str) -> tuple[dict[str, str], list[str]]:
    inline = {
        name: json.dumps(client.get_role_policy(RoleName=role, PolicyName=name)["PolicyDocument"])
        for name in client.list_role_policies(RoleName=role)["PolicyNames"]
    }
    attached = client.list_attached_role_policies(RoleName=role)["AttachedPolicies"]
    return inline, [policy["PolicyArn"] for policy in attached]


def _client(account: Account, rtype: ResourceType, resource: AwsResource) -> Any:
    return account.client(rtype, DEFAULT_REGION if resource.region == GLOBAL else resource.region)
