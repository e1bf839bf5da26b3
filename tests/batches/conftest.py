import pytest

from adoptui.clusters import recent
from tests.adoptions.leftovers import remove_crs
from tests.api.conftest import api, api_as  # noqa: F401
from tests.batches.driver import BatchDriver
from tests.web.conftest import client_of, operator, viewer  # noqa: F401


@pytest.fixture
def batcher(transactional_db, account, cluster, sandbox, namespace, actor):
    """Committed rows, since a batch's job has threads of its own."""
    recent.forget()
    yield BatchDriver(account, cluster, sandbox, namespace, actor)
    remove_crs(cluster.client, sandbox.kube)
