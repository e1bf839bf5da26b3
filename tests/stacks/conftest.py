from tests.api.conftest import api, api_as  # noqa: F401
from tests.web.conftest import client_of, operator, viewer  # noqa: F401
