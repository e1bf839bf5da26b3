"""How an ACK controller gets from a CR to one resource. It is less careful than adoptui, on purpose."""

import re
from collections.abc import Mapping

from adoptui.catalog import AwsResource, ResourceType, get_type
from adoptui.sandbox.denying_endpoint import denial_message
from adoptui.sandbox.environment import DEFAULT_REGION
from adoptui.sandbox.kinds import ACK_DOMAIN
from adoptui.sandbox.kube import annotations_of
from adoptui.sandbox.moto_server import ACCOUNT_ID
from adoptui.sandbox.simulation.account import Account
from adoptui.sandbox.simulation.live_object import LiveObject
from adoptui.sandbox.steering import is_restricted

DEFAULT_KEYS = {"ecs.Service": {"cluster": "default"}}
# Without these the controller concludes, silently, that the resource does not exist.
NEEDED_TO_FIND = {
    "applicationautoscaling.ScalingPolicy": ("serviceNamespace", "scalableDimension", "policyName"),
    "eks.Nodegroup": ("clusterName",),
    "secretsmanager.Secret": ("id",),
}


class CallFailed(Exception):
    """An error in the words of the AWS SDK for Go. `cause` lacks the operation's name."""

    def __init__(self, service: str, operation: str, cause: str, *, is_reply: bool) -> None:
        reply = "https response error StatusCode: 400, RequestID: , " if is_reply else ""
        super().__init__(f"operation error {service}: {operation}, {reply}{cause}")
        self.cause = cause if is_reply else str(self)


class Place:
    """The region and account of a CR: from its annotations, else its namespace's, else the default."""

    def __init__(self, cr: LiveObject) -> None:
        namespace = cr.kube.get(f"/api/v1/namespaces/{cr.namespace}")
        self.defaults = annotations_of(namespace) if namespace else {}
        default_region = self.defaults.get(f"{ACK_DOMAIN}/default-region", DEFAULT_REGION)
        self.region = cr.annotations.get(f"{ACK_DOMAIN}/region", default_region)
        self.other_account = self.defaults.get(f"{ACK_DOMAIN}/owner-account-id")
        self.is_denied = is_restricted(cr.namespace)


def read_one(
    account: Account, rtype: ResourceType, place: Place, keys: Mapping[str, str]
) -> AwsResource | None:
    keys = DEFAULT_KEYS.get(rtype.name, {}) | {name: keys[name] for name in rtype.keys if name in keys}
    if any(name not in keys for name in (rtype.identifier_key, *NEEDED_TO_FIND.get(rtype.name, ()))):
        return None
    call = rtype.get or rtype.list
    service = account.client(rtype, DEFAULT_REGION).meta.service_model.service_id
    if missing := [name for name in rtype.ack.required if name not in keys]:
        raise _invalid_input(service, call.call, missing[0])
    if place.is_denied:
        cause = f"api error AccessDeniedException: {denial_message(rtype.action(call))}"
        raise CallFailed(service, call.call, cause, is_reply=True)
    identifier = keys.pop(rtype.identifier_key)
    if rtype.name == "ecs.TaskDefinition":
        identifier = re.sub(r":\d+$", "", identifier)  # the latest revision, whichever was asked for
    # adoptui's lookup also takes forms such as `cluster/service`, which the controller does not.
    found = account.find(rtype, place.region, identifier, keys)
    if not found and (absence := _error_for_absence(account, rtype, place.region, identifier, keys)):
        raise CallFailed(service, call.call, absence, is_reply=True)
    matches = [resource for resource in found if resource.identity[rtype.identifier_key] == identifier]
    return min(matches, key=lambda resource: list(resource.identity.values()), default=None)


def _error_for_absence(
    account: Account, rtype: ResourceType, region: str, identifier: str, keys: Mapping[str, str]
) -> str | None:
    """Two controllers do not recognise AWS's "not found", and so report it."""
    if rtype.name == "kms.Key":
        return f"NotFoundException: Key 'arn:aws:kms:{region}:{ACCOUNT_ID}:key/{identifier}' does not exist"
    if rtype.name == "ecs.Service" and not account.find(get_type("ecs.Cluster"), region, keys["cluster"], {}):
        return "ClusterNotFoundException: Cluster not found."
    return None


def _invalid_input(service: str, operation: str, field: str) -> CallFailed:
    member = f"{operation}Input.{field[0].upper()}{field[1:]}"
    cause = f"1 validation error(s) found.\n- missing required field, {member}.\n"
    return CallFailed(service, operation, cause, is_reply=False)
