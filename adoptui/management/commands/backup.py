import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from adoptui.server import backups
from adoptui.server.database import failures_explained


class Command(BaseCommand):
    help = "Write a consistent copy of the database and the secret key. adoptui may keep running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a new file, such as adoptui.tar.gz, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with failures_explained():
                if file == "-":
                    backups.write(sys.stdout.buffer)
                else:
                    _write_whole(Path(file))
                    self.stdout.write(f"Wrote {file}. Keep it secret, and restore it with: adoptui restore")
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from error
        if not backups.holds_secret_key():
            self.stderr.write("ADOPTUI_SECRET_KEY is not in the backup. Keep it too.")


def _write_whole(path: Path) -> None:
    """The file appears only once it is complete, and only its owner can read it."""
    if path.exists():
        raise CommandError(f"{path} exists already. Name a new file.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".adoptui-") as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as output:
            backups.write(output)
            output.flush()
            os.fsync(output.fileno())
        draft.rename(path)
