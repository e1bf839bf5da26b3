"""Brings a team's folder to what adoptui offers, as a guest in it. This only computes: its callers write."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import PurePosixPath
from posixpath import dirname, join, normpath, relpath

from adoptui.admission.tree import group_of, text_at
from adoptui.catalog.configuration import policy_in
from adoptui.manifests import indexes, merging, rendering
from adoptui.manifests.files import SUFFIXES, Change, ManifestFile, Place
from adoptui.manifests.kustomize import KUSTOMIZATIONS
from adoptui.manifests.merging import Clash
from adoptui.manifests.reading import read_objects
from adoptui.manifests.text import Unreadable, decode
from adoptui.mechanisms import ADOPTION_LABEL, KubeObject
from adoptui.mechanisms.guards import is_safe
from adoptui.mechanisms.kinds import value_at, with_value

ADOPTION_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
NAME = re.compile(r"""\bname["']?\s*:\s*["']?([a-z0-9.-]+)""")

# By path. None stands for what is not read: a link, a submodule, or a file that is no manifest.
Contents = Mapping[str, bytes | None]


class Result(StrEnum):
    WRITTEN = "written"
    MERGED = "merged"
    REMOVED = "removed"
    UNCHANGED = "unchanged"
    CONFLICT = "conflict"


@dataclass(frozen=True)
class Outcome:
    path: str
    result: Result
    message: str = ""


@dataclass
class Update:
    writes: dict[str, bytes | None] = field(default_factory=dict)  # None deletes the file
    outcomes: list[Outcome] = field(default_factory=list)  # in the order of the manifests


def is_read(path: str) -> bool:
    return path.endswith(SUFFIXES) or PurePosixPath(path).name in KUSTOMIZATIONS


def update(contents: Contents, manifests: Iterable[ManifestFile]) -> Update:
    folder, manifests = _Folder(contents), list(manifests)
    # A path that one adoption gives up may be the next one's.
    order = sorted(range(len(manifests)), key=lambda at: manifests[at].place != Place.ABSENT)
    outcomes = {at: folder.take(manifests[at]) for at in order}
    return Update(folder.finish(), [outcomes[at] for at in range(len(manifests))])


@dataclass(frozen=True)
class _Copy:
    path: str
    text: str
    index: int  # of the object in the file
    obj: KubeObject
    is_alone: bool


class _Folder:
    def __init__(self, contents: Contents) -> None:
        self._before = contents
        self._now = dict(contents)
        self._folders = {str(parent) for path in contents for parent in PurePosixPath(path).parents}
        self._added: defaultdict[str, set[str]] = defaultdict(set)
        self._removed: defaultdict[str, set[str]] = defaultdict(set)
        # Without a kustomization, Flux applies every file. A new one would make it prune the others.
        self._is_new = not any(map(is_read, contents))

    def take(self, manifest: ManifestFile) -> Outcome:
        path = manifest.path
        try:
            copy = self._find(manifest)
            if manifest.is_foreign and not (copy or manifest.is_awaited):
                return Outcome(path, Result.UNCHANGED, "It is not in this folder.")
            path = copy.path if copy else path
            if manifest.place != Place.LISTED:
                return self._withdraw(copy, manifest.place) if copy else Outcome(path, Result.UNCHANGED)
            text = self._changed(copy, manifest) if copy else self._first(manifest)
            # A kustomization may leave the team's own file out on purpose.
            is_newly_listed = (manifest.is_awaited or not manifest.is_foreign) and self._list(path)
        except (Clash, Unreadable) as error:
            return Outcome(path, Result.CONFLICT, str(error))
        if copy and text == copy.text:
            return Outcome(path, Result.WRITTEN if is_newly_listed else Result.UNCHANGED)
        self._write(path, text)
        return Outcome(path, Result.WRITTEN if rendering.is_untouched(text) else Result.MERGED)

    def finish(self) -> dict[str, bytes | None]:
        for index in self._added.keys() | self._removed.keys():
            self._write(index, self._edited_index(index, self._added[index], self._removed[index]))
        manifests = [path for path in self._now if is_read(path)]
        if self._now != self._before and (self._is_new or not manifests):  # Git keeps no empty folder
            self._write(indexes.NAME, indexes.new(manifests))
        deleted = dict.fromkeys(self._before.keys() - self._now.keys())
        return deleted | {path: data for path, data in self._now.items() if self._before.get(path) != data}

    def _find(self, manifest: ManifestFile) -> _Copy | None:
        copies = (self._by_name if manifest.is_foreign else self._by_label)(manifest)
        if len(copies) > 1:
            raise Clash(f"It is in both {copies[0].path} and {copies[1].path}. Keep one.")
        return copies[0] if copies else None

    def _by_label(self, manifest: ManifestFile) -> list[_Copy]:
        """A file may have been moved. Labels get copied, so the name must match too."""
        wanted = _identity(manifest.obj)
        labelled = [
            copy
            for path in self._mentions[wanted[0]]
            for copy in self._copies_in(path)
            if _identity(copy.obj)[:2] == wanted[:2]
        ]
        copies = [copy for copy in labelled if _identity(copy.obj) == wanted]
        if labelled and not copies and manifest.place == Place.LISTED:
            raise Clash(f"{labelled[0].path} has it under another name. Name it {wanted[2]} again.")
        return copies

    def _by_name(self, manifest: ManifestFile) -> list[_Copy]:
        """The file must state the namespace: one that does not may be the base of several CRs."""
        wanted, copies = _address(manifest.obj), []
        for path in self._mentions[manifest.obj["metadata"]["name"]]:
            with suppress(Clash, Unreadable):  # such as a Helm template
                copies += [copy for copy in self._copies_in(path) if _address(copy.obj) == wanted]
        return copies

    def _copies_in(self, path: str) -> list[_Copy]:
        if path not in self._now:
            return []
        text = self._text(path)
        try:
            objects = [merging.plain(node.value) for node in read_objects(text)]
        except Unreadable as error:
            raise Clash(f"{path} cannot be read at line {error.line}. {error.message}") from error
        return [_Copy(path, text, at, obj, len(objects) == 1) for at, obj in enumerate(objects)]

    def _first(self, manifest: ManifestFile) -> str:
        if manifest.only_in_git:
            raise Clash(f"The folder has no copy of it. {manifest.only_in_git}")
        path = PurePosixPath(manifest.path)
        if manifest.path in self._folders or any(str(p) in self._now for p in (path, *path.parents)):
            raise Clash("Something else is at this path. Move that away.")
        return manifest.text

    def _changed(self, copy: _Copy, manifest: ManifestFile) -> str:
        is_untouched, obj = rendering.is_untouched(copy.text), copy.obj
        for change in manifest.changes:
            held = value_at(obj, change.path)
            if not (is_untouched or change.is_forced or _is_either(held, change)):
                raise Clash(f"Somebody has edited {'.'.join(change.path)}, which this step would replace.")
            if held != change.to:
                obj = with_value(obj, change.path, change.to)
        if obj == copy.obj:
            return copy.text
        if not is_safe(obj):
            raise Clash("It would be left with neither a spec nor read-only.")
        if is_untouched:
            return manifest.text_of(obj)
        return merging.merged(copy.text, copy.index, obj, manifest.names)

    def _withdraw(self, copy: _Copy, place: Place) -> Outcome:
        """A file with somebody's edits is only taken off the list, where there is one."""
        is_final, is_untouched = place == Place.ABSENT, rendering.is_untouched(copy.text)
        has_index = bool(self._index_above(copy.path))
        if not (is_final or (copy.is_alone and (has_index or is_untouched))):
            raise Clash("It must leave Git for a while, which would lose edits. Take it out yourself.")
        if not copy.is_alone:
            self._write(copy.path, merging.without(copy.text, copy.index))
            return Outcome(copy.path, Result.MERGED)
        was_listed = self._unlist(copy.path)
        if not has_index or (is_final and is_untouched):
            del self._now[copy.path]
            return Outcome(copy.path, Result.REMOVED)
        if not was_listed:
            return Outcome(copy.path, Result.UNCHANGED)
        return Outcome(copy.path, Result.REMOVED, "It is no longer listed. The file stays.")

    def _list(self, path: str) -> bool:
        if not (index := self._index_above(path)):
            return False
        if listing := self._listers(path):
            for other in listing:
                self._removed[other].discard(_seen_from(other, path))
            return False
        self._added[index].add(_seen_from(index, path))
        return True

    def _unlist(self, path: str) -> bool:
        for index in (listing := self._listers(path)):
            self._removed[index].add(_seen_from(index, path))
        return bool(listing)

    def _listers(self, path: str) -> list[str]:
        return [index for index, paths in self._listings.items() if path in paths]

    def _index_above(self, path: str) -> str | None:
        nearest_first = (str(p / name) for p in PurePosixPath(path).parents for name in KUSTOMIZATIONS)
        return next((index for index in nearest_first if index in self._before), None)

    def _edited_index(self, index: str, added: set[str], removed: set[str]) -> str:
        text = self._text(index)
        return indexes.edited(text, added, removed) if added or removed else text

    @cached_property
    def _listings(self) -> dict[str, set[str]]:
        """Each kustomization is tried out first, so that no file is written that could not be listed."""
        listings = {}
        for index in (path for path in self._before if PurePosixPath(path).name in KUSTOMIZATIONS):
            try:
                entries = indexes.listed(self._text(index))
                self._edited_index(index, {"adoptui.yaml"} - entries, set(sorted(entries)[:1]))
            except (Clash, Unreadable) as error:
                raise Clash(f"{index} cannot be edited. {error}") from error
            listings[index] = {normpath(join(dirname(index), entry)) for entry in entries}
        return listings

    @cached_property
    def _mentions(self) -> defaultdict[str, list[str]]:
        mentions = defaultdict(list)
        for path, data in self._before.items():
            text = (data or b"").replace(b"\0", b"").decode("latin-1")  # without the zeros, UTF-16 reads too
            for found in {*ADOPTION_ID.findall(text), *NAME.findall(text)}:
                mentions[found].append(path)
        return mentions

    def _text(self, path: str) -> str:
        if (data := self._now[path]) is None:
            raise Clash("It is a link.")
        return decode(data)[0]

    def _write(self, path: str, text: str) -> None:
        self._now[path] = text.encode(decode(self._now.get(path) or b"")[1])


def _identity(obj: KubeObject) -> tuple[str, ...]:
    paths = (("metadata", "labels", ADOPTION_LABEL), ("kind",), ("metadata", "name"))
    return tuple(text_at(obj, path) for path in paths)


def _address(obj: KubeObject) -> tuple[str, ...]:
    return group_of(obj), *(
        text_at(obj, path) for path in (("kind",), ("metadata", "namespace"), ("metadata", "name"))
    )


def _is_either(held: object, change: Change) -> bool:
    """Whether nothing of a person's would be lost."""
    return held is None or _meaning(held) in (_meaning(change.was), _meaning(change.to))


def _meaning(node: object) -> object:
    if isinstance(node, dict):
        return {name: _meaning(inner) for name, inner in node.items()}
    return policy_in(node) or node


def _seen_from(index: str, path: str) -> str:
    return relpath(f"/{path}", f"/{dirname(index)}")
