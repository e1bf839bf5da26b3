import json

import pytest

from adoptui.catalog.handover import GENERATED_FILE, marks_named, written
from adoptui.mechanisms import fields
from tests.handover import generate_marks

TOKEN = {"token": "hunter2"}


def test_every_ack_kind_has_the_marks_that_its_crd_shows(upstream):
    stored = GENERATED_FILE.read_text()
    lines = list(generate_marks.lines("ack", generate_marks.ack_marks()))
    assert len(lines) == len(json.loads((upstream / "ack" / "kinds.json").read_text()))
    assert [line for line in lines if line not in stored] == []


def test_every_written_mark_names_a_real_field(paths_of):
    stated = {key: {path for paths in marks.values() for path in paths} for key, marks in written().items()}
    assert {key: wrong for key, paths in stated.items() if (wrong := paths - paths_of(key))} == {}


@pytest.mark.parametrize(
    ("key", "state"),
    [
        ("ack:ecs.TaskDefinition", {"containerDefinitions": [{"logConfiguration": {"options": TOKEN}}]}),
        ("ack:eventbridge.Rule", {"targets": [{"httpParameters": {"headerParameters": TOKEN}}]}),
        ("ack:mwaa.Environment", {"airflowConfigurationOptions": TOKEN}),
        ("ack:sns.PlatformEndpoint", TOKEN),
        ("crossplane:pipes.Pipe", {"targetParameters": {"httpParameters": {"queryStringParameters": TOKEN}}}),
    ],
)
def test_tokens_in_options_and_headers_are_redacted(key, state):
    assert "hunter2" not in str(fields.redacted(state, marks_named(key)))
