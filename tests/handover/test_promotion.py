"""With ADOPTUI_TEST_CONTROLLERS, the ACK tests here run on the real controllers."""

import itertools
from datetime import timedelta

import pytest

from adoptui.adoptions import actions, pending, promotion
from adoptui.adoptions.models import Adoption
from adoptui.audit.models import Event
from adoptui.kube import KubeClient
from adoptui.problems import Conflict
from adoptui.sandbox import UNATTENDED_LABEL
from tests.adoptions.desk import codes, standing
from tests.handover.estate import READ_ONLY, Queue, Role, Target, changes
from tests.support.policies import policy_on_buckets
from tests.support.waiting import eventually
from tests.webhook.conftest import webhook  # noqa: F401
from tests.webhook.running import registered

WAYS = [
    {"mechanism": "ack"},
    {"mechanism": "ack-adopted-resource"},
    {"mechanism": "crossplane", "scope": "namespaced"},
    {"mechanism": "crossplane", "scope": "cluster"},
]
each_way = pytest.mark.parametrize("way", WAYS, ids=lambda way: "-".join(way.values()))
BUSY = {"type": "ACK.ResourceSynced", "status": "False", "message": "Resource not synced"}


def handing_over(estate):
    """A bucket whose controller the test plays, left just after the last patch."""
    desk = estate.desk
    adoption = desk.work(estate.ask(desk.adopted()))
    desk.answer(desk.work(adoption))
    desk.work(adoption)
    annotations = lambda: desk.live(desk.work(adoption))["metadata"]["annotations"]  # noqa: E731
    eventually(lambda: READ_ONLY not in annotations(), "the handover")
    return desk.work(adoption)


@pytest.mark.parametrize("kind", [Queue, Target])
def test_a_change_made_after_adoption_outlives_promotion_and_a_restart(estate, kind):
    ours, witness = estate.make(kind), estate.make(kind, "-witness")
    adoption, naive = estate.adopt(ours), estate.adopt(witness)
    ours.set(99)
    witness.set(99)
    before, after = changes(estate.plan(adoption))[kind.fields["ack"]]
    assert (int(before), int(after)) == (kind.initial, 99)

    estate.promote(adoption)
    estate.annotate(naive, {READ_ONLY: None})
    estate.restart(kind.service, adoption, naive)

    assert witness.get() == kind.initial  # so this controller does undo changes
    assert ours.get() == 99
    assert standing(estate.desk.look(naive)) == ("degraded", "guards_removed")
    estate.kube.patch(estate.path(adoption), {"spec": {kind.fields["ack"]: type(after)(55)}})
    eventually(lambda: ours.get() == 55, "the controller to be in charge")


@each_way
def test_promoting_and_demoting_behind_our_own_webhook(estate, way, webhook):  # noqa: F811
    queue = estate.make(Queue)
    adoption = estate.adopt(queue, **way)
    queue.set(99)
    with registered(estate.kubectl, webhook.url, webhook.certificate):
        seen = estate.promote(adoption).crs[-1].observation
        assert (seen.guarded, seen.retained, queue.get()) == (False, True, 99)
        estate.act(promotion.demote, adoption)
        demoted = estate.until(adoption, mode="observe", state="adopted", pending_action="")
    assert (demoted.crs[-1].observation.guarded, demoted.diagnosis, queue.get()) == (True, None, 99)
    told = [verb for verb in estate.desk.history(adoption) if verb != "diagnosed"]
    assert told[3:] == ["promotion_requested", "observed_afresh", "promoted", "demotion_requested", "demoted"]


@each_way
def test_a_managed_cr_that_may_delete_is_degraded_and_is_retried_and_released_safely(estate, way):
    queue = estate.make(Queue)
    adoption = estate.adopt(queue, **way)
    for service, end in ((actions.retry, "adopted"), (actions.release, "released")):
        estate.promote(adoption)
        if way["mechanism"] == "crossplane":
            estate.kube.patch(
                estate.path(adoption), {"spec": {"managementPolicies": ["Observe", "Update", "Delete"]}}
            )
        else:
            estate.annotate(adoption, {"services.k8s.aws/deletion-policy": "delete"})
        estate.until(adoption, state="degraded", diagnosis_code="guards_removed")
        estate.act(service, adoption)
        estate.until(adoption, state=end, mode="observe")
        assert queue.get() == 30


