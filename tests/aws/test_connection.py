import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from botocore.exceptions import UnauthorizedSSOTokenError

from adoptui.aws import AwsError, Credentials, available_profiles, connect, default_region, known_regions
from adoptui.aws import sessions as sessions_module
from adoptui.aws.connection import Request
from tests.aws.account import ACCOUNT, REGION
from tests.aws.wiretap import failure

ROLE = "arn:aws:iam::210987654321:role/reader"
PROFILE = "[profile shop]\nregion = eu-west-1\naws_access_key_id = fake\naws_secret_access_key = fake\n"

pytestmark = pytest.mark.usefixtures("connection")


@pytest.fixture
def config_file(tmp_path, monkeypatch):
    path = tmp_path / "config"
    path.touch()
    monkeypatch.setenv("AWS_CONFIG_FILE", str(path))
    return path


@pytest.fixture
def sts_of_the_role(wiretap, monkeypatch):
    make_client = sessions_module.make_client
    monkeypatch.setattr(sessions_module, "make_client", lambda *args: wiretap.attach(make_client(*args)))
    return wiretap


@pytest.fixture
def scripted_endpoint(monkeypatch):
    """Answers with each (status, body) that the test appends."""
    script = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            status, body = script.pop(0)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.server_port}")
        yield script
        server.shutdown()


def failure_of(credentials=None, region=REGION):
    with pytest.raises(AwsError) as raised:
        connect(credentials or Credentials(), region).caller()
    return raised.value


def test_the_connection_is_cached_but_the_caller_is_asked_afresh(connection, wiretap):
    assert connect(Credentials(), REGION) is connection
    assert {
        (caller.account_id, caller.partition) for caller in (connection.caller(), connection.caller())
    } == {(ACCOUNT, "aws")}
    assert len(wiretap.calls) == 2


def test_profiles_and_their_regions_are_offered(config_file):
    config_file.write_text(PROFILE)
    assert available_profiles() == ["shop"]
    assert (default_region("shop"), default_region(), default_region("missing")) == (
        "eu-west-1",
        REGION,
        REGION,
    )


def test_known_regions_are_by_partition():
    assert known_regions("aws-cn") == ["cn-north-1", "cn-northwest-1"]
    assert {"us-east-1", "us-gov-west-1"} <= set(known_regions())
    assert "aws-global" not in known_regions()


def test_a_missing_profile_works_once_it_is_added(config_file):
    error = failure_of(Credentials("shop"))
    assert (error.code, '"shop"' in error.message) == ("credentials", True)
    config_file.write_text(PROFILE)
    assert connect(Credentials("shop"), REGION).caller().account_id == ACCOUNT


def test_missing_credentials_work_once_they_are_added(config_file, monkeypatch):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    assert "No AWS credentials" in failure_of().message
    config_file.write_text(PROFILE.replace("profile shop", "default"))
    assert connect(Credentials(), REGION).caller().account_id == ACCOUNT


def test_a_broken_config_file_is_explained(config_file):
    config_file.write_text("[unclosed")
    assert failure_of().code == "credentials"
    with pytest.raises(AwsError, match="Check the AWS configuration"):
        available_profiles()


def test_an_expired_sso_session_says_how_to_sign_in(wiretap):
    def expired(params):
        raise UnauthorizedSSOTokenError

    wiretap.answer("GetCallerIdentity", expired)
    assert "aws sso login" in failure_of().message


@pytest.mark.parametrize("region", ["", "Virginia", "us-east-1.example/"])
def test_a_bad_region_is_explained(region):
    assert "not an AWS region" in failure_of(region=region).message


def test_a_bad_role_arn_is_explained():
    assert "not a role's ARN" in failure_of(Credentials(role_arn="reader")).message


def test_a_role_leads_to_its_account_and_is_assumed_once(sts_of_the_role):
    connection = connect(Credentials(role_arn=ROLE, external_id="shared-word"), REGION)
    assert {connection.caller().account_id for _ in range(2)} == {"210987654321"}
    [params] = [params for operation, params in sts_of_the_role.calls if operation == "AssumeRole"]
    assert params["ExternalId"] == "shared-word"


def test_a_role_is_assumed_again_before_it_expires(sts_of_the_role):
    granted = dict.fromkeys(("AccessKeyId", "SecretAccessKey", "SessionToken"), "fake")
    granted["Expiration"] = datetime.now(UTC) + timedelta(minutes=5)
    sts_of_the_role.answer("AssumeRole", {"Credentials": granted})
    connection = connect(Credentials(role_arn=ROLE), REGION)
    connection.caller()
    connection.caller()
    assert sts_of_the_role.operations == ["AssumeRole", "AssumeRole"]


def test_a_role_that_cannot_be_assumed_is_named(sts_of_the_role):
    sts_of_the_role.answer("AssumeRole", failure("AccessDenied"))
    error = failure_of(Credentials(role_arn=ROLE))
    assert (error.code, error.action, ROLE in error.message) == ("credentials", "sts:AssumeRole", True)


def test_an_endpoint_that_refuses_connections_is_unreachable(refusing_url, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", refusing_url)
    assert failure_of().code == "unreachable"


def test_a_loopback_endpoint_is_not_sent_through_a_proxy(connection, refusing_url, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY"):
        monkeypatch.setenv(name, refusing_url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    assert connection.caller().account_id == ACCOUNT


def test_throttling_is_retried_and_then_reported(scripted_endpoint):
    scripted_endpoint += [(400, "<ErrorResponse><Error><Code>Throttling</Code></Error></ErrorResponse>")] * 2
    assert failure_of().code == "throttled"
    assert scripted_endpoint == []


@pytest.mark.parametrize("body", ["<html>Sign in to the guest network</html>", "not xml"])
def test_a_server_that_is_not_aws_is_an_error(scripted_endpoint, body):
    scripted_endpoint += [(200, body)] * 2
    assert failure_of().code == "aws_error"


@pytest.mark.parametrize(
    ("client", "operation"),
    [("s3", "DeleteBucket"), ("sts", "AssumeRole"), ("secretsmanager", "GetSecretValue")],
)
def test_writes_and_secret_reads_are_never_sent(connection, wiretap, client, operation):
    with pytest.raises(AwsError, match="was not sent"):
        next(connection.pages(Request(client, REGION, operation, f"{client}:{operation}", {})))
    assert wiretap.calls == []
