from datetime import timedelta

import pytest
from django.utils import timezone

from adoptui.adoptions import actions
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.worker import advance
from adoptui.kube import KubeClient, Unreachable
from adoptui.problems import Conflict
from tests.adoptions.desk import standing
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


def test_a_repeated_message_creates_one_cr(desk):
    adoption = desk.waiting()
    uid = desk.live(adoption)["metadata"]["uid"]
    advance(adoption.pk)
    assert desk.live(adoption)["metadata"]["uid"] == uid
    assert standing(desk.reload(adoption)) == ("waiting", "awaiting_controller")
    assert desk.history(adoption) == ["requested", "waiting"]


def test_a_create_whose_reply_was_lost_is_recognised_as_ours(desk, monkeypatch):
    adoption = desk.queued()
    break_create(monkeypatch, Unreachable("timed out"), after_sending=True)
    began = timezone.now()
    adoption = desk.work(adoption)
    assert standing(adoption) == ("queued", "cluster_unreachable")
    assert adoption.due_at >= began + timedelta(seconds=1)
    with pytest.raises(Conflict, match="Release it instead"):
        actions.cancel(adoption_id=adoption.pk, actor=desk.actor)
    monkeypatch.undo()
    assert desk.work(adoption).state == "waiting"


@pytest.mark.parametrize(
    ("error", "code"), [(Unreachable("down"), "cluster_unreachable"), (RuntimeError(), "internal_error")]
)
def test_the_tenth_failure_ends_the_attempts_and_a_retry_starts_anew(desk, monkeypatch, error, code):
    adoption = desk.queued()
    break_create(monkeypatch, error)
    assert [desk.work(adoption).state for _ in range(10)] == ["queued"] * 9 + ["failed"]
    assert (desk.reload(adoption).diagnosis_code, desk.reload(adoption).due_at) == (code, None)
    monkeypatch.undo()
    actions.retry(adoption_id=adoption.pk, actor=desk.actor)
    assert desk.work(adoption).state == "waiting"


def test_a_row_is_left_to_its_holder_until_the_lease_expires(desk):
    adoption = desk.queued()
    Adoption.objects.update(lease_until=timezone.now() + timedelta(seconds=30))
    assert desk.work(adoption).state == "queued"
    Adoption.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
    assert desk.work(adoption).state == "waiting"


def test_a_row_that_killed_ten_workers_is_not_run_again(desk):
    adoption = desk.queued()
    Adoption.objects.update(attempts=10)
    assert standing(desk.work(adoption)) == ("failed", "internal_error")
    assert desk.live(adoption) is None


@pytest.mark.parametrize("mechanism", ["ack", "ack-adopted-resource"])
def test_somebody_elses_object_is_neither_overwritten_nor_deleted(desk, mechanism):
    adoption = desk.queued(mechanism=mechanism)
    theirs = desk.create_by_hand(adoption)
    assert standing(desk.work(adoption)) == ("failed", "name_taken")
    actions.release(adoption_id=adoption.pk, actor=desk.actor)
    assert desk.work(adoption).state == "released"
    assert desk.kube.items(f"/apis/{theirs['apiVersion']}/namespaces/{desk.namespace}/buckets") == [theirs]


def test_a_policy_added_after_the_request_fails_it_in_the_clusters_words(desk):
    adoption = desk.queued()
    with policy_on_buckets(desk.kube, desk.namespace):
        adoption = desk.work(adoption)
    assert standing(adoption) == ("failed", "rejected_by_cluster")
    assert MESSAGE in adoption.diagnosis["message"]
    assert actions.cancel(adoption_id=adoption.pk, actor=desk.actor).state == "cancelled"


def test_a_release_during_the_create_still_removes_the_cr(desk, monkeypatch):
    adoption = desk.queued()

    def create(*arguments):
        actions.release(adoption_id=adoption.pk, actor=desk.actor)
        return REAL_CREATE(*arguments)

    intercept_create(monkeypatch, create)
    assert desk.work(adoption).state == "releasing"
    assert desk.work(adoption).state == "released"
    assert desk.live(adoption) is None


def test_a_cancel_just_before_the_create_prevents_it(desk, monkeypatch):
    adoption = desk.queued()
    list_all = KubeClient.list_all

    def cancel_while_reading_the_gates(*arguments):
        actions.cancel(adoption_id=adoption.pk, actor=desk.actor)
        return list_all(*arguments)

    monkeypatch.setattr(KubeClient, "list_all", cancel_while_reading_the_gates)
    assert desk.work(adoption).state == "cancelled"
    assert desk.live(adoption) is None


@pytest.mark.parametrize("mechanism", ["ack", "ack-adopted-resource"])
def test_nothing_is_created_where_admission_would_strip_the_guards(desk, tmp_path, mechanism):
    adoption = desk.queued(mechanism=mechanism)
    with admitting(desk.kube, desk.namespace, tmp_path, strip_annotations):
        (error,) = desk.preview("arn:aws:s3:::shop-invoices", mechanism=mechanism).errors
        assert standing(desk.work(adoption)) == ("failed", "rejected_by_cluster")
    assert "observe-only" in error.message
    assert desk.live(adoption) is None


def test_a_retry_sends_what_is_in_aws_now(desk, aws):
    def register():
        containers = [{"name": "a", "image": "a", "memory": 128}]
        reply = aws("ecs").register_task_definition(family=desk.namespace, containerDefinitions=containers)
        return reply["taskDefinition"]["taskDefinitionArn"]

    first = register()
    adoption = desk.waiting(first, mechanism="crossplane")
    second = register()
    desk.kube.delete(desk.path(adoption))
    desk.look(adoption)
    actions.retry(adoption_id=adoption.pk, actor=desk.actor)
    metadata = desk.live(desk.work(adoption))["metadata"]
    for revision in (first, second):
        aws("ecs").deregister_task_definition(taskDefinition=revision)
    assert metadata["annotations"]["crossplane.io/external-name"] == second
    assert metadata["labels"] == adoption.manifest["metadata"]["labels"]
