import pytest

from adoptui import aws
from adoptui.catalog.configuration import Configuration, Unread
from adoptui.configuration import snapshots
from tests.api.replies import faults, listed
from tests.api.rows import a_read, a_resource, an_account, an_adoption

DENIED = Unread("Policy", "ecs:GetPolicy", "access_denied", "AWS denied it.")
ROLE = "arn:aws:iam::123456789012:role/web"


@pytest.fixture
def aws_gives(monkeypatch):
    def give(configuration):
        monkeypatch.setattr(snapshots, "connect", lambda account: None)
        monkeypatch.setattr(aws, "read_configuration", lambda *_: configuration)

    return give


def test_a_resource_that_was_never_read_has_no_settings(api):
    path = f"resources/{a_resource().pk}"

    assert api.get(f"{path}/configuration/").json() == {"read_at": None, "settings": {}, "unread": []}
    assert listed(api.get(f"{path}/changes/"), "field") == []
    assert api.get(f"{path}/relations/").json() == {"uses": [], "used_by": []}


def test_settings_keep_their_types_and_name_what_could_not_be_read(api):
    settings = {"Count": 2, "Limits": {"Soft": "2", "On": False}}
    a_read(resource := a_resource(), DENIED, **settings)

    reply = api.get(f"resources/{resource.pk}/configuration/").json()

    assert (reply["settings"], reply["unread"]) == (settings, [vars(DENIED)])
    assert reply["read_at"]


def test_reading_aws_now_finds_drift(api, aws_gives):
    a_read((adoption := an_adoption(state="adopted")).resource, Size=1)
    aws_gives(Configuration({"Size": 2}))

    assert api.post(f"resources/{adoption.resource_id}/configuration/").json()["settings"] == {"Size": 2}
    assert listed(api.get("drift/"), "after") == [2]


def test_reading_what_is_gone_is_refused(api, aws_gives):
    aws_gives(None)

    assert faults(api.post(f"resources/{a_resource().pk}/configuration/"), 400) == [("not_found", "resource")]


def test_changes_are_paged_with_the_newest_first(api, django_assert_num_queries):
    resource = a_resource()
    for size in range(4):
        a_read(resource, Size=size)

    with django_assert_num_queries(3):
        page = api.get(f"resources/{resource.pk}/changes/?page_size=2").json()

    assert (page["count"], [(row["before"], row["after"]) for row in page["results"]]) == (
        3,
        [(2, 3), (1, 2)],
    )


def test_relations_go_both_ways_and_past_the_inventory(api, django_assert_num_queries):
    role = a_resource("role", type="iam.Role", arn=ROLE, identity={"name": "web"})
    users = [a_resource(name, identity={"name": name}) for name in "abc"]
    for user in users:
        a_read(user, Role=ROLE, Spare=f"{ROLE}-spare")

    uses = api.get(f"resources/{users[0].pk}/relations/").json()["uses"]
    with django_assert_num_queries(4):
        used_by = api.get(f"resources/{role.pk}/relations/").json()["used_by"]

    assert uses == [
        {"resource": role.pk, "type": "iam.Role", "name": "role", "arn": ROLE, "field": "Role"},
        {"resource": None, "type": None, "name": None, "arn": f"{ROLE}-spare", "field": "Spare"},
    ]
    assert [(link["resource"], link["field"]) for link in used_by] == [(user.pk, "Role") for user in users]


@pytest.mark.parametrize(("stated", "scope"), [(None, "all"), ("adopted", "adopted")])
def test_a_scan_takes_whose_settings_to_read(api, stated, scope):
    scan = api.post("scans/", {"account": an_account().name, "configuration": stated}).json()

    assert (scan["configuration"], scan["unread"], scan["settings_total"]) == (scope, [], 0)


@pytest.mark.parametrize("stated", ["", "none", True, ["all"]])
def test_a_scan_refuses_any_other_scope(api, stated):
    reply = api.post("scans/", {"account": an_account().name, "configuration": stated})

    assert faults(reply, 400) == [("invalid_value", "configuration")]
