"""Rows for tests that call the services in this process. No worker runs: a test runs each job itself."""

import pytest

from adoptui.access.models import Role, User
from adoptui.adoptions.status.evaluate import follow_inventory
from adoptui.audit.actors import Actor
from adoptui.clusters.services import add_cluster, available_contexts
from adoptui.inventory.accounts import add_account
from adoptui.inventory.scans import run_scan, start_scan
from adoptui.kube import client_for
from adoptui.sandbox.seed.types import sandbox_types
from tests.adoptions.leftovers import remove_crs_of


@pytest.fixture(scope="module", autouse=True)
def no_crs_left_behind(request):
    """adoptui refuses a second CR for a resource, so one module's CRs would fail another's tests."""
    own = [item for item in request.session.items if item.path == request.path]
    sandbox = any("sandbox" in item.fixturenames for item in own) and request.getfixturevalue("sandbox")
    yield
    if sandbox:
        remove_crs_of(client_for(available_contexts().current), sandbox.kube, sandbox_types())


@pytest.fixture
def actor():
    return Actor("tester")


@pytest.fixture
def users(db):
    """One user for each role, named after it."""
    return {role: User.objects.create_user(role, role=role) for role in Role.values}


@pytest.fixture
def account(db, sandbox, actor):
    return add_account(actor=actor, name="shop", regions=["us-east-1", "eu-west-1"])


@pytest.fixture
def cluster(db, sandbox, actor):
    return add_cluster(actor=actor, name="sandbox")


@pytest.fixture
def scan(account, actor):
    """`scan("sqs.Queue")` scans those types to the end, and returns the scan."""

    def run(*types):
        started = start_scan(actor=actor, account=account, types=types)
        run_scan(started, follow_inventory)
        return started

    return run
