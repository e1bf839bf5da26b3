import io
import shlex
import time
from datetime import datetime, timedelta
from zipfile import ZipFile

import pytest
import yaml
from django.utils import timezone

from adoptui.admission import validate
from adoptui.adoptions import actions
from adoptui.adoptions.drift import job as baselines
from adoptui.adoptions.jobs.worker import advance
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.status import observations
from adoptui.adoptions.status.watcher import streams_in_use
from adoptui.aws import AwsError
from adoptui.clusters import recent
from adoptui.configuration.models import Snapshot
from adoptui.kube import KubeError
from adoptui.kube.transport import Transport
from adoptui.kube.watch import Changed
from tests.adoptions.driver import codes, standing
from tests.exports.files import yaml_of, zip_of
from tests.handover.driver import READ_ONLY, Queue, Role, Target
from tests.sandbox.scratch import REGION
from tests.support.tools import kustomize_build
from tests.support.waiting import eventually

GIT = {"delivery": "gitops"}
SECRET = {
    "family": "web",
    "containerDefinitions": [{"name": "web", "environment": [{"name": "TOKEN", "value": "hunter2"}]}],
}


@pytest.fixture(autouse=True)
def no_writes(monkeypatch):
    request, writes = Transport.request, []

    def noted(transport, method, path, *more, **options):
        if method != "GET" and not (more and "dryRun" in more[0]):
            writes.append((method, path))
        return request(transport, method, path, *more, **options)

    monkeypatch.setattr(Transport, "request", noted)
    yield
    assert writes == []


def prune(promoter, adoption):
    promoter.kube.delete(promoter.path(adoption))
    eventually(lambda: promoter.live(adoption) is None, "the deletion")


def offered(promoter, adoption):
    """Takes a promotion as far as its commit."""
    return promoter.until(promoter.ask(adoption), pending_step="hand_over", diagnosis_code="awaiting_git")


def with_a_spec_from_git(promoter, thing):
    """ACK must observe it afresh, since its spec is not the controller's alone."""
    adoption = promoter.adopt(thing, **GIT)
    promoter.commit(adoption, promoter.export(adoption, full=True))
    return adoption


def awaiting_removal(promoter, adoption):
    return promoter.until(promoter.ask(adoption), pending_step="remove", export_hold="pruning")


def proven(promoter, adoption):
    promoter.until(adoption, mode="manage", pending_action="")
    return concluded(promoter, adoption)


def concluded(promoter, adoption):
    done = adoption.evidence.exclude(verdict="pending")
    return eventually(lambda: promoter.until(adoption) and done.first(), "the evidence")


def spec_of(promoter, adoption):
    spec = yaml.safe_load(promoter.export(adoption))["spec"]
    return spec.get("forProvider", spec)


def next_second():
    """ACK dates its conditions to the second."""
    time.sleep(1 - time.time() % 1)


def test_waiting_for_git_is_no_failure_and_the_cr_is_picked_up(promoter, settings):
    settings.SILENCE_SECONDS = 0
    adoption = promoter.adopter.outwait(promoter.request(promoter.make(Queue), **GIT))
    assert (*standing(adoption), adoption.due_at, promoter.live(adoption)) == (
        "waiting",
        "awaiting_git",
        None,
        None,
    )
    settings.SILENCE_SECONDS = 120
    promoter.commit(adoption)
    assert promoter.until(adoption, state="adopted").applied_at


def test_it_can_be_cancelled_until_its_cr_is_seen(promoter):
    adoption = promoter.act(actions.cancel, promoter.adopter.queued(**GIT))
    assert (adoption.state, promoter.export(adoption)) == ("cancelled", "")


