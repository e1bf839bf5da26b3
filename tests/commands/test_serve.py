import os
import signal
import socket
import subprocess
from pathlib import Path

import pytest
import requests

from tests.support.served import MANAGE, Served
from tests.support.waiting import eventually


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(url.rstrip("/").rpartition(":")[2]))) == 0


def start(tmp_path, *arguments, **settings):
    environment = {**os.environ, "ADOPTUI_DATA_DIR": str(tmp_path), **settings}
    return subprocess.run(
        [*MANAGE, "serve", *arguments], env=environment, capture_output=True, text=True, timeout=120
    )


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_every_part(tmp_path, number):
    with Served(tmp_path, os.environ) as served:
        assert requests.get(f"{served.url}readyz", timeout=30).status_code == 200
        served.process.send_signal(number)
        assert served.process.wait(60) == 0
    eventually(lambda: not is_listening(served.url), "the port to close")
    assert "Traceback" not in served.log.read_text()
    assert Path(tmp_path, "data", "secret-key").stat().st_mode & 0o077 == 0


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        result = start(tmp_path, "--bind", address)
    assert result.returncode == 1
    assert (
        result.stderr
        == f"adoptui: cannot listen on {address}: Address already in use. Give another --bind.\n"
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ADOPTUI_SILENCE_SECONDS", "soon"),
        ("ADOPTUI_RATE_LIMIT", "fast"),
        ("ADOPTUI_DATA_DIR", "/dev/null/data"),
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "mysql://127.0.0.1:1/adoptui"),
        ("DATABASE_URL", "postgres://127.0.0.1:1/adoptui"),
        ("CELERY_BROKER_URL", "nonsense"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    result = start(tmp_path, "--bind", "127.0.0.1:0", **{name: value})
    assert result.returncode == 1
    assert name in result.stderr
    assert "Traceback" not in result.stderr


def test_behind_a_tls_proxy_signing_in_works_and_cookies_are_secure(tmp_path):
    settings = {"ADOPTUI_HTTPS": "on", "ADOPTUI_ALLOWED_HOSTS": "adoptui.example"}
    proxied = {"Host": "adoptui.example", "X-Forwarded-Proto": "https", "Origin": "https://adoptui.example"}
    with Served(tmp_path, {**os.environ, **settings}) as served:
        form = {"username": served.username, "password": served.password, "csrfmiddlewaretoken": "a" * 32}
        headers = {**proxied, "Cookie": f"csrftoken={'a' * 32}"}
        reply = requests.post(f"{served.url}login/", form, headers=headers, allow_redirects=False, timeout=30)
        stranger = requests.get(f"{served.url}login/", headers={"Host": "other.example"}, timeout=30)
    assert (reply.status_code, stranger.status_code) == (302, 400)
    assert {cookie.secure for cookie in reply.cookies} == {True}
