import io
from zipfile import ZipFile

import pytest
import yaml

from adoptui.admission import validate
from adoptui.adoptions import actions
from adoptui.adoptions.delivery.exports import export_kustomize, export_yaml
from adoptui.adoptions.jobs.worker import advance
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.status import observations
from adoptui.kube import KubeError
from adoptui.kube.transport import Transport
from tests.adoptions.driver import codes, standing
from tests.handover.driver import READ_ONLY, Queue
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


def observed_afresh(promoter, adoption, commit=None):
    """Takes an ACK promotion as far as its last commit."""
    prune(promoter, promoter.ask(adoption))
    promoter.until(adoption, pending_step="observe", diagnosis_code="awaiting_git")
    (commit or promoter.commit)(adoption)
    return promoter.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git")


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
    text, archive = export_yaml(adoptions, full=full), export_kustomize(adoptions, full=full)
    promoter.restart("sqs", adoptions[0])
    monkeypatch.setattr("adoptui.adoptions.delivery.exports.MAX_FETCHED", 0)
    again = [promoter.until(adoption, state="adopted") for adoption in reversed(adoptions)]
    assert (export_yaml(again, full=full), export_kustomize(again, full=full)) == (text, archive)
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


def test_ack_is_promoted_by_a_new_cr_and_demoted_by_a_commit(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue, **GIT)
    promoter.commit(adoption, promoter.export(adoption, full=True))
    queue.set(99)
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

    adoption = promoter.adopt(promoter.make(Queue), **GIT)
    observed_afresh(promoter, adoption, lambda _: apply())
    apply()
    promoter.until(adoption, mode="manage", pending_action="")
    apply()

    promoter.act(promotion.demote, adoption)
    apply()

    promoter.until(adoption, mode="observe", state="adopted")
    assert promoter.live(adoption)["spec"]["visibilityTimeout"] == "30"


def test_removing_read_only_alone_is_no_promotion(promoter):
    adoption = promoter.adopt(promoter.make(Queue), **GIT)
    promoter.until(promoter.ask(adoption), pending_step="remove", export_hold="pruning")
    promoter.annotate(adoption, {READ_ONLY: None})
    assert promoter.until(adoption, state="degraded", diagnosis_code="guards_removed").mode == "observe"


def test_the_managing_manifest_is_not_offered_while_a_gate_is_off(promoter, sandbox):
    adoption = promoter.adopt(promoter.make(Queue), **GIT)
    prune(promoter, promoter.ask(adoption))
    with sandbox.controller.gates_off("sqs"):
        promoter.until(adoption, pending_action="")
    assert yaml.safe_load(promoter.export(adoption))["metadata"]["annotations"][READ_ONLY] == "true"


def test_a_cr_that_git_brings_back_as_it_was_must_go_again(promoter):
    adoption = promoter.adopt(promoter.make(Queue), **GIT)
    old = promoter.export(adoption)
    prune(promoter, promoter.ask(adoption))
    promoter.until(adoption, pending_step="observe")
    promoter.commit(adoption, old)
    promoter.until(adoption, pending_step="remove", export_hold="pruning")


def test_a_spec_that_aws_has_moved_on_from_is_no_longer_offered(promoter):
    queue = promoter.make(Queue)
    adoption = observed_afresh(promoter, promoter.adopt(queue, **GIT))
    outdated = promoter.export(adoption)
    queue.set(99)
    eventually(lambda: promoter.adopter.work(adoption).pending_step == "remove", "a look at AWS")
    assert "visibilityTimeout" not in promoter.export(adoption)
    promoter.commit(adoption, outdated)
    assert promoter.until(adoption, diagnosis_code="guards_removed").mode == "observe"


def test_crossplane_is_promoted_in_two_commits_with_what_it_observed_between(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue, mechanism="crossplane", **GIT)
    queue.set(99)
    promoter.until(promoter.ask(adoption), diagnosis_code="awaiting_git")
    assert yaml.safe_load(promoter.export(adoption))["spec"]["managementPolicies"] == ["Observe"]
    promoter.commit(adoption)
    promoter.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git")
    promoter.commit(adoption)
    promoter.until(adoption, mode="manage", state="adopted")
    assert queue.get() == promoter.live(adoption)["spec"]["forProvider"]["visibilityTimeoutSeconds"] == 99


def test_the_manifest_that_lets_crossplane_manage_follows_aws_at_once(promoter):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue, mechanism="crossplane", **GIT)
    promoter.until(promoter.ask(adoption), diagnosis_code="awaiting_git")
    promoter.commit(adoption)
    promoter.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git")
    adoption = promoter.adopter.work(promoter.adopter.work(adoption))
    queue.set(99)
    promoter.kube.patch(
        f"{promoter.path(adoption)}/status", {"status": {"atProvider": {"visibilityTimeoutSeconds": 99}}}
    )

    observations.report([(adoption.crs[-1], promoter.live(adoption))], promoter.actor)
    advance(adoption.pk)

    assert yaml.safe_load(promoter.export(adoption))["spec"]["forProvider"]["visibilityTimeoutSeconds"] == 99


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
