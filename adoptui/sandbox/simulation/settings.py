"""The few settings that the simulated ACK reports in full, and enforces once it manages a resource."""

import json
from collections.abc import Callable
from typing import Any

from adoptui.catalog import GLOBAL, AwsResource, ResourceType
from adoptui.sandbox.environment import DEFAULT_REGION
from adoptui.sandbox.kinds import ACK_DOMAIN
from adoptui.sandbox.kube import Json
from adoptui.sandbox.simulation.account import Account

TARGET = "applicationautoscaling.ScalableTarget"


def in_ack_spec(account: Account, rtype: ResourceType, resource: AwsResource) -> Json:
    if rtype.name == "kms.Key":
        status = _client(account, rtype, resource).get_key_rotation_status(KeyId=resource.identity["keyID"])
        return {"enableKeyRotation": status["KeyRotationEnabled"]}
    if rtype.name != "iam.Role":
        return {}
    inline, attached = _role_policies(_client(account, rtype, resource), resource.name)
    return {"inlinePolicies": inline or None, "policies": attached or None}


def enforce(account: Account, rtype: ResourceType, resource: AwsResource, desired: Json) -> None:
    """What the spec lacks is enforced too, as absent."""
    if update := UPDATES.get(rtype.name):
        update(_client(account, rtype, resource), resource, desired)


def add_own_tags(account: Account, rtype: ResourceType, resource: AwsResource, namespace: str) -> None:
    if rtype.name == "sqs.Queue":
        tags = {f"{ACK_DOMAIN}/controller-version": "sqs-simulated", f"{ACK_DOMAIN}/namespace": namespace}
        _client(account, rtype, resource).tag_queue(QueueUrl=resource.identity["queueURL"], Tags=tags)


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
    timeout = desired.get("visibilityTimeout", 30)
    client.set_queue_attributes(
        QueueUrl=resource.identity["queueURL"], Attributes={"VisibilityTimeout": str(timeout)}
    )


def _update_role(client: Any, resource: AwsResource, desired: Json) -> None:
    for name in _role_policies(client, resource.name)[0].keys() - desired.get("inlinePolicies", {}).keys():
        client.delete_role_policy(RoleName=resource.name, PolicyName=name)


def _update_key(client: Any, resource: AwsResource, desired: Json) -> None:
    rotate = client.enable_key_rotation if desired.get("enableKeyRotation") else client.disable_key_rotation
    rotate(KeyId=resource.identity["keyID"])


UPDATES: dict[str, Callable[[Any, AwsResource, Json], None]] = {
    TARGET: _update_target,
    "sqs.Queue": _update_queue,
    "iam.Role": _update_role,
    "kms.Key": _update_key,
}


def _role_policies(client: Any, role: str) -> tuple[dict[str, str], list[str]]:
    inline = {
        name: json.dumps(client.get_role_policy(RoleName=role, PolicyName=name)["PolicyDocument"])
        for name in client.list_role_policies(RoleName=role)["PolicyNames"]
    }
    attached = client.list_attached_role_policies(RoleName=role)["AttachedPolicies"]
    return inline, [policy["PolicyArn"] for policy in attached]


def _client(account: Account, rtype: ResourceType, resource: AwsResource) -> Any:
    return account.client(rtype, DEFAULT_REGION if resource.region == GLOBAL else resource.region)