def test_a_plan_must_be_current_and_its_warnings_acknowledged(estate):
    target = estate.make(Target)
    adoption = estate.adopt(target)
    plan = estate.plan(adoption)
    assert (plan.changes, plan.digest) == ([], estate.plan(adoption).digest)
    asking = {"adoption_id": adoption.pk, "actor": estate.actor, "digest": plan.digest}
    with pytest.raises(Conflict, match="Acknowledge: tags_added"):
        promotion.promote(**asking)
    target.set(11)
    with pytest.raises(Conflict) as refusal:
        promotion.promote(**asking, acknowledge=plan.warning_codes)
    assert codes(refusal.value.errors) == ["plan_changed"]
    assert estate.desk.reload(adoption).pending_action == ""


def test_case_22_no_system_tag_goes_into_a_spec_and_added_tags_are_listed(estate):
    desk = estate.desk
    adoption = desk.adopted()
    (added,) = [warning for warning in estate.plan(adoption).warnings if warning.code == "tags_added"]
    assert "services.k8s.aws/controller-version, services.k8s.aws/namespace" in added.message
    tags = [{"key": "aws:cloudformation:stack-name", "value": "shop"}, {"key": "team", "value": "web"}]
    desk.edit(adoption, {"spec": {"name": "shop-assets", "tagging": {"tagSet": tags}}})
    assert codes(estate.plan(adoption).errors) == ["system_tags"]
    exported = estate.export(adoption, full=True)
    assert ("team" in exported, "cloudformation" in exported) == (True, False)


def test_case_23_a_spec_that_lacks_an_inline_policy_is_refused_until_it_is_observed_afresh(estate):
    role = estate.make(Role)
    adoption = estate.adopt(role)
    role.add_policy("read-orders")
    with pytest.raises(Conflict, match=r"read-orders, which spec\.inlinePolicies lacks"):
        estate.ask(adoption)
    estate.until(estate.act(promotion.refresh, adoption), pending_action="", mode="observe")
    estate.promote(adoption)
    estate.restart("iam", adoption)
    assert role.policies() == ["read-orders"]


def test_a_spec_that_the_controller_could_not_write_is_never_put_in_charge(estate):
    adoption = estate.desk.adopted()
    estate.kube.patch(estate.path(adoption), {"spec": None})
    assert codes(estate.plan(adoption).errors) == ["incomplete_spec"]


def test_a_fresh_spec_that_lacks_a_policy_stops_the_promotion(estate):
    role = estate.make(Role)
    adoption = estate.ask(estate.adopt(role))
    eventually(lambda: pending.is_sent(estate.desk.work(adoption)), "the patch that removes the old spec")
    eventually(lambda: "spec" in estate.live(adoption), "the fresh spec")
    role.add_policy("late")
    stopped = estate.until(adoption, pending_action="", state="adopted")
    assert (stopped.mode, stopped.warnings[-1]["code"]) == ("observe", "promotion_stopped")
    assert "late" in stopped.warnings[-1]["message"]
    assert estate.live(adoption)["metadata"]["annotations"][READ_ONLY] == "true"


def test_case_24_crossplane_is_not_told_of_a_roles_policies(estate):
    role = estate.make(Role)
    role.add_policy("read-orders")
    adoption = estate.adopt(role, mechanism="crossplane")
    assert "not_copied" in estate.plan(adoption).warning_codes
    live = estate.live(estate.promote(adoption))
    assert live["status"]["atProvider"]["inlinePolicy"]
    assert live["spec"]["forProvider"].keys() == {"assumeRolePolicy"}
    assert live["spec"]["managementPolicies"] == ["Observe", "Update"]


