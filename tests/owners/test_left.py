"""The mark "will not adopt", what is left, and the export."""

import csv
import html
import io
import re

import pytest

from adoptui.access.limits import add_limit
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.catalog import get_type
from adoptui.inventory import exclusions
from adoptui.inventory.coverage import remaining
from adoptui.inventory.models import Resource
from adoptui.owners import keys
from adoptui.owners.checks import problems_for
from adoptui.owners.models import Claim
from adoptui.owners.services import replace_claims
from tests.owners.rows import OTHER, block, found, role, state_of, upload
from tests.web.rows import make_adoption, make_cluster

pytestmark = pytest.mark.django_db


def names(api, **query):
    return [resource["name"] for resource in api.get("resources/", query).json()["results"]]


def test_a_mark_refuses_adoption_and_survives_a_rescan(api):
    legacy = role("legacy")
    reply = api.put(f"resources/{legacy.pk}/will-not-adopt/", {"reason": " Retired\nin May "})
    assert reply.json()["will_not_adopt"] == "Retired in May"
    legacy = role("legacy", tags={"changed": "yes"})
    (error,), _ = problems_for([legacy.as_aws()])[legacy.fingerprint]
    assert error.code == "will_not_adopt"
    assert "Retired in May" in error.message
    assert (names(api, triage="will_not_adopt"), names(api, triage="left")) == (["legacy"], [])
    assert api.delete(f"resources/{legacy.pk}/will-not-adopt/").json()["will_not_adopt"] is None
    events = Event.objects.filter(action__startswith="resource.").order_by("id")
    assert [(event.action, event.changes["reason"]) for event in events] == [
        ("resource.marked", [None, "Retired in May"]),
        ("resource.unmarked", ["Retired in May", None]),
    ]


def test_many_are_marked_by_filter_except_the_adopted(api):
    free, taken = role("a"), role("b")
    make_adoption(taken)
    found("s3.Bucket", "c")
    reply = api.post("resources/mark/", {"filter": {"service": "iam", "aws_owned": False}, "reason": "No"})
    assert reply.json() == {"changed": 1, "skipped": 1}
    assert names(api, triage="will_not_adopt") == ["a"]
    assert api.post("resources/mark/", {"resources": [taken.pk], "reason": "No"}).status_code == 409
    assert api.post("resources/unmark/", {"resources": [free.pk, taken.pk]}).json()["changed"] == 1


@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        ({"filter": {"servce": "iam"}}, "unknown_key", "filter.servce"),
        ({"filter": {"q": ""}}, "invalid_value", "filter.q"),
        ({"filter": {"q": None}}, "invalid_value", "filter.q"),
        ({"filter": {"q": {}}}, "invalid_value", "filter.q"),
        ({"filter": {"owner": "me"}}, "invalid_value", "filter.owner"),
        ({"filter": []}, "invalid_value", "filter"),
        ({"resources": []}, "invalid_value", "resources"),
        ({"resources": [10**18]}, "not_found", "resources"),
        ({}, "required", "resources"),
        ({"filter": {}, "reason": " "}, "required", "reason"),
        ({"filter": {}, "reason": "x" * 501}, "invalid_value", "reason"),
    ],
)
def test_a_bad_request_marks_nothing(api, body, code, field):
    role("a")
    reply = api.post("resources/mark/", {"reason": "No", **body})
    assert (reply.status_code, [(e["code"], e["field"]) for e in reply.json()["errors"]]) == (
        400,
        [(code, field)],
    )
    assert names(api, triage="will_not_adopt") == []


@pytest.fixture
def estate():
    for name, mechanism in (("by-ack", "ack"), ("by-crossplane", "crossplane")):
        make_adoption(role(name), mechanism=mechanism)
        found("iam.RolePolicy", f"{name}-part", region="global", role=name)
    found("ec2.VPC", "vpc-default", aws_owned=True)
    exclusions.mark(
        actor=Actor("tester"), resources=Resource.objects.filter(pk=role("marked").pk), reason="No"
    )
    found("s3.Bucket", "stacked", OTHER, tags={"aws:cloudformation:stack-name": "core"})
    upload(state_of(block("aws_iam_role", {"arn": role("in-state").arn})), name="core")


