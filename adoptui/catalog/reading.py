"""Applies a catalog entry's expressions: parameters for a call, and a resource from its reply."""

from collections.abc import Iterator, Mapping
from typing import Any

from adoptui.catalog.expressions import evaluate
from adoptui.catalog.loader import get_type
from adoptui.catalog.resource import GLOBAL, AwsResource
from adoptui.catalog.schema import Call, Parent, ResourceType, SkipCause

Context = Mapping[str, Any]

BULK_TAGS = Call(
    client="resourcegroupstaggingapi",
    call="GetResources",
    action="tag:GetResources",
    params={"ResourceARNList": "arns"},
    result="ResourceTagMappingList",
)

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


def skip_cause(rtype: ResourceType, context: Context) -> SkipCause | None:
    return next((cause for cause, when in rtype.read.skip.items() if evaluate(when, context)), None)


def read_identity(rtype: ResourceType, context: Context) -> dict[str, str]:
    return {
        name: required_text(key.read, context)
        for name, key in rtype.keys.items()
        if not key.optional or evaluate(key.read, context)
    }


def read_refs(rtype: ResourceType, context: Context) -> dict[str, str]:
    return {name: required_text(expression, context) for name, expression in rtype.list.refs.items()}


def split_item(rtype: ResourceType, context: Context, item: Any) -> Iterator[Context]:
    """A context for each resource in one item of a listing."""
    if rtype.list.split is None:
        yield {**context, "item": item}
        return
    for part in evaluate(rtype.list.split, {**context, "item": item}) or ():
        yield {**context, "item": part, "outer": item}


def parent_of(rtype: ResourceType) -> Parent | None:
    each = rtype.list.each
    if rtype.list.parent or each is None or (name := rtype.keys[each].refers_to) is None:
        return rtype.list.parent
    return Parent(type=name, gives={each: get_type(name).identifier_key})


def evaluate_on(expression: str | None, resource: AwsResource) -> Any:
    """For the controllers' mappings, which see only what is stored."""
    place = {"account": resource.account_id, "region": resource.region}
    return evaluate(
        expression, {**place, "arn": resource.arn, "details": resource.details, **resource.identity}
    )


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
        arn=required_text(read.arn, context) if read.arn else "",
        name=name,
        identity=identity,
        details={field: value for field, value in details.items() if value},
        aliases=tuple(sorted({alias for alias in aliases if alias and alias != name})),
        tags=None if rtype.tags else read_tags(evaluate(read.tags, context)),
        aws_owned=bool(evaluate(read.aws_owned, context)),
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
