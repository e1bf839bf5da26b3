import pytest

from tests.handover.conftest import adopter, promoter  # noqa: F401
from tests.sandbox.scratch import REGION


@pytest.fixture
def scan(scan, account):
    """In the region where the tests make their own resources."""
    account.regions = [REGION]
    return scan
