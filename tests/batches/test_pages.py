"""What a batch's pages count, show and offer."""

import html
import re

import pytest

from adoptui.access.limits import add_limit
from adoptui.batches import actions, operations
from adoptui.clusters.models import Cluster
from adoptui.web.views import batch_planning
from tests.batches.test_handover import adopted, confirm, planned, proven, queues  # noqa: F401

# ruff: noqa: F811


def buttons(page):
    return set(
        re.findall(r'<(?:button|a) [^>]*id="(approve|reject|promote|cancel|release|delivery)"', page.text)
    )


def test_an_action_counts_only_what_has_finished(batcher, queues, proven, viewer, api):
    batch = adopted(batcher, queues)

    def headline():
        return re.search(r"<h2>(\w+: .*)</h2>", viewer.get(f"/batches/{batch.pk}/").text)[1]

    confirm(batcher, batch, planned(batcher, batch))
    assert headline() == "Promote: 0 of 3, 3 to go"
    operations.run_items(batch)
    assert headline() == "Promote: 0 of 3, 3 under way"
    batcher.until(batch, lambda now: now.state == "done")
    assert headline() == "Promote: 3 of 3"
    batch.adoptions.filter(batch_position=0).update(mode="observe")
    assert headline() == "Promote: 2 of 3, 1 not managed now"

    actions.demote(batch_id=batch.pk, actor=batcher.actor)

    assert headline() == "Demote: 0 of 2, 2 under way"
    counts = api.get(f"batches/{batch.pk}/").json()["last_action"]["counts"]
    assert counts == {"done": 0, "under_way": 2, "fell_short": 0, "pending": 0, "left": 0}
    batcher.until(batch, lambda now: now.state == "done")
    assert headline() == "Demote: 2 of 2"


def test_every_skipped_row_can_be_seen(batcher, operator, monkeypatch):
    monkeypatch.setattr(batch_planning, "PAGE_SIZE", 2)
    *_, last = [batcher.bucket(aws_owned=True) for _ in range(3)]
    form = operator.post("/batches/new/?all=1", {"cluster": "sandbox", "namespace": batcher.namespace}).text
    assert last.name not in form

    whole = operator.get(path := re.search(r'href="([^"#]+)#skipped">See all 3', form)[1]).text

    assert last.name in operator.get(path + re.search(r'rel="next" href="([^"#]+)', whole)[1]).text


def test_a_skipped_row_links_to_the_adoption_that_holds_it(batcher, viewer):
    (holder,) = batcher.items(batcher.start(rows := batcher.buckets(1)))
    page = viewer.get(f"/batches/{batcher.start(rows).pk}/").text
    assert (f'href="/adoptions/{holder.pk}/"' in page, page.count(str(holder.pk))) == (True, 1)


def test_the_address_keeps_the_form_for_back(batcher, operator):
    row = batcher.bucket()
    form = {
        "cluster": "sandbox",
        "namespace": "{tag:team}",
        "labels": "a=b",
        "listed": "7",
        "take_along": "8",
    }
    address = operator.post(f"/batches/new/?resource={row.pk}", form)["HX-Replace-Url"]

    page = html.unescape(operator.get(address).text)

    for kept in (
        'value="{tag:team}"',
        "a=b</textarea>",
        'name="listed" value="7"',
        'name="take_along" value="8"',
    ):
        assert kept in page
    assert "to adopt</strong>" not in page


@pytest.mark.parametrize("needs_approval", [True, False])
def test_a_limited_operator_is_offered_only_what_would_be_done(batcher, operator, needs_approval):
    Cluster.objects.update(adoption_needs_approval=needs_approval)
    batch = batcher.start(batcher.buckets(2))
    if not needs_approval:
        batch.adoptions.update(state="adopted", presence="sent")
    offered = {"approve", "reject", "cancel"} if needs_approval else {"promote", "release", "delivery"}
    assert buttons(operator.get(f"/batches/{batch.pk}/")) == offered

    add_limit(actor=batcher.actor, cluster=batcher.cluster, user="operator", namespaces=["elsewhere"])

    page = operator.get(f"/batches/{batch.pk}/")
    assert (buttons(page), "outside your limits" in page.text) == (set(), needs_approval)
    assert "Make a plan" not in operator.get(f"/batches/{batch.pk}/promotion/").text
