"""Tells kustomize's patches from whole objects. A default written into a patch would override its base."""

from functools import cache
from pathlib import Path

from adoptui.admission.tree import dig
from adoptui.manifests.reading import read_objects
from adoptui.manifests.text import Unreadable, decode

KUSTOMIZATIONS = ("kustomization.yaml", "kustomization.yml", "Kustomization")


def is_patch(file: Path) -> bool:
    """Kustomize loads files only from a kustomization's own folder and below."""
    file = file.resolve()
    return any(file in _patches_of(folder / name) for folder in file.parents for name in KUSTOMIZATIONS)


@cache
def _patches_of(kustomization: Path) -> frozenset[Path]:
    try:
        objects = read_objects(decode(kustomization.read_bytes())[0])
    except (OSError, Unreadable):
        return frozenset()
    lists = [dig(node.value, (field,)) for node in objects for field in ("patches", "patchesStrategicMerge")]
    entries = [entry for entries in lists if isinstance(entries, list) for entry in entries]
    paths = [dig(entry, ("path",)) or entry for entry in entries]
    # An entry may also be a whole patch, written inline.
    names = [path for path in paths if isinstance(path, str) and path.isprintable()]
    return frozenset((kustomization.parent / name).resolve() for name in names)
