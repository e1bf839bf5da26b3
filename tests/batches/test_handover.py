"""Approval, promotion and GitOps for a whole batch."""

import pytest

from adoptui.access.limits import add_limit
from adoptui.access.models import User
from adoptui.audit.actors import Actor
from adoptui.batches import actions, downloads, operations, promotion
from adoptui.batches.approvals import BatchApproval
from adoptui.batches.promotion import BatchPromotionPlan
from adoptui.batches.services import start_batch
from adoptui.clusters.models import Cluster
from adoptui.inventory.resolve import Source, resolve
from adoptui.kube.client import path_of
from adoptui.problems import Conflict, Forbidden
from tests.adoptions.desk import codes, standing
from tests.batches.yard import BUCKETS, reasons
from tests.handover.estate import Queue
from tests.sandbox.scratch import REGION
from tests.support.tools import Kubectl

COLLEAGUE = Actor("colleague")


@pytest.fixture
def queues(yard, aws):
    made = [Queue(aws, f"{yard.namespace}-{number}") for number in range(3)]
    for queue in made:
        source = Source(account="shop", region=REGION, type=queue.type, identifier=queue.identifier)
        queue.row = resolve(source).stored()
    yield made
    for queue in made:
        queue.remove()


def adopted(yard, queues, **fields):
    batch = yard.start([queue.row for queue in queues], labels={}, **fields)
    return yard.until(batch, lambda now: now.state == "done")


def planned(yard, batch):
    promotion.plan(batch_id=batch.pk, actor=yard.actor)
    return BatchPromotionPlan.latest(yard.work(batch))


def confirm(yard, batch, plan):
    return promotion.promote(
        batch_id=batch.pk, actor=yard.actor, digest=plan.digest, acknowledge=plan.warning_codes
    )


def modes(yard, batch):
    return [adoption.mode for adoption in yard.items(batch)]


def test_a_second_person_approves_and_the_pace_still_holds(yard):
    Cluster.objects.update(adoption_needs_approval=True)
    batch = yard.work(yard.start(yard.buckets(3), max_in_flight=2))
    assert (batch.state, yard.live_names()) == ("awaiting_approval", set())
    assert b"Bucket" not in downloads.manifests(batch, {}, User(role="operator")).content
    with pytest.raises(Conflict, match="their own request"):
        actions.approve(batch_id=batch.pk, actor=yard.actor)

    actions.approve(batch_id=batch.pk, actor=COLLEAGUE)

    assert yard.states(yard.work(batch)) == ["waiting", "waiting", "queued"]
    assert {adoption.approved_by for adoption in yard.items(batch)} == {"colleague"}
    assert yard.history(batch) == ["requested", "awaiting_approval", "approve_requested"]


def test_what_another_cr_took_before_the_approval_gets_no_second_one(yard):
    Cluster.objects.update(adoption_needs_approval=True)
    batch = yard.start(rows := yard.buckets(3))
    theirs = f"{path_of(BUCKETS, yard.namespace)}/{yard.occupy('theirs')['metadata']['name']}"
    yard.kube.patch(theirs, {"spec": {"name": rows[1].name}})

    actions.approve(batch_id=batch.pk, actor=COLLEAGUE)

    assert yard.states(yard.work(batch)) == ["waiting", "failed", "waiting"]
    assert (yard.items(batch)[1].diagnosis_code, len(yard.live_names())) == ("already_adopted", 3)


def test_a_rejection_ends_it(yard):
    Cluster.objects.update(adoption_needs_approval=True)
    batch = yard.start(yard.buckets(2))

    actions.reject(batch_id=batch.pk, actor=COLLEAGUE, reason="Not today")

    assert yard.work(batch).state == "done"
    assert {a.diagnosis["message"] for a in yard.items(batch)} == {"Rejected by colleague: Not today"}


def test_limits_hold_for_each_item(yard, users, sandbox):
    sandbox.create_namespace(other := f"{yard.namespace}-other")
    rows = [yard.bucket(tags={"home": home}) for home in (yard.namespace, other)]
    add_limit(actor=yard.actor, cluster=yard.cluster, user="operator", namespaces=[yard.namespace])
    unlimited, yard.actor = yard.actor, Actor("operator")
    assert reasons(yard.plan(rows, namespace="{tag:home}").skipped) == {rows[1].name: ["forbidden"]}
    with pytest.raises(Forbidden):
        start_batch(yard.plan(rows, namespace=other), actor=yard.actor)
    limited, yard.actor = yard.actor, unlimited
    batch = yard.start(rows, namespace="{tag:home}")

    outcome = actions.cancel(batch_id=batch.pk, actor=limited)

    assert reasons(outcome.left) == {rows[1].name: ["forbidden"]}
    assert yard.states(batch) == ["cancelled", "queued"]


