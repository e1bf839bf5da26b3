"""The controllers' real CRDs and observed objects, which live beside the checkout and not in it."""

import json
from pathlib import Path
from zipfile import ZipFile

import yaml

from adoptui.catalog import all_types
from adoptui.sandbox.kinds import ADOPTED_RESOURCE, ack_kind, crossplane_kinds

UPSTREAM = Path(__file__).resolve().parents[2] / "shared" / "upstream"


def real_crds() -> list[dict]:
    """The CRDs of the catalog's types: ACK's with AdoptedResource, and Crossplane's in both scopes."""
    ack = [ADOPTED_RESOURCE, *map(ack_kind, all_types())]
    crossplane = [kind for rtype in all_types() for kind in crossplane_kinds(rtype)]
    texts = [(UPSTREAM / "ack" / "crds" / _file_name(kind)).read_bytes() for kind in ack]
    with ZipFile(UPSTREAM / "crossplane" / "crds.zip") as archive:
        texts += [archive.read(_file_name(kind)) for kind in crossplane]
    return [yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)) for text in texts]


def observed_objects() -> dict[str, dict]:
    """Objects as real ACK controllers left them, by situation."""
    rows = json.loads((UPSTREAM / "ack" / "observed.json").read_text(encoding="utf-8"))
    return {row["situation"]: row["object"] for row in rows}


def _file_name(kind) -> str:
    return f"{kind.group}_{kind.plural}.yaml"
