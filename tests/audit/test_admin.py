import csv
import io
import json
import uuid

import pytest

from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.audit.services import record

LIST = "/admin/audit/event/"
ADOPTION = uuid.UUID("e2c528b7-5330-4064-95e9-b9d49daa7e47")


@pytest.fixture(autouse=True)
def events(client, users):
    client.force_login(users["admin"])
    record(Actor("ci", "request-1"), "scan.requested", "scan 1", after={"regions": ["eu-west-1"]})
    record(Actor("ci"), "adoption.failed", "queue", after={"message": "<b>no</b>"}, adoption_id=ADOPTION)
    record(Actor("@ops"), "account.added", '=HYPERLINK("x"),\né')


def exported(client, query):
    response = client.get(f"{LIST}export/?{query}")
    assert response["Content-Disposition"].startswith("attachment")
    return list(csv.DictReader(io.StringIO(b"".join(response.streaming_content).decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("query", "targets"),
    [
        ("actor=ci", ["queue", "scan 1"]),
        ("action=scan.requested", ["scan 1"]),
        ("q=eu-west", ["scan 1"]),
        ("q=request-1", ["scan 1"]),
        (f"q={ADOPTION}", ["queue"]),
        (f"q={ADOPTION}&action=scan.requested", []),
    ],
)
def test_the_list_and_its_export_follow_the_filters_and_the_search(client, query, targets):
    page = client.get(f"{LIST}?{query}")

    assert [event.target for event in page.context["cl"].result_list] == targets
    assert f"{LIST}export/?{'&amp;'.join(sorted(query.split('&')))}" in page.text
    assert [row["target"] for row in exported(client, query)] == targets


def test_the_export_goes_past_the_first_page(client):
    Event.objects.bulk_create(Event(actor="bulk") for _ in range(250))

    assert len(exported(client, "actor=bulk")) == 250


def test_the_export_holds_the_changes_and_no_formula(client):
    formula, failure, *_ = exported(client, "")

    assert (formula["actor"], formula["target"]) == ("'@ops", '\'=HYPERLINK("x"),\né')
    assert json.loads(failure["changes"]) == {"message": [None, "<b>no</b>"]}
    assert failure["adoption"] == str(ADOPTION)


def test_an_export_with_a_broken_filter_goes_back_to_the_list(client):
    assert client.get(f"{LIST}export/?time__gte=soon").url.startswith(f"{LIST}?")


def test_changes_are_shown_as_text_and_never_as_markup(client):
    event = Event.objects.get(target="queue")

    for path in (LIST, f"{LIST}{event.pk}/change/"):
        page = client.get(path).text
        assert "&lt;b&gt;no&lt;/b&gt;" in page
        assert "<b>no" not in page
