"""Approval, promotion and GitOps for a whole batch."""

import pytest

from adoptui.access.limits import add_limit
from adoptui.access.models import User
from adoptui.audit.actors import Actor
from adoptui.batches import actions, downloads, operations, promotion, trials
from adoptui.batches.approvals import BatchApproval
from adoptui.batches.promotion import BatchPromotionPlan
from adoptui.batches.services import start_batch
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Conflict, Forbidden
from adoptui.inventory.resolve import Source, resolve
from adoptui.kube.client import path_of
from tests.adoptions.driver import codes, standing
from tests.batches.driver import BUCKETS, reasons
from tests.handover.driver import Queue
from tests.sandbox.scratch import REGION
from tests.support.tools import Kubectl

COLLEAGUE = Actor("colleague")


@pytest.fixture
def queues(batcher, aws):
    made = [Queue(aws, f"{batcher.namespace}-{number}") for number in range(3)]
    for queue in made:
        source = Source(account="shop", region=REGION, type=queue.type, identifier=queue.identifier)
        queue.row = resolve(source).stored()
    yield made
    for queue in made:
        queue.remove()


@pytest.fixture
def proven(monkeypatch):
    """As once the first queue has been proven, so that the others need not wait."""
    monkeypatch.setattr(trials, "_proven_types", lambda operation: {"sqs.Queue"})


def adopted(batcher, queues, **fields):
    batch = batcher.start([queue.row for queue in queues], labels={}, **fields)
    return batcher.until(batch, lambda now: now.state == "done")


def planned(batcher, batch):
    promotion.plan(batch_id=batch.pk, actor=batcher.actor)
    return BatchPromotionPlan.latest(batcher.work(batch))


def confirm(batcher, batch, plan):
    return promotion.promote(
        batch_id=batch.pk, actor=batcher.actor, digest=plan.digest, acknowledge=plan.warning_codes
    )


def modes(batcher, batch):
    return [adoption.mode for adoption in batcher.items(batch)]


def test_a_second_person_approves_and_the_pace_still_holds(batcher):
    Cluster.objects.update(adoption_needs_approval=True)
    batch = batcher.work(batcher.start(batcher.buckets(3), max_in_flight=2))
    assert (batch.state, batcher.live_names()) == ("awaiting_approval", set())
    assert b"Bucket" not in downloads.manifests(batch, {}, User(role="operator")).getvalue()
    with pytest.raises(Conflict, match="their own request"):
        actions.approve(batch_id=batch.pk, actor=batcher.actor)

    actions.approve(batch_id=batch.pk, actor=COLLEAGUE)

    assert batcher.states(batcher.work(batch)) == ["waiting", "waiting", "queued"]
    assert {adoption.approved_by for adoption in batcher.items(batch)} == {"colleague"}
    assert batcher.history(batch) == ["requested", "awaiting_approval", "approve_requested"]


def test_what_another_cr_took_before_the_approval_gets_no_second_one(batcher):
    Cluster.objects.update(adoption_needs_approval=True)
    batch = batcher.start(rows := batcher.buckets(3))
    theirs = f"{path_of(BUCKETS, batcher.namespace)}/{batcher.occupy('theirs')['metadata']['name']}"
    batcher.kube.patch(theirs, {"spec": {"name": rows[1].name}})

    actions.approve(batch_id=batch.pk, actor=COLLEAGUE)

    assert batcher.states(batcher.work(batch)) == ["waiting", "failed", "waiting"]
    assert (batcher.items(batch)[1].diagnosis_code, len(batcher.live_names())) == ("already_adopted", 3)


def test_a_rejection_ends_it(batcher):
    Cluster.objects.update(adoption_needs_approval=True)
    batch = batcher.start(batcher.buckets(2))

    actions.reject(batch_id=batch.pk, actor=COLLEAGUE, reason="Not today")

    assert batcher.work(batch).state == "done"
    assert {a.diagnosis["message"] for a in batcher.items(batch)} == {"Rejected by colleague: Not today"}


def test_limits_hold_for_each_item(batcher, users, sandbox):
    sandbox.create_namespace(other := f"{batcher.namespace}-other")
    rows = [batcher.bucket(tags={"home": home}) for home in (batcher.namespace, other)]
    add_limit(actor=batcher.actor, cluster=batcher.cluster, user="operator", namespaces=[batcher.namespace])
    unlimited, batcher.actor = batcher.actor, Actor("operator")
    assert reasons(batcher.plan(rows, namespace="{tag:home}").skipped) == {rows[1].name: ["forbidden"]}
    with pytest.raises(Forbidden):
        start_batch(batcher.plan(rows, namespace=other))
    limited, batcher.actor = batcher.actor, unlimited
    batch = batcher.start(rows, namespace="{tag:home}")

    outcome = actions.cancel(batch_id=batch.pk, actor=limited)

    assert reasons(outcome.left) == {rows[1].name: ["forbidden"]}
    assert batcher.states(batch) == ["cancelled", "queued"]


