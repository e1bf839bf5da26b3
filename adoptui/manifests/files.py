"""What a cluster's folder should hold for one CR. Downloads, pull requests and `pull` all start from this."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import PurePosixPath
from typing import Any

from pydantic import BaseModel, field_validator

from adoptui.manifests import rendering
from adoptui.mechanisms import KubeObject

SUFFIXES = (".yaml", ".yml")


class Place(StrEnum):
    LISTED = "listed"
    UNLISTED = "unlisted"  # for a while, so the file stays
    ABSENT = "absent"


class Change(BaseModel, frozen=True):
    """What a step does to a copy that the folder already has. None stands for a field that is not there."""

    path: tuple[str, ...]
    to: Any = None
    was: Any = None  # any other value in an edited file is somebody's own
    is_forced: bool = False  # setting this field is the point of the step, whatever it holds


class ManifestFile(BaseModel, frozen=True):
    path: str  # within the folder, unless somebody has moved the file
    title: str = ""
    obj: KubeObject
    names: dict[str, str] = {}
    place: Place = Place.LISTED
    changes: tuple[Change, ...] = ()
    only_in_git: str = ""  # why `obj` lacks values that the folder's copy has
    is_foreign: bool = False  # the team wrote it, so it is known by its name, and may be in another folder

    @field_validator("path")
    @classmethod
    def _stays_inside(cls, path: str) -> str:
        if not (is_inside(path) and path.endswith(SUFFIXES)):
            raise ValueError("must name a YAML file within the folder")
        return path

    @property
    def is_awaited(self) -> bool:
        """Whether its adoption waits for these changes."""
        return any(change.is_forced for change in self.changes)

    def text_of(self, obj: KubeObject) -> str:
        return rendering.sealed(rendering.comments([self.title]) + rendering.render(obj, self.names))

    @property
    def text(self) -> str:
        return self.text_of(self.obj)


def changes_between(old: Any, new: Any, path: tuple[str, ...]) -> Iterator[Change]:
    if isinstance(new, dict) and isinstance(old, dict | None):
        for name in sorted({*(old or {}), *new}):
            yield from changes_between((old or {}).get(name), new.get(name), (*path, name))
    elif old != new:
        yield Change(path=path, to=new, was=old)


def is_inside(path: str) -> bool:
    """Whether a relative path stays below its folder and out of Git's own, on any system."""
    parts = PurePosixPath(path).parts
    is_plain = path.isprintable() and "/".join(parts) == path and not {"\\", ":"} & set(path)
    return is_plain and not any(part == "/" or part.rstrip(". ").lower() in ("", ".git") for part in parts)
