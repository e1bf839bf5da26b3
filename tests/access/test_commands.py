import getpass
import os
import subprocess

import pytest
from django.core.management import CommandError, call_command

from adoptui.access import attempts
from adoptui.access.models import ApiToken, User
from adoptui.access.services import ensure_first_admin
from tests.access.log import PASSWORD, logged, whole_log
from tests.access.tokens import status_with
from tests.support.served import MANAGE

# The commands migrate first, which SQLite refuses inside a test's transaction.
pytestmark = pytest.mark.django_db(transaction=True)


def test_token_prints_only_a_token_and_stores_only_its_hash(capsys):
    call_command("token", "ci")

    printed = capsys.readouterr()
    (secret,) = printed.out.splitlines()
    assert printed.err == ""
    user = ApiToken.objects.get().user
    assert (status_with(secret), user.role, user.has_usable_password()) == (200, "admin", False)
    assert secret not in str(list(ApiToken.objects.values())) + whole_log()
    assert logged("token.issued") == [("system:command", f"token {secret[:12]}… of ci", {})]


def test_token_changes_a_role_only_when_it_is_given():
    call_command("token", "ci", "--role", "viewer")
    call_command("token", "ci")
    call_command("token", "ci", "--role", "operator")

    assert logged("user.added") == [("system:command", "user ci", {"role": [None, "viewer"]})]
    assert logged("user.changed") == [("system:command", "user ci", {"role": ["viewer", "operator"]})]


@pytest.mark.parametrize("username", ["system:worker", "(anonymous)", "retired"])
def test_token_refuses_a_reserved_name_and_a_deactivated_user(username):
    User.objects.create_user("retired", is_active=False)

    with pytest.raises(CommandError):
        call_command("token", username)
    assert not ApiToken.objects.exists()


def test_changepassword_is_recorded(users, monkeypatch):
    monkeypatch.setattr(getpass, "getpass", lambda prompt: PASSWORD)

    call_command("changepassword", "viewer")

    assert User.objects.get(username="viewer").check_password(PASSWORD)
    assert logged("user.password_changed") == [("system:command", "user viewer", {})]


def test_createsuperuser_makes_an_admin_and_is_recorded():
    call_command("createsuperuser", "--no-input", username="root", email="root@example.com")

    assert User.objects.get().is_admin
    assert logged("user.added") == [("system:command", "user root", {"role": [None, "admin"]})]


def test_changepassword_on_a_new_installation_fails_plainly(tmp_path):
    environment = {**os.environ, "ADOPTUI_DATA_DIR": str(tmp_path)}

    result = subprocess.run([*MANAGE, "changepassword", "x"], env=environment, capture_output=True, text=True)

    assert (result.stdout, result.stderr) == ("", "CommandError: user 'x' does not exist\n")


def test_the_first_admin_gets_a_random_password_once(actor):
    username, password = ensure_first_admin(actor=actor)

    assert User.objects.get(username=username).check_password(password)
    assert ensure_first_admin(actor=actor) is None
    assert logged("user.password_changed") == [("tester", "user admin", {})]
    assert password not in whole_log()

    User.objects.all().delete()
    assert ensure_first_admin(actor=actor)[1] != password


def test_a_lesser_user_named_admin_is_not_made_the_first_admin(actor):
    User.objects.create_user("admin", role="viewer")

    username, _ = ensure_first_admin(actor=actor)

    assert list(User.objects.filter(role="admin").values_list("username", flat=True)) == [username]
    assert username != "admin"


@pytest.mark.parametrize("command", ["unlock", "changepassword"])
def test_the_last_admin_is_unlocked_on_the_server(client, monkeypatch, command):
    monkeypatch.setattr(attempts, "MAX_FOR_A_NAME", 1)
    monkeypatch.setattr(getpass, "getpass", lambda prompt: PASSWORD)
    User.objects.create_user("boss", password=PASSWORD, role="admin")
    client.post("/login/", {"username": "boss", "password": "a wrong guess"})
    assert client.post("/login/", {"username": "boss", "password": PASSWORD}).status_code == 429

    call_command(command, "boss")

    assert client.post("/login/", {"username": "boss", "password": PASSWORD}).status_code == 302
    assert logged("user.unlocked") == [("system:command", "user boss", {})]


def test_unlock_says_when_there_is_nothing_to_do(users, capsys):
    call_command("unlock", "admin")

    assert capsys.readouterr().out == "admin is not locked out.\n"
    with pytest.raises(CommandError, match="Did you mean admin"):
        call_command("unlock", "admni")
