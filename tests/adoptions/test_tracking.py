from datetime import timedelta

import pytest
from django.utils import timezone

from adoptui.adoptions import actions
from adoptui.adoptions.models import CustomResource
from adoptui.adoptions.tracker import streams_in_use
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Resource
from adoptui.kube import Unreachable
from adoptui.kube.watch import Changed, Interrupted, Listed
from adoptui.problems import Conflict
from adoptui.sandbox.seed.storage import create_bucket
from tests.adoptions.desk import standing

DENIED = {"type": "ACK.Recoverable", "status": "True", "message": "api error AccessDenied"}
BUSY = {"type": "ACK.ResourceSynced", "status": "False", "message": "Resource not synced"}


def deliver(event):
    (stream,) = streams_in_use()
    stream.handle(event)


@pytest.fixture
def own_bucket(aws, namespace):
    create_bucket(aws("s3"), namespace)
    yield f"arn:aws:s3:::{namespace}"
    create_bucket(aws("s3"), namespace)
    aws("s3").delete_bucket(Bucket=namespace)


def test_states_follow_the_controller_both_ways(desk):
    adoption = desk.waiting()
    assert standing(desk.answer(adoption, DENIED)) == ("failed", "access_denied")
    assert standing(desk.answer(adoption)) == ("adopted", None)
    assert standing(desk.answer(adoption, BUSY, arn=adoption.resource.arn)) == ("adopted", None)
    assert standing(desk.answer(adoption, DENIED)) == ("degraded", "access_denied")
    assert Resource.objects.get().state == "degraded"
    assert standing(desk.answer(adoption)) == ("adopted", None)
    assert desk.history(adoption) == ["requested", "waiting", "failed", "adopted", "degraded", "adopted"]


def test_a_reworded_error_is_shown_but_is_no_new_event(desk):
    adoption = desk.answer(desk.waiting(), DENIED)
    adoption = desk.answer(adoption, {**DENIED, "message": "api error AccessDenied, request 2"})
    assert "request 2" in adoption.diagnosis["message"]
    assert desk.history(adoption) == ["requested", "waiting", "failed"]


def test_created_instead_is_never_retried_or_forgotten(desk):
    adoption = desk.answer(desk.waiting(), arn="arn:aws:s3:::a-new-one", marked=False)
    desk.kube.delete(desk.path(adoption))
    adoption = desk.look(adoption)
    assert standing(adoption) == ("failed", "created_instead")
    assert "a-new-one" in adoption.diagnosis["message"]
    with pytest.raises(Conflict, match="yet another"):
        actions.retry(adoption_id=adoption.pk, actor=desk.actor)


def test_silence_is_explained_by_a_look_in_aws(desk, settings):
    adoption = desk.waiting()
    waited = adoption.due_at - adoption.applied_at
    assert abs(waited.total_seconds() - settings.SILENCE_SECONDS) < 30
    assert standing(desk.work(adoption)) == ("failed", "controller_silent")
    assert desk.answer(adoption).state == "adopted"


def test_a_resource_that_vanished_before_adoption_is_adopted_once_it_is_back(desk, aws, own_bucket):
    adoption = desk.waiting(own_bucket)
    aws("s3").delete_bucket(Bucket=desk.namespace)
    assert standing(desk.work(adoption)) == ("failed", "not_found_in_aws")
    create_bucket(aws("s3"), desk.namespace)
    desk.answer(adoption)
    assert standing(desk.work(adoption)) == ("adopted", None)


def test_the_silence_clock_is_held_while_older_crs_are_being_answered(desk):
    older = desk.waiting("arn:aws:s3:::shop-invoices")
    adoption = desk.waiting()
    desk.answer(older)
    assert standing(desk.work(adoption)) == ("waiting", "awaiting_controller")
    CustomResource.objects.filter(adoption=older).update(answered_at=timezone.now() - timedelta(hours=1))
    assert standing(desk.work(adoption)) == ("failed", "controller_silent")


def test_scans_degrade_and_restore_an_adoption(desk, aws, scan, own_bucket):
    adoption = desk.adopted(own_bucket)
    aws("s3").delete_bucket(Bucket=desk.namespace)
    scan("s3.Bucket")
    assert standing(desk.look(adoption)) == ("degraded", "not_found_in_aws")
    create_bucket(aws("s3"), desk.namespace)
    scan("s3.Bucket")
    assert desk.reload(adoption).state == "adopted"


def test_a_copy_with_our_label_is_not_taken_for_ours(desk):
    adoption = desk.adopted()
    copy = desk.create_by_hand(adoption, name="copy", labels=adoption.manifest["metadata"]["labels"])
    deliver(Changed({**copy, "status": {"conditions": [DENIED]}}, deleted=False))
    deliver(Changed(copy, deleted=True))
    assert desk.history(adoption) == ["requested", "waiting", "adopted"]


def test_a_late_event_changes_nothing(desk):
    adoption = desk.answer(desk.waiting(), DENIED)
    late = desk.live(adoption)
    desk.answer(adoption)
    deliver(Changed(late, deleted=False))
    assert desk.reload(adoption).state == "adopted"


def test_late_events_of_a_replaced_cr_change_nothing(desk):
    adoption = desk.answer(desk.waiting(), DENIED)
    old = desk.live(adoption)
    actions.retry(adoption_id=adoption.pk, actor=desk.actor)
    desk.work(adoption)
    deliver(Changed(old, deleted=False))
    deliver(Changed(old, deleted=True))
    assert desk.history(adoption)[-2:] == ["retried", "waiting"]


def test_a_removed_label_is_put_back_and_is_no_deletion(desk):
    adoption = desk.adopted()
    labelled = desk.live(adoption)
    desk.edit(adoption, {"metadata": {"labels": {"adoptui/adoption-id": None}}})
    deliver(Changed(labelled, deleted=True))
    assert desk.reload(adoption).state == "adopted"
    assert desk.live(adoption)["metadata"]["labels"]["adoptui/adoption-id"] == str(adoption.pk)


def test_a_deletion_during_a_disconnect_is_found_by_the_next_list(desk):
    adoption = desk.adopted()
    deliver(Interrupted(Unreachable("down")))
    assert Cluster.objects.get().error == "Cannot watch buckets.s3.services.k8s.aws: down"
    desk.kube.delete(desk.path(adoption))
    deliver(Listed([]))
    assert standing(desk.reload(adoption)) == ("degraded", "deleted_outside")
    assert Cluster.objects.get().error == ""


def test_guards_that_are_edited_away_are_reported(desk):
    adoption = desk.adopted()
    desk.edit(adoption, {"metadata": {"annotations": {"services.k8s.aws/read-only": None}}})
    assert [warning["code"] for warning in desk.look(adoption).warnings] == ["guards_removed"]
    assert desk.history(adoption)[-1] == "guards_changed"
