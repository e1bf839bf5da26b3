"""With ADOPTUI_TEST_CONTROLLERS, the ACK tests here run on the real controllers."""

import itertools
from datetime import timedelta

import pytest

from adoptui.adoptions import actions
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.promotion import services as promotion
from adoptui.audit.models import Event
from adoptui.core.problems import Conflict
from adoptui.kube import KubeClient
from adoptui.sandbox import UNATTENDED_LABEL
from tests.adoptions.driver import codes, standing
from tests.handover.driver import READ_ONLY, Queue, Role, Target, changes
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


def handing_over(promoter):
    """A bucket whose controller the test plays, left just after the last patch."""
    adopter = promoter.adopter
    adoption = adopter.work(promoter.ask(adopter.adopted()))
    adopter.answer(adopter.work(adoption))
    adopter.work(adoption)
    annotations = lambda: adopter.live(adopter.work(adoption))["metadata"]["annotations"]  # noqa: E731
    eventually(lambda: READ_ONLY not in annotations(), "the handover")
    return adopter.work(adoption)


@pytest.mark.parametrize("kind", [Queue, Target])
def test_a_change_made_after_adoption_outlives_promotion_and_a_restart(promoter, kind):
    ours, witness = promoter.make(kind), promoter.make(kind, "-witness")
    adoption, naive = promoter.adopt(ours), promoter.adopt(witness)
    ours.set(99)
    witness.set(99)
    before, after = changes(promoter.plan(adoption))[kind.fields["ack"]]
    assert (int(before), int(after)) == (kind.initial, 99)

    promoter.promote(adoption)
    promoter.annotate(naive, {READ_ONLY: None})
    promoter.restart(kind.service, adoption, naive)

    assert witness.get() == kind.initial  # so this controller does undo changes
    assert ours.get() == 99
    assert standing(promoter.adopter.look(naive)) == ("degraded", "guards_removed")
    promoter.kube.patch(promoter.path(adoption), {"spec": {kind.fields["ack"]: type(after)(55)}})
    eventually(lambda: ours.get() == 55, "the controller to manage it")


@each_way
def test_promoting_and_demoting_behind_our_own_webhook(promoter, way, webhook):  # noqa: F811
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue, **way)
    queue.set(99)
    with registered(promoter.kubectl, webhook.url, webhook.certificate):
        seen = promoter.promote(adoption).crs[-1].observation
        assert (seen.guarded, seen.retained, queue.get()) == (False, True, 99)
        promoter.act(promotion.demote, adoption)
        demoted = promoter.until(adoption, mode="observe", state="adopted", pending_action="")
    assert (demoted.crs[-1].observation.guarded, demoted.diagnosis, queue.get()) == (True, None, 99)
    told = [verb for verb in promoter.adopter.history(adoption) if verb != "diagnosed"]
    promoted = ["promotion_requested", "observed_afresh", "promoted", "handover_checked"]
    assert [verb for verb in told[3:] if "drift" not in verb] == [*promoted, "demotion_requested", "demoted"]


@each_way
def test_a_managed_cr_that_may_delete_is_degraded_and_is_retried_and_released_safely(promoter, way):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue, **way)
    for service, end in ((actions.retry, "adopted"), (actions.release, "released")):
        promoter.promote(adoption)
        if way["mechanism"] == "crossplane":
            promoter.kube.patch(
                promoter.path(adoption), {"spec": {"managementPolicies": ["Observe", "Update", "Delete"]}}
            )
        else:
            promoter.annotate(adoption, {"services.k8s.aws/deletion-policy": "delete"})
        promoter.until(adoption, state="degraded", diagnosis_code="guards_removed")
        promoter.act(service, adoption)
        promoter.until(adoption, state=end, mode="observe")
        assert queue.get() == 30


