import json

import pytest

from adoptui.adoptions.models import Adoption
from adoptui.api.views import scans
from tests.api.replies import faults, message
from tests.api.rows import a_cluster, a_resource, an_account

JSON = "application/json"
MALFORMED = {
    "cut short": b'{"account": ',
    "a list": b"[]",
    "text": b'"shop"',
    "null": b"null",
    "too deep": b'{"a":' * 100_000,
    "not UTF-8": b'{"account": "\xff"}',
    "an endless number": b'{"resource": %s}' % (b"9" * 5000),
}


def send(api, path, body):
    """By way of `json`, which can write what DRF's test client refuses to."""
    return api.post(path, json.dumps(body), content_type=JSON)


@pytest.mark.parametrize("path", ["accounts/", "clusters/", "scans/", "adoptions/", "adoptions/preview/"])
@pytest.mark.parametrize("fault", MALFORMED)
def test_a_body_that_is_not_a_json_object_is_refused(api, path, fault):
    assert faults(api.post(path, MALFORMED[fault], content_type=JSON), 400) == [("malformed_body", "")]


def test_an_oversized_body_is_refused(api):
    assert faults(api.post("scans/", {"account": "x" * 2**20}), 413) == [("too_large", "")]


def test_a_form_is_refused_with_the_content_type_to_use(api):
    response = api.post("scans/", "account=shop", content_type="application/x-www-form-urlencoded")

    assert faults(response, 415) == [("unsupported_media_type", "")]
    assert JSON in message(response)


def test_a_chunked_change_is_refused_rather_than_read_as_empty(api):
    response = api.generic("PATCH", f"clusters/{a_cluster()}/", headers={"Transfer-Encoding": "chunked"})

    assert faults(response, 411) == [("length_required", "")]


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE"])
@pytest.mark.parametrize("path", ["audit/", "audit/1/", "schema/", "/metrics"])
def test_a_wrong_method_is_told_the_right_ones(api_as, method, path):
    response = api_as("viewer").generic(method, path)

    assert faults(response, 405) == [("method_not_allowed", "")]
    assert "GET" in message(response)


def test_options_lists_the_methods_of_a_route(api_as):
    assert api_as("viewer").options("adoptions/preview/").json() == {"methods": ["POST", "OPTIONS"]}


def test_a_client_that_accepts_no_json_is_told_so(api):
    assert faults(api.get("scans/", headers={"Accept": "text/csv"}), 406) == [("not_acceptable", "")]


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("", ""),
        ("nothing/", ""),
        ("scans", ""),
        ("accounts/%00/", ""),
        ("accounts/nothing/", "name"),
        ("types/ecs.Nothing/", "type"),
        (f"scans/{'9' * 40}/", "id"),
        (f"audit/{'9' * 5000}/", "id"),
        ("resources/%00/", "id"),
        ("adoptions/not-a-uuid/", "id"),
        ("resources/?page=2", "page"),
        (f"resources/?page={'9' * 5000}", "page"),
    ],
    ids=lambda value: value[:30],
)
def test_what_does_not_exist_is_not_found(api, path, field):
    assert faults(api.get(path), 404) == [("not_found", field)]


@pytest.mark.parametrize("method", ["POST", "OPTIONS", "DELETE"])
def test_an_unknown_path_is_not_found_by_any_method(api_as, method):
    assert faults(api_as("viewer").generic(method, "nothing/"), 404) == [("not_found", "")]


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        ("resources/", "page", "0"),
        ("resources/", "page_size", "many"),
        ("resources/", "type", "ecs.Servce"),
        ("resources/", "state", "happy"),
        ("resources/", "q", "\0"),
        ("resources/", "tag", "a=\0"),
        ("adoptions/", "state", "happy"),
        ("audit/", "adoption", "7"),
        ("audit/", "since", "yesterday"),
        ("audit/", "since", "0001-01-01T00:00:00+14:00"),
    ],
)
def test_a_filter_that_cannot_be_used_is_refused(api, path, field, value):
    assert faults(api.get(path, {field: value}), 400) == [("invalid_value", field)]


