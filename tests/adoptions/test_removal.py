import re
from datetime import timedelta

import pytest

from adoptui.adoptions import actions
from adoptui.clusters.services import update_cluster
from adoptui.kube import KubeClient
from adoptui.problems import Conflict
from adoptui.sandbox import ControlPlane
from tests.adoptions.desk import standing
from tests.support.policies import policy_on_buckets

UNGUARD = {"annotations": {"services.k8s.aws/read-only": None, "services.k8s.aws/deletion-policy": "delete"}}
HOLD = {"metadata": {"finalizers": ["example.com/hold"]}}
LET_GO = {"metadata": {"finalizers": None}}


def release(desk, adoption):
    actions.release(adoption_id=adoption.pk, actor=desk.actor)
    return desk.work(adoption)


def test_an_edit_between_the_check_and_the_delete_stops_the_delete(desk, monkeypatch):
    adoption = desk.adopted()
    desk.edit(adoption, HOLD)
    delete = KubeClient.delete

    def edit_then_delete(*arguments):
        desk.edit(adoption, {"metadata": UNGUARD})
        monkeypatch.undo()
        delete(*arguments)

    monkeypatch.setattr(KubeClient, "delete", edit_then_delete)
    release(desk, adoption)
    assert "deletionTimestamp" not in desk.live(adoption)["metadata"]
    desk.work(adoption)
    metadata = desk.live(adoption)["metadata"]
    assert metadata["deletionTimestamp"]
    assert metadata["annotations"]["services.k8s.aws/deletion-policy"] == "retain"


def test_nothing_is_deleted_if_the_guards_cannot_be_restored(desk):
    adoption = desk.adopted()
    desk.edit(adoption, {"metadata": UNGUARD})
    with policy_on_buckets(desk.kube, desk.namespace, operation="UPDATE"):
        assert standing(release(desk, adoption)) == ("failed", "release_failed")
    assert "deletionTimestamp" not in desk.live(adoption)["metadata"]
    assert standing(desk.look(adoption)) == ("failed", "release_failed")
    assert release(desk, adoption).state == "released"


def test_a_release_waits_for_finalizers_and_names_them(desk, monkeypatch):
    monkeypatch.setattr("adoptui.adoptions.removal.SHORTEST_WAIT", timedelta(0))
    adoption = desk.adopted()
    desk.edit(adoption, HOLD)
    release(desk, adoption)
    assert [desk.work(adoption).state for _ in range(12)] == ["releasing"] * 12
    assert "example.com/hold" in desk.reload(adoption).diagnosis["message"]
    desk.edit(adoption, LET_GO)
    assert standing(desk.work(adoption)) == ("released", None)


def test_a_cr_that_lost_our_label_is_still_released(desk):
    adoption = desk.adopted()
    desk.edit(adoption, {"metadata": {"labels": {"adoptui/adoption-id": None}}})
    assert release(desk, adoption).state == "released"
    assert desk.live(adoption) is None


def test_a_strangers_object_in_our_crs_place_survives_retry_and_release(desk):
    adoption = desk.adopted()
    desk.kube.delete(desk.path(adoption))
    theirs = desk.create_by_hand(adoption)
    assert standing(desk.look(adoption)) == ("degraded", "deleted_outside")
    actions.retry(adoption_id=adoption.pk, actor=desk.actor)
    assert standing(desk.work(adoption)) == ("failed", "name_taken")
    assert release(desk, adoption).state == "released"
    assert desk.live(adoption) == theirs


def test_a_paused_crossplane_resource_that_may_delete_is_made_safe_first(desk):
    adoption = desk.waiting(mechanism="crossplane", scope="cluster", name=desk.namespace)
    desk.edit(adoption, HOLD)
    desk.edit(
        adoption,
        {
            "metadata": {"annotations": {"crossplane.io/paused": "true"}},
            "spec": {"managementPolicies": ["*"], "deletionPolicy": "Delete"},
        },
    )
    release(desk, adoption)
    dying = desk.edit(adoption, LET_GO)
    assert (dying["spec"]["managementPolicies"], dying["spec"]["deletionPolicy"]) == (["Observe"], "Orphan")
    assert "crossplane.io/paused" not in dying["metadata"]["annotations"]


def test_actions_are_refused_in_the_wrong_state(desk):
    adoption = desk.adopted()
    for action in (actions.retry, actions.cancel):
        with pytest.raises(Conflict):
            action(adoption_id=adoption.pk, actor=desk.actor)
    release(desk, adoption)
    with pytest.raises(Conflict, match="already released"):
        actions.release(adoption_id=adoption.pk, actor=desk.actor)
    assert desk.history(adoption) == ["requested", "waiting", "adopted", "releasing", "released"]


def test_a_failed_release_neither_hides_a_stray_resource_nor_opens_the_way_to_a_retry(desk):
    adoption = desk.answer(desk.waiting(), arn="arn:aws:s3:::a-new-one", marked=False)
    with policy_on_buckets(desk.kube, desk.namespace, operation="DELETE"):
        assert "a-new-one" in release(desk, adoption).diagnosis["message"]
    with pytest.raises(Conflict, match="yet another"):
        actions.retry(adoption_id=adoption.pk, actor=desk.actor)


def test_a_cluster_with_adoptions_is_moved_only_if_it_is_lost(desk, cluster, sandbox, tmp_path, monkeypatch):
    desk.adopted()
    with ControlPlane(tmp_path) as other:
        renamed = re.sub(r"\bsandbox$", "other", other.kubeconfig.read_text(), flags=re.MULTILINE)
        other.kubeconfig.write_text(renamed)
        monkeypatch.setenv("KUBECONFIG", f"{sandbox.kubeconfig}:{other.kubeconfig}")
        with pytest.raises(Conflict, match="other is another cluster"):
            update_cluster(actor=desk.actor, cluster=cluster, context="other")
        cluster.context = "deleted-from-the-kubeconfig"
        update_cluster(actor=desk.actor, cluster=cluster, context="other")
    assert cluster.context == "other"