def test_a_plan_must_be_current_and_its_warnings_acknowledged(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue)
    plan = promoter.plan(adoption)
    assert plan.digest == promoter.plan(adoption).digest
    asking = {"adoption_id": adoption.pk, "actor": promoter.actor, "digest": plan.digest}
    with pytest.raises(Conflict, match="Acknowledge: tags_added"):
        promotion.promote(**asking)
    queue.set(11)
    with pytest.raises(Conflict) as refusal:
        promotion.promote(**asking, acknowledge=plan.warning_codes)
    assert codes(refusal.value.errors) == ["plan_changed"]
    assert promoter.adopter.reload(adoption).pending_action == ""


def test_case_22_no_system_tag_goes_into_a_spec_and_added_tags_are_listed(promoter):
    adopter = promoter.adopter
    adoption = adopter.adopted()
    (added,) = [warning for warning in promoter.plan(adoption).warnings if warning.code == "tags_added"]
    assert "services.k8s.aws/controller-version, services.k8s.aws/namespace" in added.message
    tags = [{"key": "aws:cloudformation:stack-name", "value": "shop"}, {"key": "team", "value": "web"}]
    adopter.edit(adoption, {"spec": {"name": "shop-assets", "tagging": {"tagSet": tags}}})
    assert codes(promoter.plan(adoption).errors) == ["system_tags"]
    exported = promoter.export(adoption, full=True)
    assert ("team" in exported, "cloudformation" in exported) == (True, False)


def test_case_23_a_spec_that_lacks_an_inline_policy_is_refused_until_it_is_observed_afresh(promoter):
    role = promoter.make(Role)
    adoption = promoter.adopt(role)
    role.add_policy("read-orders")
    with pytest.raises(Conflict, match=r"read-orders, which spec\.inlinePolicies lacks"):
        promoter.ask(adoption)
    promoter.until(promoter.act(promotion.refresh, adoption), pending_action="", mode="observe")
    promoter.promote(adoption)
    promoter.restart("iam", adoption)
    assert role.policies() == ["read-orders"]


def test_a_spec_that_the_controller_could_not_write_is_never_promoted(promoter):
    adoption = promoter.adopter.adopted()
    promoter.kube.patch(promoter.path(adoption), {"spec": None})
    assert codes(promoter.plan(adoption).errors) == ["incomplete_spec"]


def test_a_fresh_spec_that_lacks_a_policy_stops_the_promotion(promoter):
    role = promoter.make(Role)
    adoption = promoter.ask(promoter.adopt(role))
    eventually(
        lambda: pending.is_sent(promoter.adopter.work(adoption)), "the patch that removes the old spec"
    )
    eventually(lambda: "spec" in promoter.live(adoption), "the fresh spec")
    role.add_policy("late")
    stopped = promoter.until(adoption, pending_action="", state="adopted")
    assert (stopped.mode, stopped.warnings[-1]["code"]) == ("observe", "promotion_stopped")
    assert "late" in stopped.warnings[-1]["message"]
    assert promoter.live(adoption)["metadata"]["annotations"][READ_ONLY] == "true"


def test_case_24_crossplane_is_not_told_of_a_roles_policies(promoter):
    role = promoter.make(Role)
    role.add_policy("read-orders")
    adoption = promoter.adopt(role, mechanism="crossplane")
    assert "not_copied" in promoter.plan(adoption).warning_codes
    live = promoter.live(promoter.promote(adoption))
    assert live["status"]["atProvider"]["inlinePolicy"]
    assert live["spec"]["forProvider"].keys() == {"assumeRolePolicy"}
    assert live["spec"]["managementPolicies"] == ["Observe", "Update"]


