"""Promotions that format 1 left half done, or done unsafely, end safely."""

from importlib import import_module

import pytest
import yaml
from django.apps import apps

from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.adoptions.status.watcher import streams_in_use
from adoptui.kube.watch import Listed
from adoptui.mechanisms import ADOPTION_LABEL
from adoptui.sandbox import UNATTENDED_LABEL
from tests.adoptions.driver import standing
from tests.handover.driver import READ_ONLY, Queue
from tests.handover.test_gitops import prune

MARK = "0123456789abcdef"


def upgrade():
    for operation in import_module("adoptui.adoptions.migrations.0006_safe_handover").Migration.operations:
        operation.code(apps, None)


def store(adoption, step, **fields):
    notes = {"mark": MARK, "generation": 1, "before": {"command": ["hunter2"]}} | fields.pop("notes", {})
    pending = {"pending_action": "promote", "pending_step": step, "handover": notes, "due_at": None}
    Adoption.objects.filter(pk=adoption.pk).update(**pending, **fields)


def hand_over_without_a_spec(promoter, adoption):
    """The controller is held back, as if its write of the spec had failed."""
    metadata = {"labels": {UNATTENDED_LABEL: ""}, "annotations": {READ_ONLY: None, "adoptui/handover": MARK}}
    return promoter.adopter.edit(adoption, {"metadata": metadata, "spec": None})


@pytest.mark.parametrize("mechanism", ["ack", "crossplane"])
@pytest.mark.parametrize("step", ["observe", "hand_over"])
def test_a_step_that_was_not_sent_is_done_on_a_fresh_observation(promoter, mechanism, step):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue, mechanism=mechanism)
    store(adoption, step)
    queue.set(99)
    upgrade()
    assert "hunter2" not in str(promoter.adopter.reload(adoption).handover)
    promoter.until(adoption, mode="manage", state="adopted")
    assert queue.get() == 99


def test_a_handover_that_left_no_spec_is_taken_back(promoter):
    adoption = promoter.adopt(promoter.make(Queue))
    store(adoption, "hand_over")
    hand_over_without_a_spec(promoter, adoption)
    upgrade()
    stopped = promoter.until(adoption, pending_action="", state="adopted")
    assert (stopped.mode, stopped.warnings[-1]["code"]) == ("observe", "promotion_stopped")
    assert promoter.live(adoption)["metadata"]["annotations"][READ_ONLY] == "true"


def test_git_is_no_longer_offered_a_manifest_without_a_spec(promoter):
    adoption = promoter.adopt(promoter.make(Queue), delivery="gitops")
    annotations = adoption.manifest["metadata"]["annotations"]
    del annotations[READ_ONLY]
    annotations["adoptui/handover"] = MARK
    store(adoption, "hand_over", manifest=adoption.manifest, notes={"stale_uid": adoption.crs[0].uid})
    prune(promoter, adoption)
    promoter.adopter.look(adoption)
    upgrade()
    assert yaml.safe_load(promoter.export(adoption))["metadata"]["annotations"][READ_ONLY] == "true"
    promoter.commit(adoption)
    promoter.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git")
    promoter.commit(adoption)
    assert promoter.live(promoter.until(adoption, mode="manage", state="adopted"))["spec"]


def test_a_cr_that_is_managed_without_a_spec_is_found_by_the_trackers_first_list(promoter):
    adoption = promoter.adopt(promoter.make(Queue))
    version = hand_over_without_a_spec(promoter, adoption)["metadata"]["resourceVersion"]
    observed = {k: v for k, v in adoption.crs[0].observed.items() if k != "has_spec"} | {"guarded": False}
    CustomResource.objects.update(observed=observed, resource_version=version)
    Adoption.objects.update(mode="manage")
    upgrade()
    for stream in streams_in_use():
        stream.handle(Listed(promoter.cluster.client.list_all(stream.kind, ADOPTION_LABEL)[0]))
    assert standing(promoter.adopter.reload(adoption)) == ("degraded", "empty_spec")
