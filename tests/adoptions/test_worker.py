from datetime import timedelta

import pytest
from django.utils import timezone

from adoptui.adoptions import actions
from adoptui.adoptions.jobs.worker import advance
from adoptui.adoptions.models import Adoption
from adoptui.core.problems import Conflict
from adoptui.kube import KubeClient, Unreachable
from tests.adoptions.driver import standing
from tests.support.admission import admitting, strip_annotations
from tests.support.policies import MESSAGE, policy_on_buckets

REAL_CREATE = KubeClient.create


def intercept_create(monkeypatch, replacement):
    """Dry runs go through."""

    def create(*arguments, dry_run=False):
        return REAL_CREATE(*arguments, dry_run=True) if dry_run else replacement(*arguments)

    monkeypatch.setattr(KubeClient, "create", create)


def break_create(monkeypatch, error, *, after_sending=False):
    def create(*arguments):
        if after_sending:
            REAL_CREATE(*arguments)
        raise error

    intercept_create(monkeypatch, create)


def test_a_repeated_message_creates_one_cr(adopter):
    adoption = adopter.waiting()
    uid = adopter.live(adoption)["metadata"]["uid"]
    advance(adoption.pk)
    assert adopter.live(adoption)["metadata"]["uid"] == uid
    assert standing(adopter.reload(adoption)) == ("waiting", "awaiting_controller")
    assert adopter.history(adoption) == ["requested", "waiting"]


def test_a_create_whose_reply_was_lost_is_recognised_as_ours(adopter, monkeypatch):
    adoption = adopter.queued()
    break_create(monkeypatch, Unreachable("timed out"), after_sending=True)
    began = timezone.now()
    adoption = adopter.work(adoption)
    assert standing(adoption) == ("queued", "cluster_unreachable")
    assert adoption.due_at >= began + timedelta(seconds=1)
    with pytest.raises(Conflict, match="Release it instead"):
        actions.cancel(adoption_id=adoption.pk, actor=adopter.actor)
    monkeypatch.undo()
    assert adopter.work(adoption).state == "waiting"


@pytest.mark.parametrize(
    ("error", "code"), [(Unreachable("down"), "cluster_unreachable"), (RuntimeError(), "internal_error")]
)
def test_the_tenth_failure_ends_the_attempts_and_a_retry_starts_anew(adopter, monkeypatch, error, code):
    adoption = adopter.queued()
    break_create(monkeypatch, error)
    assert [adopter.work(adoption).state for _ in range(10)] == ["queued"] * 9 + ["failed"]
    assert (adopter.reload(adoption).diagnosis_code, adopter.reload(adoption).due_at) == (code, None)
    monkeypatch.undo()
    actions.retry(adoption_id=adoption.pk, actor=adopter.actor)
    assert adopter.work(adoption).state == "waiting"


def test_a_row_is_left_to_its_holder_until_the_lease_expires(adopter):
    adoption = adopter.queued()
    Adoption.objects.update(lease_until=timezone.now() + timedelta(seconds=30))
    assert adopter.work(adoption).state == "queued"
    Adoption.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
    assert adopter.work(adoption).state == "waiting"


def test_a_row_that_killed_ten_workers_is_not_run_again(adopter):
    adoption = adopter.queued()
    Adoption.objects.update(attempts=10)
    assert standing(adopter.work(adoption)) == ("failed", "internal_error")
    assert adopter.live(adoption) is None


@pytest.mark.parametrize("mechanism", ["ack", "ack-adopted-resource"])
def test_somebody_elses_object_is_neither_overwritten_nor_deleted(adopter, mechanism):
    adoption = adopter.queued(mechanism=mechanism)
    theirs = adopter.create_by_hand(adoption)
    assert standing(adopter.work(adoption)) == ("failed", "name_taken")
    actions.release(adoption_id=adoption.pk, actor=adopter.actor)
    assert adopter.work(adoption).state == "released"
    assert adopter.kube.items(f"/apis/{theirs['apiVersion']}/namespaces/{adopter.namespace}/buckets") == [
        theirs
    ]


def test_a_policy_added_after_the_request_fails_it_in_the_clusters_words(adopter):
    adoption = adopter.queued()
    with policy_on_buckets(adopter.kube, adopter.namespace):
        adoption = adopter.work(adoption)
    assert standing(adoption) == ("failed", "rejected_by_cluster")
    assert MESSAGE in adoption.diagnosis["message"]
    assert actions.cancel(adoption_id=adoption.pk, actor=adopter.actor).state == "cancelled"


def test_a_release_during_the_create_still_removes_the_cr(adopter, monkeypatch):
    adoption = adopter.queued()

    def create(*arguments):
        actions.release(adoption_id=adoption.pk, actor=adopter.actor)
        return REAL_CREATE(*arguments)

    intercept_create(monkeypatch, create)
    assert adopter.work(adoption).state == "releasing"
    assert adopter.work(adoption).state == "released"
    assert adopter.live(adoption) is None


def test_a_cancel_just_before_the_create_prevents_it(adopter, monkeypatch):
    adoption = adopter.queued()
    list_all = KubeClient.list_all

    def cancel_while_reading_the_gates(*arguments):
        actions.cancel(adoption_id=adoption.pk, actor=adopter.actor)
        return list_all(*arguments)

    monkeypatch.setattr(KubeClient, "list_all", cancel_while_reading_the_gates)
    assert adopter.work(adoption).state == "cancelled"
    assert adopter.live(adoption) is None


@pytest.mark.parametrize("mechanism", ["ack", "ack-adopted-resource"])
def test_nothing_is_created_where_admission_would_strip_the_guards(adopter, tmp_path, mechanism):
    adoption = adopter.queued(mechanism=mechanism)
    with admitting(adopter.kube, adopter.namespace, tmp_path, strip_annotations):
        (error,) = adopter.preview("arn:aws:s3:::shop-invoices", mechanism=mechanism).errors
        assert standing(adopter.work(adoption)) == ("failed", "rejected_by_cluster")
    assert "observe-only" in error.message
    assert adopter.live(adoption) is None


def test_a_retry_sends_what_is_in_aws_now(adopter, aws):
    def register():
        containers = [{"name": "a", "image": "a", "memory": 128}]
        reply = aws("ecs").register_task_definition(family=adopter.namespace, containerDefinitions=containers)
        return reply["taskDefinition"]["taskDefinitionArn"]

    first = register()
    adoption = adopter.waiting(first, mechanism="crossplane")
    second = register()
    adopter.kube.delete(adopter.path(adoption))
    adopter.look(adoption)
    actions.retry(adoption_id=adoption.pk, actor=adopter.actor)
    metadata = adopter.live(adopter.work(adoption))["metadata"]
    for revision in (first, second):
        aws("ecs").deregister_task_definition(taskDefinition=revision)
    assert metadata["annotations"]["crossplane.io/external-name"] == second
    assert metadata["labels"] == adoption.manifest["metadata"]["labels"]
