import pytest

from tests.batches.conftest import api, api_as, batcher, client_of, operator, viewer  # noqa: F401
from tests.handover.conftest import adopter, promoter  # noqa: F401
from tests.repositories.driver import Team


@pytest.fixture
def team(batcher, promoter, gitea, sandbox, tmp_path, monkeypatch):  # noqa: F811
    return Team(batcher, promoter, gitea, sandbox, tmp_path, monkeypatch)
