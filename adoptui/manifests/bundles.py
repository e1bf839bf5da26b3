"""Writes manifests for Git. The same objects give the same bytes, in whatever order they come."""

import hashlib
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zipfile import ZIP_STORED, ZipFile, ZipInfo

from adoptui.mechanisms import KubeObject, to_yaml

MAX_STEM_LENGTH = 200
CLUSTER_SCOPED = "_cluster"  # no namespace can be called this
FIRST_KEYS = ("apiVersion", "kind", "metadata", "name", "namespace")


@dataclass(frozen=True)
class Folder:
    objects: Sequence[KubeObject]
    kept: Sequence[KubeObject] = ()  # the index lists their files, and Git's own copies stay
    notes: Sequence[str] = ()


def as_yaml(objects: Iterable[KubeObject], notes: Iterable[str] = ()) -> str:
    return _comments(notes) + to_yaml(*(_ordered(obj) for obj in sorted(objects, key=file_name)))


def as_kustomize(folders: Mapping[str, Folder]) -> bytes:
    """A zip file with one kustomization in each folder, and one file for each object."""
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_STORED) as zipped:  # compression differs between zlib's versions
        for folder, content in sorted(folders.items()):
            files = {file_name(obj): as_yaml([obj]) for obj in content.objects}
            index = {
                "apiVersion": "kustomize.config.k8s.io/v1beta1",
                "kind": "Kustomization",
                "resources": sorted([*files, *map(file_name, content.kept)]),
            }
            kustomization = _comments(content.notes) + to_yaml(index)
            for name, text in [("kustomization.yaml", kustomization), *sorted(files.items())]:
                entry = ZipInfo(f"{folder}/{name}")  # dated 1980
                entry.create_system, entry.external_attr = 3, 0o100644 << 16
                zipped.writestr(entry, text)
    return archive.getvalue()


def file_name(obj: KubeObject) -> str:
    metadata = obj["metadata"]
    stem = f"{obj['kind'].lower()}.{obj['apiVersion'].partition('/')[0]}_{metadata['name']}"
    if len(stem) > MAX_STEM_LENGTH:
        stem = f"{stem[:MAX_STEM_LENGTH]}-{hashlib.sha256(stem.encode()).hexdigest()[:8]}"
    return f"{metadata.get('namespace', CLUSTER_SCOPED)}/{stem}.yaml"


def _comments(notes: Iterable[str]) -> str:
    return "".join(f"# {line}\n" for note in notes for line in note.splitlines())


def _ordered(node: Any) -> Any:
    """Databases and API servers each have their own order of keys."""
    if isinstance(node, list):
        return [_ordered(item) for item in node]
    if not isinstance(node, dict):
        return node
    names = [*(name for name in FIRST_KEYS if name in node), *sorted(node.keys() - set(FIRST_KEYS))]
    return {name: _ordered(node[name]) for name in names}
