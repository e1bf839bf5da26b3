import pytest
from django.test import Client

from adoptui.audit.models import Event

PASSWORD = "an old, long password"


@pytest.fixture
def viewer_password(users):
    users["viewer"].set_password(PASSWORD)
    users["viewer"].save()


@pytest.mark.parametrize(("wanted", "landing"), [("/scans/", "/scans/"), ("https://example.com/", "/")])
def test_signing_in_returns_to_a_page_of_ours(client, viewer_password, wanted, landing):
    assert client.post("/login/", {"username": "viewer", "password": PASSWORD, "next": wanted}).url == landing


def test_a_wrong_password_is_explained(client, viewer_password):
    assert (
        "correct username and password"
        in client.post("/login/", {"username": "viewer", "password": "x"}).text
    )


def test_signing_out_takes_a_post_and_works_twice(viewer):
    assert viewer.get("/logout/").status_code == 405
    assert [viewer.post("/logout/").url for _ in range(2)] == ["/login/", "/login/"]
    assert viewer.get("/scans/").status_code == 302


def test_changing_the_password_keeps_this_session_and_is_audited_once(viewer_password, client_of):
    here, elsewhere = client_of("viewer"), client_of("viewer")
    new = dict.fromkeys(["new_password1", "new_password2"], "a new, longer password")
    here.post("/password/", {"old_password": PASSWORD, **new})
    assert [client.get("/scans/").status_code for client in (here, elsewhere)] == [200, 302]
    assert Event.objects.filter(action="user.password_changed", actor="viewer").count() == 1


def test_a_background_request_without_a_session_sends_the_whole_page_to_sign_in(client, db):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/adoptions/?state=failed"}
    response = client.get("/adoptions/", headers=headers, follow=True)
    assert response["HX-Redirect"] == "/login/?next=/adoptions/%3Fstate%3Dfailed"
    assert response.text == ""


def test_error_pages_say_what_happened(viewer, client, monkeypatch):
    assert "This takes the operator role, and yours is viewer." in viewer.get("/scans/new/").text
    assert "There is nothing here" in viewer.get("/nowhere/").text
    assert "There is nothing here" in client.get("/nowhere/").text
    assert "ADOPTUI_ALLOWED_HOSTS" in client.get("/login/", headers={"Host": "example.com"}).text
    assert "This form has expired" in Client(enforce_csrf_checks=True).post("/login/").text

    monkeypatch.setattr("adoptui.web.presenters.summary.setup", lambda: 1 / 0)
    viewer.raise_request_exception = False
    assert "Something broke in adoptui" in viewer.get("/").text


@pytest.mark.parametrize("is_demo", [True, False])
def test_only_the_demo_says_that_it_is_simulated(viewer, settings, is_demo):
    settings.IS_DEMO = is_demo
    assert ("controller and Flux are simulated" in viewer.get("/scans/").text) is is_demo


@pytest.mark.parametrize(
    ("page", "landing"), [("http://testserver/scans/",) * 2, ("http://other.example/", "/")]
)
def test_a_button_pressed_after_the_session_expired_leads_back_to_its_page(client, users, page, landing):
    sign_in = client.post("/accounts/shop/remove/", headers={"Referer": page}).url
    users["admin"].set_password("a-long-enough-password")
    users["admin"].save()
    assert client.post(sign_in, {"username": "admin", "password": "a-long-enough-password"}).url == landing
