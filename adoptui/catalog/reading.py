"""Applies a catalog entry's expressions: parameters for a call, and a resource from its reply."""

from collections.abc import Mapping
from typing import Any

from adoptui.catalog.expressions import evaluate
from adoptui.catalog.resource import GLOBAL, AwsResource
from adoptui.catalog.schema import Call, ResourceType

Context = Mapping[str, Any]

_TAG_FIELDS = (("Key", "Value"), ("key", "value"), ("TagKey", "TagValue"))


class UnexpectedReply(ValueError):
    """A reply lacks something that the entry reads."""


def parameters(call: Call, context: Context) -> dict[str, Any]:
    """The call's parameters whose values are known."""
    values = {name: evaluate(expression, context) for name, expression in call.params.items()}
    return {name: value for name, value in values.items() if value not in (None, [None])}


def required_text(expression: str, context: Context) -> str:
    value = evaluate(expression, context)
    if not isinstance(value, str) or not value:
        raise UnexpectedReply(f"it has no {expression}")
    return value


def read_identity(rtype: ResourceType, context: Context) -> dict[str, str]:
    return {name: required_text(key.read, context) for name, key in rtype.keys.items()}


def read_resource(rtype: ResourceType, context: Context) -> AwsResource:
    """The resource in `item`. Its tags are None if they take a call of their own."""
    read = rtype.read
    identity = read_identity(rtype, context)
    region = GLOBAL if rtype.scope == "global" else context["region"]
    name = _text(evaluate(read.name, context)).strip() or identity[rtype.identifier_key]
    details = {field: _text(evaluate(expression, context)) for field, expression in read.details.items()}
    aliases = [alias for expression in read.aliases for alias in _listed(evaluate(expression, context))]
    return AwsResource(
        type=rtype.name,
        account_id=context["account"],
        region=required_text(read.region, context) if read.region else region,
        arn=required_text(read.arn, context),
        name=name,
        identity=identity,
        details={field: value for field, value in details.items() if value},
        aliases=tuple(sorted({alias for alias in aliases if alias and alias != name})),
        tags=None if rtype.tags else read_tags(evaluate(read.tags, context)),
    )


def read_tags(tags: Any) -> dict[str, str]:
    """Tags in any of the shapes that AWS's services use."""
    if isinstance(tags, dict):
        return {key: _text(value) for key, value in tags.items()}
    return dict(_tag(entry) for entry in tags or ())


def _tag(entry: Mapping[str, str]) -> tuple[str, str]:
    for key, value in _TAG_FIELDS:
        if key in entry:
            return entry[key], _text(entry.get(value))
    raise UnexpectedReply("a tag has no key")


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
