"""Looks in AWS for a sign of another writer, or of a reason to refuse a promotion."""

from collections.abc import Iterator, Sequence
from typing import Any

from adoptui.aws.connection import Connection, Request
from adoptui.aws.errors import AwsError, is_not_offered
from adoptui.catalog import GLOBAL, AwsResource
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.hazards import Read, Sign
from adoptui.mechanisms.comparison import AwsState

Context = dict[str, Any]


def shows(connection: Connection, resource: AwsResource, aws: AwsState, sign: Sign) -> bool:
    """Raises AwsError."""
    region = connection.region if resource.region == GLOBAL else resource.region
    own = {"name": resource.name, "arn": resource.arn, "tags": aws.tags or {}, "described": aws.described}
    contexts = _contexts(connection, region, sign.reads, own | dict(resource.identity))
    return any(evaluate(sign.when, context) for context in contexts)


def _contexts(
    connection: Connection, region: str, reads: Sequence[Read], known: Context
) -> Iterator[Context]:
    if not reads:
        yield known
        return
    for value in _values(connection, region, reads[0], known):
        yield from _contexts(connection, region, reads[1:], known | {reads[0].named: value})


def _values(connection: Connection, region: str, read: Read, known: Context) -> Iterator[Any]:
    params = {name: evaluate(expression, known) for name, expression in read.params.items()}
    try:
        for page in connection.pages(Request(read.client, region, read.call, read.action, params)):
            yield from evaluate(read.each, page) or ()
    except AwsError as error:
        # What a region does not offer, be it a service or a scaling namespace, writes nothing there.
        is_unknown_namespace = error.reason == "ValidationException" and "ServiceNamespace" in params
        if not (is_not_offered(error) or is_unknown_namespace):
            raise
