"""What changes in AWS after an adoption or a promotion is reported, unless the spec asked for it."""

import time

import pytest

from adoptui.adoptions import actions
from adoptui.adoptions.drift import services as drift
from adoptui.adoptions.models import Baseline, Drift
from adoptui.adoptions.promotion import services as promotion
from adoptui.audit.actors import Actor
from adoptui.configuration import snapshots
from adoptui.core.problems import Conflict, Forbidden
from adoptui.notifications.models import Notification
from tests.drift.mishaps import failing
from tests.handover.driver import Queue, Role, Target
from tests.sandbox.scratch import REGION
from tests.support.waiting import eventually

MECHANISMS = pytest.mark.parametrize("mechanism", ["ack", "crossplane"])


def drift_of(adoption):
    """After a fresh read."""
    snapshots.read_on_request(adoption.resource)
    rows = Drift.objects.filter(adoption=adoption)
    return {row.field: (row.before, row.after, row.will_revert) for row in rows}


def test_a_scan_finds_drift_once_and_drops_it_when_it_is_put_back(promoter, scan, settings):
    settings.NOTIFY_URL = "http://127.0.0.1:1/"
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue)
    queue.set(77)
    scan("sqs.Queue")
    scan("sqs.Queue")
    found = adoption.drift.get()
    assert (found.field, found.before, found.after, found.will_revert) == (
        "VisibilityTimeout",
        "30",
        "77",
        False,
    )
    assert (promoter.adopter.reload(adoption).drifted, found.adoption.state) == (True, "adopted")
    assert "VisibilityTimeout" in Notification.objects.get(event="drift.found", count=1).items[0]["text"]

    queue.set(88)
    assert drift_of(adoption) == {"VisibilityTimeout": ("30", "88", False)}
    assert adoption.drift.get().since == found.since
    queue.set(30)
    assert (drift_of(adoption), promoter.adopter.reload(adoption).drifted) == ({}, False)


def test_accepted_drift_is_the_new_baseline_and_an_ignored_field_is_silent_until_it_is_watched_again(
    promoter,
):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue)
    queue.set(77)
    drift_of(adoption)
    drift.accept(drift=adoption.drift.get(), actor=promoter.actor)
    assert drift_of(adoption) == {}
    queue.set(88)
    assert drift_of(adoption) == {"VisibilityTimeout": ("77", "88", False)}

    drift.ignore(drift=adoption.drift.get(), actor=promoter.actor)
    queue.set(99)
    assert drift_of(adoption) == {}
    drift.stop_ignoring(adoption_id=adoption.pk, actor=promoter.actor, field="VisibilityTimeout")
    queue.set(11)
    assert drift_of(adoption) == {"VisibilityTimeout": ("99", "11", False)}


def test_only_the_value_that_was_shown_is_accepted_and_only_within_ones_limits(promoter, users):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue)
    queue.set(77)
    drift_of(adoption)
    shown = adoption.drift.get()
    users["operator"].limits.all().delete()
    for action in (drift.accept, drift.ignore):
        with pytest.raises(Forbidden):
            action(drift=shown, actor=Actor("operator"))
    queue.set(88)
    drift_of(adoption)
    with pytest.raises(Conflict, match="changed again"):
        drift.accept(drift=shown, actor=promoter.actor)


@MECHANISMS
def test_accepting_on_a_managed_resource_updates_the_spec_so_that_nothing_reverts_it(promoter, mechanism):
    target = promoter.make(Target)
    adoption = promoter.promote(promoter.adopt(target, mechanism=mechanism))
    target.set(99)
    assert drift_of(adoption) == {"MaxCapacity": (10, 99, True)}

    drift.accept(drift=adoption.drift.get(), actor=promoter.actor)
    adoption = promoter.until(adoption, mode="manage", pending_action="", state="adopted")

    spec = promoter.live(adoption)["spec"]
    assert spec.get("forProvider", spec)["maxCapacity"] == 99
    if mechanism == "ack":
        promoter.restart(target.service, adoption)
    assert (target.get(), drift_of(adoption), adoption.evidence.count()) == (99, {}, 2)


