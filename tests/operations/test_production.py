"""The production settings of docs/deployment.md, behind a real nginx that speaks TLS."""

import re
import secrets
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import requests
from playwright.sync_api import expect
from prometheus_client.parser import text_string_to_metric_families

from adoptui.core import processes
from adoptui.sandbox.certificates import write_certificate
from adoptui.sandbox.server import free_ports, is_listening
from tests.access.provider import CLIENT_SECRET, LocalProvider
from tests.operations.installation import CHECKOUT, Installation, json_lines
from tests.support.browser import chromium, sign_in, watch_for_faults
from tests.support.programs import program
from tests.support.served import Served
from tests.support.waiting import eventually

MANUAL = (CHECKOUT / "docs/deployment.md").read_text()
SETTINGS = dict(re.findall(r"^export (ADOPTUI_\w+)=(\S+)", MANUAL, re.MULTILINE))
SECRET_KEY = secrets.token_urlsafe(48)
NGINX = """
user {user} {group}; daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate tls.crt; ssl_certificate_key tls.key;
    {location}
  }}
}}
"""


@pytest.fixture(scope="module")
def provider():
    with LocalProvider() as running:
        yield running


@pytest.fixture(scope="module")
def served(provider, tmp_path_factory):
    folder = tmp_path_factory.mktemp("production")
    variables = {**SETTINGS, **provider.variables(), "ADOPTUI_SECRET_KEY": SECRET_KEY}
    with Served(folder, Installation(folder, **variables, ADOPTUI_LOG_LEVEL="debug").environment) as running:
        running.token = running.run("token", "automation").stdout.strip()
        yield running


@pytest.fixture(scope="module")
def url(served):
    folder, (port,) = served.folder, free_ports(1)
    write_certificate(folder / "tls.crt", folder / "tls.key")
    location = MANUAL.split("```nginx")[1].partition("```")[0]
    location = location.replace("127.0.0.1:8000", urlsplit(served.url).netloc)
    configuration = NGINX.format(user=folder.owner(), group=folder.group(), port=port, location=location)
    (folder / "nginx.conf").write_text(configuration)
    nginx = processes.spawn([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        eventually(lambda: is_listening(port), "nginx")
        yield f"https://127.0.0.1:{port}/"
    finally:
        processes.stop(nginx)


@pytest.fixture
def get(served):
    def send(url, **headers):
        headers["Authorization"] = f"Bearer {served.token}"
        return requests.get(url, headers=headers, verify=f"{served.folder}/tls.crt", allow_redirects=False)

    return send


def test_check_deploy_is_clean(tmp_path):
    printed = Installation(tmp_path, **SETTINGS).ok("check", "--deploy", "--fail-level", "INFO")
    assert printed == "System check identified no issues (0 silenced).\n"


def test_a_person_signs_in_both_ways_and_makes_a_token(served, url, provider, get):
    with chromium() as browser:
        context = browser.new_context(ignore_https_errors=True)
        faults = watch_for_faults(page := context.new_page(), url)
        page.goto(f"{url}tokens/")
        page.get_by_role("link", name="Continue with single sign-on").click()
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()  # "Name" also matches "Username"
        page.get_by_label("Name").fill("laptop")
        page.get_by_role("button", name="Make a token").click()
        token = page.locator("#new-token code").inner_text()
        page.get_by_role("button", name="Sign out").click()
        sign_in(page, served.username, served.password)
        expect(page.get_by_role("link", name="Limits", include_hidden=True)).to_be_attached()
        cookies = context.cookies()

    assert [fault for fault in faults if not fault.startswith(provider.issuer)] == []
    assert {cookie["name"]: cookie["secure"] for cookie in cookies} == {
        "adoptui_session": True,
        "csrftoken": True,
    }
    shown = served.log.read_text().partition("Its data is in")[2] + get(f"{url}metrics").text
    hidden = [token, served.token, served.password, SECRET_KEY, CLIENT_SECRET, *provider.issued]
    assert "/sso/callback/" in shown
    assert [secret for secret in (*hidden, *(cookie["value"] for cookie in cookies)) if secret in shown] == []


def test_a_request_has_a_line_with_its_id_its_user_and_the_address_that_the_proxy_saw(served, url, get):
    reply = get(f"{url}api/v1/audit/?page_size=1", **{"X-Forwarded-For": "192.0.2.1"})

    whole_lines = served.logged().rpartition("\n")[0]  # the server may be amid writing the next
    lines = json_lines(whole_lines.partition("Its data is in")[2].partition("\n")[2])
    (line,) = [line for line in lines if line["request_id"] == reply.headers["X-Request-ID"]]
    assert (line["user"], line["address"], line["status"]) == ("automation", "127.0.0.1", 200)
    assert reply.json()["next"].startswith(url)


def test_metrics_hold_only_counts_with_fixed_labels(url, get):
    samples = [
        s for family in text_string_to_metric_families(get(f"{url}metrics").text) for s in family.samples
    ]
    assert {label for sample in samples for label in sample.labels} == {
        "state",
        "kind",
        "mode",
        "verdict",
        "will_revert",
    }


@pytest.mark.parametrize("path", ["login/", "admin/", "api/v1/docs/", "api/v1/scans/", "nothing/"])
def test_every_reply_has_the_strict_headers(url, get, path):
    headers = get(url + path).headers

    policy = {
        name: sources for name, *sources in map(str.split, headers["Content-Security-Policy"].split(";"))
    }
    assert policy == {
        **{name: ["'self'"] for name in ("default-src", "form-action")},
        **{name: ["'none'"] for name in ("base-uri", "frame-ancestors", "object-src")},
        "img-src": ["'self'", "data:"],
    }
    assert headers["Strict-Transport-Security"].startswith("max-age=31536000")


def test_plain_http_serves_only_probes_and_metrics(served, get):
    assert [get(served.url + path).status_code for path in ("healthz", "readyz", "metrics")] == [200] * 3
    assert get(f"{served.url}login/").headers["Location"].startswith("https://")


@pytest.mark.parametrize(("path", "words"), [("/api/v1/imports/", '"too_large"'), ("/login/", "<h1>")])
def test_a_request_that_is_too_large_is_refused_unread(served, path, words):
    connection = HTTPConnection(urlsplit(served.url).netloc, timeout=60)
    connection.request("POST", path, headers={"Content-Length": "64000001", "X-Forwarded-Proto": "https"})
    reply = connection.getresponse()
    text = reply.read().decode()
    connection.close()

    assert (reply.status, words in text, "at most 64 MB" in text) == (413, True, True)
