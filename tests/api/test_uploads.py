import pytest
from werkzeug.test import Client

from adoptui.access.services import issue_token
from adoptui.wsgi import application
from tests.api.replies import faults
from tests.owners.rows import file_of

UPLOADS = ["imports/", "terraform-states/"]
FORM = '--x\r\nContent-Disposition: form-data; name="account"\r\n\r\nshop\r\n--x--\r\n'


@pytest.mark.parametrize("route", UPLOADS)
def test_a_second_file_is_refused_rather_than_dropped(api, route):
    reply = api.post(route, {"file": [file_of(), file_of()]}, format="multipart")

    assert faults(reply, 400) == [("invalid_value", "file")]


@pytest.mark.django_db(transaction=True)
def test_a_charset_that_is_not_for_text_is_refused(users, actor):
    """Django's own test client would bypass the WSGI application."""
    headers = {"Authorization": f"Bearer {issue_token(actor=actor, user=users['admin'])}"}

    def post(path, charset):
        stated = f"multipart/form-data; boundary=x; charset{charset}"
        return Client(application).post(f"{path}?a=%ff", data=FORM, content_type=stated, headers=headers)

    def first_fault(route, charset):
        reply = post(f"/api/v1/{route}", charset)
        return reply.status_code, reply.json["errors"][0]["code"]

    for route in UPLOADS:
        assert first_fault(route, "=UTF-8") == first_fault(route, "=ISO-8859-1") == (400, "required")
    for charset in ["=hex", "=idna", "=undefined", "=unicode_escape", "=nothing", "*=nothing''utf-8"]:
        assert {first_fault(route, charset) for route in UPLOADS} == {(415, "unsupported_media_type")}
        assert post("/login/", charset).status_code == 403  # its CSRF token was not read
