from typing import Any

from django.core.management.base import BaseCommand

from adoptui.server.database import migrate


class MigratesFirst(BaseCommand):
    """For Django's own commands, which may be the first that a new installation runs."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        migrate()
        return super().execute(*args, **options)
