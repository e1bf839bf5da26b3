import pytest

from adoptui.access import models
from adoptui.access.models import ApiToken, User
from adoptui.access.services import issue_token
from adoptui.access.users import change_user, remove_user
from adoptui.core.problems import Conflict
from tests.access.log import PASSWORD, logged, whole_log
from tests.access.tokens import status_with

USERS, TOKENS = "/admin/access/user/", "/admin/access/apitoken/"
NEW_PASSWORD = {"usable_password": "true", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(autouse=True)
def signed_in(client, users):
    client.force_login(users["admin"])


def test_adding_a_user_is_recorded_without_the_password_or_its_hash(client):
    client.post(f"{USERS}add/", {"username": "deploy", "role": "operator", **NEW_PASSWORD})

    user = User.objects.get(username="deploy")
    assert user.check_password(PASSWORD)
    assert logged("user.added") == [("admin", "user deploy", {"role": [None, "operator"]})]
    assert PASSWORD not in whole_log()
    assert user.password not in whole_log()


def test_only_the_role_and_activity_can_be_changed_and_both_are_recorded(client, users):
    form = {"role": "operator", "username": "renamed", "is_superuser": "on"}

    for _ in range(2):
        client.post(f"{USERS}{users['viewer'].pk}/change/", form)

    changes = {"role": ["viewer", "operator"], "is_active": [True, False]}
    assert logged("user.changed") == [("admin", "user viewer", changes)]
    assert not User.objects.get(username="viewer").is_superuser


def test_setting_and_removing_a_password_are_recorded(client, users):
    path = f"{USERS}{users['viewer'].pk}/password/"

    client.post(path, NEW_PASSWORD)
    client.post(path, {"usable_password": "false", "unset-password": "1"})

    assert logged("user.password_changed") == [("admin", "user viewer", {})] * 2
    assert not User.objects.get(username="viewer").has_usable_password()


def test_a_password_does_not_change_unless_its_event_is_written(client, users, monkeypatch):
    def fail(*arguments):
        raise OSError("disk full")

    monkeypatch.setattr(models, "record", fail)

    with pytest.raises(OSError, match="disk full"):
        client.post(f"{USERS}{users['viewer'].pk}/password/", NEW_PASSWORD)
    assert not User.objects.get(username="viewer").has_usable_password()


def test_removing_a_user_records_the_tokens_that_go_too(client, users, actor):
    secret = issue_token(actor=actor, user=users["viewer"])
    assert status_with(secret) == 200

    client.post(f"{USERS}{users['viewer'].pk}/delete/", {"post": "yes"})

    ((who, target, changes),) = logged("user.removed")
    assert (who, target, changes["tokens"]) == ("admin", "user viewer", [[secret[:12]], None])
    assert status_with(secret) == 401


@pytest.mark.parametrize("form", [{"role": "operator", "is_active": "on"}, {"role": "admin"}])
def test_the_last_active_admin_stays_one_until_there_is_another(client, users, form):
    path = f"{USERS}{users['admin'].pk}/change/"
    second = User.objects.create_user("second", role="admin", is_active=False)

    assert "last active admin" in client.post(path, form).text
    assert logged("user.changed") == []

    User.objects.filter(pk=second.pk).update(is_active=True)
    assert client.post(path, form).status_code == 302
    assert len(logged("user.changed")) == 1


def test_the_last_active_admin_cannot_be_deleted(client, users):
    last = users["admin"].pk

    assert client.post(f"{USERS}{last}/delete/", {"post": "yes"}).status_code == 403
    client.post(USERS, {"action": "delete_selected", "_selected_action": last, "post": "yes"})
    assert User.objects.filter(pk=last).exists()


def test_the_services_keep_the_last_admin_too(users, actor):
    with pytest.raises(Conflict):
        change_user(actor=actor, user=users["admin"], role="viewer", is_active=True)
    with pytest.raises(Conflict):
        remove_user(actor=actor, user=users["admin"])


def test_tokens_are_listed_by_their_start_and_revoked_one_by_one(client, users, actor):
    revoked, kept = (issue_token(actor=actor, user=users["viewer"]) for _ in range(2))
    token = ApiToken.objects.earliest("pk")
    page = client.get(TOKENS).text
    assert token.hint in page
    assert token.digest not in page

    for action in ("delete_selected", "revoke"):
        client.post(TOKENS, {"action": action, "_selected_action": token.pk, "post": "yes"})

    assert (status_with(revoked), status_with(kept)) == (401, 200)
    assert logged("token.revoked") == [("admin", str(token), {})]


def test_there_are_no_groups_to_manage(client):
    assert client.get("/admin/auth/group/").status_code == 404
