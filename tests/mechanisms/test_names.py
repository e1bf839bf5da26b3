import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from adoptui.admission.names import is_namespace
from adoptui.mechanisms import names, to_yaml
from tests.mechanisms import resources as aws
from tests.support.properties import seeded


@seeded
@given(st.text(min_size=1, max_size=300))
def test_any_default_name_is_valid_and_short_enough_for_a_label(aws_name):
    assert is_namespace(names.default_name(aws.bucket(aws_name)))


def test_a_default_name_is_readable_and_never_changes():
    assert names.default_name(aws.bucket()) == "shop-assets-ab6dcb67"


def test_default_names_differ_where_only_case_length_parent_or_place_does():
    long = "x" * 100
    alike = [
        *map(aws.bucket, ("a_b", "a-b", "A.b", f"{long}1", f"{long}2")),
        aws.bucket("a-b", region="eu-west-1"),
        aws.bucket("a-b", account_id="111122223333"),
        aws.ecs_service("blue"),
        aws.ecs_service("green"),
    ]
    assert len({names.default_name(resource) for resource in alike}) == len(alike)


@seeded
@given(st.dictionaries(st.text(), st.text()))
def test_any_text_survives_our_yaml(pairs):
    assert yaml.safe_load(to_yaml(pairs)) == pairs


@pytest.mark.parametrize("text", ["012345678901", "1e3", "no", "Y", "null", "0o17", "2024-1-1", "="])
def test_text_that_some_reader_takes_for_another_type_is_quoted(text):
    assert to_yaml({"key": text}) == f'key: "{text}"\n'
