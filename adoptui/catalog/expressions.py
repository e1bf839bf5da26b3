"""JMESPath, with the few string functions that catalog entries need."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

import jmespath
from jmespath.functions import Functions, signature
from jmespath.parser import ParsedResult


class StringFunctions(Functions):
    """Each gives null for null, so that a value which is not known yet stays unknown."""

    @signature({"types": ["string", "null"], "variadic": True})
    def _func_concat(self, *parts: Any) -> str | None:
        return None if None in parts else "".join(parts)

    @signature({"types": ["string", "null"]}, {"types": ["string"]})
    def _func_after_first(self, text: str | None, separator: str) -> str | None:
        return text and text.split(separator, 1)[-1]

    @signature({"types": ["string", "null"]}, {"types": ["string"]})
    def _func_after_last(self, text: str | None, separator: str) -> str | None:
        return text and text.rsplit(separator, 1)[-1]

    @signature({"types": ["string", "null"]}, {"types": ["string"]})
    def _func_before_first(self, text: str | None, separator: str) -> str | None:
        return text and text.split(separator, 1)[0]

    @signature({"types": ["string", "null"]}, {"types": ["string"]})
    def _func_before_last(self, text: str | None, separator: str) -> str | None:
        return text and text.rsplit(separator, 1)[0]

    @signature({"types": ["string", "null"]}, {"types": ["string"]}, {"types": ["string"]})
    def _func_replace(self, text: str | None, old: str, new: str) -> str | None:
        return text and text.replace(old, new)

    @signature({"types": ["string", "null"]})
    def _func_lower(self, text: str | None) -> str | None:
        return text and text.lower()

    @signature({"types": ["string", "null"]})
    def _func_upper(self, text: str | None) -> str | None:
        return text and text.upper()

    @signature({"types": ["string", "null"]})
    def _func_from_json(self, text: str | None) -> Any:
        return json.loads(text) if text else None

    @signature({"types": []})
    def _func_has_value(self, node: Any) -> bool:
        """Whether anything is in it but empty blocks. False and zero are values."""
        if isinstance(node, dict | list):
            return any(map(self._func_has_value, node.values() if isinstance(node, dict) else node))
        return node not in (None, "")


_OPTIONS = jmespath.Options(custom_functions=StringFunctions())


@cache
def _compiled(expression: str) -> ParsedResult:
    return jmespath.compile(expression)


def fields_read_by(expression: str) -> set[str]:
    """At any depth: `details.type` reads details and type."""

    def fields_in(node: Any) -> set[str]:
        return {node["value"]} if node["type"] == "field" else set().union(*map(fields_in, node["children"]))

    return fields_in(_compiled(expression).parsed)


def evaluate(expression: str | None, context: Mapping[str, Any]) -> Any:
    return None if expression is None else _compiled(expression).search(context, _OPTIONS)
