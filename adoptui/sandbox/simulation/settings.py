"""The few settings that the simulated controllers report in full, and enforce once they are in charge."""

import json
from collections.abc import Callable
from typing import Any

from adoptui.catalog import GLOBAL, AwsResource, ResourceType
from adoptui.sandbox.environment import DEFAULT_REGION
from adoptui.sandbox.kube import Json
from adoptui.sandbox.simulation.account import Account

TARGET = "applicationautoscaling.ScalableTarget"


def in_ack_spec(account: Account, rtype: ResourceType, resource: AwsResource) -> Json:
    if rtype.name != "iam.Role":
        return {}
    inline, attached = _role_policies(_client(account, rtype, resource), resource.name)
    return {"inlinePolicies": inline or None, "policies": attached or None}


def enforce(account: Account, rtype: ResourceType, resource: AwsResource, desired: Json) -> None:
    """`desired` is ACK's spec or Crossplane's forProvider."""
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
    timeout = desired.get("visibilityTimeout", desired.get("visibilityTimeoutSeconds", 30))
    client.set_queue_attributes(
        QueueUrl=resource.identity["queueURL"], Attributes={"VisibilityTimeout": str(timeout)}
    )


def _update_role(client: Any, resource: AwsResource, desired: Json) -> None:
    if "assumeRolePolicyDocument" in desired:  # ACK; Crossplane leaves policies that it was not told of
        for name in (
            _role_policies(client, resource.name)[0].keys() - desired.get("inlinePolicies", {}).keys()
        ):
            client.delete_role_policy(RoleName=resource.name, PolicyName=name)


UPDATES: dict[str, Callable[[Any, AwsResource, Json], None]] = {
    TARGET: _update_target,
    "sqs.Queue": _update_queue,
    "iam.Role": _update_role,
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
