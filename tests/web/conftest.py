import pytest
from django.test import Client


@pytest.fixture
def client_of(users):
    def signed_in(role):
        client = Client()
        client.force_login(users[role])
        return client

    return signed_in


@pytest.fixture
def viewer(client_of):
    return client_of("viewer")


@pytest.fixture
def operator(client_of):
    return client_of("operator")


@pytest.fixture
def admin(client_of):
    return client_of("admin")
