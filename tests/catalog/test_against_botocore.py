"""Every entry names real operations, parameters, reply fields and IAM actions."""

import re
from fnmatch import fnmatchcase
from functools import cache

import botocore.session
import jmespath
from botocore.exceptions import DataNotFoundError
from botocore.model import Shape
from botocore.validate import ParamValidator

from adoptui.aws.connection import READ_VERBS
from adoptui.aws.shapes import UNKNOWN, result_shape, shape_of
from adoptui.catalog import get_type
from adoptui.catalog.reading import parameters, parent_of
from tests.catalog.entries import chosen_types, each
from tests.support.iam_actions import REVEALING, action_of, real_actions

pytestmark = each(chosen_types())

SESSION = botocore.session.get_session()
PAGE_TOKENS = {"nexttoken", "nextmarker", "marker", "continuationtoken", "paginationtoken", "position"}
PLACE = ["account", "region", "partition"]
# Fields that `skip` reads in the reply of `get`, for a state that the listing shows in another way.
ONLY_IN_GET = {"sns.Subscription": ["PendingConfirmation"]}


@cache
def model(client):
    return SESSION.get_service_model(client)


def operation(rtype, call):
    return model(call.client or rtype.client).operation_model(call.call)


def paginator(rtype, call):
    try:
        return SESSION.get_paginator_model(call.client or rtype.client).get_paginator(call.call)
    except (ValueError, DataNotFoundError):
        return None


def known_to_a_scan(rtype):
    parent = parent_of(rtype)
    listing = rtype.list
    given = [*listing.over, *listing.before, *(parent.gives if parent else ())]
    return [*PLACE, *filter(None, [listing.each]), *given]


def known_names(rtype):
    groups = [name for form in (rtype.arn_pattern, *rtype.accepts) for name in form.groupindex]
    return [*known_to_a_scan(rtype), *rtype.keys, *rtype.list.refs, *groups, "arn"]


def listed_scope(rtype):
    """What an expression sees for one item of the listing."""
    items = result_shape(rtype, rtype.list)  # unknown where they are parsed from a JSON document
    scope = {**dict.fromkeys(known_names(rtype), UNKNOWN), "item": items and items.member}
    if rtype.list.split:
        parts = shape_of(rtype.list.split, scope)
        return {**scope, "outer": scope["item"], "item": parts and parts.member}
    return scope


def complaints(params, operation_model):
    """Of unknown, missing and wrongly typed parameters. A made-up value may well be too short."""
    if operation_model.input_shape is None:
        return list(params)
    report = ParamValidator().validate(params, operation_model.input_shape).generate_report()
    return [line for line in report.splitlines() if not line.startswith("Invalid length")]


def test_each_call_is_a_read_with_valid_parameters(rtype):
    names = dict.fromkeys(known_names(rtype), "1")
    for call in rtype.calls:
        assert call.call.startswith(READ_VERBS)
        assert complaints(parameters(call, names), operation(rtype, call)) == []
        for name, expression in call.params.items():
            assert name in operation(rtype, call).input_shape.members
            shape_of(expression, dict.fromkeys(names, UNKNOWN))


def test_a_scan_knows_every_required_parameter_of_the_listing(rtype):
    params = parameters(rtype.list, dict.fromkeys(known_to_a_scan(rtype), "1"))
    assert complaints(params, operation(rtype, rtype.list)) == []


def test_each_call_that_has_pages_can_turn_them(rtype):
    for call in rtype.calls:
        takes = operation(rtype, call).input_shape
        members = takes.members if takes else {}
        for parameter, expression in call.pages.items():
            assert parameter in members
            shape_of(expression, operation(rtype, call).output_shape)
        if call is not rtype.get and not call.pages and {name.lower() for name in members} & PAGE_TOKENS:
            assert paginator(rtype, call), f"{call.call} needs `pages`"


def test_each_expression_fits_the_reply_of_both_list_and_get(rtype):
    listed = listed_scope(rtype)
    for expression in rtype.list.refs.values():
        shape_of(expression, listed)
    if rtype.name in ONLY_IN_GET:
        listed["item"] = {**listed["item"].members, **dict.fromkeys(ONLY_IN_GET[rtype.name], UNKNOWN)}
    scopes = [] if rtype.list.refs else [listed]
    if rtype.get:
        scopes.append({**dict.fromkeys(known_names(rtype), UNKNOWN), "item": result_shape(rtype, rtype.get)})
    assert scopes, "a listing of refs needs a get"

    read = rtype.read
    extras = {name: result_shape(rtype, extra) for name, extra in rtype.extras.items()}
    early = [*read.skip.values(), *(key.read for key in rtype.keys.values())]
    late = [read.arn, read.name, read.region, read.tags, read.aws_owned, *read.aliases]
    late += [extra.unless for extra in rtype.extras.values()]
    for scope in scopes:
        for expression in filter(None, early):
            shape_of(expression, scope)
        for expression in filter(None, late):
            shape_of(expression, {**scope, **extras})
        for expression in read.details.values():
            detail = shape_of(expression, {**scope, **extras})
            assert detail is UNKNOWN or detail.type_name not in ("structure", "map", "list")


def test_each_compared_value_is_in_its_enum(rtype):
    scope = listed_scope(rtype)
    if rtype.list.refs:
        scope["item"] = result_shape(rtype, rtype.get)
    for expression in rtype.read.skip.values():
        for field, values in comparisons(jmespath.compile(expression).parsed):
            shape = rtype.name not in ONLY_IN_GET and shape_of(field, scope)
            if isinstance(shape, Shape) and getattr(shape, "enum", None):
                assert set(values) <= set(shape.enum)


def test_a_negated_field_is_in_brackets(rtype):
    """JMESPath reads `!item.field` as `(!item).field`, which is always null."""
    assert re.findall(r"!\w+\.\w+", rtype.model_dump_json()) == []


def comparisons(node):
    """Each `field == 'text'` and `contains(['text', …], field)` outside a filter."""
    children = node["children"]
    if node["type"] == "comparator" and children[1]["type"] == "literal":
        yield children[0], [value for value in [children[1]["value"]] if value is not None]
    elif node.get("value") == "contains" and children[0]["type"] == "multi_select_list":
        yield children[1], [entry["value"] for entry in children[0]["children"]]
    elif node["type"] in ("or_expression", "and_expression", "not_expression"):
        for child in children:
            yield from comparisons(child)


def test_tags_come_from_one_place_and_are_a_list_or_a_map(rtype):
    assert not (rtype.tags and rtype.read.tags)
    assert not rtype.tags or result_shape(rtype, rtype.tags).type_name in ("list", "map")


def test_choices_are_botocores_enum(rtype):
    for key in rtype.keys.values():
        assert not key.enum or sorted(key.choices) == sorted(model(rtype.client).shape_for(key.enum).enum)


def test_the_parent_gives_what_its_listing_has(rtype):
    parent = parent_of(rtype)
    assert parent or rtype.list.each is None or rtype.keys[rtype.list.each].choices
    for expression in filter(None, [*parent.gives.values(), parent.only]) if parent else ():
        shape_of(expression, listed_scope(get_type(parent.type)))
    assert all(get_type(key.refers_to) for key in rtype.keys.values() if key.refers_to)


def test_each_iam_action_is_the_operations_own_and_reveals_no_secret(rtype):
    for call in rtype.calls:
        action = rtype.action(call)
        assert action == action_of(operation(rtype, call))
        assert action.lower() in real_actions()
        assert [pattern for pattern in REVEALING if fnmatchcase(action, pattern)] == []
