import json
import os
import subprocess
import uuid

import pytest

from adoptui.sandbox.seed.shop import tag_map
from tests.support.served import MANAGE, Served
from tests.support.waiting import eventually


class Client:
    """The command, with nothing but the two variables."""

    def __init__(self, url, token, folder):
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "ADOPTUI_URL": url,
            "ADOPTUI_TOKEN": token,
        }

    def __call__(self, *arguments, expect=0, **variables):
        ran = subprocess.run(
            [*MANAGE, *map(str, arguments)],
            env=self.environment | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert "Traceback" not in ran.stderr, ran.stderr
        assert ran.returncode == expect, ran.stdout + ran.stderr
        return ran

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--format", "json", **options).stdout)


@pytest.fixture(scope="package")
def served(sandbox, gitea, tmp_path_factory):
    variables = sandbox.child_environment() | {
        "ADOPTUI_SILENCE_SECONDS": "8",
        "ADOPTUI_SMALL_BATCH_SIZE": "3",
        "ADOPTUI_GIT_TOKEN_APPS": gitea.token,
    }
    with Served(tmp_path_factory.mktemp("served"), variables) as running:
        yield running


@pytest.fixture(scope="package")
def api(served):
    api = served.api()
    api.post("accounts/", {"name": "shop", "regions": ["us-east-1"]}, expect=201)
    api.post("clusters/", {"name": "main"}, expect=201)
    return api


@pytest.fixture(scope="package")
def adoptui(served, api, tmp_path_factory):
    return Client(served.url, served.token("pipeline", "operator"), tmp_path_factory.mktemp("home"))


@pytest.fixture
def make_queues(aws, api):
    """They belong to one team. Afterwards their batches are released, and they are deleted."""
    urls = []

    def make(team, *names):
        for name in names:
            urls.append(aws("sqs").create_queue(QueueName=f"{team}-{name}", tags=tag_map(team))["QueueUrl"])
        return urls

    yield make
    for batch in api.get("batches/")["results"]:
        for action in ("cancel", "release"):
            api.request("POST", f"batches/{batch['id']}/{action}/")  # a 409 if there is nothing to do
    eventually(lambda: not api.get("adoptions/", state=["releasing", "adopted"])["count"], "the release")
    for url in urls:
        aws("sqs").delete_queue(QueueUrl=url)


@pytest.fixture
def team():
    return f"team{uuid.uuid4().hex[:6]}"
