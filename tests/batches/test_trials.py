"""One resource of each kind is promoted first, and a failed proof pauses the batch."""

from adoptui.adoptions.evidence.report import report_on
from adoptui.adoptions.models import Evidence
from adoptui.batches import actions, operations
from adoptui.batches.concerns import available
from tests.batches.driver import reasons
from tests.batches.test_handover import adopted, confirm, modes, planned, queues  # noqa: F401
from tests.drift.mishaps import spoiling_the_spec

# ruff: noqa: F811


def paused_by_harm(batcher, queues, monkeypatch):
    batch = adopted(batcher, queues)
    outcome = confirm(batcher, batch, planned(batcher, batch))
    with monkeypatch.context() as patch:
        spoiling_the_spec(patch, visibilityTimeout="1")
        batch = batcher.until(
            batch, lambda now: now.state == "paused" and "manage" not in modes(batcher, now)
        )
    return batch, outcome


def test_the_others_wait_until_the_first_is_proven(batcher, queues):
    batch = adopted(batcher, queues)
    confirm(batcher, batch, planned(batcher, batch))
    assert [operations.run_items(batch), operations.run_items(batch)] == [1, 0]

    batcher.until(batch, lambda now: now.state == "done")

    first, *others = Evidence.objects.order_by("handed_over_at")
    assert [other.read_before_at > first.concluded_at for other in others] == [True, True]
    assert report_on(batch.adoptions).counts["unchanged"] == 3


def test_a_failed_proof_harms_one_and_pauses_until_somebody_resumes(batcher, queues, monkeypatch):
    batch, _ = paused_by_harm(batcher, queues, monkeypatch)
    assert (batch.diagnosis["code"], [queue.get() for queue in queues]) == ("proof_failed", [1, 30, 30])
    assert (batcher.work(batch).state, available(batch, batcher.actor)["resume"]) == ("paused", 2)

    actions.resume(batch_id=batch.pk, actor=batcher.actor)
    batcher.until(batch, lambda now: now.state == "done")

    report = report_on(batch.adoptions)
    assert modes(batcher, batch) == ["observe", "manage", "manage"]
    assert (report.verdict, report.counts["unchanged"]) == ("changed", 2)


def test_a_paused_promotion_can_be_cancelled(batcher, queues, monkeypatch):
    batch, outcome = paused_by_harm(batcher, queues, monkeypatch)
    actions.cancel(batch_id=batch.pk, actor=batcher.actor)
    batcher.until(batch, lambda now: now.state == "done")
    assert (list(reasons(outcome.left).values()), modes(batcher, batch)) == (
        [["stopped"]] * 2,
        ["observe"] * 3,
    )
