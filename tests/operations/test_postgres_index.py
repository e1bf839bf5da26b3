"""The inventory's index on PostgreSQL, by the checks that tests/inventory/test_index.py runs on SQLite."""

from tests.operations.installation import CHECKOUT, Installation
from tests.support.servers import PASSWORD, sql

HAS_TRIGRAM_INDEX = "SELECT to_regclass('inventory_search_words') IS NOT NULL"
# So few rows would otherwise never be read through an index.
BY_INDEX = "connection.cursor().execute('SET enable_seqscan = off')"


def check(installation, *statements):
    script = "; ".join(["from tests.inventory.index_checks import *", *statements])
    installation.ok("shell", "--no-imports", "-c", script)


def test_the_documented_lesser_user_keeps_the_index_true(postgres, tmp_path):
    name = postgres.new_database()
    grants = (CHECKOUT / "docs/deployment.md").read_text().split("```sql")[1].partition("```")[0]
    sql(
        postgres.url(name), f"CREATE USER lesser PASSWORD '{PASSWORD}'; {grants.replace('adoptui', 'lesser')}"
    )
    Installation(tmp_path, DATABASE_URL=postgres.url(name)).ok("migrate")

    lesser = Installation(tmp_path, DATABASE_URL=postgres.url(name, "lesser"))
    check(lesser, BY_INDEX, "check_search(1)", "Resource.objects.all().delete()", "check_changes(1)")
    assert sql(postgres.url(name), HAS_TRIGRAM_INDEX) == [(True,)]


def test_an_owner_who_may_not_create_the_extension_still_searches(postgres, tmp_path):
    name = postgres.new_database()
    sql(postgres.url(name), f"CREATE USER modest PASSWORD '{PASSWORD}'; GRANT ALL ON SCHEMA public TO modest")
    modest = Installation(tmp_path, DATABASE_URL=postgres.url(name, "modest"))

    assert "pg_trgm cannot be used" in modest.run("migrate").stderr
    check(modest, "check_search(2, questions=100)")
    assert sql(postgres.url(name), HAS_TRIGRAM_INDEX) == [(False,)]


def test_writers_at_once_lose_no_count_and_a_restored_copy_carries_on(on_postgres, migrated, tmp_path):
    old = Installation(tmp_path / "old", **on_postgres(migrated))
    new = Installation(tmp_path / "new", **on_postgres())
    check(old, "check_writers_at_once()")

    old.ok("backup", tmp_path / "backup")
    new.ok("restore", tmp_path / "backup")

    check(new, "check_columns()", "check_changes(2, steps=10)")
