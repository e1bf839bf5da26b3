from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from adoptui.access import own_tokens
from adoptui.access.models import ApiToken
from adoptui.access.services import _digest, issue_token
from tests.access.log import logged, whole_log
from tests.access.tokens import status_with
from tests.api.conftest import Api
from tests.api.replies import faults


def api_with(secret):
    return Api(headers={"Authorization": f"Bearer {secret}"})


def days_left(token):
    return round((token.expires_at - timezone.now()) / timedelta(days=1))


@pytest.fixture
def api(users, actor):
    return api_with(issue_token(actor=actor, user=users["viewer"]))


def test_a_viewer_makes_uses_and_revokes_a_token(api):
    made = api.post("tokens/", {"name": "laptop"}).json()
    new = api_with(made["token"])

    assert days_left(ApiToken.objects.get(name="laptop")) == 30
    assert [token["name"] for token in new.get("tokens/").json()["results"]] == ["laptop", ""]
    assert made["token"] not in new.get("tokens/").text + whole_log()
    assert new.post("scans/").status_code == 403
    assert api.delete(f"tokens/{made['id']}/").status_code == 204
    assert new.get("tokens/").status_code == 401
    assert [actor for actor, *_ in logged("token.revoked")] == ["viewer"]


def test_an_expired_token_says_so(api):
    ApiToken.objects.update(expires_at=timezone.now())
    response = api.get("scans/")
    assert (faults(response, 401), "expired at" in response.text) == ([("unauthenticated", "")], True)


def test_a_token_cannot_renew_itself(api):
    short = api.post("tokens/", {"name": "short", "days": 1}).json()
    child = api_with(short["token"]).post("tokens/", {"name": "long", "days": 300}).json()
    assert child["expires_at"] == short["expires_at"]


def test_another_users_token_is_out_of_reach(api, client, users, actor):
    issue_token(actor=actor, user=users["operator"], name="theirs")
    pk = ApiToken.objects.get(name="theirs").pk
    client.force_login(users["viewer"])

    replies = [api.get(f"tokens/{pk}/"), api.delete(f"tokens/{pk}/"), client.post(f"/tokens/{pk}/revoke/")]

    assert [reply.status_code for reply in replies] == [404] * 3
    assert "theirs" not in api.get("tokens/").text + client.get("/tokens/").text


def test_nobody_without_a_user_reaches_tokens(client, db):
    assert {client.generic(method, "/api/v1/tokens/").status_code for method in ("GET", "POST")} == {401}
    assert {client.post(path).url[:7] for path in ("/tokens/", "/tokens/1/revoke/")} == {"/login/"}


@pytest.mark.parametrize(
    ("body", "field"),
    [({"name": "a", "days": days}, "days") for days in (0, -1, 366, 10**25, 1.5, "soon", True)]
    + [({"name": name}, "name") for name in (" ", "a" * 101, "a\nb", None)],
)
def test_a_wrong_value_is_named(api, body, field):
    assert [name for _, name in faults(api.post("tokens/", body), 400)] == [field]


def test_a_user_has_only_so_many(api, monkeypatch):
    monkeypatch.setattr(own_tokens, "MAX_TOKENS", 2)
    assert [api.post("tokens/", {"name": "a"}).status_code for _ in range(2)] == [201, 409]


def test_the_page_shows_a_token_once_and_revokes_it(client, users):
    client.force_login(users["viewer"])
    assert "Give 1 to 365 days." in client.post("/tokens/", {"name": "a", "days": 999}).text

    page = client.post("/tokens/", {"name": "<i>laptop", "days": 7})

    secret, token = page.context["secret"], ApiToken.objects.get()
    assert (secret in page.text, "<i>" in page.text, "no-store" in page["Cache-Control"]) == (
        True,
        False,
        True,
    )
    assert (status_with(secret), token.user, days_left(token)) == (200, users["viewer"], 7)
    assert secret not in client.get("/tokens/").text
    client.post(f"/tokens/{token.pk}/revoke/")
    assert status_with(secret) == 401


def test_reloading_the_page_with_a_new_token_makes_no_other(client, users):
    client.force_login(users["viewer"])
    form = {"name": "laptop", "days": 7, "form_id": client.get("/tokens/").context["form_id"]}
    client.post("/tokens/", form | {"days": 999})
    page = client.post("/tokens/", form)

    reloaded = client.post("/tokens/", form, follow=True)

    assert (ApiToken.objects.count(), "has made its token already" in reloaded.text) == (1, True)
    client.post("/tokens/", form | {"form_id": page.context["form_id"]})
    assert ApiToken.objects.count() == 2


def test_the_command_sets_an_end_only_when_asked(transactional_db):
    call_command("token", "ci")
    call_command("token", "ci", "--days", "2", "--name", "short")
    with pytest.raises(CommandError, match="--days"):
        call_command("token", "ci", "--days", "0")

    assert ApiToken.objects.get(name="").expires_at is None
    assert days_left(ApiToken.objects.get(name="short")) == 2


def test_a_token_from_before_expiry_keeps_working(transactional_db):
    old = MigrationExecutor(connection).migrate([("access", "0002_limits")]).apps
    user = old.get_model("access", "User").objects.create(username="ci")
    old.get_model("access", "ApiToken").objects.create(user=user, digest=_digest("adoptui_old"))

    call_command("migrate", verbosity=0)

    assert api_with("adoptui_old").get("tokens/").json()["results"][0]["expires_at"] is None
