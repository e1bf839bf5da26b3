"""Follows a catalog entry's expressions through botocore's models, to tell what their results hold."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import jmespath

from adoptui.aws.sessions import service_model
from adoptui.catalog import ResourceType, get_type
from adoptui.catalog.field_types import ANY_KEY, Shape
from adoptui.catalog.schema import Call
from adoptui.catalog.settings_schema import settings_of
from adoptui.mechanisms.secrecy import SENSITIVE

UNKNOWN = None  # the shape of a literal, a comparison or a function's result
ANYTHING = "document"  # botocore's own word for a value of any form


@dataclass
class ListOf:
    member: Any
    type_name = "list"


class Scope(dict[str, Any]):
    """The shapes of what an expression sees. Any other name is a text."""

    def __missing__(self, name: str) -> None:
        return UNKNOWN


@cache
def settings_shape(type_name: str) -> dict[str, Shape]:
    """Of a type's settings before they are normalised. It may be cyclic, as WAF's rules are."""
    rtype, known = get_type(type_name), dict[tuple[str, str], Any]()
    entry = settings_of(rtype)
    own = _plain(shape_of(entry.own, item_scope(rtype)), known)
    shape: dict[str, Shape] = dict(own) if isinstance(own, dict) else {ANY_KEY: own}
    for name, read in entry.reads.items():
        result = _plain(result_shape(rtype, read), known)
        shape[name] = {ANY_KEY: result} if read.each else result
    return shape


def item_scope(rtype: ResourceType) -> Scope:
    """What the expressions of a type's settings see."""
    scope = Scope({name: result_shape(rtype, extra) for name, extra in rtype.extras.items()})
    if call := settings_of(rtype).describing_call(rtype) or (rtype.list.refs and rtype.get):
        return Scope(scope, item=result_shape(rtype, call))
    listed = getattr(result_shape(rtype, rtype.list), "member", UNKNOWN)
    if rtype.list.split:
        parts = shape_of(rtype.list.split, Scope(item=listed))
        return Scope(scope, outer=listed, item=getattr(parts, "member", UNKNOWN))
    return Scope(scope, item=listed)


def result_shape(rtype: ResourceType, call: Call) -> Any:
    operation = service_model(call.client or rtype.client).operation_model(call.call)
    return shape_of(call.result, operation.output_shape)


def shape_of(expression: Any, scope: Any) -> Any:
    """`scope` is a shape, or maps names to shapes. Raises KeyError for a field that is not there."""
    return _follow(jmespath.compile(expression).parsed if isinstance(expression, str) else expression, scope)


def _follow(node: Any, scope: Any) -> Any:
    kind, children = node["type"], node["children"]
    if scope is UNKNOWN or kind in ("current", "identity"):
        return scope
    if kind == "field":
        is_map = getattr(scope, "type_name", "") == "map"
        return scope.value if is_map else _members(scope)[node["value"]]
    if kind == "multi_select_dict":
        return {pair["value"]: _follow(pair["children"][0], scope) for pair in children}
    if kind in ("subexpression", "index_expression", "pipe"):
        for child in children:
            scope = _follow(child, scope)
        return scope
    if kind == "index":
        return scope.member
    return _follow_several(node, scope)


def _follow_several(node: Any, scope: Any) -> Any:
    kind, children = node["type"], node["children"]
    if kind == "flatten":
        flattened = _follow(children[0], scope)
        inner = getattr(flattened, "member", UNKNOWN)
        return inner if getattr(inner, "type_name", "") == "list" else flattened
    if kind in ("projection", "filter_projection"):
        element = getattr(_follow(children[0], scope), "member", UNKNOWN)
        projected, *_conditions = (_follow(child, element) for child in children[1:])
        return ListOf(projected)
    followed = [_follow(child, scope) for child in children]
    if node.get("value") == "merge" and UNKNOWN not in followed:
        return {name: inner for part in followed for name, inner in _members(part).items()}
    return ListOf(followed[0]) if kind == "multi_select_list" else UNKNOWN


def _members(scope: Any) -> Any:
    return scope if isinstance(scope, dict) else getattr(scope, "members", {})


def _plain(shape: Any, known: dict[tuple[str, str], Any]) -> Shape:
    """In the form of field_types, where a list has its items' shape."""
    if shape is UNKNOWN or getattr(shape, "is_document_type", False):
        return ANYTHING
    if isinstance(shape, dict):
        return {name: _plain(inner, known) for name, inner in shape.items()}
    if shape.type_name == "blob" or getattr(shape, "metadata", {}).get("sensitive"):
        return SENSITIVE
    if shape.type_name == "list":
        return _plain(shape.member, known)
    if shape.type_name == "map":
        return dict.fromkeys(shape.key.enum or [ANY_KEY], _plain(shape.value, known))
    if shape.type_name != "structure":
        return str(shape.type_name)
    if (key := (shape.name, " ".join(shape.members))) not in known:  # two services may use one name
        known[key] = {}
        known[key].update({name: _plain(inner, known) for name, inner in shape.members.items()})
    return known[key]  # type: ignore[no-any-return]
