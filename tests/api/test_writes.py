"""That each write reaches its service whole. These run on the sandbox."""

import pytest

from adoptui.adoptions.jobs.worker import advance
from adoptui.adoptions.models import Adoption
from adoptui.audit.models import Event
from tests.api.replies import faults, listed

ROLE = "arn:aws:iam::123456789012:role/reader"


@pytest.fixture
def request_body(api, cluster, scan, namespace):
    scan("sqs.Queue")
    return {"resource": listed(api.get("resources/"), "id")[0], "cluster": "sandbox", "namespace": namespace}


def test_an_account_is_added_changed_and_removed_without_showing_its_external_id(api, sandbox):
    body = {"name": "shop.prod", "regions": ["us-east-1"], "role_arn": ROLE, "external_id": "hush-hush"}

    added = api.post("accounts/", body)
    taken = api.post("accounts/", body)
    changed = api.patch("accounts/shop.prod/", {"regions": ["eu-west-1"], "role_arn": None})
    removed = api.delete("accounts/shop.prod/")
    audit = api.get("audit/?actor=admin")

    assert (added.status_code, added.json()["account_id"]) == (201, "123456789012")
    assert faults(taken, 409) == [("name_taken", "name")]
    assert changed.json() == {**added.json(), "regions": ["eu-west-1"], "has_external_id": True}
    assert removed.status_code == 204
    assert listed(audit, "action") == ["account.removed", "account.changed", "account.added"]
    assert not any(b"hush" in reply.content for reply in (added, taken, changed, audit))


def test_a_cluster_is_added_changed_checked_and_removed(api, sandbox, request):
    added = api.post("clusters/", {"name": "main.eu"})
    assert (added.status_code, added.json()["ack_gates_confirmed"]) == (201, False)
    assert "ack" in added.json()["mechanisms"]

    assert api.patch("clusters/main.eu/", {"ack_gates_confirmed": True}).json()["ack_gates_confirmed"]

    created_since = request.getfixturevalue("namespace")
    checked = api.post("clusters/main.eu/check/").json()
    assert (created_since in checked["namespaces"], checked["error"]) == (True, None)

    assert api.delete("clusters/main.eu/").status_code == 204
    assert listed(api.get("clusters/"), "name") == []


def test_a_scan_is_queued_with_its_scope(api, account):
    response = api.post("scans/", {"account": "shop", "regions": ["eu-west-1"], "types": ["sqs.queue"]})

    queued = response.json()
    assert (response.status_code, queued["state"], queued["requested_by"]) == (202, "queued", "admin")
    assert (queued["regions"], queued["types"]) == (["eu-west-1"], ["sqs.Queue"])
    assert api.get(f"scans/{queued['id']}/").json() == queued


def test_a_preview_shows_the_manifest_and_writes_nothing(api, request_body):
    events = Event.objects.count()
    destination = {"name": "mine", "labels": {"tier": 1, "unset": None}, "delivery": "apply", "scope": None}

    preview = api.post("adoptions/preview/", request_body | destination).json()

    metadata = preview["manifest"]["metadata"]
    assert (preview["errors"], metadata["name"], metadata["labels"]["tier"]) == ([], "mine", "1")
    assert "unset" not in metadata["labels"]
    assert (Adoption.objects.count(), Event.objects.count()) == (0, events)


def test_an_idempotency_key_replays_what_would_otherwise_conflict(api, request_body):
    first, again = (api.post("adoptions/", request_body, headers={"Idempotency-Key": "k"}) for _ in range(2))

    assert (first.status_code, again.status_code) == (202, 202)
    assert again.json()["id"] == first.json()["id"]
    assert faults(api.post("adoptions/", request_body), 409) == [("already_adopted", "resource")]


def test_a_refusal_carries_its_warnings(api, request_body):
    response = api.post("adoptions/", request_body | {"namespace": "nowhere", "provider_config": "default"})

    assert faults(response, 400) == [("namespace_missing", "namespace")]
    assert "ignored_field" in [warning["code"] for warning in response.json()["warnings"]]


def test_an_applied_adoption_is_released_and_not_cancelled(api, request_body):
    queued = api.post("adoptions/", request_body).json()
    path = f"adoptions/{queued['id']}/"
    assert (queued["state"], queued["pending_action"], queued["applied_at"]) == ("queued", None, None)

    advance(queued["id"])

    assert api.get(path).json()["applied_at"]
    assert faults(api.post(path + "cancel/"), 409) == [("wrong_state", "state")]
    released = api.post(path + "release/")
    assert (released.status_code, released.json()["state"]) == (202, "releasing")
