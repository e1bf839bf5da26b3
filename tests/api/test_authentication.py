import pytest

from adoptui.access.models import ApiToken, User
from adoptui.api import throttling
from tests.api.replies import faults


@pytest.mark.parametrize("header", ["Bearer", "Bearer adoptui_wrong", "Bearer \0é", "Basic YTpi", ""])
def test_a_bad_authorization_header_is_challenged(anonymous, header):
    response = anonymous.get("types/", headers={"Authorization": header})

    assert faults(response, 401) == [("unauthenticated", "")]
    assert response["WWW-Authenticate"].startswith("Bearer")


@pytest.mark.parametrize(
    "withdraw", [lambda: ApiToken.objects.all().delete(), lambda: User.objects.update(is_active=False)]
)
def test_a_token_stops_working_when_it_or_its_user_is_withdrawn(api, withdraw):
    assert api.get("scans/").status_code == 200
    withdraw()
    assert api.get("scans/").status_code == 401


def test_a_session_writes_only_with_the_csrf_token_of_the_docs_page(anonymous, users):
    anonymous.force_login(users["operator"])
    csrf_token = str(anonymous.get("docs/").context["csrf_token"])

    assert anonymous.get("/metrics").status_code == 200
    assert faults(anonymous.post("adoptions/preview/", {}), 403) == [("csrf_failed", "")]
    assert anonymous.post("adoptions/preview/", {}, headers={"X-CSRFToken": csrf_token}).status_code == 200


def test_a_token_does_not_open_the_admin(api):
    assert api.get("/admin/").status_code == 302


def test_each_user_has_their_own_rate_limit_until_the_window_ends(api, api_as, settings, monkeypatch):
    settings.RATE_LIMIT = "2/minute"
    monkeypatch.setattr(throttling, "time", lambda: 45.5)

    assert [api.get("scans/").status_code for _ in range(2)] == [200, 200]
    refused = api_as("admin").get("scans/")
    assert faults(refused, 429) == [("rate_limited", "")]
    assert refused["Retry-After"] == "15"
    assert api_as("viewer").get("scans/").status_code == 200

    monkeypatch.setattr(throttling, "time", lambda: 60)
    assert api.get("scans/").status_code == 200
