"""Every promotion is bracketed by adoptui's own reads, and one that changes AWS is undone."""

import json
import time

import pytest

from adoptui.adoptions import actions
from adoptui.adoptions.drift import services as drift
from adoptui.adoptions.evidence.report import handover_of
from adoptui.adoptions.models import Evidence
from adoptui.adoptions.promotion import services as promotion
from adoptui.audit.models import Event
from adoptui.aws.reader import Reader
from adoptui.notifications.models import Notification
from adoptui.sandbox import UNATTENDED_LABEL
from tests.adoptions.driver import codes, standing
from tests.drift.mishaps import failing, spoiling_the_spec
from tests.handover.driver import READ_ONLY, Key, Queue, Role, Target, changes
from tests.sandbox.scratch import REGION
from tests.support.waiting import eventually


@pytest.mark.parametrize(("mechanism", "tags"), [("ack", 2), ("crossplane", 3)])
def test_a_clean_handover_is_proven_and_names_the_tags(promoter, mechanism, tags):
    queue = promoter.make(Queue)
    queue.set(99)
    adoption = promoter.promote(promoter.adopt(queue, mechanism=mechanism))
    handover = handover_of(adoption)
    assert (handover.verdict, handover.unexpected, handover.unread) == ("unchanged", [], [])
    assert len([c for c in handover.expected if c["field"].startswith("Tags.")]) == tags
    assert handover.compared >= 6
    assert handover.read_before_at < handover.handed_over_at < handover.concluded_at
    assert (handover.requested_by, adoption.drifted) == ("tester", False)


def test_a_handover_that_changes_aws_is_demoted_told_and_recovers_once_that_is_put_back(
    promoter, settings, monkeypatch, scan
):
    settings.NOTIFY_URL = "http://127.0.0.1:1/"
    key = promoter.make(Key)
    key.set(True)
    adoption = promoter.adopt(key)
    spoiling_the_spec(monkeypatch, enableKeyRotation=False)

    adoption = promoter.until(promoter.ask(adoption), state="degraded", mode="observe", pending_action="")

    assert adoption.diagnosis_code == "changed_by_handover"
    assert promoter.live(adoption)["metadata"]["annotations"][READ_ONLY] == "true"
    handover = handover_of(adoption)
    assert (handover.verdict, handover.unexpected) == (
        "changed",
        [{"field": "KeyRotationEnabled", "before": True, "after": False}],
    )
    [told] = Notification.objects.get(event="adoption.degraded").items
    assert "The handover changed KeyRotationEnabled" in told["text"]
    assert codes(promoter.plan(adoption).errors) == ["wrong_state"]
    scan("kms.Key")
    assert standing(promoter.adopter.look(adoption)) == ("degraded", "changed_by_handover")

    key.set(True)
    scan("kms.Key")
    assert standing(promoter.adopter.reload(adoption)) == ("adopted", None)


def test_accepting_what_a_handover_changed_ends_the_alarm_and_no_value_is_audited(promoter, monkeypatch):
    adoption = promoter.adopt(promoter.make(Queue))
    spoiling_the_spec(monkeypatch, visibilityTimeout="4711")
    adoption = promoter.until(promoter.ask(adoption), state="degraded", mode="observe", pending_action="")

    drift.accept(drift=adoption.drift.get(), actor=promoter.actor)

    adoption = promoter.adopter.reload(adoption)
    assert (adoption.state, adoption.drifted, handover_of(adoption).verdict) == ("adopted", False, "changed")
    assert '"4711"' not in json.dumps([event.changes for event in Event.objects.all()])


def test_a_denied_read_refuses_the_plan_and_names_the_action(promoter, monkeypatch):
    adoption = promoter.adopt(promoter.make(Key))
    failing(monkeypatch, "GetKeyPolicy", "AccessDeniedException")
    [error] = promoter.plan(adoption).errors
    assert (error.code, "Allow kms:GetKeyPolicy" in error.message) == ("unreadable_configuration", True)


def test_any_other_failed_read_makes_the_evidence_incomplete(promoter, monkeypatch):
    adoption = promoter.adopt(promoter.make(Key))
    failing(monkeypatch, "GetKeyPolicy", "KMSInternalException")
    assert "unread_settings" in promoter.plan(adoption).warning_codes
    handover = handover_of(promoter.promote(adoption))
    assert (handover.verdict, [gap["action"] for gap in handover.unread]) == (
        "incomplete",
        ["kms:GetKeyPolicy"],
    )


