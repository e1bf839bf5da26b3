import threading
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from adoptui.adoptions.models import Adoption
from adoptui.adoptions.status import watcher
from adoptui.batches import actions, pacing
from adoptui.batches.models import Batch
from adoptui.batches.services import halted
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Resource
from adoptui.tasks import sweeper
from tests.adoptions.driver import SYNCED, standing
from tests.batches.driver import TERMINAL, reasons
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


def test_only_so_many_are_unconfirmed_at_a_time(batcher, halts):
    batch = batcher.work(batcher.start(batcher.buckets(3), max_in_flight=2))
    first, second, third = batcher.items(batch)
    assert batcher.states(batch) == ["waiting", "waiting", "queued"]
    assert standing(third) == ("queued", "awaiting_turn")
    assert (batcher.live_names(), batch.due_at) == ({first.name, second.name}, None)

    batcher.adopter.answer(first)
    assert Batch.objects.get().due_at is not None
    batcher.work(batch)
    assert batcher.states(batch) == ["adopted", "waiting", "waiting"]

    batcher.adopter.answer(second)
    batcher.adopter.answer(batcher.adopter.reload(third), TERMINAL)
    assert batcher.work(batch).state == "done"
    assert halts == [("done", "batch.finished")]
    assert batcher.history(batch) == ["requested", "finished"]
    assert batcher.adopter.history(first) == ["requested", "waiting", "adopted"]
    assert list(Resource.objects.values_list("state", flat=True)) == ["adopted", "adopted", "failed"]


def test_failures_in_a_row_pause_it_until_it_is_resumed(batcher, halts):
    batch = batcher.work(batcher.start(batcher.buckets(6), max_in_flight=2, pause_after_failures=2))
    for adoption in batcher.items(batch)[:2]:
        batcher.adopter.answer(adoption, TERMINAL)

    batch = batcher.work(batch)

    assert (batch.state, batch.diagnosis["code"]) == ("paused", "too_many_failures")
    assert batcher.states(batch) == ["failed"] * 2 + ["queued"] * 4
    assert halts == [("paused", "batch.paused")]
    actions.resume(batch_id=batch.pk, actor=batcher.actor)
    batch = batcher.work(batch)
    assert (batch.state, batch.diagnosis) == ("running", None)
    assert batcher.states(batch) == ["failed"] * 2 + ["waiting"] * 2 + ["queued"] * 2


def test_a_failure_just_after_the_look_for_failures_makes_no_room(batcher, monkeypatch):
    batch = batcher.work(batcher.start(batcher.buckets(2), max_in_flight=1, pause_after_failures=1))
    first, look = batcher.items(batch)[0], pacing.cause_to_pause

    def look_then_fail(current):
        cause = look(current)
        Adoption.objects.filter(pk=first.pk).update(state="failed")
        return cause

    monkeypatch.setattr(pacing, "cause_to_pause", look_then_fail)
    batcher.work(batch)

    assert (batcher.work(batch).state, batcher.live_names()) == ("paused", {first.name})


@pytest.mark.parametrize(("failing", "limit"), [((0, 2), 2), ((0, 1, 2), 0)])
def test_scattered_failures_or_no_limit_do_not_pause_it(batcher, failing, limit):
    batch = batcher.work(batcher.start(batcher.buckets(5), max_in_flight=3, pause_after_failures=limit))
    for position in failing:
        batcher.adopter.answer(batcher.items(batch)[position], TERMINAL)

    assert batcher.work(batch).state == "running"
    assert "queued" not in batcher.states(batch)


def test_a_name_taken_meanwhile_fails_only_that_item(batcher):
    batch = batcher.start(batcher.buckets(4))
    theirs = [batcher.occupy(adoption.name) for adoption in batcher.items(batch)[::2]]

    batcher.work(batch)

    items = batcher.items(batch)
    assert [standing(a) for a in items[::2]] == [("failed", "name_taken")] * 2
    assert [a.state for a in items[1::2]] == ["waiting"] * 2
    assert [batcher.adopter.live(a) for a in items[::2]] == theirs


def test_gates_turned_off_since_the_plan_stop_it_before_anything_is_created(batcher, sandbox):
    batch = batcher.start(batcher.buckets(5), pause_after_failures=2)

    with sandbox.controller.gates_off("s3"):
        batch = batcher.work(batch)

    assert (batch.state, batcher.live_names()) == ("paused", set())
    assert [standing(a) for a in batcher.items(batch)[:3]] == [("failed", "gates_off")] * 2 + [
        ("queued", "awaiting_turn")
    ]
    assert actions.cancel(batch_id=batch.pk, actor=batcher.actor).counts["done"] == 5


