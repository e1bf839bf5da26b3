"""Sends requests through Schemathesis, which holds each reply against the OpenAPI document."""

from collections import Counter

import requests
import schemathesis
from schemathesis import checks
from schemathesis.core.failures import FailureGroup

PREFIX = "/api/v1/"
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


def strict(document):
    """As served, any status passes for `default`, and a reply may have fields that nobody described."""
    for path in document["paths"].values():
        for operation in path.values():
            del operation["responses"]["default"]
    for shape in document["components"]["schemas"].values():
        if "properties" in shape:
            shape["additionalProperties"] = False
    return document


class Client:
    def __init__(self, url, token):
        self.url, self.token = url, token
        self.session = requests.Session()
        self.session.trust_env = False
        document = self.session.get(f"{url}{PREFIX}schema/", headers=_bearer(token), timeout=60).json()
        self.schema = schemathesis.openapi.from_dict(strict(document))
        self.operations = [result.ok() for result in self.schema.get_all_operations()]
        self.seen = Counter()  # of (operation, status)
        self.departures = {}  # the first report of each kind
        self.accepted = {}  # for each operation, the latest request that succeeded

    def send(self, case, token=None):
        headers = _bearer(self.token if token is None else token)
        reply = case.call(self.url, self.session, headers, timeout=60, allow_redirects=False)
        self.seen[case.operation.label, reply.status_code] += 1
        try:
            case.validate_response(reply, CHECKS)
        except FailureGroup as group:
            kind = (
                case.operation.label,
                reply.status_code,
                *sorted(fault.title for fault in group.exceptions),
            )
            self.departures.setdefault(kind, f"{case.operation.label}\n{group.message}")
        return reply

    def call(self, route, key=None, /, *, token=None, query=None, **body):
        """`call("POST scans/", account="shop")` must succeed. `key` is the id or the name in the path."""
        method, path = route.split()
        operation = self.schema[PREFIX + path][method]
        parts = {"path_parameters": {p.name: key for p in operation.path_parameters}, "query": query or {}}
        if operation.body:
            parts |= {"body": body, "media_type": operation.body[0].media_type}
        reply = self.send(operation.Case(**parts), token)
        assert reply.status_code < 300, f"{route} answered {reply.status_code}: {reply.text}"
        self.accepted[operation.label] = parts
        return reply.json() if reply.headers.get("content-type") == ["application/json"] else reply.content

    def unseen_successes(self):
        return [
            f"{operation.label} {status}"
            for operation in self.operations
            for status in operation.definition.raw["responses"]
            if status.startswith("2") and not self.seen[operation.label, int(status)]
        ]


def _bearer(token):
    return {"Authorization": f"Bearer {token}"}
