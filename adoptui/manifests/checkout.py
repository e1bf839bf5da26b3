"""Writes what a server offers into a folder on this machine."""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from pydantic import TypeAdapter, ValidationError

from adoptui.core.problems import Problem, Refused
from adoptui.manifests import folders
from adoptui.manifests.files import ManifestFile
from adoptui.manifests.folders import Outcome

__all__ = ["Outcome", "pull"]


def pull(folder: Path, reply: dict[str, Any]) -> list[Outcome]:
    """`reply` is that of `clusters/NAME/files/`. Raises Refused."""
    try:
        manifests = TypeAdapter(list[ManifestFile]).validate_python(reply.get("files"))
    except ValidationError as error:
        message = (
            "The server's files are not as this client expects. Install the server's version of adoptui."
        )
        raise Refused(Problem("invalid_value", "files", message)) from error
    try:
        update = folders.update(dict(_contents(folder)), manifests)
        for path, data in update.writes.items():
            _write(folder / path, data)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}. Name a folder that you may write to."
        raise Refused(Problem("invalid_value", "DIR", message)) from error
    return update.outcomes


def _contents(folder: Path) -> Iterator[tuple[str, bytes | None]]:
    """Links are not followed, so nothing outside the folder is read or written."""
    for above, inner, names in os.walk(folder):
        inner[:] = [name for name in inner if name != ".git"]
        for path in (Path(above, name) for name in (*inner, *names)):
            if path.is_symlink() or not path.is_dir():
                is_manifest = not path.is_symlink() and path.is_file() and folders.is_read(path.name)
                yield path.relative_to(folder).as_posix(), path.read_bytes() if is_manifest else None


def _write(path: Path, data: bytes | None) -> None:
    if data is None:
        path.unlink()
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()  # so that a new file gets the usual permissions
    with NamedTemporaryFile(dir=path.parent, delete=False) as draft:  # a full disk must not empty the old one
        draft.write(data)
    Path(draft.name).chmod(path.stat().st_mode)
    Path(draft.name).replace(path)
