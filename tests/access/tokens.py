from django.test import Client


def status_with(secret):
    """Of a real API request that carries this token and no session."""
    return Client().get("/api/v1/accounts/", headers={"Authorization": f"Bearer {secret}"}).status_code
