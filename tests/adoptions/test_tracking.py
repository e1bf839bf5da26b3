from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from adoptui.adoptions import actions
from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.adoptions.status.evaluate import follow_inventory
from adoptui.adoptions.status.watcher import streams_in_use
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Conflict
from adoptui.inventory.accounts import add_account
from adoptui.inventory.models import Resource
from adoptui.inventory.scans import run_scan, start_scan
from adoptui.kube import KubeClient, Unreachable
from adoptui.kube.watch import Changed, Interrupted, Listed
from adoptui.sandbox.seed.storage import create_bucket
from tests.adoptions.driver import standing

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


def test_states_follow_the_controller_both_ways(adopter):
    adoption = adopter.waiting()
    assert standing(adopter.answer(adoption, DENIED)) == ("failed", "access_denied")
    assert standing(adopter.answer(adoption)) == ("adopted", None)
    assert standing(adopter.answer(adoption, BUSY, arn=adoption.resource.arn)) == ("adopted", None)
    assert standing(adopter.answer(adoption, DENIED)) == ("degraded", "access_denied")
    assert Resource.objects.get().state == "degraded"
    assert standing(adopter.answer(adoption)) == ("adopted", None)
    assert adopter.history(adoption) == ["requested", "waiting", "failed", "adopted", "degraded", "adopted"]


def test_a_reworded_error_is_shown_but_is_no_new_event(adopter):
    adoption = adopter.answer(adopter.waiting(), DENIED)
    adoption = adopter.answer(adoption, {**DENIED, "message": "api error AccessDenied, request 2"})
    assert "request 2" in adoption.diagnosis["message"]
    assert adopter.history(adoption) == ["requested", "waiting", "failed"]


def test_created_instead_is_never_retried_or_forgotten(adopter):
    adoption = adopter.answer(adopter.waiting(), arn="arn:aws:s3:::a-new-one", marked=False)
    adopter.kube.delete(adopter.path(adoption))
    adoption = adopter.look(adoption)
    assert standing(adoption) == ("failed", "created_instead")
    assert "a-new-one" in adoption.diagnosis["message"]
    with pytest.raises(Conflict, match="yet another"):
        actions.retry(adoption_id=adoption.pk, actor=adopter.actor)


def test_silence_is_explained_by_a_look_in_aws(adopter, settings):
    adoption = adopter.waiting()
    waited = adoption.due_at - adoption.applied_at
    assert abs(waited.total_seconds() - settings.SILENCE_SECONDS) < 30
    assert adopter.work(adoption).state == "waiting"
    assert standing(adopter.outwait(adoption)) == ("failed", "controller_silent")
    assert adopter.answer(adoption).state == "adopted"


def test_a_resource_that_vanished_before_adoption_is_adopted_once_it_is_back(adopter, aws, own_bucket):
    adoption = adopter.waiting(own_bucket)
    aws("s3").delete_bucket(Bucket=adopter.namespace)
    assert standing(adopter.outwait(adoption)) == ("failed", "not_found_in_aws")
    create_bucket(aws("s3"), adopter.namespace)
    adopter.answer(adoption)
    assert standing(adopter.work(adoption)) == ("adopted", None)


def test_the_silence_clock_is_held_while_older_crs_are_being_answered(adopter):
    older = adopter.waiting("arn:aws:s3:::shop-invoices")
    adoption = adopter.waiting()
    adopter.answer(older)
    assert standing(adopter.outwait(adoption)) == ("waiting", "awaiting_controller")
    CustomResource.objects.filter(adoption=older).update(answered_at=timezone.now() - timedelta(hours=1))
    assert standing(adopter.work(adoption)) == ("failed", "controller_silent")


def test_scans_degrade_and_restore_an_adoption(adopter, aws, scan, own_bucket):
    adoption = adopter.adopted(own_bucket)
    aws("s3").delete_bucket(Bucket=adopter.namespace)
    scan("s3.Bucket")
    assert standing(adopter.look(adoption)) == ("degraded", "not_found_in_aws")
    create_bucket(aws("s3"), adopter.namespace)
    scan("s3.Bucket")
    assert adopter.reload(adoption).state == "adopted"


def test_a_copy_with_our_label_is_not_taken_for_ours(adopter):
    adoption = adopter.adopted()
    copy = adopter.create_by_hand(adoption, name="copy", labels=adoption.manifest["metadata"]["labels"])
    deliver(Changed({**copy, "status": {"conditions": [DENIED]}}, deleted=False))
    deliver(Changed(copy, deleted=True))
    assert adopter.history(adoption) == ["requested", "waiting", "adopted"]


def test_a_late_event_changes_nothing(adopter):
    adoption = adopter.answer(adopter.waiting(), DENIED)
    late = adopter.live(adoption)
    adopter.answer(adoption)
    deliver(Changed(late, deleted=False))
    assert adopter.reload(adoption).state == "adopted"