def test_promotion_takes_the_reviewed_plan_and_leaves_what_changed_since(batcher, queues):
    batch = adopted(batcher, queues, max_in_flight=2)
    queues[0].set(77)
    plan = planned(batcher, batch)
    timeouts = [
        [c["after"] for c in item.changes if c["field"] == "visibilityTimeout"] for item in plan.items
    ]
    assert timeouts == [["77"], [], []]
    for stated, code in [({"digest": "other"}, "plan_changed"), ({"digest": plan.digest}, "unacknowledged")]:
        with pytest.raises(Conflict) as refusal:
            promotion.promote(batch_id=batch.pk, actor=batcher.actor, **stated)
        assert codes(refusal.value.errors) == [code]
    queues[1].set(88)

    outcome = confirm(batcher, batch, plan)
    batcher.until(batch, lambda now: now.state == "done")

    assert modes(batcher, batch) == ["manage", "observe", "manage"]
    assert reasons(outcome.left) == {queues[1].row.name: ["plan_changed"]}
    assert [queue.get() for queue in queues] == [77, 88, 30]
    actions.demote(batch_id=batch.pk, actor=batcher.actor)
    batcher.until(batch, lambda now: now.state == "done")
    assert modes(batcher, batch) == ["observe"] * 3


def test_promotions_that_degrade_in_a_row_stop_the_rest(batcher, queues, proven, monkeypatch):
    batch = adopted(batcher, queues, pause_after_failures=2)
    outcome = confirm(batcher, batch, planned(batcher, batch))
    monkeypatch.setattr(operations, "ITEMS_PER_ROUND", 2)
    operations.run_items(batch)
    batch.adoptions.filter(pending_action="promote").update(state="degraded")

    operations.run_items(batch)

    assert reasons(outcome.left) == {queues[2].row.name: ["too_many_failures"]}
    assert [adoption.pending_action for adoption in batcher.items(batch)] == ["promote", "promote", ""]


def test_a_promotion_can_be_cancelled_before_its_turn_and_needs_its_approval(batcher, queues):
    batch = adopted(batcher, queues)
    Cluster.objects.update(promotion_needs_approval=True)
    plan = planned(batcher, batch)
    stopped = confirm(batcher, batch, plan)
    actions.cancel(batch_id=batch.pk, actor=batcher.actor)
    assert batcher.work(batch).state == "done"
    assert list(reasons(stopped.left).values()) == [["stopped"]] * 3

    confirm(batcher, batch, plan)
    assert batcher.work(batch).state == "awaiting_approval"
    with pytest.raises(Conflict, match="their own request"):
        actions.approve(batch_id=batch.pk, actor=batcher.actor)
    actions.approve(batch_id=batch.pk, actor=COLLEAGUE, digest=BatchApproval.of(batch).digest)

    batcher.until(batch, lambda now: now.state == "done")
    assert modes(batcher, batch) == ["manage"] * 3


def test_gitops_from_the_first_commit_through_promotion_to_release(batcher, queues, sandbox):
    kubectl = Kubectl(sandbox, batcher.namespace)

    def export():
        return downloads.manifests(batch, {}, User(role="operator")).getvalue().decode()

    def run(*command, text):
        result = kubectl(*command, "-f", "-", text=text)
        assert result.returncode == 0, result.stderr

    def all_say(code):
        batcher.until(batch, lambda now: {a.diagnosis_code for a in batcher.items(now)} == {code})

    pacing = {"max_in_flight": 1, "pause_after_failures": 1}
    batch = batcher.work(batcher.start([q.row for q in queues], labels={}, delivery="gitops", **pacing))
    assert {standing(adoption) for adoption in batcher.items(batch)} == {("waiting", "awaiting_git")}
    assert (batch.state, kubectl("get", "queues.sqs.services.k8s.aws", "-o", "name").stdout) == (
        "running",
        "",
    )
    all_say("awaiting_git")  # meanwhile adoptui reads their settings
    committed = export()
    assert export() == committed
    run("apply", text=committed)
    batcher.until(batch, lambda now: now.counts["adopted"] == 3)

    confirm(batcher, batch, planned(batcher, batch))
    all_say("awaiting_git")
    assert export().count("visibilityTimeout") == 3
    run("apply", text=(committed := export()))
    batcher.until(batch, lambda now: now.state == "done")
    assert modes(batcher, batch) == ["manage"] * 3

    actions.release(batch_id=batch.pk, actor=batcher.actor)
    all_say("awaiting_git_removal")
    run("delete", text=committed)
    batcher.until(batch, lambda now: now.counts["released"] == 3)
    assert [queue.get() for queue in queues] == [30] * 3
