"""Promotions that format 1 left half done, or done unsafely, end safely."""

from importlib import import_module

import pytest
import yaml
from django.apps import apps

from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.adoptions.tracker import streams_in_use
from adoptui.kube.watch import Listed
from adoptui.mechanisms import ADOPTION_LABEL
from adoptui.sandbox import UNATTENDED_LABEL
from tests.adoptions.desk import standing
from tests.handover.estate import READ_ONLY, Queue
from tests.handover.test_gitops import prune

MARK = "0123456789abcdef"


def upgrade():
    for operation in import_module("adoptui.adoptions.migrations.0006_safe_handover").Migration.operations:
        operation.code(apps, None)


def store(adoption, step, **fields):
    notes = {"mark": MARK, "generation": 1, "before": {"command": ["hunter2"]}} | fields.pop("notes", {})
    pending = {"pending_action": "promote", "pending_step": step, "handover": notes, "due_at": None}
    Adoption.objects.filter(pk=adoption.pk).update(**pending, **fields)


def hand_over_without_a_spec(estate, adoption):
    """The controller is held back, as if its write of the spec had failed."""
    metadata = {"labels": {UNATTENDED_LABEL: ""}, "annotations": {READ_ONLY: None, "adoptui/handover": MARK}}
    return estate.desk.edit(adoption, {"metadata": metadata, "spec": None})


@pytest.mark.parametrize("mechanism", ["ack", "crossplane"])
@pytest.mark.parametrize("step", ["observe", "hand_over"])
def test_a_step_that_was_not_sent_is_done_on_a_fresh_observation(estate, mechanism, step):
    queue = estate.make(Queue)
    adoption = estate.adopt(queue, mechanism=mechanism)
    store(adoption, step)
    queue.set(99)
    upgrade()
    assert "hunter2" not in str(estate.desk.reload(adoption).handover)
    estate.until(adoption, mode="manage", state="adopted")
    assert queue.get() == 99


def test_a_handover_that_left_no_spec_is_taken_back(estate):
    adoption = estate.adopt(estate.make(Queue))
    store(adoption, "hand_over")
    hand_over_without_a_spec(estate, adoption)
    upgrade()
    stopped = estate.until(adoption, pending_action="", state="adopted")
    assert (stopped.mode, stopped.warnings[-1]["code"]) == ("observe", "promotion_stopped")
    assert estate.live(adoption)["metadata"]["annotations"][READ_ONLY] == "true"


def test_git_is_no_longer_offered_a_manifest_without_a_spec(estate):
    adoption = estate.adopt(estate.make(Queue), delivery="gitops")
    annotations = adoption.manifest["metadata"]["annotations"]
    del annotations[READ_ONLY]
    annotations["adoptui/handover"] = MARK
    store(adoption, "hand_over", manifest=adoption.manifest, notes={"stale_uid": adoption.crs[0].uid})
    prune(estate, adoption)
    estate.desk.look(adoption)
    upgrade()
    assert yaml.safe_load(estate.export(adoption))["metadata"]["annotations"][READ_ONLY] == "true"
    estate.commit(adoption)
    estate.until(adoption, pending_step="hand_over", diagnosis_code="awaiting_git")
    estate.commit(adoption)
    assert estate.live(estate.until(adoption, mode="manage", state="adopted"))["spec"]


def test_a_cr_that_is_managed_without_a_spec_is_found_by_the_trackers_first_list(estate):
    adoption = estate.adopt(estate.make(Queue))
    version = hand_over_without_a_spec(estate, adoption)["metadata"]["resourceVersion"]
    observed = {k: v for k, v in adoption.crs[0].observed.items() if k != "has_spec"} | {"guarded": False}
    CustomResource.objects.update(observed=observed, resource_version=version)
    Adoption.objects.update(mode="manage")
    upgrade()
    for stream in streams_in_use():
        stream.handle(Listed(estate.cluster.client.list_all(stream.kind, ADOPTION_LABEL)[0]))
    assert standing(estate.desk.reload(adoption)) == ("degraded", "empty_spec")
