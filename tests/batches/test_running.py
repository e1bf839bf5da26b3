import threading
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from adoptui.adoptions import tracker
from adoptui.adoptions.models import Adoption
from adoptui.batches import actions, pacing, sending
from adoptui.batches.models import Batch
from adoptui.batches.services import halted
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Resource
from adoptui.tasks import sweeper
from tests.adoptions.desk import SYNCED, standing
from tests.batches.yard import TERMINAL, reasons
from tests.support.admission import admitting, strip_annotations
from tests.support.waiting import eventually


@pytest.fixture
def halts():
    seen = []

    def note(batch, event, **_):
        seen.append((batch.state, event.action))

    halted.connect(note)
    yield seen
    halted.disconnect(note)


def test_only_so_many_are_unconfirmed_at_a_time(yard, halts):
    batch = yard.work(yard.start(yard.buckets(3), max_in_flight=2))
    first, second, third = yard.items(batch)
    assert yard.states(batch) == ["waiting", "waiting", "queued"]
    assert standing(third) == ("queued", "awaiting_turn")
    assert (yard.live_names(), batch.due_at) == ({first.name, second.name}, None)

    yard.desk.answer(first)
    assert Batch.objects.get().due_at is not None
    yard.work(batch)
    assert yard.states(batch) == ["adopted", "waiting", "waiting"]

    yard.desk.answer(second)
    yard.desk.answer(yard.desk.reload(third), TERMINAL)
    assert yard.work(batch).state == "done"
    assert halts == [("done", "batch.finished")]
    assert yard.history(batch) == ["requested", "finished"]
    assert yard.desk.history(first) == ["requested", "waiting", "adopted"]
    assert list(Resource.objects.values_list("state", flat=True)) == ["adopted", "adopted", "failed"]


def test_failures_in_a_row_pause_it_until_it_is_resumed(yard, halts):
    batch = yard.work(yard.start(yard.buckets(6), max_in_flight=2, pause_after_failures=2))
    for adoption in yard.items(batch)[:2]:
        yard.desk.answer(adoption, TERMINAL)

    batch = yard.work(batch)

    assert (batch.state, batch.diagnosis["code"]) == ("paused", "too_many_failures")
    assert yard.states(batch) == ["failed"] * 2 + ["queued"] * 4
    assert halts == [("paused", "batch.paused")]
    actions.resume(batch_id=batch.pk, actor=yard.actor)
    batch = yard.work(batch)
    assert (batch.state, batch.diagnosis) == ("running", None)
    assert yard.states(batch) == ["failed"] * 2 + ["waiting"] * 2 + ["queued"] * 2


def test_a_failure_just_after_the_look_for_failures_makes_no_room(yard, monkeypatch):
    batch = yard.work(yard.start(yard.buckets(2), max_in_flight=1, pause_after_failures=1))
    first, look = yard.items(batch)[0], pacing.cause_to_pause

    def look_then_fail(current):
        cause = look(current)
        Adoption.objects.filter(pk=first.pk).update(state="failed")
        return cause

    monkeypatch.setattr(pacing, "cause_to_pause", look_then_fail)
    yard.work(batch)

    assert (yard.work(batch).state, yard.live_names()) == ("paused", {first.name})


@pytest.mark.parametrize(("failing", "limit"), [((0, 2), 2), ((0, 1, 2), 0)])
def test_scattered_failures_or_no_limit_do_not_pause_it(yard, failing, limit):
    batch = yard.work(yard.start(yard.buckets(5), max_in_flight=3, pause_after_failures=limit))
    for position in failing:
        yard.desk.answer(yard.items(batch)[position], TERMINAL)

    assert yard.work(batch).state == "running"
    assert "queued" not in yard.states(batch)


def test_a_name_taken_meanwhile_fails_only_that_item(yard):
    batch = yard.start(yard.buckets(4))
    theirs = [yard.occupy(adoption.name) for adoption in yard.items(batch)[::2]]

    yard.work(batch)

    items = yard.items(batch)
    assert [standing(a) for a in items[::2]] == [("failed", "name_taken")] * 2
    assert [a.state for a in items[1::2]] == ["waiting"] * 2
    assert [yard.desk.live(a) for a in items[::2]] == theirs


def test_gates_turned_off_since_the_plan_stop_it_before_anything_is_created(yard, sandbox):
    batch = yard.start(yard.buckets(5), pause_after_failures=2)

    with sandbox.controller.gates_off("s3"):
        batch = yard.work(batch)

    assert (batch.state, yard.live_names()) == ("paused", set())
    assert [standing(a) for a in yard.items(batch)[:3]] == [("failed", "gates_off")] * 2 + [
        ("queued", "awaiting_turn")
    ]
    assert actions.cancel(batch_id=batch.pk, actor=yard.actor).counts["done"] == 5


