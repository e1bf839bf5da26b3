import json

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator

from adoptui.adoptions.models import CustomResource
from tests.api.rows import a_resource, a_scan, an_adoption


@pytest.fixture(scope="module")
def document(tmp_path_factory):
    """Generating it fails on any warning, or if it is not valid OpenAPI."""
    file = tmp_path_factory.mktemp("schema") / "openapi.json"
    call_command("spectacular", "--validate", "--fail-on-warn", format="openapi-json", file=str(file))
    return json.loads(file.read_text())


def test_the_served_document_is_the_valid_one(api, document):
    assert api.get("schema/").json() == document


def test_every_operation_takes_a_token_and_documents_its_errors(document):
    operations = [operation for path in document["paths"].values() for operation in path.values()]

    assert len(operations) > 20
    for operation in operations:
        assert {"token": []} in operation["security"]
        assert {"401", "429", "default"} <= operation["responses"].keys()


@pytest.mark.parametrize(
    ("method", "path", "role"),
    [
        ("get", "audit/", "viewer"),
        ("post", "adoptions/{id}/retry/", "operator"),
        ("post", "accounts/", "admin"),
    ],
)
def test_an_operation_names_its_role(document, method, path, role):
    operation = document["paths"][f"/api/v1/{path}"][method]

    assert operation["description"].endswith(f"Role: {role}.")
    assert ("403" in operation["responses"]) == (role != "viewer")


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        *(("get", f"{name}/", 200) for name in ("accounts", "clusters", "types", "scans")),
        *(("get", f"{name}/", 200) for name in ("resources", "adoptions", "audit")),
        ("post", "adoptions/preview/", 200),
        ("post", "adoptions/", 400),
        ("post", "adoptions/{id}/release/", 202),
        ("post", "adoptions/{id}/cancel/", 409),
        ("get", "scans/{id}/", 404),
    ],
)
def test_replies_match_the_document(api, document, method, path, status):
    diagnosis = {"code": "access_denied", "message": "Denied.", "fix": "Allow it."}
    adoption = an_adoption("failing", state="failed", diagnosis=diagnosis, presence="sent")
    CustomResource.objects.update(observed={"conditions": [{"type": "ACK.Terminal"}], "guarded": False})
    an_adoption("queued")
    a_resource("unadopted")
    a_scan(errors=[dict.fromkeys(("code", "field", "message", "action", "type", "region"), "")])

    response = getattr(api, method)(path.format(id=adoption.pk))

    assert response.status_code == status
    described = document["paths"][f"/api/v1/{path}"][method]["responses"][str(status)]
    schema = {**described["content"]["application/json"]["schema"], "components": document["components"]}
    assert list(Draft202012Validator(schema).iter_errors(response.json())) == []


def test_a_field_that_takes_any_value_takes_null(document):
    change = {"field": "delaySeconds", "before": None, "after": None}

    assert Draft202012Validator(document["components"]["schemas"]["FieldChange"]).is_valid(change)


@pytest.mark.parametrize("body", ["NewImport", "NewState", "StateReplacement"])
def test_an_upload_is_described_as_a_file(document, body):
    assert document["components"]["schemas"][body]["properties"]["file"]["format"] == "binary"


@pytest.mark.parametrize("noun", ["adoptions", "batches"])
def test_an_export_is_not_described_as_one_yaml_string(document, noun):
    content = document["paths"][f"/api/v1/{noun}/{{id}}/export/"]["get"]["responses"]["200"]["content"]

    assert Draft202012Validator(content["application/yaml"]["schema"]).is_valid({"kind": "Queue"})
