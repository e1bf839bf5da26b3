"""Each change to the shop's resources is reported as exactly its field, and their mere use as nothing."""

import pytest

from adoptui.adoptions.models import Adoption, CustomResource, Drift
from adoptui.configuration import snapshots
from adoptui.inventory.accounts import add_account
from adoptui.inventory.models import Resource
from adoptui.inventory.scans import run_scan, start_scan
from adoptui.sandbox.moto_server import MotoServer
from adoptui.sandbox.seed import seed_account
from adoptui.sandbox.seed.types import SHOP_TYPES
from tests.api.rows import a_cluster
from tests.drift.changes import CHANGES, USES

MOTO_ALSO_CHANGES = {"PolicyARN", "FilterPolicyScope"}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Of its own, since these tests change what is seeded."""
    with MotoServer(tmp_path_factory.mktemp("moto")) as server:
        server.wait_until_ready()
        seed_account(server.client)
        yield server


@pytest.fixture
def adopt(db, shop, actor, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", shop.endpoint)
    account = add_account(actor=actor, name="shop", regions=["us-east-1"])

    def first_of(type_name):
        run_scan(start_scan(actor=actor, account=account, types=[type_name], configuration="adopted"), len)
        row = Resource.objects.filter(type=type_name, aws_owned=False).first()
        place = {"cluster": a_cluster(), "namespace": "shop", "name": "thing"}
        adoption = Adoption.objects.create(
            resource=row, fingerprint=row.fingerprint, mechanism="ack", manifest={}, state="adopted", **place
        )
        CustomResource.objects.create(adoption=adoption, **place)
        snapshots.read_on_request(row)
        return row

    return first_of


def drifted(row):
    snapshots.read_on_request(row)
    return {drift.field: drift.after for drift in Drift.objects.all()}


def test_every_type_of_the_shop_is_tried():
    assert set(SHOP_TYPES) - CHANGES.keys() == set()


@pytest.mark.parametrize("type_name", CHANGES)
def test_each_change_is_reported_as_exactly_its_field(shop, adopt, type_name):
    row, wrong = adopt(type_name), {}
    for field, (operation, parameters) in CHANGES[type_name](row).items():
        before = drifted(row)
        getattr(shop.client(row.rtype.client, "us-east-1"), operation)(**parameters)
        told = {name for name, value in drifted(row).items() if before.get(name) != value} - MOTO_ALSO_CHANGES
        if not told or not all(f"{name}.".startswith(f"{field}.") for name in told):
            wrong[field] = told
    assert wrong == {}


@pytest.mark.parametrize("type_name", USES)
def test_a_resource_that_is_only_used_does_not_drift(shop, adopt, type_name):
    row = adopt(type_name)
    USES[type_name](lambda service: shop.client(service, "us-east-1"), row)
    assert (drifted(row), row.snapshots.count()) == ({}, 1)
