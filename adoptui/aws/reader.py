"""Makes a catalog entry's calls in one account and region."""

import threading
from collections.abc import Callable, Hashable, Iterator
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


class ParentListings:
    """Lists a parent once for all the types under it."""

    def __init__(self) -> None:
        self._locks: dict[Hashable, threading.Lock] = {}
        self._items: dict[Hashable, list[Any]] = {}

    def get(self, key: Hashable, fetch: Callable[[], Iterator[Any]]) -> list[Any]:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._items:
                self._items[key] = list(fetch())
            return self._items[key]


class Reader:
    def __init__(
        self,
        connection: Connection,
        caller: Caller,
        region: str,
        patience: Patience,
        parents: ParentListings | None = None,
    ) -> None:
        self.region = region
        self.place = {"account": caller.account_id, "partition": caller.partition, "region": region}
        self._connection = connection
        self._patience = patience
        self._parents = parents or ParentListings()
        self._dead_ends: dict[tuple[str, str], AwsError] = {}

    def items(self, rtype: ResourceType, context: Context) -> Iterator[Any]:
        """Every item of the type's listing, through every page."""
        if evaluate(rtype.list.unless, context):
            return
        for result in self._results(rtype, rtype.list, context):
            if not isinstance(result, list | None):
                raise UnexpectedReply(f"its {rtype.list.result} is not a list")
            yield from (item for item in result or () if item is not None)

    def parent_items(self, rtype: ResourceType, context: Context) -> list[Any]:
        key = (rtype.name, self.region, repr(parameters(rtype.list, context)))
        return self._parents.get(key, lambda: self.items(rtype, context))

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
        client = call.client or rtype.client
        region = evaluate(call.region, context) or context["region"]
        if dead_end := self._dead_ends.get((client, region)):
            raise AwsError(*dead_end.args)
        request = Request(
            client, region, call.call, rtype.action(call), parameters(call, context), call.pages
        )
        started = False
        try:
            for page in self._connection.pages(request, self._patience):
                started = True
                yield evaluate(call.result, page)
        except AwsError as error:
            if error.code in ("unreachable", "credentials"):
                self._dead_ends[client, region] = error  # or a thousand items would each wait out the retries
            # After a first page there is something, so an error can only mean that the rest is unknown.
            if started or not _means_nothing(error, call):
                raise


def _means_nothing(error: AwsError, call: Call) -> bool:
    entries = (entry.partition(": ") for entry in call.absent)
    return any(error.reason == code and words.lower() in error.message.lower() for code, _, words in entries)


def as_aws_error(error: Exception, rtype: ResourceType, call: Call, region: str) -> AwsError:
    if isinstance(error, AwsError):
        return error
    # Other errors quote the value that they met, which may be a part of a reply that we must not keep.
    cause = str(error) if isinstance(error, UnexpectedReply) else type(error).__name__
    message = f"AWS's reply about {rtype.name} in {region} could not be read: {cause}."
    return AwsError("aws_error", message, rtype.action(call))


def rejects_the_input(error: AwsError) -> bool:
    """Whether AWS said that a value cannot name any resource."""
    return error.reason in _MALFORMED or error.reason.endswith(".Malformed")
