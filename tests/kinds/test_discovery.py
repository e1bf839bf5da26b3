"""Every type is found by a scan and by each way of naming it."""

import pytest

from adoptui.aws import lookup, reread
from adoptui.aws.scans import NOT_OFFERED
from adoptui.catalog.identify import types_for_arn
from adoptui.permissions.iam import actions_of
from tests.aws.account import PASSWORD, REGION, TAGS
from tests.catalog.entries import each, usable_types
from tests.kinds.account import MISSING
from tests.kinds.registry import recipe_of
from tests.support.iam_actions import action_of

pytestmark = each(usable_types())


def test_a_scan_finds_the_sample_with_its_tags(samples, rtype):
    resource, recipe = samples.sample(rtype.name), recipe_of(rtype.name)
    has_tags = (rtype.tags or rtype.read.tags) and not recipe.untagged
    if recipe.create and not (rtype.tags and rtype.tags.call in recipe.generated):
        assert (TAGS.items() <= resource.tags.items()) == bool(has_tags)
    else:
        assert bool(resource.tags) == bool(has_tags)
    assert not resource.aws_owned
    assert not resource.arn or rtype in types_for_arn(resource.arn)
    assert PASSWORD not in repr(resource)
    if recipe.create is None and not recipe.because:
        assert samples.scan(rtype.name, moto_alone=True).skipped == NOT_OFFERED


def test_lookups_give_what_the_scan_gave_within_the_iam_policy(samples, rtype):
    resource = samples.sample(rtype.name)
    keys = dict(resource.identity)
    identifier = keys.pop(rtype.identifier_key)
    samples.calls.clear()
    samples.scan(rtype.name)
    with samples.reading(rtype.name) as connection:
        assert lookup(connection, rtype, REGION, identifier, keys) == [resource]
        assert resource in lookup(connection, rtype, REGION, identifier, {})
        assert resource in lookup(connection, rtype, REGION, resource.name, keys)
        assert not resource.arn or lookup(connection, rtype, REGION, resource.arn, {}) == [resource]
        assert reread(connection, resource) == resource
    assert {action_of(model) for model in samples.calls} <= actions_of(rtype) | {"sts:GetCallerIdentity"}


@pytest.mark.parametrize("identifier", [MISSING, "a b/../\x00\ud800"], ids=["missing", "malformed"])
def test_what_does_not_exist_is_no_match(samples, rtype, identifier):
    keys = dict(samples.sample(rtype.name).identity)
    del keys[rtype.identifier_key]
    with samples.reading(rtype.name) as connection:
        assert lookup(connection, rtype, REGION, identifier, keys) == []
