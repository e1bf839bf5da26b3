"""Reads how a resource is set up now, to hold a controller's desired state against it."""

from typing import Any

from adoptui.aws.connection import Connection, Request
from adoptui.aws.lookups import find_again
from adoptui.aws.settings import configuration_of, reader_for
from adoptui.catalog import AwsResource, ResourceType, get_type
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.provider_rules import rules_of
from adoptui.catalog.schema import Call
from adoptui.mechanisms.comparison import AwsState


def present_state(connection: Connection, resource: AwsResource, key: bytes) -> AwsState | None:
    """None if the resource is gone. Raises AwsError."""
    found = find_again(connection, resource)
    if (
        found is None
        or (configuration := configuration_of(found, reader_for(connection, found), key)) is None
    ):
        return None
    rtype, current = get_type(resource.type), found.resource
    context = {"name": current.name, "arn": current.arn, **current.identity}
    described = _described(connection, rtype, rtype.get, found.region, context)
    read = rules_of(rtype).read
    settings = _described(connection, rtype, read, found.region, context) if read else described
    return AwsState(current.tags, configuration, described, settings)


def _described(
    connection: Connection, rtype: ResourceType, call: Call | None, region: str, context: dict[str, str]
) -> dict[str, Any]:
    if call is None:
        return {}
    params = {name: evaluate(expression, context) for name, expression in call.params.items()}
    if any(value in (None, [None]) for value in params.values()):  # the reply could be of another resource
        return {}
    region = evaluate(call.region, context) or region
    request = Request(call.client or rtype.client, region, call.call, rtype.action(call), params)
    reply = evaluate(call.result, next(connection.pages(request), {}))
    return reply if isinstance(reply, dict) else {}