def test_promotion_takes_the_reviewed_plan_and_leaves_what_changed_since(yard, queues):
    batch = adopted(yard, queues, max_in_flight=2)
    queues[0].set(77)
    plan = planned(yard, batch)
    timeouts = [
        [c["after"] for c in item.changes if c["field"] == "visibilityTimeout"] for item in plan.items
    ]
    assert timeouts == [["77"], [], []]
    for stated, code in [({"digest": "other"}, "plan_changed"), ({"digest": plan.digest}, "unacknowledged")]:
        with pytest.raises(Conflict) as refusal:
            promotion.promote(batch_id=batch.pk, actor=yard.actor, **stated)
        assert codes(refusal.value.errors) == [code]
    queues[1].set(88)

    outcome = confirm(yard, batch, plan)
    yard.until(batch, lambda now: now.state == "done")

    assert modes(yard, batch) == ["manage", "observe", "manage"]
    assert reasons(outcome.left) == {queues[1].row.name: ["plan_changed"]}
    assert [queue.get() for queue in queues] == [77, 88, 30]
    actions.demote(batch_id=batch.pk, actor=yard.actor)
    yard.until(batch, lambda now: now.state == "done")
    assert modes(yard, batch) == ["observe"] * 3


def test_promotions_that_degrade_in_a_row_stop_the_rest(yard, queues, monkeypatch):
    batch = adopted(yard, queues, pause_after_failures=2)
    outcome = confirm(yard, batch, planned(yard, batch))
    monkeypatch.setattr(operations, "ITEMS_PER_ROUND", 2)
    operations.carry_on(batch)
    batch.adoptions.filter(pending_action="promote").update(state="degraded")

    operations.carry_on(batch)

    assert reasons(outcome.left) == {queues[2].row.name: ["too_many_failures"]}
    assert [adoption.pending_action for adoption in yard.items(batch)] == ["promote", "promote", ""]


def test_a_promotion_can_be_cancelled_before_its_turn_and_needs_its_approval(yard, queues):
    batch = adopted(yard, queues)
    Cluster.objects.update(promotion_needs_approval=True)
    plan = planned(yard, batch)
    stopped = confirm(yard, batch, plan)
    actions.cancel(batch_id=batch.pk, actor=yard.actor)
    assert yard.work(batch).state == "done"
    assert list(reasons(stopped.left).values()) == [["stopped"]] * 3

    confirm(yard, batch, plan)
    assert yard.work(batch).state == "awaiting_approval"
    with pytest.raises(Conflict, match="their own request"):
        actions.approve(batch_id=batch.pk, actor=yard.actor)
    actions.approve(batch_id=batch.pk, actor=COLLEAGUE, digest=BatchApproval.of(batch).digest)

    yard.until(batch, lambda now: now.state == "done")
    assert modes(yard, batch) == ["manage"] * 3


def test_gitops_from_the_first_commit_through_promotion_to_release(yard, queues, sandbox):
    kubectl = Kubectl(sandbox, yard.namespace)

    def export():
        return downloads.manifests(batch, {}, User(role="operator")).content.decode()

    def run(*command, text):
        result = kubectl(*command, "-f", "-", text=text)
        assert result.returncode == 0, result.stderr

    def all_say(code):
        yard.until(batch, lambda now: {a.diagnosis_code for a in yard.items(now)} == {code})

    pacing = {"max_in_flight": 1, "pause_after_failures": 1}
    batch = yard.work(yard.start([q.row for q in queues], labels={}, delivery="gitops", **pacing))
    assert {standing(adoption) for adoption in yard.items(batch)} == {("waiting", "awaiting_git")}
    assert (batch.state, kubectl("get", "queues.sqs.services.k8s.aws", "-o", "name").stdout) == (
        "running",
        "",
    )
    committed = export()
    assert export() == committed
    run("apply", text=committed)
    yard.until(batch, lambda now: now.counts["adopted"] == 3)

    confirm(yard, batch, planned(yard, batch))
    all_say("awaiting_git_removal")
    assert "Queue" not in export()
    run("delete", text=committed)
    all_say("awaiting_git")
    run("apply", text=(committed := export()))
    yard.until(batch, lambda now: now.state == "done")
    assert modes(yard, batch) == ["manage"] * 3

    actions.release(batch_id=batch.pk, actor=yard.actor)
    all_say("awaiting_git_removal")
    run("delete", text=committed)
    yard.until(batch, lambda now: now.counts["released"] == 3)
    assert [queue.get() for queue in queues] == [30] * 3