def test_a_cluster_that_may_only_be_read_is_enough(promoter, monkeypatch):
    def forbidden(*arguments):
        raise KubeError('buckets is forbidden: User "adoptui" cannot create resource', status=403)

    monkeypatch.setattr("adoptui.adoptions.preflight.dry_run.try_create", forbidden)
    plan = promoter.adopter.preview(**GIT)
    assert (plan.errors, codes(plan.warnings)) == ([], ["no_dry_run"])
    assert codes(promoter.adopter.preview().errors) == ["rejected_by_cluster"]


@pytest.mark.parametrize("full", [False, True])
def test_exports_are_the_same_bytes_in_any_order_and_kustomize_builds_them(
    promoter, tmp_path, full, monkeypatch
):
    ways = [
        {"name": "a" * 253},
        {"mechanism": "crossplane", "scope": "cluster"},
        {"mechanism": "ack-adopted-resource"},
    ]
    adoptions = [promoter.adopt(promoter.make(Queue, f"-{n}"), **GIT, **way) for n, way in enumerate(ways)]
    text, archive = yaml_of(adoptions, full=full), zip_of(adoptions, full=full)
    promoter.restart("sqs", adoptions[0])
    monkeypatch.setattr("adoptui.adoptions.delivery.live.MAX_FETCHED", 0)
    again = [promoter.until(adoption, state="adopted") for adoption in reversed(adoptions)]
    assert (yaml_of(again, full=full), zip_of(again, full=full)) == (text, archive)
    ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    built, written = (
        list(yaml.safe_load_all(kustomize_build(tmp_path / "sandbox"))),
        list(yaml.safe_load_all(text)),
    )
    assert len(built) == len(written) == 3 + full
    assert [obj for obj in written if obj not in built] == []
    assert [finding for obj in written for finding in validate(obj) if finding.blocks] == []


@pytest.mark.parametrize("mechanism", ["ack", "crossplane"])
def test_the_full_export_rebuilds_a_lost_cr(promoter, mechanism):
    adoption = promoter.adopt(promoter.make(Queue), mechanism=mechanism, **GIT)
    text = promoter.export(adoption, full=True)
    exported = yaml.safe_load(text)
    assert Queue.fields[mechanism] in exported["spec"].get("forProvider", exported["spec"])
    assert exported.keys() == {"apiVersion", "kind", "metadata", "spec"}
    assert exported["metadata"].keys() == {"name", "namespace", "labels", "annotations"}
    prune(promoter, adoption)
    promoter.until(adoption, state="degraded")
    promoter.commit(adoption, text)
    promoter.until(adoption, state="adopted")


def test_a_redacted_spec_never_manages(promoter):
    adopter = promoter.adopter
    adoption = adopter.queued("web", type="ecs.TaskDefinition", **GIT)
    promoter.commit(adoption)
    adopter.edit(adoption, {"spec": SECRET})
    text = promoter.export(adopter.answer(adoption), full=True)
    exported = yaml.safe_load(text)
    assert ("TOKEN" in text, "hunter2" in text, validate(exported)) == (True, False, [])
    del exported["metadata"]["annotations"][READ_ONLY]
    assert codes(validate(exported)) == ["redacted_in_charge"]


def test_a_spec_that_git_holds_is_observed_afresh_by_a_new_cr_and_demoted_by_a_commit(promoter):
    queue = promoter.make(Queue)
    adoption = with_a_spec_from_git(promoter, queue)
    queue.set(99)
    assert "observes_afresh" in codes(promoter.plan(adoption).warnings)
    promoter.until(promoter.ask(adoption), diagnosis_code="awaiting_git_removal", state="adopted")
    assert promoter.export(adoption) == ""
    prune(promoter, adoption)
    promoter.until(adoption, pending_step="observe", diagnosis_code="awaiting_git")
    assert yaml.safe_load(promoter.export(adoption))["metadata"]["annotations"][READ_ONLY] == "true"
    promoter.commit(adoption)
    promoter.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git", mode="observe")
    assert yaml.safe_load(promoter.export(adoption))["spec"]["visibilityTimeout"] == "99"
    promoter.commit(adoption)
    promoter.until(adoption, mode="manage", state="adopted", pending_action="")
    promoter.restart("sqs", adoption)
    assert queue.get() == 99
    assert yaml.safe_load(promoter.export(adoption))["spec"]["visibilityTimeout"] == "99"

    promoter.until(promoter.act(promotion.demote, adoption), diagnosis_code="awaiting_git", mode="manage")
    promoter.commit(adoption)
    promoter.until(adoption, mode="observe", state="adopted", pending_action="")
    assert "degraded" not in promoter.adopter.history(adoption)


