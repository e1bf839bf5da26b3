import re
from datetime import timedelta

import pytest

from adoptui.adoptions import actions
from adoptui.clusters.services import update_cluster
from adoptui.core.problems import Conflict
from adoptui.kube import KubeClient
from adoptui.sandbox import ControlPlane
from tests.adoptions.driver import standing
from tests.support.policies import policy_on_buckets

UNGUARD = {"annotations": {"services.k8s.aws/read-only": None, "services.k8s.aws/deletion-policy": "delete"}}
HOLD = {"metadata": {"finalizers": ["example.com/hold"]}}
LET_GO = {"metadata": {"finalizers": None}}


def release(adopter, adoption):
    actions.release(adoption_id=adoption.pk, actor=adopter.actor)
    return adopter.work(adoption)


def test_an_edit_between_the_check_and_the_delete_stops_the_delete(adopter, monkeypatch):
    adoption = adopter.adopted()
    adopter.edit(adoption, HOLD)
    delete = KubeClient.delete

    def edit_then_delete(*arguments):
        adopter.edit(adoption, {"metadata": UNGUARD})
        monkeypatch.undo()
        delete(*arguments)

    monkeypatch.setattr(KubeClient, "delete", edit_then_delete)
    release(adopter, adoption)
    assert "deletionTimestamp" not in adopter.live(adoption)["metadata"]
    adopter.work(adoption)
    metadata = adopter.live(adoption)["metadata"]
    assert metadata["deletionTimestamp"]
    assert metadata["annotations"]["services.k8s.aws/deletion-policy"] == "retain"


def test_nothing_is_deleted_if_the_guards_cannot_be_restored(adopter):
    adoption = adopter.adopted()
    adopter.edit(adoption, {"metadata": UNGUARD})
    with policy_on_buckets(adopter.kube, adopter.namespace, operation="UPDATE"):
        assert standing(release(adopter, adoption)) == ("failed", "release_failed")
    assert "deletionTimestamp" not in adopter.live(adoption)["metadata"]
    assert standing(adopter.look(adoption)) == ("failed", "release_failed")
    assert release(adopter, adoption).state == "released"


def test_a_release_waits_for_finalizers_and_names_them(adopter, monkeypatch):
    monkeypatch.setattr("adoptui.adoptions.jobs.attempt.MIN_WAIT", timedelta(0))
    adoption = adopter.adopted()
    adopter.edit(adoption, HOLD)
    release(adopter, adoption)
    assert [adopter.work(adoption).state for _ in range(12)] == ["releasing"] * 12
    assert "example.com/hold" in adopter.reload(adoption).diagnosis["message"]
    adopter.edit(adoption, LET_GO)
    assert standing(adopter.work(adoption)) == ("released", None)


def test_a_cr_that_lost_our_label_is_still_released(adopter):
    adoption = adopter.adopted()
    adopter.edit(adoption, {"metadata": {"labels": {"adoptui/adoption-id": None}}})
    assert release(adopter, adoption).state == "released"
    assert adopter.live(adoption) is None


def test_a_strangers_object_in_our_crs_place_survives_retry_and_release(adopter):
    adoption = adopter.adopted()
    adopter.kube.delete(adopter.path(adoption))
    theirs = adopter.create_by_hand(adoption)
    assert standing(adopter.look(adoption)) == ("degraded", "deleted_outside")
    actions.retry(adoption_id=adoption.pk, actor=adopter.actor)
    assert standing(adopter.work(adoption)) == ("failed", "name_taken")
    assert release(adopter, adoption).state == "released"
    assert adopter.live(adoption) == theirs


def test_a_paused_crossplane_resource_that_may_delete_is_made_safe_first(adopter):
    adoption = adopter.waiting(mechanism="crossplane", scope="cluster", name=adopter.namespace)
    adopter.edit(adoption, HOLD)
    adopter.edit(
        adoption,
        {
            "metadata": {"annotations": {"crossplane.io/paused": "true"}},
            "spec": {"managementPolicies": ["*"], "deletionPolicy": "Delete"},
        },
    )
    release(adopter, adoption)
    dying = adopter.edit(adoption, LET_GO)
    assert (dying["spec"]["managementPolicies"], dying["spec"]["deletionPolicy"]) == (["Observe"], "Orphan")
    assert "crossplane.io/paused" not in dying["metadata"]["annotations"]


def test_actions_are_refused_in_the_wrong_state(adopter):
    adoption = adopter.adopted()
    for action in (actions.retry, actions.cancel):
        with pytest.raises(Conflict):
            action(adoption_id=adoption.pk, actor=adopter.actor)
    release(adopter, adoption)
    with pytest.raises(Conflict, match="already released"):
        actions.release(adoption_id=adoption.pk, actor=adopter.actor)
    assert adopter.history(adoption) == ["requested", "waiting", "adopted", "releasing", "released"]


def test_a_failed_release_neither_hides_a_stray_resource_nor_opens_the_way_to_a_retry(adopter):
    adoption = adopter.answer(adopter.waiting(), arn="arn:aws:s3:::a-new-one", marked=False)
    with policy_on_buckets(adopter.kube, adopter.namespace, operation="DELETE"):
        assert "a-new-one" in release(adopter, adoption).diagnosis["message"]
    with pytest.raises(Conflict, match="yet another"):
        actions.retry(adoption_id=adoption.pk, actor=adopter.actor)


def test_a_cluster_with_adoptions_is_moved_only_if_it_is_lost(
    adopter, cluster, sandbox, tmp_path, monkeypatch
):
    adopter.adopted()
    with ControlPlane(tmp_path) as other:
        renamed = re.sub(r"\bsandbox$", "other", other.kubeconfig.read_text(), flags=re.MULTILINE)
        other.kubeconfig.write_text(renamed)
        monkeypatch.setenv("KUBECONFIG", f"{sandbox.kubeconfig}:{other.kubeconfig}")
        with pytest.raises(Conflict, match="other is another cluster"):
            update_cluster(actor=adopter.actor, cluster=cluster, context="other")
        cluster.context = "deleted-from-the-kubeconfig"
        update_cluster(actor=adopter.actor, cluster=cluster, context="other")
    assert cluster.context == "other"
