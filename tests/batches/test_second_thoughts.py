"""What is demoted, asked for again or handed to Git while a batch is being promoted."""

import pytest

from adoptui.adoptions import actions as single
from adoptui.adoptions.promotion import services as single_promotion
from adoptui.adoptions.promotion.plan import plan_promotion
from adoptui.adoptions.queries import load_adoption
from adoptui.batches import actions, operations
from adoptui.batches.approvals import BatchApproval
from adoptui.batches.concerns import available
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Conflict
from tests.adoptions.driver import codes
from tests.api.replies import faults
from tests.batches.driver import reasons
from tests.batches.test_handover import COLLEAGUE, adopted, confirm, modes, planned, proven, queues  # noqa: F401
from tests.handover.test_delivery import flux
from tests.handover.test_what_was_read import digest_on

# ruff: noqa: F811

pytestmark = pytest.mark.usefixtures("proven")


def steps(batcher, batch):
    return [adoption.pending_step for adoption in batcher.items(batch)]


def ask(batcher, adoption):
    plan = plan_promotion(load_adoption(adoption.pk))
    single_promotion.promote(
        adoption_id=adoption.pk, actor=batcher.actor, digest=plan.digest, acknowledge=plan.warning_codes
    )


@pytest.fixture
def awaiting(batcher, queues):
    batch = adopted(batcher, queues)
    Cluster.objects.update(promotion_needs_approval=True)
    confirm(batcher, batch, planned(batcher, batch))
    return batcher.work(batch)


@pytest.mark.parametrize("delivery", ["apply", "gitops"])
def test_demote_ends_a_promotion_at_every_step(batcher, delivery):
    batch = batcher.work(batcher.start(batcher.buckets(4), delivery=delivery))
    for adoption, step in zip(
        batcher.items(batch), ["approval", "observe", "remove", "hand_over"], strict=True
    ):
        pending = {"pending_action": "promote", "pending_step": step, "pending_details": {"mark": "1"}}
        batch.adoptions.filter(pk=adoption.pk).update(state="adopted", **pending)
    assert available(batch, batcher.actor)["demote"] == 4
    actions.demote(batch_id=batch.pk, actor=batcher.actor)
    assert steps(batcher, batch) == ["", "", "", "take_back"]


def test_nothing_is_promoted_after_a_demotion_that_came_while_it_was_planned(batcher, queues, monkeypatch):
    batch = adopted(batcher, queues)
    outcome = confirm(batcher, batch, planned(batcher, batch))
    assert available(batch, batcher.actor)["demote"] == 3
    monkeypatch.setattr(operations, "ITEMS_PER_ROUND", 1)
    operations.run_items(batch)

    def plan_and_demote(adoption):
        plan = plan_promotion(adoption)
        actions.demote(batch_id=batch.pk, actor=COLLEAGUE)
        return plan

    monkeypatch.setattr(operations, "plan_promotion", plan_and_demote)
    operations.run_items(batch)

    assert steps(batcher, batch) == [""] * 3
    assert list(reasons(outcome.left).values()) == [["stopped"]] * 2
    assert modes(batcher, batcher.until(batch, lambda now: now.state == "done")) == ["observe"] * 3


def test_the_batch_does_not_promote_what_was_demoted_alone_before_its_turn(batcher, queues):
    batch = adopted(batcher, queues)
    confirm(batcher, batch, planned(batcher, batch))
    ask(batcher, first := batcher.items(batch)[0])
    single_promotion.demote(adoption_id=first.pk, actor=COLLEAGUE)
    operations.run_items(batch)
    assert steps(batcher, batch) == ["", "observe", "observe"]


def test_an_old_page_decides_nothing_and_a_new_one_only_what_it_shows(
    batcher, queues, awaiting, operator, api
):
    path, first = f"/batches/{awaiting.pk}/", batcher.items(awaiting)[0]
    old = digest_on(operator.get(path + "promotion/"))
    assert old == digest_on(operator.get(path)) == api.get(path[1:]).json()["approval"]["digest"]
    single.cancel(adoption_id=first.pk, actor=batcher.actor)
    queues[0].set(99)
    ask(batcher, first)

    for verb in ("approve/", "reject/"):
        assert (
            "has changed since you read it" in operator.post(path + verb, {"digest": old}, follow=True).text
        )
    assert faults(api.post(f"{path[1:]}approve/"), 409) == [("plan_changed", "digest")]
    page = operator.get(path + "promotion/")
    assert "1 requested promotion differs" in page.text
    operator.post(path + "approve/", {"digest": digest_on(page)})
    operations.run_items(awaiting)

    assert steps(batcher, awaiting) == ["approval", "observe", "observe"]


def test_a_queued_approval_does_not_pass_to_a_later_request(batcher, queues, awaiting):
    outcome = actions.approve(batch_id=awaiting.pk, actor=COLLEAGUE, digest=BatchApproval.of(awaiting).digest)
    single.cancel(adoption_id=(first := batcher.items(awaiting)[0]).pk, actor=batcher.actor)
    ask(batcher, first)
    operations.run_items(awaiting)
    assert reasons(outcome.left) == {queues[0].row.name: ["plan_changed"]}
    assert steps(batcher, awaiting) == ["approval", "observe", "observe"]


def test_a_batch_that_git_applies_is_changed_only_after_it_is_switched(batcher, queues, api):
    batch = adopted(batcher, queues)
    for adoption in batcher.items(batch):
        batcher.adopter.edit(adoption, flux())
    batcher.watch()
    for verb in ("promotion", "release"):
        assert set(faults(api.post(f"batches/{batch.pk}/{verb}/"), 409)) == {("delivered_by_git", "delivery")}

    assert (
        api.patch(f"batches/{batch.pk}/", {"delivery": "gitops"}, format="json").json()["delivery"]
        == "gitops"
    )

    with pytest.raises(Conflict) as refusal:
        actions.switch(batch_id=batch.pk, actor=batcher.actor, delivery="apply")
    assert codes(refusal.value.errors) == ["delivered_by_git"]
    assert {adoption.delivery for adoption in batcher.items(batch)} == {"gitops"}
    assert "delivery_changed" in batcher.history(batch)


def test_a_switch_keeps_the_pace_and_leaves_the_unsent_to_git(batcher, operator):
    batch = batcher.work(batcher.start(batcher.buckets(3), delivery="gitops", max_in_flight=1))
    operator.post(f"/batches/{batch.pk}/delivery/", {"delivery": "apply"})
    assert batcher.states(batcher.work(batch)) == ["waiting", "queued", "queued"]
    operator.post(f"/batches/{batch.pk}/delivery/", {"delivery": "gitops"})
    assert (batcher.states(batcher.work(batch)), len(batcher.live_names())) == (["waiting"] * 3, 1)
