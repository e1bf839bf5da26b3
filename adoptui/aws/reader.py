"""Makes a catalog entry's calls in one account and region."""

from collections.abc import Iterator
from typing import Any

from adoptui.aws.connection import Caller, Connection, Request
from adoptui.aws.errors import INVALID_PARAMETER, AwsError
from adoptui.aws.sessions import Patience
from adoptui.catalog import ResourceType
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.reading import Context, UnexpectedReply, parameters
from adoptui.catalog.schema import Call

_MALFORMED = {
    INVALID_PARAMETER,
    "InvalidInput",
    "InvalidParameter",
    "InvalidParameterException",
    "InvalidParameterValue",
    "InvalidParameterValueException",
    "ValidationError",
    "ValidationException",
}


class Reader:
    def __init__(self, connection: Connection, caller: Caller, region: str, patience: Patience) -> None:
        self.region = region
        self.place = {"account": caller.account_id, "partition": caller.partition, "region": region}
        self._connection = connection
        self._patience = patience
        self._dead_ends: dict[str, AwsError] = {}

    def items(self, rtype: ResourceType, context: Context) -> Iterator[Any]:
        """Every item of the type's listing, through every page."""
        for result in self._results(rtype, rtype.list, context):
            if not isinstance(result, list | None):
                raise UnexpectedReply(f"its {rtype.list.result} is not a list")
            yield from result or ()

    def first(self, rtype: ResourceType, call: Call, context: Context) -> Any:
        return next(self._results(rtype, call, context), None)

    def whole(self, rtype: ResourceType, call: Call, context: Context) -> Any:
        """The call's result, joined over its pages. None if there is nothing."""
        results = [result for result in self._results(rtype, call, context) if result is not None]
        if len(results) <= 1:
            return next(iter(results), None)
        if isinstance(results[0], dict):
            return {key: value for result in results for key, value in result.items()}
        return [entry for result in results for entry in result]

    def _results(self, rtype: ResourceType, call: Call, context: Context) -> Iterator[Any]:
        region = context["region"]
        if dead_end := self._dead_ends.get(region):
            raise AwsError(dead_end.code, dead_end.message, dead_end.action)
        client = call.client or rtype.client
        request = Request(client, region, call.call, rtype.action(call), parameters(call, context))
        started = False
        try:
            for page in self._connection.pages(request, self._patience):
                started = True
                yield evaluate(call.result, page)
        except AwsError as error:
            if error.code in ("unreachable", "credentials"):
                self._dead_ends[region] = error  # or each of a thousand items would wait out its own retries
            # After a first page there is something, so an error can only mean that the rest is unknown.
            if started or not _means_nothing(error, call):
                raise


def _means_nothing(error: AwsError, call: Call) -> bool:
    entries = (entry.partition(": ") for entry in call.absent)
    return any(error.reason == code and words.lower() in error.message.lower() for code, _, words in entries)


def rejects_the_input(error: AwsError) -> bool:
    """Whether AWS said that a value cannot name any resource."""
    return error.reason in _MALFORMED or error.reason.endswith(".Malformed")
