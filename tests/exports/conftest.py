from tests.api.conftest import api_as  # noqa: F401
from tests.batches.conftest import yard  # noqa: F401
from tests.handover.conftest import desk, estate  # noqa: F401
from tests.web.conftest import client_of, operator, viewer  # noqa: F401
