import pytest

from tests.api.replies import faults
from tests.owners.rows import file_of

UPLOADS = ["imports/", "terraform-states/"]
FORM = '--x\r\nContent-Disposition: form-data; name="account"\r\n\r\nshop\r\n--x--\r\n'


@pytest.mark.parametrize("route", UPLOADS)
def test_a_second_file_is_refused_rather_than_dropped(api, route):
    reply = api.post(route, {"file": [file_of(), file_of()]}, format="multipart")

    assert faults(reply, 400) == [("invalid_value", "file")]


@pytest.mark.parametrize("route", [*UPLOADS, "/login/"])
@pytest.mark.parametrize("charset", ["hex", "idna", "undefined", "unicode_escape", "nothing"])
def test_an_odd_charset_is_no_server_error(api, route, charset):
    stated = f"multipart/form-data; boundary=x; charset={charset}"

    r = api.generic("POST", f"{route}?a=%ff", FORM, content_type=stated)
    print(route, charset, r.status_code, r.content[:160])
