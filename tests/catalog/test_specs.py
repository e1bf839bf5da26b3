from adoptui.catalog import all_types, get_type
from adoptui.catalog.field_types import shape_of
from tests.catalog.generate_specs import spec_files


def test_the_field_types_are_those_of_the_real_crds(upstream):
    stale = [path.name for path, text in spec_files() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "Run: python -m tests.catalog.generate_specs"


def test_the_same_field_can_have_another_type_for_each_controller():
    queue = get_type("sqs.Queue")
    assert (shape_of(queue, "ack")["delaySeconds"], shape_of(queue, "crossplane")["delaySeconds"]) == (
        "string",
        "number",
    )


def test_the_keys_that_rules_name_exist_and_only_optional_ones_narrow():
    for rtype in all_types():
        assert set(rtype.ack.name_or_arn) <= rtype.keys.keys()
        assert set(rtype.ack.narrowing) <= rtype.keys.keys() - set(rtype.ack.required)