@pytest.mark.parametrize(
    ("mechanism", "field"), [("ack", "masterUserPassword"), ("crossplane", "passwordSecretRef")]
)
def test_case_25_unreadable_fields_are_listed_and_not_added(estate, mechanism, field):
    request = estate.desk.queued("shop-db", type="rds.DBInstance", mechanism=mechanism, labels={})
    adoption = estate.until(request, state="adopted")
    (warning,) = [
        warning for warning in estate.plan(adoption).warnings if warning.code == "unreadable_fields"
    ]
    assert field in warning.message
    assert "password" not in str(estate.live(estate.promote(adoption))["spec"]).lower()


def test_case_25_a_cr_that_does_not_settle_is_degraded_and_can_be_demoted(estate):
    desk = estate.desk
    adoption = desk.work(desk.answer(handing_over(estate), BUSY, arn="arn:aws:s3:::shop-assets"))
    assert (adoption.mode, adoption.state) == ("manage", "adopted")
    adoption = desk.work(adoption)
    assert standing(adoption) == ("degraded", "not_settled")
    assert "demote" in adoption.diagnosis["fix"]
    adoption = desk.work(estate.act(promotion.demote, adoption))
    assert desk.live(adoption)["metadata"]["annotations"][READ_ONLY] == "true"
    assert desk.work(adoption).mode == "manage"  # until the controller has acted
    adoption = desk.work(desk.answer(adoption))
    assert (adoption.mode, *standing(adoption)) == ("observe", "adopted", None)


def test_the_mode_waits_for_the_controller_and_a_long_wait_is_explained(estate, settings):
    desk = estate.desk
    adoption = desk.work(handing_over(estate))
    assert (adoption.mode, adoption.pending_action, *standing(adoption)) == (
        "observe",
        "promote",
        "adopted",
        "awaiting_controller",
    )
    with pytest.raises(Conflict, match="Demote it instead"):
        estate.act(actions.cancel, adoption)
    settings.SILENCE_SECONDS = 0
    assert standing(desk.work(adoption)) == ("degraded", "not_settled")
    adoption = desk.work(desk.answer(adoption))
    assert (adoption.mode, adoption.pending_action, *standing(adoption)) == ("manage", "", "adopted", None)


@pytest.mark.parametrize(
    ("mechanism", "nth"), [("ack", 1), ("ack", 2), ("ack", 3), ("crossplane", 1), ("crossplane", 2)]
)
@pytest.mark.parametrize("is_after_patch", [False, True])
def test_a_worker_that_dies_at_any_patch_still_promotes_once(
    estate, monkeypatch, mechanism, nth, is_after_patch
):
    queue = estate.make(Queue)
    adoption = estate.adopt(queue, mechanism=mechanism)
    queue.set(99)
    patch, patches = KubeClient.patch, itertools.count(1)

    def patch_and_die(client, kind, obj, change, dry_run=False):
        dies = not dry_run and next(patches) == nth
        if not dies or is_after_patch:
            result = patch(client, kind, obj, change, dry_run=dry_run)
        if dies:
            raise SystemExit
        return result

    monkeypatch.setattr(KubeClient, "patch", patch_and_die)
    estate.ask(adoption)
    with pytest.raises(SystemExit):
        estate.until(adoption, mode="manage")
    estate.until(adoption, mode="manage", state="adopted")
    assert (queue.get(), estate.desk.history(adoption).count("promoted")) == (99, 1)


def test_a_provider_that_reports_no_generation_gets_time_to_object(estate, monkeypatch):
    desk = estate.desk
    adoption = estate.adopt(estate.make(Queue), mechanism="crossplane")
    desk.edit(adoption, {"metadata": {"labels": {UNATTENDED_LABEL: ""}}})
    conditions = [{**c, "observedGeneration": 0} for c in desk.live(adoption)["status"]["conditions"]]
    estate.kube.patch(f"{desk.path(adoption)}/status", {"status": {"conditions": conditions}})
    monkeypatch.setattr("adoptui.adoptions.handover.GRACE", timedelta(hours=1))
    estate.ask(desk.look(adoption))
    assert [desk.work(adoption).pending_step for _ in range(4)] == ["observe"] * 4
    monkeypatch.setattr("adoptui.adoptions.handover.GRACE", timedelta(0))
    Adoption.objects.update(due_at=adoption.created_at)
    estate.until(adoption, mode="manage")


