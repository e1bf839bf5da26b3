"""Queries whose SQL is built once. Django takes ten times longer to build a small one than it takes to run.

A decorated function is an ordinary builder of a queryset. It must only hand its arguments to the ORM, each of
its column's own type, and read nothing else that changes, such as the clock.
"""

from collections.abc import Callable, Sequence
from copy import copy
from datetime import datetime
from functools import cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import DateTimeField, Expression, Field, IntegerField, QuerySet, TextField, UUIDField
from django.db.models.sql import Query, UpdateQuery

MAX_LIST_LENGTH = 8  # each length is a statement of its own
FIELDS: dict[type, "Field[Any, Any]"] = {
    str: TextField(),
    int: IntegerField(),
    UUID: UUIDField(),
    datetime: DateTimeField(),
}

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Shape = tuple[type | tuple[type, ...], ...]
Update = tuple[QuerySet[Any], dict[str, Any]]  # the rows, and their new values


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Makes the function return its queryset's rows."""

    @cache
    def prepare(vendor: str, shape: Shape) -> tuple[QuerySet[Any, Row], _Statement]:
        rows = build(*_slots(shape))  # type: ignore[call-arg]
        return rows, _Statement(rows.query)

    @wraps(build)
    def read(*arguments: Arguments.args, **named: Arguments.kwargs) -> list[Row]:
        if named or (shape := _shape_of(arguments)) is None:
            return list(build(*arguments, **named))
        template, statement = prepare(connections[DEFAULT_DB_ALIAS].vendor, shape)
        rows, compiler = template.all(), statement.compiler_for(arguments)
        rows.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(rows)

    return read


def compiled_update(build: Callable[Arguments, Update]) -> Callable[Arguments, int]:
    """Makes the function carry its update out, and return the number of rows."""

    @cache
    def prepare(vendor: str, shape: Shape) -> _Statement:
        rows, values = build(*_slots(shape))  # type: ignore[call-arg]
        query: Any = rows.query.chain(UpdateQuery)
        query.add_update_values(values)
        return _Statement(query)

    @wraps(build)
    def update(*arguments: Arguments.args, **named: Arguments.kwargs) -> int:
        if named or (shape := _shape_of(arguments)) is None:
            rows, values = build(*arguments, **named)
            return rows.update(**values)
        connection = connections[DEFAULT_DB_ALIAS]
        with transaction.mark_for_rollback_on_error(), connection.cursor() as cursor:
            cursor.execute(*prepare(connection.vendor, shape).compiler_for(arguments).as_sql())
            return cursor.rowcount

    return update


class _Slot(Expression):
    """Stands among a statement's parameters for a value that comes later."""

    def __init__(self, position: int, kind: type) -> None:
        super().__init__(FIELDS[kind])
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Statement:
    def __init__(self, query: Query) -> None:
        self._compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        del self._compiler.connection  # which is one thread's

    def compiler_for(self, arguments: Sequence[Any]) -> Any:
        compiler: Any = copy(self._compiler)
        compiler.connection = connection = connections[DEFAULT_DB_ALIAS]
        values = _flattened(arguments)
        parameters = tuple(
            p.output_field.get_db_prep_value(values[p.position], connection) if isinstance(p, _Slot) else p
            for p in self._parameters
        )
        compiler.as_sql = lambda: (self._sql, parameters)
        return compiler


def _shape_of(arguments: Sequence[Any]) -> Shape | None:
    """None for what the ORM answers with other SQL, or none: null, an empty list, an integer too large."""
    if any(isinstance(argument, list) and not 0 < len(argument) <= MAX_LIST_LENGTH for argument in arguments):
        return None
    for value in _flattened(arguments):
        if type(value) not in FIELDS or (type(value) is int and value.bit_length() > 31):
            return None
    return tuple(tuple(map(type, a)) if isinstance(a, list) else type(a) for a in arguments)


def _flattened(arguments: Sequence[Any]) -> list[Any]:
    return [value for given in arguments for value in (given if isinstance(given, list) else [given])]


def _slots(shape: Shape) -> list[Any]:
    positions = count()
    return [
        [_Slot(next(positions), kind) for kind in kinds]
        if isinstance(kinds, tuple)
        else _Slot(next(positions), kinds)
        for kinds in shape
    ]
