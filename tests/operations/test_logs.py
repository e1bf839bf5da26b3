import json
import logging

import pytest

from adoptui.access.services import issue_token
from adoptui.api.views import metrics
from adoptui.core import logs
from tests.operations.installation import json_lines

SECRET = "s3cr3t-Value_0123456789"


@pytest.fixture
def log(caplog, settings):
    settings.LOG_FORMAT = "json"
    caplog.handler.setFormatter(logs.JsonFormatter())
    return caplog


def test_a_crash_is_logged_under_its_request_id_without_the_token(log, client, users, actor, monkeypatch):
    token = issue_token(actor=actor, user=users["viewer"])

    def crash():
        raise ValueError(f"two\nlines with {token}")

    monkeypatch.setattr(metrics, "Gauges", crash)
    response = client.get("/metrics?q=private", headers={"Authorization": f"Bearer {token}"})

    lines = json_lines(log.text)
    assert {line["request_id"] for line in lines} == {response["X-Request-ID"]}
    assert [line["logger"] for line in lines] == ["adoptui.api.errors", "adoptui.requests", "django.request"]
    assert lines[0]["exception"].endswith("lines with adoptui_[hidden]")
    assert (lines[1]["path"], lines[1]["status"], "private" in log.text) == ("/metrics", 500, False)
    assert logs.request_id.get() is None


@pytest.mark.parametrize("formatter", [logs.JsonFormatter(), logs.TextFormatter()])
@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("NONE", "", f"Cannot connect to redis://:{SECRET}@cache:6379/0"),
        ("NONE", "", f"postgres://user:a@{SECRET}@db/adoptui"),
        ("NONE", "", f"host=db password={SECRET}"),
        ("NONE", "", f"Authorization: Bearer {SECRET}"),
        ("NONE", "", f"/sso/callback/?code={SECRET}&state=1"),
        ("NONE", "", f"X-Amz-Security-Token={SECRET}"),
        ("NONE", "", json.dumps({"Version": 1, "SecretAccessKey": SECRET})),
        ("NONE", "", repr({"SessionToken": SECRET})),
        ("NONE", "", f"Connection(host='db', password='{SECRET}')"),
        ("NONE", "", f"k8s-aws-v1.{SECRET}"),
        ("NONE", "", f"eyJhbGciOiJSUzI1NiJ9.{SECRET}.c2ln"),
        ("AWS_SECRET_ACCESS_KEY", SECRET, f"The key {SECRET} is wrong"),
        ("ADOPTUI_OIDC_CLIENT_SECRET", SECRET, f"The key {SECRET} is wrong"),
        ("ADOPTUI_NOTIFY_URL", f"https://chat.invalid/hook/{SECRET}", f"Failed with url: /hook/{SECRET}"),
    ],
)
def test_a_secret_in_any_message_is_hidden(formatter, monkeypatch, variable, value, message):
    monkeypatch.setenv(variable, value)
    line = formatter.format(logging.makeLogRecord({"msg": "%s", "args": (message,), "levelname": "ERROR"}))
    assert (SECRET in line, logs.HIDDEN in line) == (False, True)


def test_an_ordinary_message_is_untouched():
    message = "Watching secrets.secretsmanager.services.k8s.aws at https://10.0.0.1:6443/apis: é"
    record = logging.makeLogRecord({"msg": message, "levelname": "INFO"})
    assert json.loads(logs.JsonFormatter().format(record))["message"] == message
