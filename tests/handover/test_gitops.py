import io
from zipfile import ZipFile

import pytest
import yaml

from adoptui.admission import validate
from adoptui.adoptions import actions, promotion, sightings
from adoptui.adoptions.exports import export_kustomize, export_yaml
from adoptui.adoptions.worker import advance
from adoptui.kube import KubeError
from adoptui.kube.transport import Transport
from tests.adoptions.desk import codes, standing
from tests.handover.estate import READ_ONLY, Queue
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


def prune(estate, adoption):
    estate.kube.delete(estate.path(adoption))
    eventually(lambda: estate.live(adoption) is None, "the deletion")


def observed_afresh(estate, adoption, commit=None):
    """Takes an ACK promotion as far as its last commit."""
    prune(estate, estate.ask(adoption))
    estate.until(adoption, pending_step="observe", diagnosis_code="awaiting_git")
    (commit or estate.commit)(adoption)
    return estate.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git")


def test_waiting_for_git_is_no_failure_and_the_cr_is_picked_up(estate, settings):
    settings.SILENCE_SECONDS = 0
    adoption = estate.desk.outwait(estate.request(estate.make(Queue), **GIT))
    assert (*standing(adoption), adoption.due_at, estate.live(adoption)) == (
        "waiting",
        "awaiting_git",
        None,
        None,
    )
    settings.SILENCE_SECONDS = 120
    estate.commit(adoption)
    assert estate.until(adoption, state="adopted").applied_at


def test_it_can_be_cancelled_until_its_cr_is_seen(estate):
    adoption = estate.act(actions.cancel, estate.desk.queued(**GIT))
    assert (adoption.state, estate.export(adoption)) == ("cancelled", "")


def test_a_cluster_that_may_only_be_read_is_enough(estate, monkeypatch):
    def forbidden(*arguments):
        raise KubeError('buckets is forbidden: User "adoptui" cannot create resource', status=403)

    monkeypatch.setattr("adoptui.adoptions.trials.dry_run", forbidden)
    plan = estate.desk.preview(**GIT)
    assert (plan.errors, codes(plan.warnings)) == ([], ["no_dry_run"])
    assert codes(estate.desk.preview().errors) == ["rejected_by_cluster"]


@pytest.mark.parametrize("full", [False, True])
def test_exports_are_the_same_bytes_in_any_order_and_kustomize_builds_them(
    estate, tmp_path, full, monkeypatch
):
    ways = [
        {"name": "a" * 253},
        {"mechanism": "crossplane", "scope": "cluster"},
        {"mechanism": "ack-adopted-resource"},
    ]
    adoptions = [estate.adopt(estate.make(Queue, f"-{n}"), **GIT, **way) for n, way in enumerate(ways)]
    text, archive = export_yaml(adoptions, full=full), export_kustomize(adoptions, full=full)
    estate.restart("sqs", adoptions[0])
    monkeypatch.setattr("adoptui.adoptions.exports.MOST_FETCHED", 0)
    again = [estate.until(adoption, state="adopted") for adoption in reversed(adoptions)]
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
def test_the_full_export_rebuilds_a_lost_cr(estate, mechanism):
    adoption = estate.adopt(estate.make(Queue), mechanism=mechanism, **GIT)
    text = estate.export(adoption, full=True)
    exported = yaml.safe_load(text)
    assert Queue.fields[mechanism] in exported["spec"].get("forProvider", exported["spec"])
    assert exported.keys() == {"apiVersion", "kind", "metadata", "spec"}
    assert exported["metadata"].keys() == {"name", "namespace", "labels", "annotations"}
    prune(estate, adoption)
    estate.until(adoption, state="degraded")
    estate.commit(adoption, text)
    estate.until(adoption, state="adopted")


def test_a_redacted_spec_is_never_in_charge(estate):
    desk = estate.desk
    adoption = desk.queued("web", type="ecs.TaskDefinition", **GIT)
    estate.commit(adoption)
    desk.edit(adoption, {"spec": SECRET})
    text = estate.export(desk.answer(adoption), full=True)
    exported = yaml.safe_load(text)
    assert ("TOKEN" in text, "hunter2" in text, validate(exported)) == (True, False, [])
    del exported["metadata"]["annotations"][READ_ONLY]
    assert codes(validate(exported)) == ["redacted_in_charge"]


def test_ack_is_promoted_by_a_new_cr_and_demoted_by_a_commit(estate):
    queue = estate.make(Queue)
    adoption = estate.adopt(queue, **GIT)
    estate.commit(adoption, estate.export(adoption, full=True))
    queue.set(99)
    estate.until(estate.ask(adoption), diagnosis_code="awaiting_git_removal", state="adopted")
    assert estate.export(adoption) == ""
    prune(estate, adoption)
    estate.until(adoption, pending_step="observe", diagnosis_code="awaiting_git")
    assert yaml.safe_load(estate.export(adoption))["metadata"]["annotations"][READ_ONLY] == "true"
    estate.commit(adoption)
    estate.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git", mode="observe")
    assert yaml.safe_load(estate.export(adoption))["spec"]["visibilityTimeout"] == "99"
    estate.commit(adoption)
    estate.until(adoption, mode="manage", state="adopted", pending_action="")
    estate.restart("sqs", adoption)
    assert queue.get() == 99
    assert yaml.safe_load(estate.export(adoption))["spec"]["visibilityTimeout"] == "99"

    estate.until(estate.act(promotion.demote, adoption), diagnosis_code="awaiting_git", mode="manage")
    estate.commit(adoption)
    estate.until(adoption, mode="observe", state="adopted", pending_action="")
    assert "degraded" not in estate.desk.history(adoption)


