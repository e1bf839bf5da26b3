"""The shell blocks of the docs' walk-throughs, each run as one script with real curl."""

import os
import re
import shlex
import subprocess

import pytest

from adoptui.sandbox.seed.shop import tag_map
from tests.operations.installation import CHECKOUT
from tests.owners.rows import block, state_of
from tests.support.programs import program
from tests.support.served import MANAGE, Served

CONNECT = """
api accounts/ -d '{"name": "shop", "regions": ["us-east-1"]}' >/dev/null
api clusters/ -d '{"name": "main"}' >/dev/null
"""


@pytest.fixture
def make_queues(aws):
    urls = []

    def make(team, *names):
        for name in names:
            urls.append(aws("sqs").create_queue(QueueName=f"{team}-{name}", tags=tag_map(team))["QueueUrl"])
        return urls

    yield make
    for url in urls:
        aws("sqs").delete_queue(QueueUrl=url)


@pytest.fixture
def path(tmp_path):
    (folder := tmp_path / "bin").mkdir()
    for name in ("curl", "jq"):
        (folder / name).symlink_to(program(name))
    (folder / "adoptui").write_text(f'#!/bin/sh\nexec {shlex.join(MANAGE)} "$@"\n')
    (folder / "adoptui").chmod(0o700)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture
def run(sandbox, path, tmp_path):
    """Runs a script against a new installation, and requires the output that its `#>` lines promise."""

    def run_script(script):
        with Served(tmp_path, sandbox.child_environment()) as served:
            ran = subprocess.run(
                ["bash", "-euxo", "pipefail", "-c", script],
                env=served.environment | {"PATH": path, "URL": served.url.rstrip("/")},
                cwd=tmp_path,
                capture_output=True,
                text=True,
                timeout=600,
            )
        promised = re.findall(r"^#> (.*)", script, re.MULTILINE)
        assert ran.returncode == 0, ran.stdout + ran.stderr[-3000:]
        assert ran.stdout.splitlines() == promised
        assert len(promised) > 10

    return run_script


def shell_blocks(page):
    return re.findall(r"^```sh\n(.*?)^```", (CHECKOUT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL)


def attributes_of(url):
    return {"id": url, "arn": f"arn:aws:sqs:us-east-1:123456789012:{url.rpartition('/')[2]}"}


def test_the_walk_through_prints_what_the_page_says(sandbox, aws, make_queues, run, tmp_path):
    queues = make_queues("billing", "invoices", "refunds")
    sandbox.create_namespace("billing")
    (tmp_path / "shop.tfstate").write_bytes(state_of(block("aws_sqs_queue", attributes_of(queues[0]))))

    run("".join(shell_blocks("api.md")))

    assert set(queues) <= set(aws("sqs").list_queues()["QueueUrls"])


def test_the_terraform_migration_prints_what_the_page_says(sandbox, aws, make_queues, run, tmp_path):
    charges, payouts = make_queues("payments", "charges", "payouts")
    sandbox.create_namespace("payments")
    state = state_of(
        block("aws_sqs_queue", attributes_of(charges), name="charges"),
        block("aws_sqs_queue", attributes_of(payouts), name="payouts"),
        block("aws_sqs_queue_policy", {"id": charges, "queue_url": charges}, name="charges"),
    )
    (tmp_path / "payments.tfstate").write_bytes(state)
    (tmp_path / "payments-after.tfstate").write_bytes(state_of(serial=2))

    run("".join([shell_blocks("api.md")[0], CONNECT, *shell_blocks("terraform-migration.md")]))

    assert {charges, payouts} <= set(aws("sqs").list_queues()["QueueUrls"])