def test_a_demotion_keeps_the_spec_that_git_holds(promoter):
    def apply():
        """As Argo CD does by default, which removes what the last manifest had and this one lacks."""
        assert promoter.kubectl("apply", "-f", "-", text=promoter.export(adoption)).returncode == 0

    adoption = promoter.request(promoter.make(Queue), **GIT)
    baselines.advance(adoption.pk)
    apply()
    offered(promoter, promoter.until(adoption, state="adopted"))
    apply()
    promoter.until(adoption, mode="manage", pending_action="")
    apply()

    promoter.act(promotion.demote, adoption)
    apply()

    promoter.until(adoption, mode="observe", state="adopted")
    assert promoter.live(adoption)["spec"]["visibilityTimeout"] == "30"


def test_removing_read_only_alone_is_no_promotion_and_git_is_told_one_thing(promoter):
    adoption = awaiting_removal(promoter, with_a_spec_from_git(promoter, promoter.make(Queue)))
    promoter.annotate(adoption, {READ_ONLY: None})
    now = promoter.until(adoption, state="degraded", diagnosis_code="guards_removed", pending_action="")
    assert (now.mode, "Restore them" in now.diagnosis["fix"]) == ("observe", True)
    assert yaml.safe_load(promoter.export(adoption))["metadata"]["annotations"][READ_ONLY] == "true"


def test_a_promotion_that_is_cancelled_after_its_removal_waits_for_git_to_bring_it_back(promoter):
    adoption = awaiting_removal(promoter, with_a_spec_from_git(promoter, promoter.make(Queue)))
    prune(promoter, adoption)
    promoter.until(adoption, pending_step="observe")
    assert promoter.act(actions.cancel, adoption).diagnosis_code == "awaiting_git"
    promoter.commit(adoption)
    promoter.until(adoption, state="adopted")
    prune(promoter, adoption)
    promoter.until(adoption, diagnosis_code="deleted_outside")


def test_the_managing_manifest_is_not_offered_while_a_gate_is_off(promoter, sandbox):
    adoption = promoter.ask(promoter.adopt(promoter.make(Queue), **GIT))
    with sandbox.controller.gates_off("sqs"):
        promoter.until(adoption, pending_action="")
    assert yaml.safe_load(promoter.export(adoption))["metadata"]["annotations"][READ_ONLY] == "true"


def test_a_cr_that_git_brings_back_as_it_was_must_go_again(promoter):
    adoption = with_a_spec_from_git(promoter, promoter.make(Queue))
    old = promoter.export(adoption)
    prune(promoter, awaiting_removal(promoter, adoption))
    promoter.until(adoption, pending_step="observe")
    promoter.commit(adoption, old)
    promoter.until(adoption, pending_step="remove", export_hold="pruning")


@pytest.mark.parametrize("mechanism", ["ack", "crossplane"])
def test_one_commit_promotes_with_what_aws_has_come_to_hold_and_wakes_the_controller(promoter, mechanism):
    queue, field = promoter.make(Queue), Queue.fields[mechanism]
    adoption = promoter.adopt(queue, mechanism=mechanism, **GIT)
    queue.set(77)
    assert int(spec_of(promoter, offered(promoter, adoption))[field]) == 77
    queue.set(99)
    assert promoter.adopter.work(adoption).pending.followed == [field]
    next_second()
    promoter.commit(adoption)
    assert (proven(promoter, adoption).verdict, queue.get()) == ("unchanged", 99)


