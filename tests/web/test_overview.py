import html
import re

import pytest

from adoptui.audit.services import record
from adoptui.inventory.models import Scan
from adoptui.inventory.store import store_one
from tests.web.rows import (
    denial,
    make_account,
    make_adoption,
    make_batch,
    make_cluster,
    make_resource,
    make_scan,
)

COUNT_LINK = re.compile(r'href="([^"]+)">(?:\s*<span>.*?</span><strong>)?(\d+)<', re.DOTALL)


def test_a_new_installation_opens_on_the_set_up(viewer):
    assert "Welcome to adoptui" in viewer.get("/", follow=True).text


def test_every_count_links_to_a_list_of_that_length(viewer):
    for state in ("adopted", "waiting", "failed", "degraded", "released"):
        make_adoption(make_resource(state), state)
    make_resource("blue", "ecs.Cluster")
    links = COUNT_LINK.findall(viewer.get("/").text)
    assert len(links) == 4 + 3 * 2  # the tiles, and three for each service
    for url, count in links:
        assert viewer.get(html.unescape(url)).context["listing"].page.paginator.count == int(count), url


def test_a_partial_scan_needs_attention_until_a_later_one_succeeds(viewer):
    make_cluster(error="The API server is down.")
    make_scan("partial", errors=[denial("kms:ListKeys")])
    assert "AWS denied kms:ListKeys" in viewer.get("/").text
    make_scan()
    page = viewer.get("/").text
    assert "kms:ListKeys" not in page
    assert "The API server is down." in page


def test_activity_leaves_out_sign_ins_and_links_only_to_existing_adoptions(viewer, actor):
    kept, removed = (make_adoption(make_resource(name), "released") for name in ("kept", "removed"))
    for adoption in (kept, removed):
        record(actor, "adoption.released", str(adoption), adoption_id=adoption.pk)
    removed.delete()
    activity = viewer.get("/").context["activity"]
    assert [(entry.look.label, entry.event.has_page) for entry in activity] == [
        ("Released", False),
        ("Released", True),
    ]


def test_a_denial_stays_through_scans_that_did_not_try_it_again(viewer):
    make_scan("partial", errors=[denial("kms:ListKeys")])
    Scan.objects.filter(pk=make_scan().pk).update(types=["sqs.Queue"])
    make_scan("cancelled")
    assert "AWS denied kms:ListKeys" in viewer.get("/").text


@pytest.mark.parametrize("state", ["failed", "cancelled"])
def test_a_scan_that_did_not_read_aws_is_not_the_last_scan(viewer, state):
    make_scan(state)
    assert "Not scanned yet" in viewer.get("/").text


@pytest.mark.parametrize("url", ["/", "/resources/"])
def test_a_fault_is_shown_with_its_fix(viewer, url):
    make_adoption(make_resource("assets"), "degraded", "It broke.")
    assert "</strong> Mend: It broke." in viewer.get(url).text


def test_an_account_that_is_registered_twice_is_counted_once(viewer):
    store_one(make_account("again"), make_resource("assets").as_aws())
    assert viewer.get("/").context["tally"].total == 1


def test_unprotected_custom_resources_need_attention(viewer):
    make_adoption(make_resource("retained"))
    assert "Needs attention" not in viewer.get("/").text
    unprotected = make_adoption(make_resource("exposed"), unprotected=True)
    (link,) = re.findall(
        r'href="([^"]+)">1 custom resource can delete its AWS resource', viewer.get("/").text
    )
    assert list(viewer.get(link).context["listing"].page) == [unprotected]


def test_recent_activity_names_a_batch_and_links_to_it(viewer, actor):
    make_resource("assets")
    batch = make_batch()
    record(actor, "batch.requested", str(batch))
    assert f'href="/batches/{batch.pk}/">{batch.name}</a>' in viewer.get("/").text