def test_what_is_left(estate, api):
    assert names(api, triage="left") == ["by-crossplane-part", "in-state", "stacked"]
    assert api.get("resources/left/").json() == {
        "left": 3,
        "will_not_adopt": 1,
        "without_stack": 1,
        "by_service": [{"name": "iam", "left": 2}, {"name": "s3", "left": 1}],
        "by_account": [{"name": "shop", "left": 2}, {"name": "other", "left": 1}],
        "by_stack": [
            {"name": "core", "left": 1, "kind": "cloudformation"},
            {"name": "core", "left": 1, "kind": "terraform"},
        ],
    }
    assert names(api, stack="core") == ["in-state", "stacked"]
    assert names(api, owner="cluster") == ["by-ack", "by-crossplane"]


def test_each_count_on_the_overview_links_to_that_many(estate, viewer, django_assert_num_queries):
    card = viewer.get("/").text.partition('id="left"')[2].partition("</section>")[0]
    rows = re.findall(r'href="(/resources/[^"]+)">(?:[^<]+</a></td><td class="number">)?(\d+)<', card)
    assert len(rows) == 5
    for url, count in rows:
        assert viewer.get(html.unescape(url)).context["listing"].page.paginator.count == int(count), url
    with django_assert_num_queries(3):
        remaining()


def test_the_export_has_every_key_and_no_formula(api, viewer):
    found("ecs.Service", "web", cluster="blue", tags={"aws:cloudformation:stack-name": "core"})
    role("=cmd")
    found("s3.Bucket", "elsewhere", OTHER)
    content = b"".join(api.get("resources/export/?account=shop", HTTP_ACCEPT="text/csv").streaming_content)
    formula, web = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert list(web.items())[:6] == [
        ("arn", ""),
        ("account", "shop"),
        ("region", "us-east-1"),
        ("type", "ecs.Service"),
        ("identifier", "web"),
        ("cluster", "blue"),
    ]
    assert (web["owners"], formula["identifier"], formula["cluster"]) == (
        "CloudFormation stack core",
        "'=cmd",
        "",
    )
    assert b"".join(viewer.get("/resources/export/?account=shop&q=").streaming_content) == content
    assert api.get("resources/export/?state=nope").status_code == 400


def test_parts_of_what_somebody_elses_ack_cr_holds_are_not_left(api):
    cluster, claims = make_cluster(), []
    for name, crd in (("ack", "roles.iam.services.k8s.aws"), ("crossplane", "roles.iam.aws.upbound.io")):
        pointer = keys.by_arn(get_type("iam.Role"), role(name).arn)
        claims.append(
            Claim.to(pointer, kind="cluster", source="prod", cluster=cluster, address=name, crd=crd)
        )
        found("iam.RolePolicy", f"{name}-part", region="global", role=name)
    replace_claims(Claim.objects.all(), claims)
    assert names(api, triage="left") == ["crossplane-part"]


def test_marking_many_keeps_earlier_reasons_and_takes_the_right_to_act_anywhere(api, api_as, users, actor):
    first, second = role("a"), role("b")
    api.put(f"resources/{first.pk}/will-not-adopt/", {"reason": "Audit keeps it"})
    everything = {"filter": {"service": "iam"}}
    assert api.post("resources/mark/", {**everything, "reason": "Later"}).json()["changed"] == 1
    assert list(Resource.objects.values_list("will_not_adopt", flat=True)) == ["Audit keeps it", "Later"]

    add_limit(actor=actor, cluster=make_cluster(), user=users["operator"].username, namespaces=["shop"])
    limited = api_as("operator")
    assert limited.post("resources/unmark/", everything).status_code == 403
    assert limited.post("resources/mark/", {**everything, "reason": "Mine"}).status_code == 403
    assert limited.delete(f"resources/{second.pk}/will-not-adopt/").status_code == 200
