import uuid

import pytest

from tests.api.replies import faults, listed
from tests.api.rows import a_drift, a_read, an_adoption
from tests.api.test_probes import gauges

BATCH = uuid.UUID(int=1)


@pytest.fixture
def observed(db):
    return a_drift(an_adoption("web", state="adopted"), {"Tags": {"équipe": "a"}}, {"Tags": {"équipe": "b"}})


@pytest.fixture
def managed(db):
    adoption = an_adoption("api", state="adopted", mode="manage", cluster="edge", batch_id=BATCH)
    return a_drift(adoption, {"Size": 1}, {"Size": 2}, is_enforced=True)


def test_drift_is_listed_in_a_few_queries(api, observed, managed, django_assert_num_queries):
    with django_assert_num_queries(3):
        newest, oldest = api.get("drift/").json()["results"]

    shown = {
        "adoption": str(managed.adoption_id),
        "field": "Size",
        "before": 1,
        "after": 2,
        "will_revert": True,
    }
    assert shown.items() <= newest.items()
    assert (oldest["field"], oldest["will_revert"]) == ("Tags.équipe", False)
    assert listed(api.get("adoptions/?drifted=true"), "drifted") == [True, True]


def test_drift_is_filtered(api, observed, managed):
    for query, names in [
        ({"adoption": observed.adoption_id}, ["web"]),
        ({"cluster": "edge"}, ["api"]),
        ({"batch": BATCH}, ["api"]),
        ({"will_revert": "true"}, ["api"]),
        ({"will_revert": "false"}, ["web"]),
        ({"field": "Tags.équipe"}, ["web"]),
        ({"field": "Tags"}, []),
        ({"q": "siz"}, ["api"]),
        ({"q": "WEB"}, ["web"]),
        ({"since": managed.since.isoformat(), "mode": "manage", "type": "ecs.Service"}, ["api"]),
    ]:
        assert listed(api.get("drift/", query), "name") == names, query
    assert faults(api.get("drift/?adoption=web"), 400) == [("invalid_value", "adoption")]


def test_accepted_drift_is_the_new_baseline(api, observed):
    reply = api.post(f"drift/{observed.pk}/accept/")

    assert (reply.status_code, reply.json()["drifted"]) == (202, False)
    assert faults(api.post(f"drift/{observed.pk}/accept/"), 404) == [("not_found", "id")]
    a_read(observed.adoption.resource, Tags={"équipe": "c"})
    assert listed(api.get("drift/"), "before") == ["b"]


def test_an_ignored_field_is_listed_and_can_be_watched_again(api, managed):
    path = f"adoptions/{managed.adoption_id}"

    assert api.post(f"drift/{managed.pk}/ignore/").status_code == 202
    assert (listed(api.get("drift/"), "id"), api.get(f"{path}/ignored/").json()) == (
        [],
        {"ignored": ["Size"]},
    )

    assert api.post(f"{path}/unignore/", {"field": "Size"}).json() == {"ignored": []}
    assert faults(api.post(f"{path}/unignore/", {"field": "Size"}), 409) == [("wrong_state", "field")]


def test_metrics_count_drift_and_evidence(api, observed, managed):
    values = gauges(api)

    assert [values["adoptui_drifted_adoptions", mode] for mode in ("observe", "manage")] == [1, 1]
    assert [values["adoptui_drifted_fields", reverts] for reverts in ("true", "false")] == [1, 1]
    assert [values["adoptui_evidence", verdict] for verdict in ("incomplete", "changed")] == [1, 0]
