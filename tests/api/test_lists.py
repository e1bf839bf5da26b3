from datetime import UTC, datetime

import pytest
from django.utils import timezone

from adoptui.audit.models import Event
from adoptui.catalog import all_types
from tests.api.replies import listed
from tests.api.rows import a_resource, a_scan, an_account, an_adoption


@pytest.fixture
def inventory(db):
    an_adoption("held", state="adopted")
    a_resource("api", tags={"team": "web", "rule": "a=b"})
    a_resource("logs", type="s3.Bucket", region="eu-west-1", tags={"team": "data"}, account="other")
    return a_resource("old", state="gone", gone_at=timezone.now())


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("", ["api", "held", "logs"]),
        ("account=other", ["logs"]),
        ("region=eu-west-1", ["logs"]),
        ("type=ecs.Service", ["api", "held"]),
        ("q=LOG", ["logs"]),
        ("tag=team", ["api", "logs"]),
        ("tag=team=web&tag=rule=a=b", ["api"]),
        ("state=unadopted", ["api", "logs"]),
        ("state=adopted", ["held"]),
        ("state=gone", ["old"]),
    ],
)
def test_resources_are_filtered(api, inventory, query, names):
    assert listed(api.get(f"resources/?{query}"), "name") == names


def test_a_gone_resource_can_still_be_read_by_its_id(api, inventory):
    resource = api.get(f"resources/{inventory.pk}/").json()

    assert (resource["state"], resource["adoption"]) == ("gone", None)
    assert resource["gone_at"]


def test_a_resource_shows_its_keys_and_its_adoption(api):
    adoption = an_adoption(state="adopted", mode="manage")

    resource = api.get(f"resources/{adoption.resource_id}/").json()

    assert (resource["identifier"], resource["additional_keys"]) == ("web", {"cluster": "prod"})
    assert resource["adoption"] == {"id": str(adoption.pk), "state": "adopted", "mode": "manage"}


@pytest.mark.parametrize(
    ("query", "names"),
    [("state=failed", {"b"}), ("state=failed&state=queued", {"a", "b"}), ("cluster=edge", {"b", "c"})],
)
def test_adoptions_are_filtered(api, query, names):
    an_adoption("a")
    an_adoption("b", state="failed", cluster="edge")
    an_adoption("c", state="adopted", cluster="edge")

    assert set(listed(api.get(f"adoptions/?{query}"), "name")) == names


def test_audit_events_are_filtered(api, api_as):
    Event.objects.create(actor="old", action="scan.requested", time=datetime(2020, 1, 1, 12, tzinfo=UTC))
    adoption = an_adoption()
    request_id = api_as("operator").post(f"adoptions/{adoption.pk}/cancel/")["X-Request-ID"]

    for query in ("actor=operator", "action=adoption.cancelled", f"adoption={adoption.pk}"):
        (event,) = api.get(f"audit/?{query}").json()["results"]
        assert (event["request_id"], event["changes"]) == (request_id, {"state": ["queued", "cancelled"]})
    assert listed(api.get("audit/", {"request_id": request_id}), "actor") == ["operator"]
    assert "old" in listed(api.get("audit/", {"since": "2020-01-01T13:00:00+01:00"}), "actor")
    assert "old" not in listed(api.get("audit/", {"since": "2020-01-02"}), "actor")


def test_following_next_visits_every_row_once(api):
    expected = [a_resource("same-name").pk for _ in range(5)]

    pages = [api.get("resources/?page_size=2").json()]
    while pages[-1]["next"]:
        pages.append(api.get(pages[-1]["next"].removeprefix("http://testserver")).json())

    assert [row["id"] for page in pages for row in page["results"]] == expected
    assert [(page["count"], bool(page["previous"])) for page in pages] == [(5, False), (5, True), (5, True)]


def test_a_page_holds_at_most_a_thousand(api):
    Event.objects.bulk_create(Event(actor="tester") for _ in range(1001))

    assert len(listed(api.get("audit/?page_size=5000"), "id")) == 1000


@pytest.mark.parametrize(
    (
        "path",
        "queries",
    ),  # the token, the count, the ids of resources, the rows, and owners or custom resources
    [("accounts/", 3), ("clusters/", 3), ("scans/", 6), ("resources/", 5), ("adoptions/", 5), ("audit/", 3)],
)
def test_a_list_takes_the_same_few_queries_for_many_rows(api, django_assert_num_queries, path, queries):
    for name in "abcde":
        an_account(name)
        an_adoption(name, cluster=name)
        a_scan()
        Event.objects.create(actor=name)

    with django_assert_num_queries(queries):
        assert api.get(path).json()["count"] >= 5


def test_every_type_is_on_the_first_page(api):
    assert listed(api.get("types/"), "type") == [rtype.name for rtype in all_types()]


def test_a_type_describes_its_keys_and_mechanisms(api):
    described = api.get("types/applicationautoscaling.scalabletarget/").json()

    keys = {key["name"]: key for key in described["keys"]}
    assert [name for name, key in keys.items() if key["is_identifier"]] == ["resourceID"]
    assert "ecs" in keys["serviceNamespace"]["choices"]
    assert described["mechanisms"] == ["ack", "ack-adopted-resource", "crossplane"]
