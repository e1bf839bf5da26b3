import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from adoptui.audit.models import Event
from adoptui.core.problems import Refused
from adoptui.inventory import schedule
from adoptui.inventory.accounts import add_account, update_account
from adoptui.inventory.models import Account, Scan
from adoptui.inventory.scans import cancel_scan, fail_scan, run_scan, start_scan
from adoptui.inventory.schedule import queue_due_scans
from adoptui.jobs.app import QUEUE_DUE_SCANS, celery_app
from adoptui.tasks import scans as scan_tasks


@pytest.fixture
def shop(db):
    return Account.objects.create(name="shop", partition="aws", regions=["us-east-1", "eu-west-1"])


@pytest.fixture
def overdue(shop):
    Account.objects.update(full_scan_ended_at=timezone.now() - timedelta(days=3))
    return shop


def let_pass(**span):
    Account.objects.update(full_scan_ended_at=F("full_scan_ended_at") - timedelta(**span))


def scheduled():
    queue_due_scans()
    return [scan for scan in Scan.objects.all() if scan.is_scheduled]


def test_an_account_that_nobody_has_scanned_is_left_alone(shop):
    Account.objects.update(created_at=timezone.now() - timedelta(days=3))
    assert scheduled() == []


def test_a_full_scan_is_repeated_after_six_hours_and_audited(scan, account):
    scan()
    let_pass(hours=5)
    assert scheduled() == []
    let_pass(hours=1)
    (repeat,) = scheduled()
    assert (repeat.state, repeat.types, repeat.regions) == ("queued", [], account.regions)
    assert Event.objects.get(action="scan.requested", target=str(repeat)).actor == "system:scheduler"
    run_scan(repeat, lambda rows: None)
    assert scheduled() == [repeat]


@pytest.mark.parametrize("scope", [{"types": ["sqs.Queue"]}, {"regions": ["eu-west-1"]}])
def test_a_narrowed_scan_does_not_put_the_full_one_off(overdue, actor, scope):
    narrowed = start_scan(actor=actor, account=overdue, **scope)
    assert scheduled() == []
    fail_scan(narrowed, "credentials", "They expired.")
    assert len(scheduled()) == 1


def test_nothing_piles_up_behind_a_scan_that_has_not_ended(overdue):
    (first,) = scheduled()
    Scan.objects.update(state="running")
    let_pass(days=3)
    assert scheduled() == [first]


def test_a_failing_account_is_tried_once_an_interval(overdue):
    (first,) = scheduled()
    fail_scan(first, "credentials", "They expired.")
    assert scheduled() == [first]
    let_pass(hours=6)
    assert len(scheduled()) == 2


def test_a_cancelled_one_is_not_repeated_before_the_next_interval(overdue, actor):
    (first,) = scheduled()
    cancel_scan(actor=actor, scan=first)
    assert scheduled() == [first]
    Account.objects.update(scheduled_scan_ended_at=F("scheduled_scan_ended_at") - timedelta(hours=6))
    assert len(scheduled()) == 2


@pytest.mark.parametrize(("hours", "at_a_time"), [(6, 1), (1, 4)])
def test_many_that_are_due_are_queued_a_few_at_a_time_the_longest_due_first(db, hours, at_a_time):
    Account.objects.bulk_create(
        Account(
            name=f"member-{days}",
            regions=["us-east-1"],
            scan_interval_hours=hours,
            full_scan_ended_at=timezone.now() - timedelta(days=days),
        )
        for days in range(1, 201)
    )
    assert len(scheduled()) == at_a_time
    expected = {f"member-{200 - place}" for place in range(2 * at_a_time)}
    assert {scan.account.name for scan in scheduled()} == expected


def test_the_schedule_is_turned_off_without_asking_aws(overdue, actor):
    Account.objects.update(profile="removed")
    update_account(actor=actor, account=Account.objects.get(), profile="removed", scan_interval_hours=0)
    assert scheduled() == []
    assert Event.objects.get(action="account.changed").changes == {"scan_interval_hours": [6, 0]}


@pytest.mark.parametrize("hours", [-1, 721])
def test_an_interval_out_of_range_is_refused(shop, actor, hours):
    with pytest.raises(Refused, match="1 to 720 hours, or 0"):
        update_account(actor=actor, account=shop, scan_interval_hours=hours)
    with pytest.raises(Refused, match="1 to 720 hours, or 0"):
        add_account(actor=actor, name="new", regions=["us-east-1"], scan_interval_hours=hours)


@pytest.mark.django_db(transaction=True)
def test_two_schedulers_that_both_find_it_due_queue_one_scan(overdue, monkeypatch):
    both_found_it_due, queue = threading.Barrier(2), schedule._queue_if_still_due

    def queue_together(account_id):
        both_found_it_due.wait(60)
        queue(account_id)

    def tick(_):
        try:
            queue_due_scans()
        finally:
            connection.close()

    monkeypatch.setattr(schedule, "_queue_if_still_due", queue_together)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(tick, range(2)))
    assert Scan.objects.count() == Event.objects.filter(action="scan.requested").count() == 1


@pytest.mark.django_db(transaction=True)
def test_the_beat_names_the_task_that_queues_them(overdue):
    assert celery_app().conf.beat_schedule[QUEUE_DUE_SCANS]["task"] == scan_tasks.queue_due_scans.name
    scan_tasks.queue_due_scans()
    assert Scan.objects.get().is_scheduled
