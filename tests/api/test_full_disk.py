"""SQLite says the same at its page limit as on a full disk, and a write to /dev/full finds no room."""

import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from adoptui.audit.models import Event
from adoptui.inventory.models import Scan
from adoptui.jobs.leases import LEASE, claim, due
from tests.api.replies import faults, message
from tests.api.rows import a_scan


def no_room(*arguments, **options):
    Path("/dev/full").write_text("x")


@contextmanager
def full_database():
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # which means: no more than it has
        with suppress(OperationalError):
            while True:
                Event.objects.create()
        try:
            yield
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000000")


def test_writes_say_that_the_disk_is_full_until_there_is_room(transactional_db, api, users):
    browser = Client(raise_request_exception=False)
    browser.force_login(users["admin"])

    with full_database():
        refused = api.post("groups/", {"name": "web"})
        page = browser.post("/tokens/", {"name": "laptop", "days": 1})
        assert api.get("groups/").json()["count"] == 0

    assert (faults(refused, 503), refused["Retry-After"]) == ([("disk_full", "")], "5")
    assert (page.status_code, "The disk is full" in page.text) == (503, True)
    assert api.post("groups/", {"name": "web"}).status_code == 201


def test_the_server_is_not_ready_without_room(anonymous, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(tempfile, "TemporaryFile", no_room)
        refused = anonymous.get("/readyz")

    assert (faults(refused, 503), "disk is full" in message(refused)) == ([("not_ready", "")], True)
    assert anonymous.get("/readyz").status_code == 200


def test_reading_works_though_requests_cannot_be_counted(api, settings, monkeypatch):
    settings.RATE_LIMIT = "10/minute"
    monkeypatch.setattr("adoptui.api.throttling.count_aside", no_room)

    assert api.get("groups/").status_code == 200


def test_a_job_that_finds_no_room_waits_and_loses_no_attempt(db):
    scan = a_scan(due_at=timezone.now())

    with pytest.raises(OSError, match="No space"), claim(Scan.objects.all(), scan.pk):
        no_room()

    scan.refresh_from_db()
    assert (scan.attempts, due(Scan.objects.all()).exists()) == (0, False)
    assert due(Scan.objects.all(), scan.lease_until + LEASE).exists()
