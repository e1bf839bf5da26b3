"""The REST routes and the pages."""

import re
import uuid

import pytest
import yaml
from jsonschema import Draft202012Validator

from adoptui.batches.models import Batch
from adoptui.inventory.models import Resource
from tests.batches.driver import adoption_count

VERBS = ("approve", "reject", "cancel", "retry", "release", "resume", "promote", "demote")


def test_a_filter_from_preview_to_export_as_the_schema_describes_it(batcher, api):
    document = api.get("schema/").json()

    def call(method, route, status, body=None, **path):
        response = getattr(api, method)(route.format(**path), body)
        assert response.status_code == status, response.content
        described = document["paths"][f"/api/v1/{route}"][method]["responses"][str(status)]
        schema = {**described["content"]["application/json"]["schema"], "components": document["components"]}
        assert list(Draft202012Validator(schema).iter_errors(response.json())) == []
        return response.json()

    wanted = [batcher.bucket(tags={"env": "prod"}) for _ in range(2)]
    default = batcher.bucket(tags={"env": "prod"}, aws_owned=True)
    batcher.bucket(tags={"env": "test"})
    body = {"filter": {"tag": "env=prod", "type": "s3.Bucket"}, **batcher.destination}

    assert len(call("post", "batches/preview/", 200, body | {"include_aws_owned": True})["items"]) == 3
    plan = call("post", "batches/preview/", 200, body)
    call("post", "batches/", 409, body | {"digest": "stale"})
    batch = call("post", "batches/", 202, body | {"digest": plan["digest"], "max_in_flight": 0})

    assert (batch["counts"]["queued"], batch["max_in_flight"], batch["pause_after_failures"]) == (2, 0, 10)
    assert [(s["resource"], s["errors"][0]["code"]) for s in batch["skipped"]] == [(default.pk, "aws_owned")]
    listed = api.get("adoptions/", {"batch": batch["id"]}).json()["results"]
    assert {adoption["resource"] for adoption in listed} == {row.pk for row in wanted}
    assert api.get("adoptions/", {"batch": uuid.uuid4()}).json()["count"] == 0
    assert api.get("adoptions/", {"batch": "x"}).status_code == 400
    exported = yaml.safe_load_all(api.get(f"batches/{batch['id']}/export/").getvalue())
    assert [obj["metadata"]["name"] for obj in exported] == [item["name"] for item in plan["items"]]
    assert api.get(f"batches/{batch['id']}/removed/").getvalue().startswith(b"# No uploaded Terraform state")
    assert call("get", "batches/", 200)["count"] == 1
    call("post", "batches/{id}/resume/", 409, id=batch["id"])
    call("get", "batches/{id}/promotion/", 404, id=batch["id"])

    batcher.adopter.answer(batcher.items(batcher.work(Batch.objects.get()))[0])
    planning = call("post", "batches/{id}/promotion/", 202, id=batch["id"])
    assert (planning["digest"], planning["counts"]) == (None, {"done": 0, "pending": 1, "left": 1})
    released = call("post", "batches/{id}/release/", 202, id=batch["id"])
    assert (released["counts"]["releasing"], released["last_action"]["counts"]["under_way"]) == (2, 2)
    assert released["last_action"]["counts"]["done"] == 0