def test_a_crash_after_the_creates_is_taken_over(yard, monkeypatch):
    batch = yard.start(yard.buckets(3))
    with monkeypatch.context() as patch:
        patch.setattr(sending, "note_created", lambda *_: 1 / 0)
        assert yard.work(batch).diagnosis["code"] == "internal_error"
    uids = [yard.desk.live(adoption)["metadata"]["uid"] for adoption in yard.items(batch)]
    assert yard.states(batch) == ["queued"] * 3

    assert yard.work(batch).diagnosis is None

    assert [(a.state, a.crs[0].uid) for a in yard.items(batch)] == [("waiting", uid) for uid in uids]


def test_a_cluster_that_is_away_fails_no_item(yard):
    batch = yard.start(yard.buckets(3))
    Cluster.objects.update(context="no-such-context")

    batch = yard.work(batch)

    assert (batch.diagnosis["code"], batch.unsent.count()) == ("cluster_unreachable", 3)
    assert batch.due_at is not None
    Batch.objects.update(attempts=9)
    assert yard.work(batch).state == "paused"
    Cluster.objects.update(context=yard.cluster.context)
    actions.resume(batch_id=batch.pk, actor=yard.actor)
    assert yard.work(batch).counts["waiting"] == 3


def test_the_sweeper_calls_once_for_a_whole_batch(yard, monkeypatch):
    batch = yard.work(yard.start(yard.buckets(3)))
    Adoption.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    calls = []
    monkeypatch.setattr(sweeper, "wake", lambda *call: calls.append(call))

    sweeper.sweep()

    assert calls == [("batches.advance", batch.pk)]


def test_the_tracker_takes_in_a_burst(yard):
    batch, stop = yard.start(yard.buckets(20)), threading.Event()
    (stream,) = tracker.streams_in_use()
    watch = threading.Thread(target=stream.run, args=[stop])
    watch.start()
    try:
        for adoption in yard.items(yard.work(batch)):
            yard.desk.edit(adoption, {"metadata": {"annotations": {"services.k8s.aws/adopted": "true"}}})
            bound = {"ownerAccountID": "123456789012", "region": "us-east-1", "arn": adoption.resource.arn}
            status = {"conditions": [SYNCED], "ackResourceMetadata": bound}
            yard.kube.patch(f"{yard.desk.path(adoption)}/status", {"status": status})
        eventually(lambda: yard.states(batch) == ["adopted"] * 20, lambda: yard.states(batch))
    finally:
        stop.set()
        watch.join()


def test_cancel_says_what_it_left(yard):
    batch = yard.work(yard.start(yard.buckets(3), max_in_flight=1))

    outcome = actions.cancel(batch_id=batch.pk, actor=yard.actor)

    assert outcome.counts == {"done": 2, "pending": 0, "left": 1}
    assert reasons(outcome.left) == {yard.items(batch)[0].resource.name: ["wrong_state"]}
    assert yard.states(yard.work(batch)) == ["waiting", "cancelled", "cancelled"]
    assert len(yard.plan(Resource.objects.filter(state="unadopted", adoption_id=None)).items) == 2


def test_retry_is_paced_and_replaces_the_custom_resources(yard, aws, request):
    rows = yard.buckets(2)
    for row in rows:  # a retry reads AWS again
        aws("s3").create_bucket(Bucket=row.name)
        request.addfinalizer(partial(aws("s3").delete_bucket, Bucket=row.name))
    batch = yard.work(yard.start(rows))
    old = [yard.desk.answer(adoption, TERMINAL).crs[0].uid for adoption in yard.items(batch)]
    Batch.objects.update(max_in_flight=1)
    assert yard.work(batch).state == "done"

    actions.retry(batch_id=batch.pk, actor=yard.actor)

    assert yard.work(batch).state == "running"
    assert [(a.state, a.crs[0].uid in old) for a in yard.items(batch)] == [
        ("waiting", False),
        ("queued", True),
    ]


def test_release_removes_all_and_drops_what_was_not_sent(yard):
    batch = yard.work(yard.start(yard.buckets(4), max_in_flight=2))

    actions.release(batch_id=batch.pk, actor=yard.actor)

    assert yard.work(batch).state == "done"
    assert (yard.states(batch), yard.live_names()) == (["released"] * 4, set())


@pytest.mark.parametrize("in_dry_run_too", [True, False])
def test_each_cr_has_its_own_dry_run_and_keeps_its_guards(yard, tmp_path, in_dry_run_too):
    batch = yard.start(yard.buckets(5))
    third = yard.items(batch)[2]

    def rule(write):
        if write.name == third.name and (in_dry_run_too or not write.is_dry_run):
            strip_annotations(write)

    with admitting(yard.kube, yard.namespace, tmp_path, rule):
        yard.work(batch)
    live = [obj for adoption in yard.items(batch) if (obj := yard.desk.live(adoption))]
    assert [third.adapter.retain_patch(obj) for obj in live] == [{}] * (4 if in_dry_run_too else 5)
    assert yard.states(batch)[2] == ("failed" if in_dry_run_too else "waiting")
