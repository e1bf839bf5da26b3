import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adoptui.aws.normalising import normalised
from adoptui.catalog import get_type
from adoptui.catalog.configuration import WHOLE, Configuration, Unread
from tests.support.properties import seeded

NAMES = st.sampled_from("abc")
VALUES = st.recursive(
    st.integers(0, 2) | st.lists(st.integers(0, 1), min_size=1, max_size=2),
    lambda inner: st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)
SETTINGS = st.dictionaries(NAMES, VALUES)


def gap(field):
    return (Unread(field, "s3:GetBucketPolicy", "access_denied", ""),)


def read(type_name, key=b"one", **replies):
    return Configuration(normalised(get_type(type_name), replies, key))


def fields(before, after):
    return [difference.field for difference in before.differences_to(after)]


@seeded
@given(SETTINGS, SETTINGS)
def test_two_reads_differ_exactly_where_their_differences_say(before, after):
    state = Configuration(before)
    for difference in sorted(
        state.differences_to(Configuration(after)), key=lambda found: found.after is None
    ):
        state = state.with_value(difference.path, difference.after)
    assert state.settings == after


@pytest.mark.parametrize(("unread", "differing"), [("Policy", ["Acl", "Tags.a"]), (WHOLE, ["Tags.a"])])
def test_what_either_read_missed_is_not_compared(unread, differing):
    before = Configuration({"Policy": 1, "Acl": 1, "Tags": {"a": "1"}})
    after = Configuration({"Tags": {"a": "2"}}, gap(unread))
    assert fields(before, after) == fields(after, before) == differing
    assert (after.filled_from(before).settings["Policy"], after.filled_from(before).unread) == (1, ())


def test_the_layout_and_order_of_a_policy_mean_nothing_and_it_differs_as_a_whole():
    def queue(*actions, **layout):
        return read("sqs.Queue", Policy=json.dumps({"Statement": [{"Action": actions}]}, **layout))

    assert fields(queue("a", "b"), queue("b", "a", indent=2)) == []
    assert fields(queue("a", "b"), queue("a")) == ["Policy"]


@pytest.mark.parametrize("command", [["-v", "run"], ["run", "-v", "-v"], ["run", "-q"]])
def test_any_change_to_a_hidden_command_shows(command):
    before, after = (
        read("ecs.TaskDefinition", containerDefinitions=[{"command": c}]) for c in (["run", "-v"], command)
    )
    assert (fields(before, after), "run" in json.dumps(after.settings)) == (["containerDefinitions"], False)


def test_a_new_secret_key_is_no_change():
    def function(key, timeout):
        return read("lambda.Function", key, Environment={"Variables": {"A": "x"}}, Timeout=timeout)

    assert function(b"one", 3).settings != function(b"two", 3).settings
    assert fields(function(b"one", 3), function(b"two", 4)) == ["Timeout"]


def test_what_postgresql_cannot_store_is_replaced():
    policy = '{"Statement": ["a\\u0000b\\ud800", 1e999]}'
    assert read("sqs.Queue", Policy=policy).settings == {"Policy": {"Statement": ["a?b?", "inf"]}}
