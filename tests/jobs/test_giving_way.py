from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from adoptui.core import rows
from adoptui.inventory.models import Account


def write_elsewhere(name):
    def write():
        Account.objects.create(name=name, regions=[])
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(write).result()


@pytest.mark.parametrize(("writes", "expected"), [(0, 1), (2, 3), (100, rows.MAX_PAUSES)])
def test_a_job_pauses_while_others_write_but_not_for_ever(transactional_db, monkeypatch, writes, expected):
    pauses = []

    def pause(seconds):
        pauses.append(seconds)
        if len(pauses) <= writes:
            write_elsewhere(f"account-{len(pauses)}")

    monkeypatch.setattr(rows, "sleep", pause)
    rows.let_others_write()
    assert len(pauses) == expected


def test_a_larger_cache_is_given_back(db):
    def kib():
        with connection.cursor() as cursor:
            return -cursor.execute("PRAGMA cache_size").fetchone()[0]

    usual = kib()
    with rows.larger_cache():
        assert kib() > usual
    assert kib() == usual
