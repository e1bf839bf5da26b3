import tempfile

import pytest
from django.test import Client

from adoptui.inventory.models import Resource
from adoptui.owners.models import TerraformState
from adoptui.owners.terraform import state_file, uploads
from tests.owners.rows import REAL_STATE, adopt, file_of, role, row, scan_estate, state_of, upload

pytestmark = pytest.mark.django_db


def post_state(api, content=REAL_STATE, **fields):
    return api.post("terraform-states/", {"file": file_of(content), **fields}, format="multipart")


def test_a_state_through_the_api(api_as):
    api = api_as("operator")
    scan_estate()
    reply = post_state(api, name="shop")
    assert (reply.status_code, reply.json()["matched"]) == (201, 22)
    path, bucket = f"terraform-states/{reply.json()['id']}/", row("s3.Bucket", "tf-assets")
    assert api.get(f"resources/{bucket.pk}/").json()["owners"] == [
        {"kind": "terraform", "name": "shop", "address": "aws_s3_bucket.assets", "adoption": None}
    ]
    assert api.get("resources/?owner=terraform&stack=shop").json()["count"] == 22
    adopt(*Resource.objects.filter(part_of=""))
    counts = {
        f"{path}removed-blocks/": 19,
        f"resources/{bucket.pk}/removed-blocks/": 2,
        f"resources/removed-blocks/?resources={bucket.pk},{row('iam.Policy', 'tf-read').pk}": 3,
        "resources/removed-blocks/?service=sns": 1,
    }
    assert {url: api.get(url, HTTP_ACCEPT="text/plain").text.count("removed {") for url in counts} == counts
    assert api.put(path, {"file": file_of(state_of())}, format="multipart").json()["matched"] == 0
    assert api.delete(path).status_code == 204
    assert api.get("terraform-states/").json()["count"] == 0


def test_a_wrong_upload_says_how_to_send_one(api):
    replies = [
        api.post("terraform-states/", {"file": "text"}),
        api.post("terraform-states/", {"file": "text"}, format="multipart"),
        api.post("terraform-states/", "x", content_type="multipart/form-data"),
        post_state(api, b""),
        post_state(api, nam="x"),
        post_state(api, name="a b"),
        post_state(api, account="nope"),
        post_state(api, region="nope"),
    ]
    assert [(reply.status_code, reply.json()["errors"][0]["field"]) for reply in replies] == [
        (415, ""),
        *((400, field) for field in ("file", "", "file", "nam", "name", "account", "region")),
    ]


def test_a_large_state_never_touches_the_disk_and_a_larger_one_is_refused(api, users, monkeypatch):
    def no_file(*arguments, **options):
        pytest.fail("The upload was written to disk.")

    monkeypatch.setattr(tempfile, "_mkstemp_inner", no_file)
    large = REAL_STATE + b" " * 3 * 2**20
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(users["operator"])
    token = browser.get("/owners/states/new/").context["csrf_token"]
    assert browser.post("/owners/states/new/", {"file": file_of(large)}).status_code == 403
    assert (
        browser.post("/owners/states/new/", {"file": file_of(large), "csrfmiddlewaretoken": token}).url
        == "/owners/board/?owner=terraform&stack=terraform"
    )
    assert (
        browser.post(
            "/api/v1/terraform-states/", {"file": file_of(large)}, HTTP_X_CSRFTOKEN=str(token)
        ).status_code
        == 201
    )
    assert post_state(api, large).status_code == 201
    monkeypatch.setattr(state_file, "MAX_BYTES", 2**20)
    monkeypatch.setattr(uploads.InMemory, "room", 2**20 + 1)
    assert post_state(api, large).json()["errors"][0]["code"] == "too_large"


def test_a_viewer_reads_and_changes_nothing(api_as, viewer):
    state, pk, api = upload(), role("a").pk, api_as("viewer")
    refused = [
        post_state(api),
        api.put(f"terraform-states/{state.pk}/", {"file": file_of()}, format="multipart"),
        api.delete(f"terraform-states/{state.pk}/"),
        api.post("resources/mark/", {"filter": {}, "reason": "No"}),
        api.post("resources/unmark/", {"filter": {}}),
        api.put(f"resources/{pk}/will-not-adopt/", {"reason": "No"}),
        api.delete(f"resources/{pk}/will-not-adopt/"),
        viewer.post("/owners/states/new/", {"file": file_of()}),
        viewer.post(f"/owners/states/{state.pk}/replace/", {"file": file_of()}),
        viewer.post(f"/owners/states/{state.pk}/remove/"),
        viewer.post("/resources/will-not-adopt/", {"reason": "No"}),
    ]
    assert {reply.status_code for reply in refused} == {403}
    for page in ("/owners/", "/resources/removed-blocks/", "/resources/export/"):
        assert (viewer.get(page).status_code, Client().get(page).status_code) == (200, 302)


def test_a_state_through_the_pages(operator):
    scan_estate()
    assert (
        "is encrypted"
        in operator.post("/owners/states/new/", {"file": file_of(b'{"encrypted_data": 1}')}).text
    )
    assert "holds 22 resources" in operator.post("/owners/states/new/", {"file": file_of()}, follow=True).text
    bucket, state = row("s3.Bucket", "tf-assets"), TerraformState.objects.get()
    for page in (
        "/resources/?stack=terraform",
        f"/resources/{bucket.pk}/",
        f"/resources/removed-blocks/?resource={bucket.pk}",
    ):
        assert "aws_s3_bucket.assets" in operator.get(page).text
    adopt(bucket)
    download = operator.get("/resources/removed-blocks/?service=s3&download=1")
    assert ("removed.tf" in download["Content-Disposition"], download.text.count("removed {")) == (True, 2)
    replaced = operator.post(
        f"/owners/states/{state.pk}/replace/", {"file": file_of(state_of())}, follow=True
    )
    assert "holds 0 resources" in replaced.text
    assert "None yet" in operator.post(f"/owners/states/{state.pk}/remove/", follow=True).text


def test_marks_through_the_pages(operator):
    one = role("one")
    role("two")
    page = "/resources/will-not-adopt/"
    assert "Mark 1 resource" in operator.get(f"{page}?filter.q=one").text
    assert "Say why" in operator.post(f"{page}?q=one", {"reason": ""}).text
    assert "state: Select a valid" in operator.post(f"{page}?state=nope", {"reason": "No"}, follow=True).text
    assert not Resource.objects.exclude(will_not_adopt="").exists()
    listed = operator.post(f"{page}?q=one", {"reason": "<b>Old</b>"}, follow=True).text
    assert "Will not adopt: &lt;b&gt;Old" in listed
    assert "Marked by operator" in operator.get(f"/resources/{one.pk}/").text
    assert (
        "Cleared the exclusion of 1"
        in operator.post(f"{page}?resource={one.pk}", {"clear": ""}, follow=True).text
    )