def test_variables_that_aws_may_not_decrypt_are_unread(scan, account, monkeypatch):
    account.regions, first = ["us-east-1"], Reader.first
    refused = {"Environment": {"Error": {"ErrorCode": "KMSAccessDeniedException"}}}
    monkeypatch.setattr(Reader, "first", lambda *arguments: first(*arguments) | refused)
    [gap] = scan("lambda.Function").unread
    assert (gap["field"], gap["action"], gap["code"]) == ("Environment", "kms:Decrypt", "access_denied")


def test_a_role_is_not_promoted_while_its_policies_cannot_be_read(promoter, monkeypatch):
    adoption = promoter.adopt(promoter.make(Role))
    failing(monkeypatch, "ListRolePolicies", "ServiceFailure")
    assert codes(promoter.plan(adoption).errors) == ["aws_error"]


def test_the_plan_shows_a_change_in_any_setting_and_has_a_new_digest(promoter, aws):
    key = promoter.make(Key)
    adoption = promoter.adopt(key)
    before = promoter.plan(adoption)
    aws("kms", REGION).disable_key(KeyId=key.identifier)
    after = promoter.plan(adoption)
    assert (changes(before), changes(after)["Enabled"]) == ({}, (True, False))
    assert (after.digest != before.digest, after.compared > 5) == (True, True)


def test_a_change_while_the_controller_reads_makes_it_read_again(promoter, aws):
    queue = promoter.make(Queue)
    adoption = promoter.ask(promoter.adopt(queue))
    eventually(lambda: promoter.adopter.work(adoption).pending.read, "the first read")
    aws("sqs", REGION).set_queue_attributes(QueueUrl=queue.identifier, Attributes={"DelaySeconds": "9"})
    assert promoter.until(adoption, pending_step="hand_over").pending.tries == 1
    adoption = promoter.until(adoption, mode="manage", pending_action="")
    assert adoption.evidence.get().before.settings["DelaySeconds"] == "9"


@pytest.mark.parametrize(
    ("condition", "verdict"), [("Other", "pending"), ("ACK.LateInitialized", "unchanged")]
)
def test_a_controller_that_reports_no_success_is_at_rest_only_if_it_initialises_late(
    promoter, condition, verdict
):
    driver = promoter.adopter
    adoption = promoter.until(promoter.ask(promoter.adopt(promoter.make(Queue))), pending_step="hand_over")
    driver.edit(adoption, {"metadata": {"labels": {UNATTENDED_LABEL: ""}}})
    eventually(lambda: promoter.until(adoption).pending.sent_at, "the handover")
    late = {"status": "False", "lastTransitionTime": "2100-01-01T00:00:00Z"}
    unsynced = [late | {"type": name} for name in ("ACK.ResourceSynced", condition)]
    promoter.kube.patch(f"{promoter.path(adoption)}/status", {"status": {"conditions": unsynced}})
    managed = promoter.until(adoption, mode="manage")
    assert (managed.state, managed.evidence.get().verdict) == ("adopted", verdict)


def managed_through_git(promoter, thing):
    adoption = promoter.adopt(thing, delivery="gitops")
    promoter.commit(promoter.until(promoter.ask(adoption), pending_step="hand_over"))
    return promoter.until(adoption, mode="manage", pending_action="")


def test_through_git_the_evidence_waits_for_an_ack_that_no_tag_can_wake(promoter):
    adoption = managed_through_git(promoter, promoter.make(Target))
    handover = handover_of(adoption)
    assert (handover.verdict, "next resync" in handover.explanation) == ("pending", True)

    time.sleep(1)  # its conditions are dated to the second
    promoter.restart("applicationautoscaling", adoption)
    assert promoter.until(adoption, mode="manage").evidence.get().verdict == "unchanged"


def test_a_release_before_the_proof_leaves_it_incomplete(promoter):
    adoption = managed_through_git(promoter, promoter.make(Target))
    committed = promoter.export(adoption)
    promoter.until(promoter.act(actions.release, adoption), diagnosis_code="awaiting_git_removal")
    promoter.kubectl("delete", "-f", "-", text=committed)
    assert handover_of(promoter.until(adoption, state="released")).verdict == "incomplete"


def test_what_was_promoted_before_settings_were_read_says_so(promoter):
    adoption = promoter.adopt(promoter.make(Queue))
    assert (handover_of(adoption).verdict, handover_of(adoption).is_requested) == ("pending", False)
    adoption = promoter.promote(adoption)
    Evidence.objects.all().delete()
    handover = handover_of(adoption)
    assert (handover.verdict, handover.unread[0]["code"]) == ("incomplete", "no_earlier_read")
    assert promoter.until(promoter.act(promotion.demote, adoption), mode="observe").state == "adopted"