def test_a_writer_that_appears_during_the_review_is_left_its_fields(promoter, sandbox, aws, request):
    target, scaling = promoter.make(Target), aws("application-autoscaling", REGION)
    sandbox.controller.set_gates(Target.service, ignore_field_drift=True)
    request.addfinalizer(lambda: sandbox.controller.set_gates(Target.service))
    recent.forget()
    adoption = offered(promoter, promoter.adopt(target, **GIT))
    assert "spec.maxCapacity" not in promoter.export(adoption)
    action = {**target._scratch._target_parameters(), "ScheduledActionName": promoter.adopter.namespace}
    scaling.put_scheduled_action(**action, Schedule="rate(1 day)", ScalableTargetAction={"MaxCapacity": 99})
    adoption = promoter.adopter.work(adoption)
    scaling.delete_scheduled_action(**action)
    assert "spec.maxCapacity,spec.minCapacity" in promoter.export(adoption)


@pytest.mark.parametrize("mechanism", ["ack", "crossplane"])
def test_what_an_outdated_commit_undid_is_reported(promoter, mechanism):
    queue = promoter.make(Queue)
    adoption = offered(promoter, promoter.adopt(queue, mechanism=mechanism, **GIT))
    outdated = promoter.export(adoption)
    queue.set(99)
    promoter.adopter.work(adoption)
    next_second()
    promoter.commit(adoption, outdated)
    undone = [{"field": "VisibilityTimeout", "before": "99", "after": "30"}]
    assert concluded(promoter, adoption).unexpected == undone
    assert promoter.until(adoption, diagnosis_code="changed_by_handover").pending_action == "demote"


def test_a_change_that_cannot_be_written_into_the_spec_takes_the_offer_back(promoter):
    role = promoter.make(Role)
    role.add_policy("old")
    adoption = offered(promoter, promoter.adopt(role, **GIT))
    outdated = promoter.export(adoption)
    role.remove_policy("old")
    role.add_policy("hotfix")
    assert promoter.adopter.work(adoption).pending_step == "remove"
    next_second()
    promoter.commit(adoption, outdated)
    assert "InlinePolicies.hotfix" in [change["field"] for change in concluded(promoter, adoption).unexpected]


def test_a_read_within_the_second_of_the_controllers_does_not_vouch_for_it(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue, **GIT)
    queue.set(99)
    offered(promoter, adoption)
    created = datetime.fromisoformat(promoter.live(adoption)["metadata"]["creationTimestamp"])
    Snapshot.objects.filter(superseded_at=None).update(read_at=created + timedelta(seconds=0.99))
    assert spec_of(promoter, promoter.adopter.work(adoption))["visibilityTimeout"] == "99"


def test_a_spec_that_somebody_has_edited_is_never_handed_over_as_it_is(promoter):
    adoption = promoter.adopt(promoter.make(Queue), **GIT)
    promoter.adopter.edit(adoption, {"spec": {"visibilityTimeout": None}})
    assert awaiting_removal(promoter, adoption).diagnosis_code == "awaiting_git_removal"


def test_an_offer_outlasts_a_read_that_fails_and_says_so(promoter, monkeypatch):
    def throttled(*_):
        raise AwsError("throttled", "AWS is throttling.")

    adoption = offered(promoter, promoter.adopt(promoter.make(Queue), **GIT))
    with monkeypatch.context() as patched:
        patched.setattr("adoptui.adoptions.promotion.review.present_state", throttled)
        assert promoter.adopter.work(adoption).diagnosis_code == "aws_unread"
    again = promoter.adopter.work(adoption)
    assert (again.diagnosis_code, again.manifest) == ("awaiting_git", adoption.manifest)
    assert again.due_at < timezone.now() + timedelta(seconds=30)


