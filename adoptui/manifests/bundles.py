"""Manifests as one file. They come in any order, and wait on disk, since they can be very many."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from tempfile import SpooledTemporaryFile
from typing import IO
from zipfile import ZIP_STORED, ZipFile, ZipInfo

from adoptui.manifests import indexes, rendering
from adoptui.manifests.files import ManifestFile

MAX_BYTES_IN_MEMORY = 4 * 2**20
SEPARATOR = b"---\n"

Texts = Iterator[tuple[str, bytes]]  # with their paths, and in the order of those
Notes = Callable[[], Iterable[str]]  # asked once all the files have come


def temporary_file() -> IO[bytes]:
    return SpooledTemporaryFile(MAX_BYTES_IN_MEMORY)


def write_yaml(out: IO[bytes], files: Iterable[ManifestFile], notes: Notes) -> None:
    """Without a manifest it is empty, and has no notes either."""
    with _sorted(files, lambda file: rendering.render(file.obj, file.names)) as texts:
        for number, (_, text) in enumerate(texts):
            out.write((SEPARATOR if number else rendering.comments(notes()).encode()) + text)


def write_kustomize(out: IO[bytes], folder: str, files: Iterable[ManifestFile], notes: Notes) -> None:
    """A zip file with one kustomization. It lists, but lacks, what only Git has in full."""
    paths: list[str] = []

    def text_of(file: ManifestFile) -> str:
        paths.append(file.path)
        return "" if file.only_in_git else file.text

    # Compression differs between zlib's versions.
    with _sorted(files, text_of) as texts, ZipFile(out, "w", ZIP_STORED) as zipped:
        zipped.writestr(_member(folder, indexes.NAME), rendering.comments(notes()) + indexes.new(paths))
        for path, alike in groupby(texts, itemgetter(0)):  # two requests at one moment can be given one path
            if documents := sorted(text for _, text in alike if text):
                zipped.writestr(_member(folder, path), SEPARATOR.join(documents))


def write_json(out: IO[bytes], files: Iterable[ManifestFile]) -> None:
    """As `adoptui pull` reads them."""
    with _sorted(files, ManifestFile.model_dump_json) as texts:
        out.write(b'{"files":[')
        out.writelines(b"," + text if number else text for number, (_, text) in enumerate(texts))
        out.write(b"]}")


@contextmanager
def _sorted(files: Iterable[ManifestFile], text_of: Callable[[ManifestFile], str]) -> Iterator[Texts]:
    with temporary_file() as spool:
        places = sorted((file.path, spool.tell(), spool.write(text_of(file).encode())) for file in files)

        def texts() -> Texts:
            for path, start, size in places:
                spool.seek(start)
                yield path, spool.read(size)

        yield texts()


def _member(folder: str, path: str) -> ZipInfo:
    member = ZipInfo(f"{folder}/{path}")  # dated 1980
    member.create_system, member.external_attr = 3, 0o100644 << 16
    return member
