"""Reads and writes of rows that the ORM has no short or quick way to say."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import islice
from time import sleep
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model, QuerySet

CHUNK = 500  # rows in one statement
PAUSE_SECONDS = 0.12  # a writer that waits for SQLite tries again every 0.1 s
MAX_PAUSES = 5
LARGE_CACHE_KIB = 32_000

T = TypeVar("T")
RowT = TypeVar("RowT", bound=Model)


def save_fields(row: RowT, /, **values: Any) -> RowT:
    for name, value in values.items():
        setattr(row, name, value)
    row.save(update_fields=values)
    return row


def save_all(rows: Sequence[Model], names: Iterable[str]) -> None:
    """For rows of one model. Django's bulk_update builds a CASE for each value, which is far slower."""
    if not rows:
        return
    database, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    quote = database.ops.quote_name
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *assignments, key = (f"{quote(column.column)} = %s" for column in fields)
    values = [[f.get_db_prep_save(getattr(row, f.attname), database) for f in fields] for row in rows]
    with database.cursor() as cursor:
        cursor.executemany(f"UPDATE {quote(meta.db_table)} SET {', '.join(assignments)} WHERE {key}", values)


def update_if_any(rows: QuerySet[Any], **values: Any) -> None:
    """For an update that mostly matches nothing: the read before it takes no lock."""
    if rows.exists():
        rows.update(**values)


def one_turn() -> AbstractContextManager[None]:
    """For writes that need no transaction. On SQLite, each would else wait its turn behind the jobs."""
    return transaction.atomic() if connections[DEFAULT_DB_ALIAS].vendor == "sqlite" else nullcontext()


@contextmanager
def larger_cache() -> Iterator[None]:
    """For a statement that adds very many rows. With 2 MB, SQLite writes each index page many times."""
    if connections[DEFAULT_DB_ALIAS].vendor != "sqlite":
        yield
        return
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        usual = cursor.execute("PRAGMA cache_size").fetchone()[0]
        cursor.execute(f"PRAGMA cache_size=-{LARGE_CACHE_KIB}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA cache_size={usual}")


def let_others_write() -> None:
    """Between two transactions of a job, since SQLite keeps no queue of writers.

    A request writes several times in a row, so the job pauses again if somebody wrote meanwhile.
    """
    if connections[DEFAULT_DB_ALIAS].vendor != "sqlite":
        return
    for _ in range(MAX_PAUSES):
        before = _data_version()
        sleep(PAUSE_SECONDS)
        if _data_version() == before:
            return


def _data_version() -> int:
    """It changes when another connection commits."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        return int(cursor.execute("PRAGMA data_version").fetchone()[0])


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Each list is taken from `items` only once it is asked for."""
    remaining = iter(items)
    while part := list(islice(remaining, size)):
        yield part


def chunks(rows: Sequence[T]) -> list[Sequence[T]]:
    return [rows[start : start + CHUNK] for start in range(0, len(rows), CHUNK)]


def distinct_values(model: type[Model], column: str, **equal: str) -> list[str]:
    """In order. Needs an index that starts with the columns of `equal`, and then `column`.

    It steps from each value to the next, where DISTINCT would read every row.
    """
    where = "".join(f" AND {name} = %s" for name in equal)
    first_after = f"SELECT min({column}) FROM {model._meta.db_table} WHERE {column} > {{}}{where}"
    query = f"""WITH RECURSIVE found(value) AS (
        {first_after.format("''")}
        UNION ALL SELECT ({first_after.format("found.value")}) FROM found WHERE found.value IS NOT NULL
    ) SELECT value FROM found WHERE value IS NOT NULL"""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(query, [*equal.values()] * 2)
        return [value for (value,) in cursor.fetchall()]
