"""Every type's settings are read by real calls, and hold all that its controllers can write."""

import re
from fnmatch import fnmatchcase

import pytest

from adoptui.aws.connection import READ_VERBS
from adoptui.aws.shapes import item_scope, result_shape, settings_shape, shape_of
from adoptui.catalog import get_type
from adoptui.catalog.field_types import ANY_KEY
from adoptui.catalog.settings_schema import folded, settings_of
from adoptui.mechanisms.secrecy import words
from tests.catalog.entries import each, usable_types
from tests.catalog.generate_specs import real_schemas
from tests.catalog.setting_paths import Coverage, fields_of, has_path, kept_paths
from tests.catalog.test_against_botocore import PAGE_TOKENS, operation, paginator
from tests.support.iam_actions import REVEALING, action_of, real_actions

SOUNDS_VOLATILE = re.compile(
    r"(^|_)(status|state|count|progress|e_?tag|token|revision_id|reason|message|(size|stored|used)(_in)?_bytes"
    r"|(modified|updated|changed)(_time|_date|_at|_by|_timestamp)?)$|^(last|latest|pending|current|approximate)_"
)


@each(usable_types())
def test_each_read_is_a_real_one_that_turns_its_pages_and_reveals_no_secret(rtype):
    entry = settings_of(rtype)
    for call in entry.calls(rtype):
        model, action = operation(rtype, call), rtype.action(call)
        takes = model.input_shape.members if model.input_shape else {}
        assert call.call.startswith(READ_VERBS)
        assert set(model.input_shape.required_members if takes else ()) <= call.params.keys() <= takes.keys()
        for expression in () if call is entry.describe else call.params.values():
            shape_of(expression, item_scope(rtype))
        result_shape(rtype, call)
        has_pages = (
            call is not entry.describing_call(rtype) and {name.lower() for name in takes} & PAGE_TOKENS
        )
        assert not has_pages or call.pages or paginator(rtype, call), f"{call.call} needs `pages`"
        assert (action, action.lower() in real_actions()) == (action_of(model), True)
        assert [pattern for pattern in REVEALING if fnmatchcase(action, pattern)] == []


@each(usable_types())
def test_each_path_names_a_setting(rtype):
    entry, shape = settings_of(rtype), settings_shape(rtype.name)
    paths = [*entry.volatile, *entry.steady, *entry.ordered, *entry.references, *entry.not_references]
    paths += [
        path
        for path in (entry.renamed | entry.covered_by).values()
        if path.partition(".")[0] not in ("", "Tags")
    ]
    assert [path for path in paths if not has_path(shape, path)] == []
    assert [name for name in entry.references.values() if len(get_type(name).keys) > 1] == []
    assert entry.children <= {other.name for other in usable_types()}


@each(usable_types())
def test_no_expression_hides_the_shape_of_a_reply(rtype):
    """botocore's model says what is sensitive."""
    assert settings_shape(rtype.name).get(ANY_KEY, "string") == "string"


@pytest.mark.parametrize("name", sorted({rtype.service for rtype in usable_types()}))
def test_every_field_of_the_real_crds_is_read_or_listed_and_nothing_else_sounds_volatile(name, upstream):
    fields = {}
    for rtype, _, schemas in real_schemas(name):
        if not rtype.unavailable:
            fields.setdefault(rtype.name, set()).update(*map(fields_of, schemas))
    faults = {name: found for name, own in fields.items() if (found := faults_of(get_type(name), own))}
    assert faults == {}, "\n".join(f"{name} {found}" for name, found in faults.items())


def faults_of(rtype, fields):
    entry, coverage = settings_of(rtype), Coverage(rtype)
    written = {folded(name) for field in fields for name in f"{field}.{entry.setting_of(field)}".split(".")}
    faults = {
        "not read": sorted(field for field in fields if not coverage.covers(field)),
        "no such field": sorted(entry.counterparts.keys() - set(map(entry.entry_for, fields))),
        "neither volatile nor steady": [
            path
            for path in kept_paths(rtype.name)
            if SOUNDS_VOLATILE.search(words(name := path.rpartition(".")[2]))
            and folded(name) not in written
            and not any(f"{path}.".startswith(f"{steady}.") for steady in entry.steady)
        ],
    }
    return {fault: paths for fault, paths in faults.items() if paths}
