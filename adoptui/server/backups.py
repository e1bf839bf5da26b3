"""A backup is one tar.gz: a snapshot of the database, and the secret key if the data folder holds it."""

import gzip
import os
import shutil
import sqlite3
import subprocess
import tarfile
import tempfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from adoptui.core import environment

SECRET_KEY = "secret-key"
SNAPSHOTS = {"sqlite": "adoptui.sqlite3", "postgresql": "adoptui.pgdump"}
NOT_A_BACKUP = "This is not a whole backup. Give a file that `adoptui backup` wrote."


def holds_secret_key() -> bool:
    return not environment.text("ADOPTUI_SECRET_KEY")


def write(output: IO[bytes]) -> None:
    if not connection.introspection.table_names():
        raise CommandError("The database is empty. Check DATABASE_URL and ADOPTUI_DATA_DIR.")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        snapshot = Path(scratch, SNAPSHOTS[connection.vendor])
        snapshot.touch(mode=0o600)
        if connection.vendor == "sqlite":
            _copy_sqlite(settings.DATABASES["default"]["NAME"], snapshot)
        else:
            _run_postgres_tool("pg_dump", "--format=custom", "--compress=0", f"--file={snapshot}")
        with tarfile.open(fileobj=output, mode="w|gz") as archive:
            archive.add(snapshot, snapshot.name)
            if holds_secret_key():
                archive.add((settings.DATA_DIR / SECRET_KEY).resolve(), SECRET_KEY)


def restore(source: IO[bytes]) -> None:
    if connection.introspection.table_names():
        raise CommandError(
            "The database is not empty, and a restore overwrites nothing. "
            "Set ADOPTUI_DATA_DIR to a new folder, or DATABASE_URL to a new database."
        )
    connection.close()
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        files = _unpacked(source, Path(scratch))
        if (snapshot := files.get(SNAPSHOTS[connection.vendor])) is None:
            if files.keys() & SNAPSHOTS.values():
                message = f"This is not a backup of {connection.display_name}. Check DATABASE_URL."
                raise CommandError(message)
            raise CommandError(NOT_A_BACKUP)
        if connection.vendor == "sqlite":
            _copy_sqlite(snapshot, settings.DATABASES["default"]["NAME"])
        else:
            _run_postgres_tool("pg_restore", "--single-transaction", "--no-owner", "--no-acl", str(snapshot))
        if SECRET_KEY in files:
            files[SECRET_KEY].replace(settings.DATA_DIR / SECRET_KEY)


def _unpacked(source: IO[bytes], folder: Path) -> dict[str, Path]:
    """Only the files that a backup has, so no name in the archive chooses a path."""
    files = {}
    try:
        with gzip.open(source) as packed:
            with tarfile.open(fileobj=packed, mode="r|") as archive:
                for member in archive:
                    is_ours = member.isfile() and member.name in (SECRET_KEY, *SNAPSHOTS.values())
                    if is_ours and (content := archive.extractfile(member)):
                        files[member.name] = path = folder / member.name
                        path.touch(mode=0o600)
                        with path.open("wb") as file:
                            shutil.copyfileobj(content, file)
            packed.read()  # to the end, where the checksum is
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise CommandError(NOT_A_BACKUP) from error
    return files


def _copy_sqlite(source: Path, target: Path) -> None:
    """In one step, and so from one moment. In WAL mode, writers carry on meanwhile."""
    try:
        with closing(sqlite3.connect(source, timeout=30)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
    except sqlite3.Error as error:
        raise CommandError(f"The database cannot be copied: {error}.") from error


def _run_postgres_tool(name: str, *arguments: str) -> None:
    if not shutil.which(name):
        raise CommandError(f"{name} is not on PATH. Install PostgreSQL's client, no older than the server.")
    # psql's arguments, which end with the database. The password is in the environment, hidden from `ps`.
    (_, *server, database), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = [name, *server, "--no-password", f"--dbname={database}", *arguments]
    ran = subprocess.run(command, env={**os.environ, **(secrets or {})}, capture_output=True, text=True)
    if ran.returncode:
        raise CommandError(f"{name} failed: {ran.stderr.strip()}")