def test_a_crash_after_the_creates_is_taken_over(batcher, monkeypatch):
    batch = batcher.start(batcher.buckets(3))
    with monkeypatch.context() as patch:
        patch.setattr("adoptui.adoptions.jobs.create._note_created", lambda *_: 1 / 0)
        assert batcher.work(batch).diagnosis["code"] == "internal_error"
    uids = [batcher.adopter.live(adoption)["metadata"]["uid"] for adoption in batcher.items(batch)]
    assert batcher.states(batch) == ["queued"] * 3

    assert batcher.work(batch).diagnosis is None

    assert [(a.state, a.crs[0].uid) for a in batcher.items(batch)] == [("waiting", uid) for uid in uids]


def test_a_cluster_that_is_away_fails_no_item(batcher):
    batch = batcher.start(batcher.buckets(3))
    Cluster.objects.update(context="no-such-context")

    batch = batcher.work(batch)

    assert (batch.diagnosis["code"], batch.unsent.count()) == ("cluster_unreachable", 3)
    assert batch.due_at is not None
    Batch.objects.update(attempts=9)
    assert batcher.work(batch).state == "paused"
    Cluster.objects.update(context=batcher.cluster.context)
    actions.resume(batch_id=batch.pk, actor=batcher.actor)
    assert batcher.work(batch).counts["waiting"] == 3


def test_the_sweeper_calls_once_for_a_whole_batch(batcher, monkeypatch):
    batch = batcher.work(batcher.start(batcher.buckets(3)))
    Adoption.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    calls = []
    monkeypatch.setattr(sweeper, "wake", lambda *call: calls.append(call))

    sweeper.sweep()

    assert [call for call in calls if call[0].endswith(".advance")] == [("batches.advance", batch.pk)]


def test_the_tracker_takes_in_a_burst(batcher):
    batch, stop = batcher.start(batcher.buckets(20)), threading.Event()
    (stream,) = watcher.streams_in_use()
    watch = threading.Thread(target=stream.run, args=[stop])
    watch.start()
    try:
        for adoption in batcher.items(batcher.work(batch)):
            batcher.adopter.edit(
                adoption, {"metadata": {"annotations": {"services.k8s.aws/adopted": "true"}}}
            )
            bound = {"ownerAccountID": "123456789012", "region": "us-east-1", "arn": adoption.resource.arn}
            status = {"conditions": [SYNCED], "ackResourceMetadata": bound}
            batcher.kube.patch(f"{batcher.adopter.path(adoption)}/status", {"status": status})
        eventually(lambda: batcher.states(batch) == ["adopted"] * 20, lambda: batcher.states(batch))
    finally:
        stop.set()
        watch.join()


def test_cancel_says_what_it_left(batcher):
    batch = batcher.work(batcher.start(batcher.buckets(3), max_in_flight=1))

    outcome = actions.cancel(batch_id=batch.pk, actor=batcher.actor)

    assert outcome.counts == {"done": 2, "pending": 0, "left": 1}
    assert reasons(outcome.left) == {batcher.items(batch)[0].resource.name: ["wrong_state"]}
    assert batcher.states(batcher.work(batch)) == ["waiting", "cancelled", "cancelled"]
    assert len(batcher.plan(Resource.objects.filter(state="unadopted", adoption_id=None)).items) == 2


def test_retry_is_paced_and_replaces_the_custom_resources(batcher, aws, request):
    rows = batcher.buckets(2)
    for row in rows:  # a retry reads AWS again
        aws("s3").create_bucket(Bucket=row.name)
        request.addfinalizer(partial(aws("s3").delete_bucket, Bucket=row.name))
    batch = batcher.work(batcher.start(rows))
    old = [batcher.adopter.answer(adoption, TERMINAL).crs[0].uid for adoption in batcher.items(batch)]
    Batch.objects.update(max_in_flight=1)
    assert batcher.work(batch).state == "done"

    actions.retry(batch_id=batch.pk, actor=batcher.actor)

    assert batcher.work(batch).state == "running"
    assert [(a.state, a.crs[0].uid in old) for a in batcher.items(batch)] == [
        ("waiting", False),
        ("queued", True),
    ]


def test_release_removes_all_and_drops_what_was_not_sent(batcher):
    batch = batcher.work(batcher.start(batcher.buckets(4), max_in_flight=2))

    actions.release(batch_id=batch.pk, actor=batcher.actor)

    assert batcher.work(batch).state == "done"
    assert (batcher.states(batch), batcher.live_names()) == (["released"] * 4, set())


@pytest.mark.parametrize("in_dry_run_too", [True, False])
def test_each_cr_has_its_own_dry_run_and_keeps_its_guards(batcher, tmp_path, in_dry_run_too):
    batch = batcher.start(batcher.buckets(5))
    third = batcher.items(batch)[2]

    def rule(write):
        if write.name == third.name and (in_dry_run_too or not write.is_dry_run):
            strip_annotations(write)

    with admitting(batcher.kube, batcher.namespace, tmp_path, rule):
        batcher.work(batch)
    live = [obj for adoption in batcher.items(batch) if (obj := batcher.adopter.live(adoption))]
    assert [third.adapter.retain_patch(obj) for obj in live] == [{}] * (4 if in_dry_run_too else 5)
    assert batcher.states(batch)[2] == ("failed" if in_dry_run_too else "waiting")
