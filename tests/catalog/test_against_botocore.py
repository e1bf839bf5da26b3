"""Every entry names real operations, parameters and reply fields."""

from functools import cache

import botocore.session
import pytest
from botocore.validate import validate_parameters

from adoptui.catalog import all_types, get_type
from adoptui.catalog.reading import parameters
from tests.catalog.shapes import UNKNOWN, shape_of

pytestmark = pytest.mark.parametrize("rtype", all_types(), ids=lambda rtype: rtype.name)

SESSION = botocore.session.get_session()
PAGE_TOKENS = {"nexttoken", "nextmarker", "marker", "continuationtoken", "paginationtoken"}
# The IAM actions that are not named after the operation.
IRREGULAR_ACTIONS = {"s3:ListAllMyBuckets", "tag:GetResources"}
# Fields that `skip` reads in the reply of `get`, for a state that the listing shows in another way.
ONLY_IN_GET = {"sns.Subscription": ["PendingConfirmation"]}


@cache
def model(client):
    return SESSION.get_service_model(client)


def operation(rtype, call):
    return model(call.client or rtype.client).operation_model(call.call)


def calls(rtype):
    return [call for call in (rtype.list, rtype.get, rtype.tags, *rtype.extras.values()) if call]


def result_shape(rtype, call):
    return shape_of(call.result, operation(rtype, call).output_shape)


def known_names(rtype):
    groups = [name for form in (rtype.arn_pattern, *rtype.accepts) for name in form.groupindex]
    return [*rtype.keys, *groups, "account", "region", "partition", "arn"]


def test_each_call_is_a_read_with_valid_parameters(rtype):
    context = dict.fromkeys(known_names(rtype), "x" * 40)
    for call in calls(rtype):
        assert call.call.startswith(("Describe", "List", "Get"))
        for expression in call.params.values():
            shape_of(expression, dict.fromkeys(context, UNKNOWN))
        params = parameters(call, context)
        assert params.keys() == call.params.keys()
        validate_parameters(params, operation(rtype, call).input_shape)


def test_a_scan_knows_every_required_parameter_of_the_listing(rtype):
    context = {rtype.list.each: "x"} if rtype.list.each else {}
    validate_parameters(parameters(rtype.list, context), operation(rtype, rtype.list).input_shape)


def test_each_call_that_has_pages_has_a_paginator_for_its_result(rtype):
    for call in calls(rtype):
        members = {name.lower() for name in operation(rtype, call).input_shape.members}
        if members & PAGE_TOKENS:
            paginator = SESSION.get_paginator_model(call.client or rtype.client).get_paginator(call.call)
            assert call.result.startswith(paginator["result_key"])


def test_each_expression_fits_the_reply_of_both_list_and_get(rtype):
    scope = dict.fromkeys(known_names(rtype), UNKNOWN)
    listed = result_shape(rtype, rtype.list).member
    for expression in rtype.list.refs.values():
        shape_of(expression, {**scope, "item": listed})
    if rtype.name in ONLY_IN_GET:
        listed = {**listed.members, **dict.fromkeys(ONLY_IN_GET[rtype.name], UNKNOWN)}
    items = [] if rtype.list.refs else [listed]
    if rtype.get:
        items.append(result_shape(rtype, rtype.get))
    assert items, "a listing of refs needs a get"

    read = rtype.read
    extras = {name: result_shape(rtype, extra) for name, extra in rtype.extras.items()}
    early = [read.skip, *(key.read for key in rtype.keys.values())]
    late = [read.arn, read.name, read.region, read.tags, *read.aliases, *read.details.values()]
    late += [extra.unless for extra in rtype.extras.values()]
    for item in items:
        for expression in filter(None, early):
            shape_of(expression, {**scope, "item": item})
        for expression in filter(None, late):
            shape_of(expression, {**scope, **extras, "item": item})
        for expression in read.details.values():
            detail = shape_of(expression, {**scope, **extras, "item": item})
            assert detail is UNKNOWN or detail.type_name not in ("structure", "map", "list")


def test_tags_come_from_one_place_and_are_a_list_or_a_map(rtype):
    assert not (rtype.tags and rtype.read.tags)
    assert not rtype.tags or result_shape(rtype, rtype.tags).type_name in ("list", "map")


def test_choices_are_botocores_enum(rtype):
    for key in rtype.keys.values():
        assert sorted(key.choices) == (
            sorted(model(rtype.client).shape_for(key.enum).enum) if key.enum else []
        )


def test_the_key_that_a_listing_needs_can_be_enumerated(rtype):
    key = rtype.keys[rtype.list.each] if rtype.list.each else None
    assert key is None or key.choices or get_type(key.refers_to)


def test_iam_actions_carry_the_services_signing_name(rtype):
    for call in calls(rtype):
        regular = f"{model(call.client or rtype.client).signing_name}:{call.call}"
        assert rtype.action(call) in {regular, *IRREGULAR_ACTIONS}
