"""One account's clients, and the single door through which they are called."""

import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from botocore import xform_name

from adoptui.aws.errors import AwsError, explain, is_unrecognised
from adoptui.aws.sessions import INTERACTIVE, Credentials, Patience, make_client, open_session
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.identify import parse_arn

READ_VERBS = ("Describe", "List", "Get", "BatchGet")
# Reads by name, but their replies are secrets or credentials.
_SECRET_READS = {
    "BatchGetSecretValue",
    "GetAuthorizationToken",
    "GetFederationToken",
    "GetObject",
    "GetParameter",
    "GetParameterHistory",
    "GetParameters",
    "GetParametersByPath",
    "GetPasswordData",
    "GetSecretValue",
    "GetSessionToken",
}
# Regions of the `aws` partition can be off for an account, but this one never is.
_ALWAYS_ENABLED = "us-east-1"
_OTHER_PARTITIONS = ("cn-", "us-gov-", "us-iso", "eu-iso", "eusc-")


@dataclass(frozen=True)
class Caller:
    account_id: str
    partition: str
    arn: str


@dataclass(frozen=True)
class Request:
    client: str
    region: str
    operation: str
    action: str
    params: Mapping[str, Any]
    next_page: Mapping[str, str] = field(default_factory=dict)  # parameter -> where a page has its next value


class Connection:
    def __init__(self, credentials: Credentials, region: str) -> None:
        self.credentials = credentials
        self.region = region
        self.sign_in_failed = False
        self._lock = threading.Lock()
        self._session: Any = None
        self._clients: dict[tuple[str, str, Patience], Any] = {}
        self._caller: Caller | None = None

    def caller(self) -> Caller:
        """Who AWS says we are, asked afresh."""
        try:
            return self.caller_in(self.region)
        except AwsError as error:
            if not is_unrecognised(error) or self.region.startswith((_ALWAYS_ENABLED, *_OTHER_PARTITIONS)):
                raise
        with self._lock:
            self.region, self._session, self._clients = _ALWAYS_ENABLED, None, {}
        caller = self.caller_in(self.region)
        self.sign_in_failed = False
        return caller

    def caller_in(self, region: str, patience: Patience = INTERACTIVE) -> Caller:
        request = Request("sts", region, "GetCallerIdentity", "sts:GetCallerIdentity", {})
        reply = next(self.pages(request, patience))
        arn = parse_arn(reply.get("Arn") or "")
        if arn is None or not reply.get("Account"):
            message = "The reply to sts:GetCallerIdentity names no account. Check AWS_ENDPOINT_URL."
            raise AwsError("aws_error", message, request.action)
        self._caller = Caller(reply["Account"], arn.partition, reply["Arn"])
        return self._caller

    def known_caller(self) -> Caller:
        return self._caller or self.caller()

    def pages(self, request: Request, patience: Patience = INTERACTIVE) -> Iterator[dict[str, Any]]:
        """Each page of a read, fetched when it is asked for."""
        if not request.operation.startswith(READ_VERBS) or request.operation in _SECRET_READS:
            message = f"{request.action} was not sent: adoptui never changes AWS and never reads secrets."
            raise AwsError("aws_error", message, request.action)
        method = xform_name(request.operation)
        try:
            client = self._client(request.client, request.region, patience)
            if client.can_paginate(method) and not request.next_page:
                yield from client.get_paginator(method).paginate(**request.params)
            else:
                yield from _turn_pages(getattr(client, method), request)
        except Exception as error:  # on odd replies and settings, botocore raises built-in errors too
            failure = explain(error, request.action, request.region)
            self.sign_in_failed |= failure.code == "credentials"
            if failure is error:
                raise
            raise failure from error

    def read_object(
        self, region: str, bucket: str, key: str, etag: str, limit: int
    ) -> tuple[bytes, str] | None:
        """The one exception to `_SECRET_READS`: a Terraform state that an admin has chosen to follow.

        Returns its first `limit` bytes and its ETag, or None if it still has `etag`.
        """
        unless = {"IfNoneMatch": etag} if etag else {}
        try:
            reply = self._client("s3", region, INTERACTIVE).get_object(Bucket=bucket, Key=key, **unless)
            with closing(reply["Body"]) as body:
                return body.read(None if reply["ContentLength"] < limit else limit), reply["ETag"]
        except Exception as error:  # as in `pages`
            failure = explain(error, "s3:GetObject", region)
            self.sign_in_failed |= failure.code == "credentials"
            if failure.reason in ("304", "NotModified"):
                return None
            raise AwsError(*failure.args) from error

    def _client(self, service: str, region: str, patience: Patience) -> Any:
        key = (service, region, patience)
        if client := self._clients.get(key):
            return client
        with self._lock:
            self._session = self._session or open_session(self.credentials, self.region)
            if key not in self._clients:
                self._clients[key] = make_client(self._session, service, region, patience)
            return self._clients[key]


def _turn_pages(send: Callable[..., dict[str, Any]], request: Request) -> Iterator[dict[str, Any]]:
    seen: list[dict[str, Any]] = [{}]
    while True:
        page = send(**request.params, **seen[-1])
        yield page
        tokens = {name: value for name, at in request.next_page.items() if (value := evaluate(at, page))}
        if tokens in seen:
            return
        seen.append(tokens)


_connections: dict[tuple[object, ...], Connection] = {}
_connections_lock = threading.Lock()


def connect(credentials: Credentials, region: str) -> Connection:
    """The cached connection to an account. It calls nothing yet; `region` serves STS and global types."""
    # A session reads the environment once, and its sockets must not be shared with a forked child.
    settings = frozenset(item for item in os.environ.items() if item[0].startswith("AWS_"))
    key = (credentials, region, settings, os.getpid())
    with _connections_lock:
        if key not in _connections or _connections[key].sign_in_failed:
            _connections[key] = Connection(credentials, region)
        return _connections[key]
