"""Who asked for an outcome, and finding a resource's events, alike on the page and in the API."""

from datetime import UTC, datetime

import pytest

from adoptui.adoptions.edits import event_of
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.audit.requesters import with_requesters
from adoptui.audit.services import record
from adoptui.inventory import exclusions
from adoptui.inventory.models import Resource
from tests.api.rows import a_resource, an_adoption

pytestmark = pytest.mark.django_db

WORKER = "system:worker"
ARN = "arn:aws:sqs:us-east-1:123456789012:orders"


def happen(adoption, actor, verb, before=None, after=None):
    event_of(adoption, Actor(actor), verb, before or {}, after or {}).save()


@pytest.fixture
def log(client, users):
    """Two queues, one's ARN a part of the other's. Ana adopts both, and Ben releases them."""
    client.force_login(users["admin"])
    for name in ("orders", "orders-dlq"):
        adoption, arn = an_adoption(name, state="released"), ARN.replace("orders", name)
        Resource.objects.filter(pk=adoption.resource_id).update(arn=arn)
        happen(adoption, "ana", "requested", after={"arn": arn})
        happen(adoption, "system:tracker", "adopted", {"state": "waiting"})
        happen(adoption, "ben", "releasing")
        happen(adoption, WORKER, "released")


@pytest.fixture
def found(client):
    def by_both(query):
        on_page = client.get("/admin/audit/event/", query).context["cl"].result_list
        listed = client.get("/api/v1/audit/", query).json()["results"]
        assert [event.pk for event in on_page] == [event["id"] for event in listed]
        return [(event["action"], event["requested_by"]) for event in reversed(listed)]

    return by_both


STORY = [
    ("adoption.requested", "ana"),
    ("adoption.adopted", "ana"),
    ("adoption.releasing", "ben"),
    ("adoption.released", "ben"),
]


def test_an_outcome_names_who_asked_for_it(client, log, found):
    assert found({"q": f"{ARN} released"}) == [("adoption.released", "ben")]
    assert found({"q": "orders-dlq ben"}) == STORY[2:]
    assert "for ben" in client.get("/admin/audit/event/", {"q": "orders released"}).text
    assert client.get("/api/v1/audit/", {"requested_by": "ben"}).json()["count"] == 4
    export = client.get("/admin/audit/event/export/", {"q": f"{ARN} released"})
    assert b"".join(export.streaming_content).rstrip().endswith(b',"ben"')


@pytest.mark.parametrize("target", [ARN, "orders"])
def test_a_target_is_that_resource_and_no_namesake(client, log, target):
    listed = client.get("/api/v1/audit/", {"target": target}).json()["results"]

    assert [(event["action"], event["requested_by"]) for event in reversed(listed)] == STORY


def test_an_arn_finds_the_events_of_a_resource_that_adoptui_has_forgotten(log, found):
    Resource.objects.all().delete()

    assert found({"q": f"{ARN}-dlq"}) == STORY


def test_a_new_name_finds_the_events_from_before_it(log, found):
    Resource.objects.filter(arn=ARN).update(name="purchases")

    assert found({"q": "purchases"}) == STORY


def test_a_resource_is_found_among_many_that_were_marked(log, found):
    rows = Resource.objects.filter(pk__in=[a_resource(name).pk for name in ("legacy", "older")])
    exclusions.mark(actor=Actor("admin"), resources=rows, reason="Going away")

    assert found({"q": "older"}) == [("resource.marked", "admin")]


@pytest.mark.parametrize(
    ("query", "actions"),
    [
        ({"since": "2020-03-02", "until": "2020-03-03"}, ["2", "3"]),
        ({"since": "", "until": "2020-03-01"}, ["1"]),
        ({"until": "2020-03-02T12:00:00Z"}, ["1"]),
    ],
)
def test_a_range_of_days_includes_the_last(log, found, query, actions):
    for day in (1, 2, 3, 4):
        Event.objects.create(action=str(day), time=datetime(2020, 3, day, 23, 59, 59, tzinfo=UTC))

    assert [action for action, _ in found(query)] == actions


def test_a_date_that_cannot_be_read_selects_nothing(client, log):
    assert client.get("/admin/audit/event/?until=soon").status_code == 302
    assert client.get("/api/v1/audit/?until=soon").json()["errors"][0]["field"] == "until"


@pytest.mark.parametrize(
    ("verb", "before", "requester"),
    [
        ("failed", {"state": "queued"}, "retrier"),
        ("failed", {"state": "releasing"}, "releaser"),
        ("adopted", {"state": "waiting"}, "retrier"),
        ("adopted", {"state": "degraded"}, ""),
        ("promoted", {}, "promoter"),
        ("handover_checked", {}, "promoter"),
        ("demoted", {"pending_action": "demote"}, "demoter"),
        ("demoted", {"mode": "manage"}, ""),
        ("pull_request_merged", {}, "releaser"),
        ("drift_found", {}, ""),
    ],
)
def test_an_outcome_belongs_to_the_last_request_for_it(verb, before, requester):
    adoption = an_adoption()
    happen(adoption, "adopter", "requested")
    happen(adoption, "retrier", "retried")
    happen(adoption, "demoter", "demotion_requested")
    happen(adoption, "promoter", "promotion_requested")
    happen(adoption, "approver", "promotion_approved")
    happen(adoption, "releaser", "releasing")
    happen(an_adoption("other"), "stranger", "retried")
    happen(adoption, WORKER, verb, before)
    happen(adoption, "latecomer", "retried")

    assert with_requesters(Event.objects.all()).get(actor=WORKER).requested_by == requester


@pytest.mark.parametrize("subject", ["scan", "batch"])
def test_the_end_of_a_scan_or_batch_names_who_started_it(subject):
    record(Actor("ana"), f"{subject}.requested", f"{subject} 1")
    record(Actor("ben"), f"{subject}.requested", f"{subject} 2")
    record(Actor(WORKER), f"{subject}.finished", f"{subject} 1")

    assert with_requesters(Event.objects.all()).get(actor=WORKER).requested_by == "ana"


def test_a_pasted_message_is_searched_whole(log, found):
    message = " ".join(["word"] * 400)
    record(Actor("ana"), "adoption.rejected", "queue", after={"message": message})

    assert found({"q": message}) == [("adoption.rejected", "ana")]
