"""Promotions that format 1 left half done, or done unsafely, end safely."""

from contextlib import contextmanager

import pytest
import yaml
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from adoptui.adoptions.status.watcher import streams_in_use
from adoptui.kube.watch import Listed
from adoptui.mechanisms import ADOPTION_LABEL
from adoptui.sandbox import UNATTENDED_LABEL
from tests.adoptions.driver import standing
from tests.handover.driver import READ_ONLY, Queue
from tests.handover.test_gitops import prune

MARK = "0123456789abcdef"
FORMAT_1 = ("adoptions", "0005_pending_step_index")

pytestmark = pytest.mark.django_db(transaction=True)


@contextmanager
def in_format_1():
    """Gives the adoptions and CRs as that format has them. The upgrade follows the block."""
    call_command("migrate", *FORMAT_1, verbosity=0)
    try:
        apps = MigrationLoader(connection).project_state(FORMAT_1).apps
        yield (apps.get_model("adoptions", name).objects for name in ("Adoption", "CustomResource"))
    finally:
        call_command("migrate", verbosity=0)


def upgrade_at(step, notes=None, **fields):
    notes = {"mark": MARK, "generation": 1, "before": {"command": ["hunter2"]}} | (notes or {})
    with in_format_1() as (adoptions, _):
        adoptions.update(pending_action="promote", pending_step=step, handover=notes, due_at=None, **fields)


def hand_over_without_a_spec(promoter, adoption):
    """The controller is held back, as if its write of the spec had failed."""
    metadata = {"labels": {UNATTENDED_LABEL: ""}, "annotations": {READ_ONLY: None, "adoptui/handover": MARK}}
    return promoter.adopter.edit(adoption, {"metadata": metadata, "spec": None})


@pytest.mark.parametrize("mechanism", ["ack", "crossplane"])
@pytest.mark.parametrize("step", ["observe", "hand_over"])
def test_a_step_that_was_not_sent_is_done_on_a_fresh_observation(promoter, mechanism, step):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue, mechanism=mechanism)
    queue.set(99)
    upgrade_at(step)
    assert "hunter2" not in str(promoter.adopter.reload(adoption).pending_details)
    promoter.until(adoption, mode="manage", state="adopted")
    assert queue.get() == 99


def test_a_handover_that_left_no_spec_is_taken_back(promoter):
    adoption = promoter.adopt(promoter.make(Queue))
    hand_over_without_a_spec(promoter, adoption)
    upgrade_at("hand_over")
    stopped = promoter.until(adoption, pending_action="", state="adopted")
    assert (stopped.mode, stopped.warnings[-1]["code"]) == ("observe", "promotion_stopped")
    assert promoter.live(adoption)["metadata"]["annotations"][READ_ONLY] == "true"


def test_git_is_no_longer_offered_a_manifest_without_a_spec(promoter):
    adoption = promoter.adopt(promoter.make(Queue), delivery="gitops")
    annotations = adoption.manifest["metadata"]["annotations"]
    del annotations[READ_ONLY]
    annotations["adoptui/handover"] = MARK
    prune(promoter, adoption)
    with in_format_1() as (_, crs):
        crs.update(observed=None, lost=True)
    upgrade_at("hand_over", {"stale_uid": adoption.crs[0].uid}, manifest=adoption.manifest)
    assert yaml.safe_load(promoter.export(adoption))["metadata"]["annotations"][READ_ONLY] == "true"
    promoter.commit(promoter.until(adoption, diagnosis_code="awaiting_git"))
    promoter.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git")
    promoter.commit(adoption)
    assert promoter.live(promoter.until(adoption, mode="manage", state="adopted"))["spec"]


def test_an_earlier_adoption_keeps_its_file_and_is_promoted_in_one_commit(promoter):
    adoption = promoter.adopt(promoter.make(Queue), delivery="gitops")
    call_command("migrate", "adoptions", "0009_settings_evidence_and_drift", verbosity=0)
    call_command("migrate", verbosity=0)
    file = promoter.adopter.reload(adoption).crs[0].file
    assert file == f"{adoption.namespace}/queue.sqs.services.k8s.aws_{adoption.name}.yaml"
    assert "observes_afresh" not in promoter.plan(adoption).warning_codes


def test_a_cr_that_is_managed_without_a_spec_is_found_by_the_trackers_first_list(promoter):
    adoption = promoter.adopt(promoter.make(Queue))
    version = hand_over_without_a_spec(promoter, adoption)["metadata"]["resourceVersion"]
    observed = {k: v for k, v in adoption.crs[0].observed.items() if k != "has_spec"} | {"guarded": False}
    with in_format_1() as (adoptions, crs):
        crs.update(observed=observed, resource_version=version)
        adoptions.update(mode="manage")
    for stream in streams_in_use():
        stream.handle(Listed(promoter.cluster.client.list_all(stream.kind, ADOPTION_LABEL)[0]))
    assert standing(promoter.adopter.reload(adoption)) == ("degraded", "empty_spec")
