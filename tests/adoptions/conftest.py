import pytest

from tests.adoptions.desk import Desk


@pytest.fixture
def desk(account, cluster, sandbox, namespace, actor):
    return Desk(sandbox, namespace, actor)
