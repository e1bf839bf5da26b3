"""Every operation, with valid and invalid input, on both databases at once.

For a deeper search: ADOPTUI_TEST_SEED=2 ADOPTUI_TEST_EXAMPLES=100 pytest -s tests/conformance
"""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from adoptui.core import processes
from tests.conformance.tour_large import SMALL_BATCH_SIZE
from tests.conftest import UNANSWERED_ENDPOINT
from tests.notifications.receiver import Receiver
from tests.operations.installation import CHECKOUT
from tests.support.served import Served
from tests.support.servers import Postgres

REGIONS = {"sqlite": "eu-north-1", "postgresql": "ca-central-1"}  # no other test has queues there
DEPTH = {
    "seed": int(os.environ.get("ADOPTUI_TEST_SEED", 1)),
    "examples": int(os.environ.get("ADOPTUI_TEST_EXAMPLES", 6)),
}
# Whatever a generated value makes adoptui call, other than the sandbox, goes nowhere.
DEAD_END = {
    name: value
    for scheme, value in {
        "http": UNANSWERED_ENDPOINT,
        "https": UNANSWERED_ENDPOINT,
        "no": "127.0.0.1",
    }.items()
    for name in (f"{scheme}_proxy", f"{scheme.upper()}_PROXY")
}


class Run:
    def __init__(self, sandbox, gitea, region, folder, variables, exits):
        exits.callback(remove_queues, sandbox.aws("sqs", region))
        environment = sandbox.child_environment() | DEAD_END | variables
        self.served = exits.enter_context(Served(folder, environment))
        roles = {"admin": "admin", "approver": "operator", "viewer": "viewer"}
        tokens = {user: self.served.token(user, role) for user, role in roles.items()}
        sandbox.create_namespace(namespace := f"conformance-{region}")
        task = {
            "url": self.served.url.rstrip("/"),
            "tokens": tokens,
            "region": region,
            "namespace": namespace,
            "repository": gitea.create_repository(namespace, {"README.md": "Manifests."}),
        }
        self.report = folder / "report"
        with self.report.open("wb") as report:
            self.process = processes.spawn(
                [sys.executable, "-m", "tests.conformance.run", json.dumps(task | DEPTH)],
                env=environment | {"PYTHONHASHSEED": "0", "PYTHONPATH": str(CHECKOUT)},
                cwd=folder,
                stdout=report,
                stderr=subprocess.STDOUT,
            )
        exits.callback(processes.stop, self.process)


def remove_queues(sqs):
    for url in sqs.list_queues().get("QueueUrls", []):
        sqs.delete_queue(QueueUrl=url)


@pytest.fixture(scope="module")
def runs(sandbox, gitea, tmp_path_factory):
    with ExitStack() as exits:
        sandbox.aws("organizations").create_organization(FeatureSet="ALL")
        exits.callback(sandbox.aws("organizations").delete_organization)
        common = {"ADOPTUI_RATE_LIMIT": "off", "ADOPTUI_NOTIFY_URL": exits.enter_context(Receiver()).url}
        common["ADOPTUI_SMALL_BATCH_SIZE"] = str(SMALL_BATCH_SIZE)
        common |= {f"ADOPTUI_GIT_TOKEN_{name}": gitea.token for name in ("SPARE", "KEPT")}
        databases = {"sqlite": {}, "postgresql": {"DATABASE_URL": exits.enter_context(Postgres()).url()}}
        yield {
            name: Run(sandbox, gitea, REGIONS[name], tmp_path_factory.mktemp(name), common | variables, exits)
            for name, variables in databases.items()
        }


@pytest.mark.parametrize("database", REGIONS)
def test_no_reply_is_a_server_error_or_departs_from_the_document(runs, database):
    run = runs[database]

    status = run.process.wait(600 + 60 * DEPTH["examples"])

    print(run.report.read_text())
    assert status == 0, run.served.log.read_text()[-20_000:]
