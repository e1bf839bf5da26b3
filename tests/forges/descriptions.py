"""The forges' API descriptions, in one form, and what it means to keep to them."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml
from openapi_schema_validator import OAS30Validator

from tests.support.programs import npm_file

OCTOKIT_VERSION = "24.0.0"
EMPTY = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": []}


@dataclass
class Operation:
    replies: dict
    query: dict = field(default_factory=dict)
    body: dict | None = None


@dataclass
class Description:
    operations: dict  # by "METHOD /path/{parameter}"
    components: dict = field(default_factory=dict)

    def operation_of(self, request, path):
        """Fails on anything that is not described, which a real forge might silently ignore."""
        name, parameters = self._match(f"{request.method} {path}")
        operation = self.operations[name]
        for key, text in request.query.items():
            schema = operation.query[key]
            self.check(int(text) if schema.get("type") == "integer" else text, schema)
        if operation.body or request.body:
            self.check(request.body, operation.body | {"additionalProperties": False})
        return name, parameters

    def reply(self, name, status, values):
        """These values, with whatever else the description requires."""
        schema = self.operations[name].replies[status]
        body = self._filled(schema, values) if status < 300 else values
        self.check(body, schema)
        return body

    def check(self, value, schema):
        OAS30Validator({**schema, "components": self.components}).validate(value)

    def resolved(self, node):
        while "$ref" in node:
            *_, kind, name = node["$ref"].split("/")
            node = self.components[kind][name]
        return node

    def _match(self, line):
        for name in self.operations:
            if found := re.fullmatch(re.sub(r"\{\w+\}", "([^/]+)", name), line):
                return name, found.groups()
        raise AssertionError(f"{line} is not described")

    def _filled(self, schema, value):
        schema = self.resolved(schema)
        if isinstance(value, list):
            return [self._filled(schema["items"], item) for item in value]
        if not isinstance(value, dict):
            return value
        properties = schema.get("properties", {})
        required = {key: self._least(properties[key]) for key in schema.get("required", [])}
        return {key: self._filled(properties[key], part) for key, part in (required | value).items()}

    def _least(self, schema):
        schema = self.resolved(schema)
        if schema.get("nullable"):
            return None
        return schema["enum"][0] if "enum" in schema else EMPTY.get(schema["type"], {})


@cache
def github(edition):
    """GitHub's own, from npm."""
    document = json.loads(npm_file("@octokit/openapi", OCTOKIT_VERSION, f"generated/{edition}.json"))
    description = Description({}, document["components"])

    def json_schema(node):
        return description.resolved(node).get("content", {}).get("application/json", {}).get("schema", {})

    for path, methods in document["paths"].items():
        for method, described in methods.items() if path.startswith("/repos/") else ():
            parameters = map(description.resolved, described.get("parameters", []))
            description.operations[f"{method.upper()} {path}"] = Operation(
                replies={int(code): json_schema(reply) for code, reply in described["responses"].items()},
                query={it["name"]: it["schema"] for it in parameters if it["in"] == "query"},
                body=json_schema(described.get("requestBody", {})),
            )
    return description


@cache
def gitlab():
    operations = yaml.safe_load(Path(__file__).with_name("gitlab_api.yaml").read_text())["operations"]
    return Description({name: Operation(**facts) for name, facts in operations.items()})
