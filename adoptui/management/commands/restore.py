import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from adoptui.server import backups
from adoptui.server.database import failures_explained


class Command(BaseCommand):
    help = "Fill an empty database from a backup."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="what `adoptui backup` wrote, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with failures_explained(), sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                backups.restore(source)
        except OSError as error:
            raise CommandError(f"{file} cannot be restored: {error.strerror}.") from error
        self.stdout.write("Restored. adoptui migrates the data, if need be, when it starts.")