@pytest.mark.parametrize(
    ("mechanism", "field"), [("ack", "masterUserPassword"), ("crossplane", "passwordSecretRef")]
)
def test_case_25_unreadable_fields_are_listed_and_not_added(promoter, mechanism, field):
    request = promoter.adopter.queued("shop-db", type="rds.DBInstance", mechanism=mechanism, labels={})
    adoption = promoter.until(request, state="adopted")
    (warning,) = [
        warning for warning in promoter.plan(adoption).warnings if warning.code == "unreadable_fields"
    ]
    assert field in warning.message
    assert "password" not in str(promoter.live(promoter.promote(adoption))["spec"]).lower()


def test_case_25_a_cr_that_does_not_settle_is_degraded_and_can_be_demoted(promoter):
    adopter = promoter.adopter
    adoption = adopter.work(adopter.answer(handing_over(promoter), BUSY, arn="arn:aws:s3:::shop-assets"))
    assert (adoption.mode, adoption.state) == ("manage", "adopted")
    adoption = adopter.work(adoption)
    assert standing(adoption) == ("degraded", "not_settled")
    assert "demote" in adoption.diagnosis["fix"]
    adoption = adopter.work(promoter.act(promotion.demote, adoption))
    assert adopter.live(adoption)["metadata"]["annotations"][READ_ONLY] == "true"
    assert adopter.work(adoption).mode == "manage"  # until the controller has acted
    adoption = adopter.work(adopter.answer(adoption))
    assert (adoption.mode, *standing(adoption)) == ("observe", "adopted", None)


def test_the_mode_waits_for_the_controller_and_a_long_wait_is_explained(promoter, settings):
    adopter = promoter.adopter
    adoption = adopter.work(handing_over(promoter))
    assert (adoption.mode, adoption.pending_action, *standing(adoption)) == (
        "observe",
        "promote",
        "adopted",
        "awaiting_controller",
    )
    with pytest.raises(Conflict, match="Demote it instead"):
        promoter.act(actions.cancel, adoption)
    settings.SILENCE_SECONDS = 0
    assert standing(adopter.work(adoption)) == ("degraded", "not_settled")
    adoption = adopter.work(adopter.answer(adoption))
    assert (adoption.mode, adoption.pending_action, *standing(adoption)) == ("manage", "", "adopted", None)


@pytest.mark.parametrize(
    ("mechanism", "nth"), [("ack", 1), ("ack", 2), ("ack", 3), ("crossplane", 1), ("crossplane", 2)]
)
@pytest.mark.parametrize("is_after_patch", [False, True])
def test_a_worker_that_dies_at_any_patch_still_promotes_once(
    promoter, monkeypatch, mechanism, nth, is_after_patch
):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue, mechanism=mechanism)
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
    promoter.ask(adoption)
    with pytest.raises(SystemExit):
        promoter.until(adoption, mode="manage")
    promoter.until(adoption, mode="manage", state="adopted")
    assert (queue.get(), promoter.adopter.history(adoption).count("promoted")) == (99, 1)


def test_a_provider_that_reports_no_generation_gets_time_to_object(promoter, monkeypatch):
    adopter = promoter.adopter
    adoption = promoter.adopt(promoter.make(Queue), mechanism="crossplane")
    adopter.edit(adoption, {"metadata": {"labels": {UNATTENDED_LABEL: ""}}})
    conditions = [{**c, "observedGeneration": 0} for c in adopter.live(adoption)["status"]["conditions"]]
    promoter.kube.patch(f"{adopter.path(adoption)}/status", {"status": {"conditions": conditions}})
    monkeypatch.setattr("adoptui.adoptions.promotion.progress.GRACE", timedelta(hours=1))
    promoter.ask(adopter.look(adoption))
    assert [adopter.work(adoption).pending_step for _ in range(4)] == ["observe"] * 4
    monkeypatch.setattr("adoptui.adoptions.promotion.progress.GRACE", timedelta(0))
    Adoption.objects.update(due_at=adoption.created_at)
    promoter.until(adoption, mode="manage")


