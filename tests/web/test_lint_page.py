import pytest

from adoptui.audit.models import Event
from adoptui.mechanisms import to_yaml
from tests.admission.manifests import ack


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (to_yaml(ack()), "Nothing is wrong"),
        (to_yaml(ack(name="Bad_Name")), "Line 4 · <code>metadata.name</code>"),
        (to_yaml(ack(fields={"Name": 1})), "With corrections and defaults"),
        ("kind: ConfigMap", "This holds no adoption"),
        ("a: 1\r\na: 2", "Line 2 · <code>duplicate_key"),
        ("a: \x00", "Null characters"),
        ("é" * 250_001, "more than 250,000 characters"),
    ],
    ids=range(7),
)
def test_a_pasted_manifest_gets_its_findings_and_is_not_stored(viewer, text, words):
    events = Event.objects.count()
    assert words in viewer.post("/lint/", {"manifest": text}).text
    assert Event.objects.count() == events


def test_pasted_text_stays_text(viewer):
    page = viewer.post("/lint/", {"manifest": to_yaml(ack(fields={"</textarea><img>": "<img>"}))}).text
    assert "unknown_key" in page
    assert "<img>" not in page


def test_what_the_corrected_copy_still_gets_wrong_is_listed_beside_it(viewer):
    def copy_of(obj):
        return viewer.post("/lint/", {"manifest": to_yaml(obj)}).text.partition('id="corrected"')[2]

    assert "no errors and no warnings" in copy_of(ack(name="My_Queue", readonly="true"))
    copy = copy_of(ack(name="My_Queue", region="Ireland"))
    assert ("still has 1 error<" in copy, "is not an AWS region" in copy) == (True, True)
    assert "invalid_name" not in copy