def test_a_silent_provider_is_not_put_in_charge_of_what_it_observed_long_ago(estate, monkeypatch):
    desk, queue = estate.desk, estate.make(Queue)
    adoption = estate.adopt(queue, mechanism="crossplane")
    desk.edit(adoption, {"metadata": {"labels": {UNATTENDED_LABEL: ""}}})
    conditions = [{**c, "observedGeneration": 0} for c in desk.live(adoption)["status"]["conditions"]]
    estate.kube.patch(f"{desk.path(adoption)}/status", {"status": {"conditions": conditions}})
    queue.set(99)
    monkeypatch.setattr("adoptui.adoptions.handover.GRACE", timedelta(0))
    estate.ask(desk.look(adoption))
    assert [desk.work(adoption).pending_step for _ in range(5)] == ["observe"] * 5

    observed = {"atProvider": {"visibilityTimeoutSeconds": 99}}
    estate.kube.patch(f"{desk.path(adoption)}/status", {"status": observed})
    estate.until(desk.work(adoption), mode="manage")
    assert desk.live(adoption)["spec"]["forProvider"]["visibilityTimeoutSeconds"] == 99


def test_gates_that_are_off_and_rules_that_refuse_keep_the_cr_as_it_is(estate, sandbox):
    desk = estate.desk
    adoption = desk.adopted()
    before = desk.live(estate.ask(adoption))
    with sandbox.controller.gates_off("s3"):
        assert desk.work(adoption).warnings[-1]["code"] == "promotion_stopped"
        assert codes(estate.plan(adoption).errors) == ["gates_off"]
    with policy_on_buckets(desk.kube, desk.namespace, operation="UPDATE"):
        assert codes(estate.plan(adoption).errors) == ["rejected_by_cluster"]
    assert desk.live(adoption) == before


def test_a_promotion_can_be_cancelled_or_overtaken_by_a_release(estate):
    adoption = estate.adopt(estate.make(Queue))
    estate.desk.work(estate.ask(adoption))
    assert estate.act(actions.cancel, adoption).state == "adopted"
    eventually(lambda: "spec" in estate.live(adoption), "the fresh spec")
    assert (estate.desk.work(adoption).mode, estate.desk.look(adoption).crs[0].observation.guarded) == (
        "observe",
        True,
    )
    estate.desk.work(estate.ask(adoption))
    estate.act(actions.release, adoption)
    estate.until(adoption, state="released", pending_action="")


def test_a_cr_made_observe_only_by_hand_is_no_longer_shown_as_managed(estate):
    adoption = estate.promote(estate.adopt(estate.make(Queue)))
    estate.annotate(adoption, {READ_ONLY: "true"})
    estate.until(adoption, mode="observe", state="adopted")


def test_secret_values_reach_neither_the_plan_nor_the_database(estate):
    desk = estate.desk
    adoption = desk.adopted("web", type="ecs.TaskDefinition")

    def fill(secret):
        container = {"name": "web", "command": [secret], "environment": [{"name": "TOKEN", "value": secret}]}
        desk.edit(adoption, {"spec": {"family": "web", "containerDefinitions": [container]}})

    fill("hunter2")
    plan = estate.plan(desk.look(adoption))
    stored = desk.work(estate.act(promotion.refresh, adoption)).handover
    fill("hunter3")
    desk.work(desk.answer(adoption))
    told = str([plan, stored, *Event.objects.values_list("changes")])
    assert ("took these from AWS: containerDefinitions." in told, "hunter" in told) == (True, False)


def test_a_change_in_aws_between_the_observation_and_the_handover_is_kept(estate):
    queue = estate.make(Queue)
    adoption = estate.until(estate.ask(estate.adopt(queue)), pending_step="hand_over")
    queue.set(99)
    estate.until(adoption, mode="manage")
    assert (queue.get(), estate.live(adoption)["spec"]["visibilityTimeout"]) == (99, "99")


def test_an_observation_that_waited_long_is_made_again(estate):
    adoption = estate.until(estate.ask(estate.adopt(estate.make(Queue))), pending_step="hand_over")
    pending.note(adoption, observed_at=(adoption.created_at - timedelta(hours=1)).isoformat())
    assert estate.desk.work(adoption).pending_step == "observe"
