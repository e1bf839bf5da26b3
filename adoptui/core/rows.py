"""Writing some of a row's fields, without overwriting what others have written to the rest."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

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
