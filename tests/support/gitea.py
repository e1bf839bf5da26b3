"""A real Gitea, for every test that needs a forge."""

import pytest

from adoptui.sandbox.gitea import Gitea


@pytest.fixture(scope="session")
def gitea():
    """Shared: make your own repository, revoke only your own token, and start it again if you stop it."""
    with Gitea() as running:
        yield running
