import botocore.session

from adoptui.catalog import find_type
from adoptui.catalog.comparisons import all_comparisons
from adoptui.mechanisms import fields
from adoptui.mechanisms.control.for_provider import by_schema


def test_every_comparison_names_a_real_call_and_field(paths_of):
    for name, entries in all_comparisons().items():
        client = rtype.client if (rtype := find_type(name)) else name.partition(".")[0]
        model = botocore.session.get_session().get_service_model(client)
        for comparison in entries:
            assert (
                comparison.params.keys() <= model.operation_model(comparison.call).input_shape.members.keys()
            )
            assert {field.ack for field in comparison.fields} <= paths_of(f"ack:{name}")
            if twins := {field.crossplane for field in comparison.fields} - {None}:
                assert twins <= paths_of(f"crossplane:{rtype.crossplane.group}.{rtype.crossplane.kind}")


def test_only_what_the_schema_knows_is_copied_and_false_zero_and_empty_tags_are_values():
    rule = {"items": {"properties": {"port": {}}}}
    schema = {"properties": {"on": {}, "delay": {}, "key": {}, "tags": {}, "rule": rule}}
    observed = {
        "arn": "a",
        "on": False,
        "delay": 0,
        "key": "",
        "tags": {"x": "", "aws:y": "1"},
        "rule": [{"port": 1, "id": "r"}],
    }
    copied = fields.without_system_tags(by_schema(observed, schema))
    assert copied == {"on": False, "delay": 0, "tags": {"x": ""}, "rule": [{"port": 1}]}