def test_a_wrong_choice_is_told_the_right_ones(api):
    assert "queued, waiting, adopted" in message(api.get("adoptions/?state=happy"))


def test_a_flood_of_parameters_is_refused(api):
    assert faults(api.get("resources/?" + "q=a&" * 2000), 400) == [("too_large", "")]


@pytest.mark.parametrize(
    ("stated", "field"),
    [
        *(
            ({"identifier": value}, "identifier")
            for value in (True, 1.10, [], {}, "a\0", "\ud800", "x" * 3000)
        ),
        *(({"resource": value}, "resource") for value in (True, 1.0, "one", -1, 10**40, [1])),
        *(({"labels": value}, "labels") for value in ("a=b", [], {"\0": "a"}, {"\udc00": "a"})),
        ({"additional_keys": {"cluster": False}}, "additional_keys.cluster"),
        ({"annotations": {"note": {"nested": 1}}}, "annotations.note"),
        *(({"delivery": value}, "delivery") for value in ("git", "", "APPLY", False)),
    ],
    ids=lambda value: ascii(value)[:40],
)
@pytest.mark.parametrize(("path", "status"), [("adoptions/", 400), ("adoptions/preview/", 200)])
def test_a_wrong_value_in_an_adoption_request_is_named(api, path, status, stated, field):
    response = send(api, path, {"cluster": "main.eu", **stated})

    assert faults(response, status) == [("invalid_value", field)]
    assert response.json()["warnings"] == []
    assert not Adoption.objects.exists()


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        ("accounts/", {"name": None}, [("required", "regions"), ("required", "name")]),
        ("accounts/", {"name": "a b", "regions": ["us-east-1"]}, [("invalid_name", "name")]),
        ("accounts/", {"name": "a", "regions": "us-east-1"}, [("invalid_value", "regions")]),
        ("accounts/", {"name": "a", "regions": [None]}, [("invalid_value", "regions")]),
        ("clusters/", {"name": "a", "ack_gates_confirmed": "no"}, [("invalid_value", "ack_gates_confirmed")]),
        ("clusters/", {"name": "a", "\ud800": 1}, [("unknown_key", "\ud800")]),
        ("scans/", {"account": "nothing"}, [("not_found", "account")]),
    ],
    ids=ascii,
)
def test_a_wrong_field_is_named(api, path, body, expected):
    assert sorted(faults(send(api, path, body), 400)) == sorted(expected)


def test_a_misspelt_field_gets_a_suggestion(api):
    response = api.post("adoptions/preview/", {"cluster": "main", "namepsace": "shop"})

    assert faults(response, 200) == [("unknown_key", "namepsace")]
    assert "Did you mean namespace?" in message(response)
    assert response.json()["manifest"] is None


def test_null_means_absent_and_an_integer_means_its_digits(api):
    an_account("2024")

    response = api.post("scans/", {"account": 2024, "regions": None, "types": None})

    assert response.status_code == 202
    assert (response.json()["account"], response.json()["regions"]) == ("2024", ["us-east-1"])


def test_an_id_too_large_for_the_database_is_not_found(api):
    a_resource()

    response = api.post("adoptions/", {"resource": 10**25, "cluster": a_cluster().name})

    assert faults(response, 400) == [("not_found", "resource")]


def test_a_crash_is_logged_under_the_request_id_and_tells_the_client_nothing_else(api, monkeypatch, caplog):
    def crash(**arguments):
        raise RuntimeError("a private detail")

    monkeypatch.setattr(scans, "start_scan", crash)

    response = api.post("scans/", {"account": an_account().name})

    assert faults(response, 500) == [("server_error", "")]
    assert "private" not in message(response)
    assert response["X-Request-ID"] in message(response)
    assert response["X-Request-ID"] in caplog.text
    assert "a private detail" in caplog.text
