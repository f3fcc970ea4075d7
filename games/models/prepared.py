"""Queries that nearly every request makes, turned into SQL once in each process.

Django takes several times longer to build a query than the database takes to answer it. Write the
query as usual, with a `Blank` for each value, and call it with those values by name.
"""

from collections.abc import Callable
from copy import copy
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.utils.functional import cached_property

Row = TypeVar("Row")


class Blank(models.Expression):
    def __init__(self, name: str, field: "type[models.Field[Any, Any]]") -> None:
        super().__init__(output_field=field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """A decorator for a function that returns the query."""

    def __init__(self, build: Callable[[], "models.QuerySet[Any, Row]"]) -> None:
        self._build = build

    def __call__(self, **values: object) -> list[Row]:
        query, compiled, sql, blanks = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = [
            one.output_field.get_db_prep_value(values[one.name], connection)
            if isinstance(one, Blank)
            else one
            for one in blanks
        ]
        # Threads share what is compiled, so each works on copies, with its own connection.
        compiler, rows = copy(compiled), query.all()
        compiler.connection, compiler.as_sql = connection, lambda: (sql, parameters)
        rows.query.get_compiler = lambda *_arguments, **_options: compiler
        return list(rows)

    def first(self, **values: object) -> Row | None:
        return next(iter(self(**values)), None)

    @cached_property
    def _compiled(self) -> tuple[Any, Any, str, tuple[Any, ...]]:
        query = self._build()
        compiler = query.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, blanks = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_rest in compiler.select])
        compiler.get_converters = lambda _columns: converters
        return query, compiler, sql, blanks


def number(name: str) -> Any:
    return Blank(name, models.BigIntegerField)


def text(name: str) -> Any:
    return Blank(name, models.TextField)


def uuid(name: str) -> Any:
    return Blank(name, models.UUIDField)


def moment(name: str) -> Any:
    return Blank(name, models.DateTimeField)
