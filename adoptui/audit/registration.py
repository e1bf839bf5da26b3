"""What registering accounts, clusters and repositories has in common: a name in URLs, and audited writes."""

import re
from collections.abc import Mapping
from typing import Any, Self

from django.db import DEFAULT_DB_ALIAS, IntegrityError, models, transaction
from django.db.models.deletion import Collector

from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.core.problems import Conflict, Problem, Refused, did_you_mean
from adoptui.core.rows import save_fields

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,62}")


class Registered(models.Model):
    name = models.CharField(max_length=63, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    audited_fields: tuple[str, ...] = ()
    in_use_message = "{name} still has adoptions. Release or cancel them first."

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def named(cls, name: str) -> Self:
        """The row that a request names in the field called after this model."""
        noun = cls._noun()
        if not name:
            raise Refused(Problem("required", noun, f"Choose the {noun}."))
        if row := cls._default_manager.filter(name=name).first():
            return row
        hint = did_you_mean(name, cls._default_manager.values_list("name", flat=True))
        fix = hint or " An admin can add it."
        raise Refused(Problem("not_found", noun, f'No {noun} is named "{name}".{fix}'))

    @classmethod
    def name_errors(cls, name: str) -> list[Problem]:
        if NAME.fullmatch(name):
            return []
        message = 'Use 1 to 63 letters, digits, ".", "_" and "-", starting with a letter or digit.'
        return [Problem("invalid_name", "name", message)]

    def register(self, actor: Actor) -> None:
        try:
            with transaction.atomic():
                self.save(force_insert=True)
                self._record(actor, "added", after=self._audited())
        except IntegrityError as error:
            message = f'Another {self._noun()} is named "{self.name}". Choose a different name.'
            raise Conflict(Problem("name_taken", "name", message)) from error

    @transaction.atomic
    def change(self, actor: Actor, values: Mapping[str, Any]) -> None:
        self.refresh_from_db()
        before = self._audited()
        save_fields(self, **values)
        if self._audited() != before:
            self._record(actor, "changed", before=before, after=self._audited())

    @property
    def is_in_use(self) -> bool:
        """Whether an active adoption protects it from removal."""
        try:
            Collector(using=DEFAULT_DB_ALIAS).collect([self])
        except models.ProtectedError:
            return True
        return False

    def unregister(self, actor: Actor) -> None:
        try:
            with transaction.atomic():
                # Before the rows that depend on it, in the order of those who write them.
                list(type(self)._default_manager.select_for_update().filter(pk=self.pk).values("pk"))
                self._record(actor, "removed", before=self._audited())
                self.delete()
        except models.ProtectedError as error:
            message = self.in_use_message.format(name=self.name)
            raise Conflict(Problem("in_use", "name", message)) from error

    @classmethod
    def _noun(cls) -> str:
        return cls.__name__.lower()

    def _audited(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in self.audited_fields}

    def _record(self, actor: Actor, verb: str, **changes: Any) -> None:
        record(actor, f"{self._noun()}.{verb}", f"{self._noun()} {self.name}", **changes)
