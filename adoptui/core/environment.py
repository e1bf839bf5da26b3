"""Reads settings from the environment, and says what to fix when one is wrong."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

SQLITE_OPTIONS = {
    "transaction_mode": "IMMEDIATE",
    "timeout": 300,  # only one transaction writes at a time, and the others wait for it
    "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=NORMAL",
}
# By default, a server that vanishes without a word, as in a failover, holds each thread for minutes.
POSTGRES_OPTIONS = {
    "connect_timeout": 10,
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
    "tcp_user_timeout": 60_000,
}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def choice(name: str, default: str, choices: tuple[str, ...]) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f'{name} is "{text(name)}". Set it to one of: {", ".join(choices)}.')
    return value


def switch(name: str, default: str = "off") -> bool:
    return choice(name, default, ("on", "off", "true", "false", "1", "0")) in ("on", "true", "1")


def number(name: str, default: int, *, least: int, most: int) -> int:
    value = text(name, str(default))
    if not (re.fullmatch(r"[0-9]{1,9}", value) and least <= int(value) <= most):
        raise ImproperlyConfigured(f'{name} is "{value}". Set it to a whole number from {least} to {most}.')
    return int(value)


def seconds(name: str, default: int) -> float:
    value = text(name, str(default))
    if not re.fullmatch(r"\d{1,7}(\.\d+)?", value) or float(value) == 0:
        raise ImproperlyConfigured(f'{name} is "{value}". Set it to a number of seconds, such as {default}.')
    return float(value)


def rate(name: str, default: str) -> str | None:
    value = text(name, default).lower()
    if value != "off" and not re.fullmatch(r"[1-9]\d*/(second|minute|hour|day)", value):
        raise ImproperlyConfigured(f'{name} is "{value}". Set it to "off" or a rate such as {default}.')
    return None if value == "off" else value


def url_of(name: str, schemes: tuple[str, ...]) -> str:
    """The message leaves the value out, since it may hold a password."""
    prefixes = tuple(f"{scheme}://" for scheme in schemes)
    if text(name) and not text(name).startswith(prefixes):
        raise ImproperlyConfigured(f"{name} must start with one of: {', '.join(prefixes)}")
    return text(name)


def data_folder() -> Path:
    folder = Path(text("ADOPTUI_DATA_DIR") or user_data_path("adoptui")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "broker").mkdir(exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be used: {error.strerror}. "
            "Set ADOPTUI_DATA_DIR to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if stated := text("ADOPTUI_SECRET_KEY"):
        return stated
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "adoptui.sqlite3"}
    if url := url_of("DATABASE_URL", ("postgres", "postgresql", "sqlite")):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError as error:
            raise ImproperlyConfigured(
                "DATABASE_URL is not a database URL. Write it like postgres://USER:PASSWORD@HOST/NAME."
            ) from error
    if config["ENGINE"].endswith("sqlite3"):
        config["OPTIONS"] = SQLITE_OPTIONS
    else:
        config["OPTIONS"] = POSTGRES_OPTIONS | config.get("OPTIONS", {})
    return {**config, "CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}
