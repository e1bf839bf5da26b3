import time

import pytest
from django.db import connection
from django.test import Client, RequestFactory

from adoptui.access import attempts
from adoptui.access.addresses import client_network
from adoptui.access.models import Counter, User
from tests.access.log import PASSWORD, logged


@pytest.fixture(autouse=True)
def admin_user(db):
    return User.objects.create_user("boss", password=PASSWORD, role="admin")


def attempt(username="boss", password="a wrong guess", address="192.0.2.1", path="/login/"):
    return Client(REMOTE_ADDR=address).post(path, {"username": username, "password": password})


@pytest.mark.parametrize("username", ["boss", "nobody"])
def test_the_eleventh_attempt_waits_whether_or_not_the_user_exists(username):
    assert [attempt(username).status_code for _ in range(12)] == [200] * 10 + [429] * 2
    assert len(logged("user.sign_in_limited")) == 1
    assert username not in str(list(Counter.objects.values()))


def test_the_right_password_waits_too_but_only_there_and_then(monkeypatch):
    for _ in range(attempts.MAX_FOR_A_NAME + 1):
        attempt()

    refused = attempt(password=PASSWORD)
    assert (refused.status_code, "Try again in 15 minutes." in refused.text) == (429, True)
    assert 0 < int(refused["Retry-After"]) <= 900
    assert attempt(password=PASSWORD, address="192.0.2.2").status_code == 302
    monkeypatch.setattr(attempts, "time", lambda: time.time() + 901)
    assert attempt(password=PASSWORD).status_code == 302


def test_many_names_from_one_address_and_one_name_from_many_are_limited(monkeypatch):
    monkeypatch.setattr(attempts, "MAX_FROM_AN_ADDRESS", 2)
    monkeypatch.setattr(attempts, "MAX_FOR_A_NAME", 2)

    assert [attempt(name).status_code for name in "abc"] == [200, 200, 429]
    assert [attempt(address=f"192.0.2.{n}").status_code for n in (5, 6, 7)] == [200, 200, 429]


def test_sign_ins_that_succeed_use_nothing_up(monkeypatch):
    monkeypatch.setattr(attempts, "MAX_FROM_AN_ADDRESS", 2)
    assert {attempt(password=PASSWORD).status_code for _ in range(12)} == {302}


def test_the_admin_has_no_sign_in_of_its_own():
    response = attempt(password=PASSWORD, path="/admin/login/")
    assert (response.url.startswith("/login/"), logged("user.signed_in")) == (True, [])


@pytest.mark.parametrize(
    ("proxies", "header", "counted_as"),
    [
        (0, "192.0.2.9", "127.0.0.1"),
        (1, "198.51.100.1, 192.0.2.9", "192.0.2.9"),
        (2, "198.51.100.1, 192.0.2.9:5123, 10.0.0.1", "192.0.2.9"),
        (2, "192.0.2.9", "127.0.0.1"),
        (1, "[unknown", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "[2001:db8::5]:443", "2001:db8::/64"),
        (1, "::ffff:192.0.2.9", "192.0.2.9"),
    ],
)
def test_only_what_the_proxies_wrote_is_believed(settings, proxies, header, counted_as):
    settings.PROXIES = proxies
    assert client_network(RequestFactory().get("/", headers={"X-Forwarded-For": header})) == counted_as


def test_guesses_on_the_page_that_changes_a_password_count_as_sign_ins(client, admin_user):
    client.force_login(admin_user)
    new = dict.fromkeys(("new_password1", "new_password2"), "another long phrase")

    replies = [client.post("/password/", {"old_password": old, **new}) for old in [*["guess"] * 10, PASSWORD]]

    assert [reply.status_code for reply in replies] == [200] * 10 + [429]
    assert User.objects.get().check_password(PASSWORD)


@pytest.fixture
def other_admin(client):
    client.force_login(User.objects.create_user("deputy", role="admin"))
    return client


@pytest.mark.parametrize("limit", ["MAX_FOR_A_NAME_FROM_AN_ADDRESS", "MAX_FROM_AN_ADDRESS", "MAX_FOR_A_NAME"])
def test_an_admin_unlocks_a_user_whichever_limit_was_reached(other_admin, admin_user, monkeypatch, limit):
    monkeypatch.setattr(attempts, limit, 2)
    page = f"/admin/access/user/{admin_user.pk}/change/"
    assert "Locked out," not in other_admin.get(page).text
    for address, name in [("192.0.2.1", "boss"), ("192.0.2.9", "nobody")] * 2:
        attempt(name, address=address)
    assert attempt(password=PASSWORD).status_code == 429
    assert "Locked out," in other_admin.get(page).text

    other_admin.post(page, {"role": "admin", "is_active": "on", "_unlock": ""})

    assert attempt(password=PASSWORD).status_code == 302
    assert attempt("nobody", address="192.0.2.9").status_code == 429
    assert logged("user.unlocked") == [("deputy", "user boss", {})]


def test_a_password_from_an_admin_unlocks_but_may_not_be_the_name(other_admin, monkeypatch):
    monkeypatch.setattr(attempts, "MAX_FOR_A_NAME", 1)
    user = User.objects.create_user("platform-engineer")
    attempt(user.username)

    def set_password(text):
        stated = {"password1": text, "password2": text, "usable_password": "true"}
        return other_admin.post(f"/admin/access/user/{user.pk}/password/", stated)

    assert "too similar to the username" in set_password("Platform-Engineer").text
    assert attempts.is_locked_out(user)
    set_password(PASSWORD)
    assert attempt(user.username, PASSWORD).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_a_sign_in_waits_for_sqlites_writer_only_four_times():
    turns = []

    def note(execute, sql, *rest):
        if not (connection.in_atomic_block or sql.lstrip().startswith("SELECT")):
            turns.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        assert attempt(password=PASSWORD).status_code == 302
    assert len(turns) == 4, turns