def test_a_silent_provider_may_not_manage_what_it_observed_long_ago(promoter, monkeypatch):
    adopter, queue = promoter.adopter, promoter.make(Queue)
    adoption = promoter.adopt(queue, mechanism="crossplane")
    adopter.edit(adoption, {"metadata": {"labels": {UNATTENDED_LABEL: ""}}})
    conditions = [{**c, "observedGeneration": 0} for c in adopter.live(adoption)["status"]["conditions"]]
    promoter.kube.patch(f"{adopter.path(adoption)}/status", {"status": {"conditions": conditions}})
    queue.set(99)
    monkeypatch.setattr("adoptui.adoptions.promotion.progress.GRACE", timedelta(0))
    promoter.ask(adopter.look(adoption))
    assert [adopter.work(adoption).pending_step for _ in range(5)] == ["observe"] * 5

    observed = {"atProvider": {"visibilityTimeoutSeconds": 99}}
    promoter.kube.patch(f"{adopter.path(adoption)}/status", {"status": observed})
    promoter.until(adopter.work(adoption), mode="manage")
    assert adopter.live(adoption)["spec"]["forProvider"]["visibilityTimeoutSeconds"] == 99


def test_gates_that_are_off_and_rules_that_refuse_keep_the_cr_as_it_is(promoter, sandbox):
    adopter = promoter.adopter
    adoption = adopter.adopted()
    before = adopter.live(promoter.ask(adoption))
    with sandbox.controller.gates_off("s3"):
        assert adopter.work(adoption).warnings[-1]["code"] == "promotion_stopped"
        assert codes(promoter.plan(adoption).errors) == ["gates_off"]
    with policy_on_buckets(adopter.kube, adopter.namespace, operation="UPDATE"):
        assert codes(promoter.plan(adoption).errors) == ["rejected_by_cluster"]
    assert adopter.live(adoption) == before


def test_a_promotion_can_be_cancelled_or_overtaken_by_a_release(promoter):
    adoption = promoter.adopt(promoter.make(Queue))
    promoter.adopter.work(promoter.ask(adoption))
    assert promoter.act(actions.cancel, adoption).state == "adopted"
    eventually(lambda: "spec" in promoter.live(adoption), "the fresh spec")
    assert (
        promoter.adopter.work(adoption).mode,
        promoter.adopter.look(adoption).crs[0].observation.guarded,
    ) == (
        "observe",
        True,
    )
    promoter.adopter.work(promoter.ask(adoption))
    promoter.act(actions.release, adoption)
    promoter.until(adoption, state="released", pending_action="")


def test_a_cr_made_observe_only_by_hand_is_no_longer_shown_as_managed(promoter):
    adoption = promoter.promote(promoter.adopt(promoter.make(Queue)))
    promoter.annotate(adoption, {READ_ONLY: "true"})
    promoter.until(adoption, mode="observe", state="adopted")


def test_secret_values_reach_neither_the_plan_nor_the_database(promoter):
    adopter = promoter.adopter
    adoption = adopter.adopted("web", type="ecs.TaskDefinition")

    def fill(secret):
        container = {"name": "web", "command": [secret], "environment": [{"name": "TOKEN", "value": secret}]}
        adopter.edit(adoption, {"spec": {"family": "web", "containerDefinitions": [container]}})

    fill("hunter2")
    plan = promoter.plan(adopter.look(adoption))
    stored = adopter.work(promoter.act(promotion.refresh, adoption)).pending_details
    fill("hunter3")
    adopter.work(adopter.answer(adoption))
    told = str([plan, stored, *Event.objects.values_list("changes")])
    assert ("took these from AWS: containerDefinitions." in told, "hunter" in told) == (True, False)


def test_a_change_in_aws_between_the_observation_and_the_handover_is_kept(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.until(promoter.ask(promoter.adopt(queue)), pending_step="hand_over")
    queue.set(99)
    promoter.until(adoption, mode="manage")
    assert (queue.get(), promoter.live(adoption)["spec"]["visibilityTimeout"]) == (99, "99")
