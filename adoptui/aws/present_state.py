"""Reads how a resource is set up now, to hold a controller's desired state against it."""

from typing import Any

from adoptui.aws.connection import Connection, Request
from adoptui.aws.lookups import reread
from adoptui.catalog import GLOBAL, AwsResource, ResourceType, get_type
from adoptui.catalog.comparisons import Comparison, comparisons_of
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.provider_rules import rules_of
from adoptui.catalog.schema import Call
from adoptui.mechanisms.comparison import AwsState


def present_state(connection: Connection, resource: AwsResource) -> AwsState | None:
    """None if the resource is gone. Raises AwsError."""
    if (current := reread(connection, resource)) is None:
        return None
    rtype = get_type(resource.type)
    region = connection.region if resource.region == GLOBAL else resource.region
    context = {"name": current.name, "arn": current.arn, **current.identity}
    comparisons = comparisons_of(rtype)
    compared = [
        pair for entry in comparisons for pair in _compared(connection, rtype, region, entry, context)
    ]
    described = _described(connection, rtype, rtype.get, region, context)
    read = rules_of(rtype).read
    settings = _described(connection, rtype, read, region, context) if read else described
    return AwsState(current.tags, described, tuple(compared), settings)


def _compared(
    connection: Connection, rtype: ResourceType, region: str, entry: Comparison, context: dict[str, str]
) -> list[tuple[Any, Any]]:
    params = {name: evaluate(expression, context) for name, expression in entry.params.items()}
    request = Request(rtype.client, region, entry.call, f"{rtype.iam_prefix}:{entry.call}", params)
    pages = list(connection.pages(request))
    found = [(field, [evaluate(field.read, page) for page in pages]) for field in entry.fields]
    return [(f, [name for page in each for name in page or ()] if f.names else each[0]) for f, each in found]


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
