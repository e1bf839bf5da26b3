import socket

import pytest

from adoptui.aws import Credentials, connect
from adoptui.aws import connection as connection_module
from adoptui.aws.sessions import make_client
from adoptui.sandbox.moto_server import MotoServer
from tests.aws import account
from tests.aws.wiretap import Wiretap


@pytest.fixture(scope="package")
def moto(tmp_path_factory):
    """A server apart from the sandbox's, so that these tests know everything that is in it."""
    with MotoServer(tmp_path_factory.mktemp("moto")) as server:
        server.wait_until_ready()
        account.fill(server.client)
        yield server


@pytest.fixture
def wiretap(monkeypatch):
    tap = Wiretap()
    monkeypatch.setattr(connection_module, "_connections", {})
    monkeypatch.setattr(connection_module, "make_client", lambda *args: tap.attach(make_client(*args)))
    return tap


@pytest.fixture
def connection(moto, wiretap, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", moto.endpoint)
    return connect(Credentials(), account.REGION)


@pytest.fixture
def refusing_url():
    """A loopback port that is ours, and on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"
