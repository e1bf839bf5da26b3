import pytest

from adoptui.adoptions.attach import planning
from adoptui.catalog import get_type
from tests.adoptions.leftovers import remove_crs_of
from tests.attach.driver import Attacher
from tests.repositories.conftest import adopter, api, api_as, batcher, client_of, operator, promoter, team  # noqa: F401


@pytest.fixture
def attacher(promoter, sandbox, monkeypatch):  # noqa: F811
    """It lists only the kinds of queues, of the sandbox's many hundreds."""
    client, types = promoter.cluster.client, [get_type("sqs.Queue")]
    monkeypatch.setattr(planning, "all_types", lambda: types)
    yield Attacher(promoter)
    remove_crs_of(client, sandbox.kube, types)
