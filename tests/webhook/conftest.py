import pytest

from tests.webhook.running import RunningWebhook


@pytest.fixture(scope="module")
def webhook(tmp_path_factory):
    with RunningWebhook(tmp_path_factory.mktemp("webhook")) as running:
        yield running
