"""The type of each field of a kind's spec, as generated from the controllers' CRDs into `specs/`."""

import json
from functools import cache
from pathlib import Path
from typing import Literal, Union, cast

from adoptui.catalog.schema import ResourceType

# A JSON schema type such as "integer", or the shapes of an object's fields. A list has its items' shape.
Shape = Union[str, dict[str, "Shape"]]  # noqa: UP007  (`|` does not take a forward reference)

ANY_KEY = "*"
SPECS_FOLDER = Path(__file__).with_name("specs")


def shape_of(rtype: ResourceType | None, controller: Literal["ack", "crossplane"]) -> Shape:
    """Of `spec` for ACK, and of `spec.forProvider` for Crossplane."""
    return _shapes(rtype.service).get(f"{controller}:{rtype.kind}", {}) if rtype else {}


@cache
def _shapes(service: str) -> dict[str, Shape]:
    return cast(dict[str, Shape], json.loads((SPECS_FOLDER / f"{service}.json").read_text(encoding="utf-8")))
