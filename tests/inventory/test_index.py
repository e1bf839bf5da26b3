"""On SQLite. tests/operations/test_postgres_index.py runs the same checks on PostgreSQL."""

import pytest
from django.db import connection

from adoptui.inventory import search
from tests.inventory.index_checks import ACTOR, check_changes, check_search, listed
from tests.owners.rows import OTHER, role


@pytest.mark.parametrize("seed", [1, 2])
def test_a_search_finds_exactly_the_texts_that_contain_its_words(db, seed):
    assert search.has_fts5()
    check_search(seed)


def test_a_sqlite_without_fts5_still_searches_and_is_indexed_once_it_has_it(db, monkeypatch):
    for table in search.Fts5.tables:
        connection.cursor().execute(f"DROP TABLE {table}")
    with monkeypatch.context() as without:
        without.setattr(search, "has_fts5", lambda: False)
        check_search(3, questions=100)
        early = role("early")

    search.install()

    assert listed({"q": ["early ly"]}) == [early.pk]


def test_the_text_of_a_removed_account_is_removed_too(db):
    kept, removed = role("kept"), role("removed", OTHER)
    removed.account.unregister(ACTOR)
    for table in search.Fts5.tables:
        assert connection.cursor().execute(f"SELECT rowid FROM {table}").fetchall() == [(kept.pk,)]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_columns_agree_with_a_recomputation_after_every_change(db, seed):
    check_changes(seed)