def test_a_demotion_keeps_the_spec_that_git_holds(estate):
    def apply():
        """As Argo CD does by default, which removes what the last manifest had and this one lacks."""
        assert estate.kubectl("apply", "-f", "-", text=estate.export(adoption)).returncode == 0

    adoption = estate.adopt(estate.make(Queue), **GIT)
    observed_afresh(estate, adoption, lambda _: apply())
    apply()
    estate.until(adoption, mode="manage", pending_action="")
    apply()

    estate.act(promotion.demote, adoption)
    apply()

    estate.until(adoption, mode="observe", state="adopted")
    assert estate.live(adoption)["spec"]["visibilityTimeout"] == "30"


def test_removing_read_only_alone_is_no_promotion(estate):
    adoption = estate.adopt(estate.make(Queue), **GIT)
    estate.until(estate.ask(adoption), pending_step="remove", withheld=True)
    estate.annotate(adoption, {READ_ONLY: None})
    assert estate.until(adoption, state="degraded", diagnosis_code="guards_removed").mode == "observe"


def test_the_managing_manifest_is_not_offered_while_a_gate_is_off(estate, sandbox):
    adoption = estate.adopt(estate.make(Queue), **GIT)
    prune(estate, estate.ask(adoption))
    with sandbox.controller.gates_off("sqs"):
        estate.until(adoption, pending_action="")
    assert yaml.safe_load(estate.export(adoption))["metadata"]["annotations"][READ_ONLY] == "true"


def test_a_cr_that_git_brings_back_as_it_was_must_go_again(estate):
    adoption = estate.adopt(estate.make(Queue), **GIT)
    old = estate.export(adoption)
    prune(estate, estate.ask(adoption))
    estate.until(adoption, pending_step="observe")
    estate.commit(adoption, old)
    estate.until(adoption, pending_step="remove", withheld=True)


def test_a_spec_that_aws_has_moved_on_from_is_no_longer_offered(estate):
    queue = estate.make(Queue)
    adoption = observed_afresh(estate, estate.adopt(queue, **GIT))
    outdated = estate.export(adoption)
    queue.set(99)
    assert estate.desk.work(adoption).pending_step == "remove"
    assert "visibilityTimeout" not in estate.export(adoption)
    estate.commit(adoption, outdated)
    assert estate.until(adoption, diagnosis_code="guards_removed").mode == "observe"


def test_crossplane_is_promoted_in_two_commits_with_what_it_observed_between(estate):
    queue = estate.make(Queue)
    adoption = estate.adopt(queue, mechanism="crossplane", **GIT)
    queue.set(99)
    estate.until(estate.ask(adoption), diagnosis_code="awaiting_git")
    assert yaml.safe_load(estate.export(adoption))["spec"]["managementPolicies"] == ["Observe"]
    estate.commit(adoption)
    estate.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git")
    estate.commit(adoption)
    estate.until(adoption, mode="manage", state="adopted")
    assert queue.get() == estate.live(adoption)["spec"]["forProvider"]["visibilityTimeoutSeconds"] == 99


def test_the_manifest_that_puts_crossplane_in_charge_follows_aws_at_once(estate):
    queue = estate.make(Queue)
    adoption = estate.adopt(queue, mechanism="crossplane", **GIT)
    estate.until(estate.ask(adoption), diagnosis_code="awaiting_git")
    estate.commit(adoption)
    estate.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git")
    adoption = estate.desk.work(estate.desk.work(adoption))
    queue.set(99)
    estate.kube.patch(
        f"{estate.path(adoption)}/status", {"status": {"atProvider": {"visibilityTimeoutSeconds": 99}}}
    )

    sightings.report(adoption.crs[-1], estate.live(adoption), estate.actor)
    advance(adoption.pk)

    assert yaml.safe_load(estate.export(adoption))["spec"]["forProvider"]["visibilityTimeoutSeconds"] == 99


def test_a_removal_is_offered_only_once_the_live_cr_retains(estate):
    queue = estate.make(Queue)
    adoption = estate.adopt(queue, **GIT)
    estate.annotate(adoption, {READ_ONLY: None, "services.k8s.aws/deletion-policy": "delete"})
    estate.until(
        estate.act(actions.release, adoption), state="releasing", diagnosis_code="awaiting_retention"
    )
    estate.commit(adoption)
    estate.until(adoption, state="releasing", diagnosis_code="awaiting_git_removal")
    assert estate.export(adoption) == ""
    prune(estate, adoption)
    estate.until(adoption, state="released")
    assert queue.get() == 30


def test_a_retry_waits_for_git_again(estate):
    adoption = estate.adopt(estate.make(Queue), **GIT)
    prune(estate, adoption)
    estate.until(adoption, diagnosis_code="deleted_outside")
    estate.until(estate.act(actions.retry, adoption), state="waiting", diagnosis_code="awaiting_git")
    estate.commit(adoption)
    estate.until(adoption, state="adopted")
