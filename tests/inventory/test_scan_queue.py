"""Whose scan goes first, why the others wait, and cancelling."""

import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.core.problems import Conflict
from adoptui.inventory import scans
from adoptui.inventory.models import SCHEDULER, Account, Resource, Scan
from adoptui.inventory.scan_queue import next_asked_for, runnable, waits
from adoptui.inventory.scans import cancel_scan, run_scan, start_scan
from adoptui.jobs.leases import lease

pytestmark = pytest.mark.django_db


def queued(account, by=SCHEDULER):
    account, _ = Account.objects.get_or_create(name=account, defaults={"regions": ["us-east-1"]})
    return start_scan(actor=Actor(by), account=account)


def taken_up(scan):
    Scan.objects.filter(pk=scan.pk).update(state="running", **lease(uuid.uuid4()))
    return scan


def test_an_accounts_scans_take_turns_and_a_persons_overtakes_the_scheduled_one():
    scheduled, first, second = queued("shop"), queued("shop", "ann"), queued("shop", "bob")
    elsewhere = queued("other")
    assert set(runnable()) == {first, elsewhere}
    assert {(waits()[scan.pk].code, waits()[scan.pk].scan) for scan in (scheduled, second)} == {
        ("account_busy", first.pk)
    }


def test_a_scan_keeps_its_account_until_its_worker_lets_go_even_if_it_is_cancelled(actor):
    running, asked = taken_up(queued("shop")), queued("shop", "ann")
    assert (next_asked_for(), list(waits()), waits()[asked.pk].scan) == (None, [asked.pk], running.pk)
    cancel_scan(actor=actor, scan=running)
    assert next_asked_for() is None
    Scan.objects.update(lease_until=None)
    assert next_asked_for() == asked


def test_one_scan_goes_before_somebody_elses_many_and_those_before_the_schedule():
    taken_up(queued("busy"))
    scheduled, many = queued("nightly"), [queued(f"member-{number}", "ci") for number in range(3)]
    one = queued("shop", "ann")
    assert next_asked_for() == one
    assert [waits()[scan.pk].message for scan in (one, many[0], scheduled)] == [
        "It waits for a worker, and is next. The workers are busy with 1 scan.",
        "It waits for a worker, behind 1 other scan. The workers are busy with 1 scan.",
        "It waits for a worker, behind 4 other scans. The workers are busy with 1 scan. "
        "Scans that people ask for go first.",
    ]


@pytest.mark.parametrize(("minutes", "code"), [(-1, "no_worker"), (1, "interrupted")])
def test_a_scan_that_nothing_is_ahead_of_says_why_it_waits(minutes, code):
    scan = queued("shop", "ann")
    Scan.objects.update(due_at=timezone.now() + timedelta(minutes=minutes))
    assert waits()[scan.pk].code == code


def test_a_scan_that_is_cancelled_while_queued_never_runs(actor):
    scan = queued("shop", "ann")
    cancel_scan(actor=actor, scan=scan)
    run_scan(scan, lambda rows: None)
    assert Scan.objects.values_list("state", "started_at", "due_at").get() == ("cancelled", None, None)
    assert Account.objects.get().next_scan_at is None
    assert Event.objects.get(action="scan.cancelled").actor == actor.name
    with pytest.raises(Conflict, match="already cancelled"):
        cancel_scan(actor=actor, scan=scan)


@pytest.fixture
def deleted_queue(scan, aws, namespace):
    url = aws("sqs").create_queue(QueueName=namespace)["QueueUrl"]
    scan("sqs.Queue")
    aws("sqs").delete_queue(QueueUrl=url)
    return Resource.objects.filter(name=namespace)


def test_a_scan_that_is_cancelled_while_it_runs_marks_nothing_as_gone(deleted_queue, account, actor):
    running = start_scan(actor=actor, account=account, types=["sqs.Queue"])

    def cancel_at_the_last_step(_):
        if running.steps_done == running.steps_total:
            cancel_scan(actor=actor, scan=running)

    run_scan(running, cancel_at_the_last_step)
    assert Scan.objects.values_list("state", "disappeared").first() == ("cancelled", 0)
    assert deleted_queue.get().gone_at is None
    assert not Event.objects.filter(action="scan.finished", target=str(running)).exists()


def test_once_it_has_marked_what_is_gone_it_is_too_late_to_cancel(deleted_queue, scan, actor, monkeypatch):
    def cancel(_, scan, **__):
        with pytest.raises(Conflict, match="has read everything"):
            cancel_scan(actor=actor, scan=scan)

    monkeypatch.setattr(scans.listed, "send", cancel)
    assert (scan("sqs.Queue").state, deleted_queue.get().state) == ("done", "gone")
