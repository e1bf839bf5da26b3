"""Manifests as a download."""

import io
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from zipfile import ZIP_STORED, ZipFile, ZipInfo

from adoptui.manifests import indexes, rendering
from adoptui.manifests.files import ManifestFile


@dataclass(frozen=True)
class Folder:
    files: Sequence[ManifestFile]
    notes: Sequence[str] = ()


def as_yaml(files: Iterable[ManifestFile], notes: Iterable[str] = ()) -> str:
    documents = (rendering.render(file.obj, file.names) for file in sorted(files, key=lambda f: f.path))
    return rendering.comments(notes) + "---\n".join(documents)


def as_kustomize(folders: Mapping[str, Folder]) -> bytes:
    """A zip file with one kustomization in each folder. It lists, but lacks, what only Git has in full."""
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_STORED) as zipped:  # compression differs between zlib's versions
        for folder, content in sorted(folders.items()):
            documents = defaultdict(list)  # two requests at the same moment can be given one path
            for file in content.files:
                if not file.only_in_git:
                    documents[file.path].append(file.text)
            texts = {path: "---\n".join(sorted(alike)) for path, alike in sorted(documents.items())}
            index = rendering.comments(content.notes) + indexes.new(file.path for file in content.files)
            for name, text in {indexes.NAME: index, **texts}.items():
                entry = ZipInfo(f"{folder}/{name}")  # dated 1980
                entry.create_system, entry.external_attr = 3, 0o100644 << 16
                zipped.writestr(entry, text)
    return archive.getvalue()