def test_crossplane_observes_in_a_commit_of_its_own_where_no_earlier_read_vouches_for_it(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue, mechanism="crossplane", **GIT)
    queue.set(99)
    Snapshot.objects.all().delete()
    promoter.until(promoter.ask(adoption), pending_step="observe", diagnosis_code="awaiting_git")
    assert yaml.safe_load(promoter.export(adoption))["spec"]["managementPolicies"] == ["Observe"]
    promoter.commit(adoption)
    promoter.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git")
    promoter.commit(adoption)
    assert (proven(promoter, adoption).verdict, queue.get()) == ("unchanged", 99)


def test_the_manifest_that_lets_crossplane_manage_follows_its_status_at_once(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.adopter.work(offered(promoter, promoter.adopt(queue, mechanism="crossplane", **GIT)))
    queue.set(99)
    promoter.kube.patch(
        f"{promoter.path(adoption)}/status", {"status": {"atProvider": {"visibilityTimeoutSeconds": 99}}}
    )

    observations.report([(adoption.crs[-1], promoter.live(adoption))], promoter.actor)
    advance(adoption.pk)

    assert spec_of(promoter, adoption)["visibilityTimeoutSeconds"] == 99


def test_a_field_that_git_drops_and_ack_keeps_is_drift_with_a_fix_that_works(promoter):
    role = promoter.make(Role)
    role.add_policy("old")
    adoption = offered(promoter, promoter.adopt(role, **GIT))
    promoter.commit(adoption)
    promoter.until(adoption, mode="manage", pending_action="")
    edited = yaml.safe_load(promoter.export(adoption))
    del edited["spec"]["inlinePolicies"]
    promoter.commit(adoption, yaml.safe_dump(edited))

    drift = promoter.until(adoption, drifted=True).drift.get()
    assert (drift.field, drift.will_revert, role.get()) == ("spec.inlinePolicies", False, ["old"])
    assert "inlinePolicies" not in spec_of(promoter, adoption)
    next_second()
    assert promoter.kubectl(*shlex.split(drift.fix.partition("Run: kubectl ")[2])).returncode == 0
    eventually(lambda: role.get() == [], "the removal")
    promoter.until(adoption, drifted=False)


def test_a_cr_that_git_puts_elsewhere_is_reported_until_it_is_gone(promoter):
    def seen():
        for stream in streams_in_use():
            stream.handle(Changed(stray, deleted=promoter.kube.get(path) is None))
        return promoter.adopter.reload(adoption).diagnosis

    adoption = promoter.adopter.queued(**GIT)
    stray = promoter.adopter.create_by_hand(
        adoption, name="prod-assets", labels=adoption.manifest["metadata"]["labels"]
    )
    path = promoter.path(adoption).replace(adoption.name, "prod-assets")
    assert (seen()["code"], f"{adoption.namespace}/prod-assets" in seen()["message"]) == ("misplaced", True)
    promoter.kube.delete(path)
    assert seen()["code"] == "awaiting_git"


def test_a_removal_is_offered_only_once_the_live_cr_retains(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue, **GIT)
    promoter.annotate(adoption, {READ_ONLY: None, "services.k8s.aws/deletion-policy": "delete"})
    promoter.until(
        promoter.act(actions.release, adoption), state="releasing", diagnosis_code="awaiting_retention"
    )
    promoter.commit(adoption)
    promoter.until(adoption, state="releasing", diagnosis_code="awaiting_git_removal")
    assert promoter.export(adoption) == ""
    prune(promoter, adoption)
    promoter.until(adoption, state="released")
    assert queue.get() == 30


def test_a_retry_waits_for_git_again(promoter):
    adoption = promoter.adopt(promoter.make(Queue), **GIT)
    prune(promoter, adoption)
    promoter.until(adoption, diagnosis_code="deleted_outside")
    promoter.until(promoter.act(actions.retry, adoption), state="waiting", diagnosis_code="awaiting_git")
    promoter.commit(adoption)
    promoter.until(adoption, state="adopted")
