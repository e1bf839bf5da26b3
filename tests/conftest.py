"""Keeps every test away from real accounts and clusters, and offers the sandbox in their place."""

import atexit
import os
import shutil
import tempfile
import uuid
from pathlib import Path

import pytest

from adoptui.core.processes import collect_less_often
from adoptui.sandbox import Sandbox
from adoptui.sandbox.environment import USER_PREFIXES, sandbox_variables
from tests.upstream import UPSTREAM, real_crds

pytest_plugins = ["tests.support.fixtures", "tests.support.gitea"]

UNANSWERED_ENDPOINT = "http://127.0.0.1:1"
LONGEST = ("browser", "conformance", "e2e", "faults", "handover", "kinds", "operations")


def isolate_from_the_user():
    folder = Path(tempfile.mkdtemp(prefix="adoptui-tests-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    kubeconfig = folder / "kubeconfig"
    kubeconfig.touch()
    for name in [name for name in os.environ if name.startswith(USER_PREFIXES)]:
        del os.environ[name]
    os.environ.update(sandbox_variables(folder, UNANSWERED_ENDPOINT, kubeconfig))


isolate_from_the_user()  # on import, so that it precedes the import of any test
collect_less_often()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """A folder's tests share their servers, so one worker runs them all. The longest folders start first."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))
    yield  # pytest-django sorts them too
    items.sort(key=lambda item: item.path.parent.name not in LONGEST)


def fail_if_skipped_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


@pytest.fixture(scope="session")
def sandbox(tmp_path_factory):
    """Shared by the whole run: change or delete only the AWS resources that your own test created."""
    controllers = os.environ.get("ADOPTUI_TEST_CONTROLLERS")
    with Sandbox(
        tmp_path_factory.mktemp("sandbox"),
        crds=real_crds() if UPSTREAM.is_dir() else None,
        controller_binaries=Path(controllers) if controllers else None,
        seeded=True,
    ) as running:
        yield running


@pytest.fixture(scope="session")
def moto_endpoint(sandbox):
    return sandbox.env["AWS_ENDPOINT_URL"]


@pytest.fixture(scope="session")
def aws(sandbox):
    """`aws("s3")` or `aws("sqs", "eu-west-1")` is a client of the sandbox's account."""
    return sandbox.aws


@pytest.fixture
def namespace(sandbox):
    name = f"test-{uuid.uuid4().hex[:8]}"
    sandbox.create_namespace(name)
    return name


@pytest.fixture(scope="session")
def upstream():
    if not UPSTREAM.is_dir():
        pytest.skip("The real CRDs are not in ../shared/upstream.")
    return UPSTREAM