def test_a_bad_request_names_its_field_and_adopts_nothing(batcher, api):
    row = batcher.bucket()
    cases = [
        ({}, "resources"),
        ({"resources": []}, "resources"),
        ({"resources": "1"}, "resources"),
        ({"resources": [True]}, "resources"),
        ({"resources": [row.pk], "filter": {}}, "filter"),
        ({"filter": "type=s3.Bucket"}, "filter"),
        ({"filter": {"typ": "sqs.Queue"}}, "filter.typ"),
        ({"filter": {"type": ""}}, "filter.type"),
        ({"filter": {"type": None}}, "filter"),
        ({"filter": {"tag": []}}, "filter.tag"),
        ({"filter": {"tag": {"env": "prod"}}}, "filter"),
        ({"filter": {"region": ["eu-west-1", "us-east-1"]}}, "filter.region"),
        ({"filter": {"state": "lost"}}, "filter.state"),
        ({"filter": {"q": "nothing-matches"}}, "filter"),
        ({"resources": [row.pk], "max_in_flight": -1}, "max_in_flight"),
        ({"resources": [row.pk], "pause_after_failures": 10**20}, "pause_after_failures"),
    ]
    for body, field in cases:
        response = api.post("batches/", batcher.destination | body)
        assert (response.status_code, response.json()["errors"][0]["field"]) == (400, field), body
    assert adoption_count() == 0


@pytest.mark.parametrize(
    "route", ["", "preview/", *(f"{uuid.UUID(int=1)}/{v}/" for v in (*VERBS, "promotion"))]
)
def test_a_viewer_may_not_write_through_the_api(api_as, route):
    assert api_as("viewer").post(f"batches/{route}").status_code == 403


@pytest.mark.parametrize("route", ["new/", *(f"{uuid.UUID(int=1)}/{v}/" for v in (*VERBS, "promotion/new"))])
def test_a_viewer_may_not_write_through_the_pages(viewer, route):
    assert viewer.post(f"/batches/{route}").status_code == 403


def test_the_page_starts_only_the_plan_that_it_showed(batcher, operator, viewer):
    batcher.bucket(tags={"team": batcher.namespace})
    batcher.bucket(tags={"team": "<b>x</b>"})
    url, form = "/batches/new/?all=1&filter.type=s3.Bucket", {"cluster": "sandbox", "namespace": "{tag:team}"}

    def digest_in(response):
        return re.search(r'name="digest" value="(\w+)"', response.text)[1]

    assert 'name="filter.type" value="s3.Bucket"' in operator.get("/resources/?type=s3.Bucket").text
    assert 'form="selection"' not in viewer.get("/resources/").text
    assert operator.get(url).status_code == 200
    shown = operator.post(url, form)
    assert "1 to adopt</strong>, 1 skipped" in shown.text
    batcher.bucket(tags={"team": batcher.namespace})

    stale = operator.post(url, form | {"adopt": "", "digest": digest_in(shown)})
    assert ("not the one that was reviewed" in stale.text, adoption_count()) == (True, 0)
    started = operator.post(url, form | {"adopt": "", "digest": digest_in(stale)}, follow=True)

    batch = Batch.objects.get()
    assert "0 of 2 adopted" in started.text
    assert "<b>x</b>" not in started.text + shown.text
    assert "Cancel: 2 of 2" in operator.post(f"/batches/{batch.pk}/cancel/", follow=True).text
    assert "nothing to retry" in operator.post(f"/batches/{batch.pk}/retry/", follow=True).text
    for page in (
        "",
        f"{batch.pk}/",
        f"{batch.pk}/?skipped=x",
        f"{batch.pk}/promotion/",
        f"{batch.pk}/export/",
    ):
        assert viewer.get(f"/batches/{page}").status_code == 200
    assert "Tick the resources" in operator.get("/batches/new/?resource=x", follow=True).text


def test_the_single_form_leads_to_a_batch_with_the_relatives(batcher, operator, scan):
    batcher.stock(scan, "ecs.Cluster", "ecs.Service")
    service = Resource.objects.get(type="ecs.Service", name="web", identity__cluster="green")
    form = {"cluster": "sandbox", "namespace": batcher.namespace}

    page = operator.post(f"/adoptions/new/?resource={service.pk}", form).text

    assert f"/batches/new/?resource={service.pk}&amp;include_related=on&amp;cluster=sandbox" in page
    cluster = Resource.objects.get(type="ecs.Cluster", name="green")
    added = operator.post(f"/batches/new/?resource={service.pk}", form | {"add": cluster.pk})
    assert "2 to adopt" in added.text