def test_late_events_of_a_replaced_cr_change_nothing(adopter):
    adoption = adopter.answer(adopter.waiting(), DENIED)
    old = adopter.live(adoption)
    actions.retry(adoption_id=adoption.pk, actor=adopter.actor)
    adopter.work(adoption)
    deliver(Changed(old, deleted=False))
    deliver(Changed(old, deleted=True))
    assert adopter.history(adoption)[-2:] == ["retried", "waiting"]


def test_a_removed_label_is_put_back_and_is_no_deletion(adopter):
    adoption = adopter.adopted()
    labelled = adopter.live(adoption)
    adopter.edit(adoption, {"metadata": {"labels": {"adoptui/adoption-id": None}}})
    deliver(Changed(labelled, deleted=True))
    assert adopter.reload(adoption).state == "adopted"
    assert adopter.live(adoption)["metadata"]["labels"]["adoptui/adoption-id"] == str(adoption.pk)


def test_a_deletion_during_a_disconnect_is_found_by_the_next_list(adopter):
    adoption = adopter.adopted()
    deliver(Interrupted(Unreachable("down")))
    assert Cluster.objects.get().error == "Cannot watch buckets.s3.services.k8s.aws: down"
    adopter.kube.delete(adopter.path(adoption))
    deliver(Listed([]))
    assert standing(adopter.reload(adoption)) == ("degraded", "deleted_outside")
    assert Cluster.objects.get().error == ""


def test_a_label_with_another_value_is_put_right(adopter):
    adoption = adopter.adopted()
    deliver(
        Changed(adopter.edit(adoption, {"metadata": {"labels": {"adoptui/adoption-id": "a"}}}), deleted=False)
    )
    assert adopter.live(adoption)["metadata"]["labels"]["adoptui/adoption-id"] == str(adoption.pk)


def test_guards_that_are_edited_away_degrade_it_until_they_are_back(adopter):
    adoption = adopter.adopted()
    for value, expected in ((None, ("degraded", "guards_removed")), ("true", ("adopted", None))):
        adopter.edit(adoption, {"metadata": {"annotations": {"services.k8s.aws/read-only": value}}})
        assert standing(adopter.look(adoption)) == expected


def test_only_success_ends_a_degradation(adopter):
    adoption = adopter.answer(adopter.adopted(), DENIED)
    assert standing(adopter.answer(adoption, BUSY, arn=adoption.resource.arn)) == ("degraded", "not_ready")


def test_an_outage_that_is_over_is_no_longer_the_diagnosis(adopter, monkeypatch):
    adoption = adopter.waiting()
    with monkeypatch.context() as outage:
        outage.setattr(KubeClient, "get", Mock(side_effect=Unreachable("down")))
        assert [standing(adopter.work(adoption)) for _ in range(10)][-1] == ("failed", "cluster_unreachable")
    deliver(Listed([adopter.live(adoption)]))
    assert standing(adopter.reload(adoption)) == ("waiting", "awaiting_controller")
    assert standing(adopter.outwait(adoption)) == ("failed", "controller_silent")


def test_a_job_that_an_outage_postponed_is_due_once_the_watch_is_back(adopter, monkeypatch):
    adoption = actions.release(adoption_id=adopter.waiting().pk, actor=adopter.actor)
    with monkeypatch.context() as outage:
        outage.setattr(KubeClient, "get", Mock(side_effect=Unreachable("down")))
        assert [adopter.work(adoption) for _ in range(8)][-1].due_at > timezone.now()
    deliver(Listed([adopter.live(adoption)]))
    assert adopter.reload(adoption).due_at <= timezone.now()


def test_a_scan_through_another_registration_of_the_account_degrades_it_too(adopter, aws, own_bucket):
    adoption = adopter.adopted(own_bucket)
    twin = add_account(actor=adopter.actor, name="twin", regions=["us-east-1"])
    run_scan(start_scan(actor=adopter.actor, account=twin, types=["s3.Bucket"]), follow_inventory)
    aws("s3").delete_bucket(Bucket=adopter.namespace)
    Adoption.objects.update(due_at=None)
    run_scan(start_scan(actor=adopter.actor, account=twin, types=["s3.Bucket"]), follow_inventory)
    assert standing(adopter.work(adoption)) == ("degraded", "not_found_in_aws")


def test_an_arn_that_is_stale_in_the_inventory_is_looked_up_before_the_controller_is_blamed(adopter):
    adoption = adopter.waiting("arn:aws:ecs:us-east-1:123456789012:cluster/blue")
    true_arn = adoption.resource.arn
    Resource.objects.update(arn=f"{true_arn}-of-last-year")
    Adoption.objects.update(due_at=None)
    adopter.answer(adoption, arn=true_arn)
    assert standing(adopter.work(adoption)) == ("adopted", None)
