import pytest

from tests.adoptions.driver import AdoptionDriver
from tests.adoptions.leftovers import remove_crs


@pytest.fixture
def adopter(account, cluster, sandbox, namespace, actor):
    client = cluster.client
    yield AdoptionDriver(sandbox, namespace, actor)
    remove_crs(client, sandbox.kube)
