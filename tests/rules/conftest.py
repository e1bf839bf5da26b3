import pytest

from tests.api.conftest import api, api_as  # noqa: F401
from tests.batches.conftest import batcher  # noqa: F401
from tests.rules.driver import RuleDriver
from tests.web.conftest import admin, client_of, operator, viewer  # noqa: F401


@pytest.fixture
def ruler(batcher, api_as, settings):  # noqa: F811
    settings.NOTIFY_URL = "http://127.0.0.1:1/never-sent"
    return RuleDriver(batcher, api_as("operator"))
