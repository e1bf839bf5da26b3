"""The text index of the inventory: FTS5 on SQLite, and GIN with pg_trgm on PostgreSQL.

Trigrams find no word under three characters, so each database has a second index, of letters and their pairs.
The text is kept apart from the resources, or each change of state would write to these indexes.
"""

import logging
import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from typing import Any, NamedTuple

from django.db import DatabaseError, connection, transaction
from django.db.models.expressions import RawSQL

from adoptui.core.rows import chunks
from adoptui.inventory.models import Resource

logger = logging.getLogger(__name__)

TABLE = "inventory_search"


class Match(NamedTuple):
    """A query for the ids of the resources whose text has all of `words`."""

    words: Sequence[str]
    sql: str
    params: Sequence[Any]


class Fts5:
    LETTERS = "inventory_search_letters"
    TOKENIZER = "tokenize='trigram case_sensitive 1'"
    # With a gap around each character, "a" is the trigram "_a_" and "ab" is "a_b". No word holds white space.
    GAP = "\t"
    tables: tuple[str, ...] = (TABLE, LETTERS)
    key = "rowid"

    def create(self) -> None:
        for table, detail in ((TABLE, "full"), (self.LETTERS, "none")):
            _execute(f"CREATE VIRTUAL TABLE {table} USING fts5(text, detail={detail}, {self.TOKENIZER})")

    def write(self, texts: Sequence[tuple[int, str]]) -> None:
        spaced = [(pk, self.GAP.join(["", *text, ""])) for pk, text in texts]
        with connection.cursor() as cursor:
            for table, rows in ((TABLE, texts), (self.LETTERS, spaced)):
                cursor.executemany(f"INSERT OR REPLACE INTO {table} (rowid, text) VALUES (%s, %s)", rows)

    def matches(self, words: Sequence[str]) -> list[Match]:
        long, short = [word for word in words if len(word) > 2], [word for word in words if len(word) <= 2]
        spaced = [self.GAP.join(word).center(3, self.GAP) for word in short]
        return [
            Match(found, f"SELECT rowid FROM {table} WHERE {table} MATCH %s", [self._all_of(phrases)])
            for table, found, phrases in ((TABLE, long, long), (self.LETTERS, short, spaced))
            if found
        ]

    @staticmethod
    def _all_of(phrases: Sequence[str]) -> str:
        return " AND ".join('"{}"'.format(phrase.replace('"', '""')) for phrase in phrases)


class Gin:
    # Every search reads the whole list of pending insertions, which by default grows to 4 MB.
    OPTIONS = "WITH (gin_pending_list_limit = 512)"
    HAS_TRIGRAM = re.compile("[a-z0-9]{3}")  # pg_trgm skips punctuation and, in some locales, all but ASCII
    tables: tuple[str, ...] = (TABLE,)
    key = "id"

    def create(self) -> None:
        _execute(f'CREATE TABLE {TABLE} (id bigint PRIMARY KEY, text text, letters text[] COLLATE "C")')
        _execute(f"CREATE INDEX {TABLE}_letters ON {TABLE} USING gin (letters) {self.OPTIONS}")
        try:
            with transaction.atomic():
                _execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
                ((schema,),) = _execute(
                    "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'pg_trgm'"
                )
                index = f"gin (text {schema}.gin_trgm_ops) {self.OPTIONS}"
                _execute(f"CREATE INDEX {TABLE}_words ON {TABLE} USING {index}")
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            logger.warning("A large inventory will be slow to search, as pg_trgm cannot be used: %s", cause)

    def write(self, texts: Sequence[tuple[int, str]]) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {TABLE} VALUES (%s, %s, %s) "
                "ON CONFLICT (id) DO UPDATE SET text = excluded.text, letters = excluded.letters",
                [(pk, text, list({*text, *self._pairs(text)})) for pk, text in texts],
            )

    def matches(self, words: Sequence[str]) -> list[Match]:
        conditions: list[str] = []
        params: list[Any] = []
        for word in words:
            if self.HAS_TRIGRAM.search(word):
                conditions.append("text LIKE %s")
                params.append("%{}%".format(re.sub(r"[\\%_]", r"\\\g<0>", word)))
            else:
                conditions.append("strpos(text, %s) > 0 AND letters @> %s::text[]")
                params += [word, self._pairs(word)]
        return [Match(words, f"SELECT id FROM {TABLE} WHERE {' AND '.join(conditions)}", params)]

    @staticmethod
    def _pairs(text: str) -> list[str]:
        return [text[start : start + 2] for start in range(max(1, len(text) - 1))]


def index(rows: Sequence[Resource]) -> None:
    """For rows that are new, or whose text may have changed."""
    if rows and (backend := _backend()):
        backend.write([(row.pk, row.search_text.lower()) for row in rows])


def matches(words: Sequence[str]) -> list[Match]:
    """The resources that have every word are those in all of these. Empty if there is no index."""
    return backend.matches(words) if (backend := _backend()) else []


def ids_of(match: Match, limit: int) -> list[int]:
    return [pk for (pk,) in _execute(f"{match.sql} LIMIT {limit}", match.params)]


def as_subquery(ids: Sequence[int]) -> RawSQL:
    """For `pk__in`. As text, since the ORM is slow to prepare many values."""
    text = ",".join(map(str, ids))
    if connection.vendor == "postgresql":
        return RawSQL("SELECT unnest(%s::bigint[])", [f"{{{text}}}"])
    return RawSQL(text, [])


def install(**_: Any) -> None:
    """After every `migrate`, and not in a migration: SQLite may have gained FTS5 since."""
    tables = connection.introspection.table_names()
    if (backend := _backend()) and TABLE not in tables and Resource._meta.db_table in tables:
        with transaction.atomic():
            backend.create()
            for chunk in chunks(list(Resource.objects.order_by("pk").values_list("pk", "search_text"))):
                backend.write([(pk, text.lower()) for pk, text in chunk])


def prune(**_: Any) -> None:
    """Resources are deleted only with their account."""
    if backend := _backend():
        for table in backend.tables:
            _execute(
                f"DELETE FROM {table} WHERE NOT EXISTS "
                f"(SELECT 1 FROM {Resource._meta.db_table} r WHERE r.id = {table}.{backend.key})"
            )


@cache
def has_fts5() -> bool:
    """A build of SQLite may leave it out."""
    with closing(sqlite3.connect(":memory:")) as scratch:
        try:
            scratch.execute(f"CREATE VIRTUAL TABLE trial USING fts5(text, {Fts5.TOKENIZER})")
        except sqlite3.OperationalError:
            return False
    return True


def _backend() -> Fts5 | Gin | None:
    if connection.vendor == "postgresql":
        return Gin()
    return Fts5() if has_fts5() else None


def _execute(sql: str, params: Sequence[Any] | None = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall()) if cursor.description else []
