import pytest
from rest_framework.test import APIClient

from adoptui.access.services import issue_token


class Api(APIClient):
    """A path that does not start with "/" is under /api/v1/."""

    def generic(self, method, path, *args, **options):
        return super().generic(method, path if path.startswith("/") else f"/api/v1/{path}", *args, **options)


@pytest.fixture
def anonymous(db):
    return Api(enforce_csrf_checks=True)


@pytest.fixture
def api_as(users, actor):
    def client_for(role):
        return Api(headers={"Authorization": f"Bearer {issue_token(actor=actor, user=users[role])}"})

    return client_for


@pytest.fixture
def api(api_as):
    return api_as("admin")