def test_a_demotion_after_an_acceptance_is_final(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.promote(promoter.adopt(queue))
    queue.set(77)
    drift_of(adoption)
    drift.accept(drift=adoption.drift.get(), actor=promoter.actor)
    promoter.act(promotion.demote, adoption)
    promoter.until(adoption, mode="observe", pending_action="")
    assert "promotion_resumed" not in promoter.adopter.history(adoption)


@MECHANISMS
def test_a_change_through_the_spec_is_no_drift_and_a_later_one_in_aws_is(promoter, mechanism):
    queue = promoter.make(Queue)
    adoption = promoter.promote(promoter.adopt(queue, mechanism=mechanism))
    time.sleep(1 if mechanism == "ack" else 0)  # its conditions are dated to the second
    spec = (
        {"visibilityTimeout": "60"}
        if mechanism == "ack"
        else {"forProvider": {"visibilityTimeoutSeconds": 60}}
    )
    generation = promoter.adopter.edit(adoption, {"spec": spec})["metadata"]["generation"]
    eventually(lambda: queue.get() == 60, "the controller to enforce it")
    promoter.adopter.look(adoption)
    assert drift_of(adoption) == {}

    def has_settled():
        promoter.until(adoption, state="adopted")
        return Baseline.objects.filter(
            pk=adoption.pk, generation=generation, awaited=[], due_at=None
        ).exists()

    eventually(has_settled, "the baseline to move")
    queue.set(77)
    assert drift_of(adoption) == {"VisibilityTimeout": ("60", "77", True)}
    assert promoter.adopter.history(adoption).count("drift_found") == 1


def test_a_change_of_the_spec_that_was_never_enforced_hides_nothing_after_a_demotion(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.promote(promoter.adopt(queue))
    Baseline.objects.update(awaited=["visibilityTimeout"])
    promoter.until(promoter.act(promotion.demote, adoption), mode="observe", pending_action="")
    queue.set(77)
    assert list(drift_of(adoption)) == ["VisibilityTimeout"]


def test_a_policy_that_a_rebuilt_cluster_took_into_its_spec_still_shows(promoter):
    role = promoter.make(Role)
    adoption = promoter.promote(promoter.adopt(role))
    manifest = promoter.export(adoption, full=True)
    role.add_policy("everything")
    [(before, after, will_revert)] = drift_of(adoption).values()
    assert (before, after["Statement"][0]["Action"], will_revert) == (None, "s3:GetObject", True)

    promoter.kube.delete(promoter.path(adoption))
    promoter.until(adoption, diagnosis_code="deleted_outside")
    eventually(lambda: not promoter.live(adoption), "the CR to go")
    promoter.commit(adoption, manifest)
    promoter.until(adoption, state="adopted", mode="manage")

    assert list(promoter.live(adoption)["spec"]["inlinePolicies"]) == ["everything"]
    assert drift_of(adoption) == {"InlinePolicies.everything": (None, after, False)}


def test_what_crossplane_does_not_manage_is_drift_that_it_will_not_revert(promoter):
    role = promoter.make(Role)
    adoption = promoter.promote(promoter.adopt(role, mechanism="crossplane"))
    role.add_policy("more")
    assert drift_of(adoption)["InlinePolicies.more"][2] is False


def test_a_field_for_which_aws_shows_a_writer_is_exempt(promoter, aws):
    target = promoter.make(Target)
    aws("application-autoscaling", REGION).put_scheduled_action(
        ServiceNamespace="dynamodb",
        ScalableDimension="dynamodb:table:ReadCapacityUnits",
        ResourceId=target.identifier,
        ScheduledActionName="nightly",
        Schedule="rate(1 day)",
        ScalableTargetAction={"MaxCapacity": 50},
    )
    adoption = promoter.adopt(target)
    target.set(50)
    assert drift_of(adoption) == {}


def test_a_failed_read_neither_makes_nor_ends_drift(promoter, monkeypatch):
    role = promoter.make(Role)
    role.add_policy("old")
    adoption = promoter.adopt(role)
    role.add_policy("new")
    found = drift_of(adoption)
    failing(monkeypatch, "ListRolePolicies", "Throttling")
    assert list(drift_of(adoption)) == list(found) == ["InlinePolicies.new"]


def test_a_promotion_starts_a_new_baseline_and_a_release_ends_all_drift(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue)
    queue.set(77)
    assert list(drift_of(adoption)) == ["VisibilityTimeout"]
    assert not promoter.promote(adoption).drifted
    queue.set(88)
    assert drift_of(adoption) == {"VisibilityTimeout": ("77", "88", True)}
    released = promoter.until(promoter.act(actions.release, adoption), state="released")
    assert (released.drifted, drift_of(adoption)) == (False, {})


def test_an_adoption_from_before_baselines_gets_one_at_its_next_scan(promoter, scan):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue)
    Baseline.objects.all().delete()
    scan("sqs.Queue")
    queue.set(77)
    assert drift_of(adoption) == {"VisibilityTimeout": ("30", "77", False)}
