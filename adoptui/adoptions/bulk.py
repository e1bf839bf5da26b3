"""Collects the writes of many adoptions, so that the rules for one cost a few statements for all."""

from collections import defaultdict
from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from adoptui.access.limits import Permissions
from adoptui.adoptions.models import Adoption
from adoptui.audit.models import Event


@dataclass
class Bulk:
    """Until it is written, the database does not show what was changed through it."""

    adoptions: dict[UUID, Adoption]
    fields: defaultdict[Model, set[str]] = field(default_factory=lambda: defaultdict(set))
    events: list[tuple[Adoption, Event]] = field(default_factory=list)
    restated: set[Adoption] = field(default_factory=set)
    allowances: dict[str, Permissions] = field(default_factory=dict)

    def set(self, row: Model, values: dict[str, Any]) -> None:
        for name, value in values.items():
            setattr(row, name, value)
        self.fields[row].update(values)

    def write_rows(self) -> None:
        alike = defaultdict(list)
        for row, names in self.fields.items():
            if names:
                alike[type(row), tuple(sorted(names))].append(row)
        for (model, columns), rows in alike.items():
            _update_each(model, columns, rows)


open_bulk: ContextVar[Bulk | None] = ContextVar("open_bulk", default=None)


def _update_each(model: type[Model], names: Iterable[str], rows: list[Model]) -> None:
    """Django's bulk_update builds a CASE for each value, which is slower than saving row by row."""
    database, meta = connections[DEFAULT_DB_ALIAS], model._meta
    quote = database.ops.quote_name
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *assignments, key = (f"{quote(column.column)} = %s" for column in fields)
    values = [[f.get_db_prep_save(getattr(row, f.attname), database) for f in fields] for row in rows]
    with database.cursor() as cursor:
        cursor.executemany(f"UPDATE {quote(meta.db_table)} SET {', '.join(assignments)} WHERE {key}", values)
