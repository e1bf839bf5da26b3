import json

from adoptui.catalog.handover import GENERATED_FILE, written
from tests.handover import generate_marks


def test_every_ack_kind_has_the_marks_that_its_crd_shows(upstream):
    stored = GENERATED_FILE.read_text()
    lines = list(generate_marks.lines("ack", generate_marks.ack_marks()))
    assert len(lines) == len(json.loads((upstream / "ack" / "kinds.json").read_text()))
    assert [line for line in lines if line not in stored] == []


def test_every_written_mark_names_a_real_field(paths_of):
    stated = {key: {path for paths in marks.values() for path in paths} for key, marks in written().items()}
    assert {key: wrong for key, paths in stated.items() if (wrong := paths - paths_of(key))} == {}
