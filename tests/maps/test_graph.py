"""What the map holds, through the API and the pages."""

import re
import uuid
from html import unescape

import pytest
from django.utils import timezone

from adoptui.adoptions.models import Evidence
from adoptui.catalog import scanned_types
from adoptui.inventory.models import Resource
from adoptui.inventory.store import mark_gone
from adoptui.maps.graph import MAX_NODES, graph_of
from tests.maps.rows import many, numbered, one
from tests.owners.rows import found, role
from tests.web.rows import make_adoption

pytestmark = pytest.mark.django_db


@pytest.fixture
def function(db):
    key = one("kms.Key", "key")
    function = one("lambda.Function", "resize", key, one("sqs.Queue", "failures", key), tags={"app": "a"})
    one("lambda.EventSourceMapping", "trigger", function, tags={"app": "a"})
    one("s3.Bucket", "apart")
    return function


def arrows(reply):
    names = {node["id"]: node["name"] for node in reply["nodes"]}
    return {(names[edge["user"]], names[edge["used"]]): edge["count"] for edge in reply["edges"]}


def stages(reply):
    return {node["name"]: node["stage"] for node in reply["nodes"]}


def links(page):
    return [unescape(url) for url in re.findall(r'<a class="node [^>]*href="([^"]+)"', page.text)]


def test_a_resources_map_has_what_it_uses_and_what_uses_it(api, function):
    reply = api.get(f"resources/{function.pk}/map/").json()
    assert arrows(reply) == {("resize", "key"): 1, ("resize", "failures"): 1, ("trigger", "resize"): 1}
    related = api.get(f"resources/?related_to={function.pk}").json()["results"]
    assert [row["name"] for row in related] == ["failures", "key", "trigger"]
    assert api.get(f"resources/?related_to={Resource.objects.get(name='apart').pk}").json()["count"] == 0


def test_a_filter_or_a_batch_is_drawn_with_the_relations_within_it(api, function):
    assert len(arrows(api.get("resources/map/").json())) == 4
    assert arrows(api.get("resources/map/?tag=app=a").json()) == {("trigger", "resize"): 1}
    batch = uuid.uuid4()
    for row in Resource.objects.filter(name__in=["key", "failures", "apart"]):
        make_adoption(row, batch_id=batch)
    reply = api.get(f"resources/map/?batch={batch}").json()
    assert (reply["count"], arrows(reply)) == (3, {("failures", "key"): 1})
    assert api.get("resources/map/?batch=7").json()["errors"][0]["field"] == "batch"


def test_what_is_gone_is_not_drawn(api, function):
    mark_gone(Resource.objects.filter(name__in=["key", "trigger"]), timezone.now())
    assert arrows(api.get(f"resources/{function.pk}/map/").json()) == {("resize", "failures"): 1}


def test_a_stage_claims_no_more_than_was_seen(api):
    def promoted(name, *verdicts, **fields):
        adoption = make_adoption(one("s3.Bucket", name), **{"mode": "manage", **fields})
        for verdict in verdicts:
            Evidence.objects.create(adoption=adoption, verdict=verdict, handed_over_at=timezone.now())

    one("s3.Bucket", "untouched")
    one("s3.Bucket", "default", aws_owned=True)
    make_adoption(one("s3.Bucket", "unanswered"), "waiting")
    make_adoption(one("s3.Bucket", "released"), "released")
    promoted("demoted", "unchanged", mode="observe")
    promoted("promoted again", "unchanged", "pending")
    promoted("harmed", "changed")
    promoted("unharmed", "changed", "unchanged")
    assert stages(api.get("resources/map/").json()) == {
        "untouched": "found",
        "default": "stays",
        "unanswered": "found",
        "released": "found",
        "demoted": "observed",
        "promoted again": "managed",
        "harmed": "managed",
        "unharmed": "proven",
    }


@pytest.mark.parametrize(("mechanism", "stage"), [("ack", "observed"), ("crossplane", "found")])
def test_a_part_shares_the_stage_of_a_whole_that_holds_it(api, mechanism, stage):
    whole = role("web")
    part = found("iam.RolePolicy", "inline", region="global", role="web")
    assert part.part_of == whole.fingerprint
    make_adoption(whole, mechanism=mechanism)
    assert stages(api.get("resources/map/").json()) == {"web": "observed", "inline": stage}


def test_past_the_limit_the_largest_type_folds_and_nothing_is_lost(api, viewer):
    vpc = one("ec2.VPC", "vpc")
    many("ec2.Subnet", numbered("subnet", 9), vpc)
    groups = many("ec2.SecurityGroup", numbered("group", MAX_NODES - 10), vpc)
    assert len(api.get(f"resources/{vpc.pk}/map/").json()["nodes"]) == MAX_NODES
    one("ec2.SecurityGroup", "one more", vpc)
    make_adoption(groups[0])
    for path in ("resources/map/", f"resources/{vpc.pk}/map/"):
        reply = api.get(path).json()
        (folded,) = (node for node in reply["nodes"] if node["resource"] is None)
        assert (reply["count"], len(reply["nodes"])) == (151, 11)
        assert (folded["type"], folded["stages"]) == ("ec2.SecurityGroup", {"found": 140, "observed": 1})
        assert arrows(reply)[folded["name"], "vpc"] == 141
    (url,) = (url for url in links(viewer.get(f"/resources/{vpc.pk}/")) if "?" in url)
    assert viewer.get(url).context["listing"].page.paginator.count == 141
    (url,) = (url for url in links(viewer.get("/map/?region=us-east-1")) if "?" in url)
    assert url == "/map/?region=us-east-1&type=ec2.SecurityGroup"
    assert len(links(viewer.get(url))) == 141


def test_a_type_that_stays_folded_by_itself_leads_to_the_list(viewer):
    many("sqs.Queue", numbered("queue", MAX_NODES + 1))
    assert links(viewer.get("/map/?type=sqs.Queue")) == ["/resources/?type=sqs.Queue"]


def test_with_too_many_types_services_fold():
    types = [rtype.name for rtype in scanned_types() if not rtype.part_of][: MAX_NODES + 5]
    for name in types:
        one(name, "a")
    graph = graph_of(Resource.objects.all())
    assert graph.count == len(types) > MAX_NODES >= len(graph.nodes)
    assert any(not node.type for node in graph.nodes)


def test_each_node_is_a_link_and_the_table_has_the_same_facts(viewer, function):
    page = viewer.get(f"/resources/{function.pk}/")
    drawn = Resource.objects.exclude(name="apart")
    assert sorted(links(page)) == sorted(f"/resources/{row.pk}/" for row in drawn)
    assert page.text.count('<path class="arrow"') == 3
    table = page.text.partition('id="map-table"')[2].partition("</table>")[0]
    (row,) = (row for row in table.split("<tr>") if ">resize</a>" in row)
    assert set(re.search(r'"Uses">(.*?)</td', row)[1].split("<br>")) == {"KMS key key", "SQS queue failures"}
    assert '"Used by">Lambda event source mapping trigger<' in row
    assert "Found" in row


def test_a_name_stays_text(viewer):
    one("s3.Bucket", "<script>x</script>", one("kms.Key", "<b>"))
    page = viewer.get("/map/").text
    assert "&lt;script&gt;x" in page
    assert "<script>x" not in page
    assert "<b>" not in page


def test_an_empty_or_faulty_selection_says_so(viewer):
    assert viewer.get("/map/").context["setup"]
    one("s3.Bucket", "a")
    assert "Nothing matches" in viewer.get("/map/?q=zebra").text
    assert "A filter is not valid" in viewer.get("/map/?batch=7").text
