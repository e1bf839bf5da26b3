"""Follows a JMESPath expression through botocore's shapes, failing on any field that is not there."""

import jmespath
from botocore.model import Shape

UNKNOWN = None  # the shape of a literal, a comparison or a function's result


def shape_of(expression, scope):
    """`scope` is a shape, or a mapping of names to shapes."""
    return _follow(jmespath.compile(expression).parsed, scope)


class ListOf:
    type_name = "list"

    def __init__(self, member):
        self.member = member


def _follow(node, scope):
    kind, children = node["type"], node["children"]
    if kind == "field":
        members = getattr(scope, "members", {}) if isinstance(scope, Shape | ListOf | None) else scope
        if getattr(scope, "type_name", "") == "map":
            return scope.value
        assert node["value"] in members, f"{node['value']} is not one of {sorted(members)}"
        return members[node["value"]]
    if kind in ("current", "identity"):
        return scope
    if kind in ("subexpression", "index_expression", "pipe", "flatten"):
        for child in children:
            scope = _follow(child, scope)
        return scope
    if kind == "index":
        return scope.member
    if kind in ("projection", "filter_projection"):
        element = _follow(children[0], scope).member
        projected, *_conditions = (_follow(child, element) for child in children[1:])
        return ListOf(projected)
    followed = [_follow(child, scope) for child in children]
    return ListOf(followed[0]) if kind == "multi_select_list" else UNKNOWN
