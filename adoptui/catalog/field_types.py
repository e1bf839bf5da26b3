"""A kind's field types, versions and references, as generated from the controllers' CRDs into `specs/`."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal, Union, cast

from adoptui.catalog.schema import ResourceType

# A JSON schema type such as "integer", or the shapes of an object's fields. A list has its items' shape.
Shape = Union[str, dict[str, "Shape"]]  # noqa: UP007  (`|` does not take a forward reference)

ANY_KEY = "*"
SPECS_FOLDER = Path(__file__).with_name("specs")


def shape_of(rtype: ResourceType | None, controller: Literal["ack", "crossplane"]) -> Shape:
    """Of `spec` for ACK, and of `spec.forProvider` for Crossplane."""
    return cast(Shape, _facts(rtype.service).get(f"{controller}:{rtype.kind}", {})) if rtype else {}


def versions_of(rtype: ResourceType, controller: Literal["ack", "crossplane"]) -> dict[str, list[str]]:
    """By API group, oldest first."""
    return dict(_facts(rtype.service).get(f"{controller}:{rtype.kind}:versions", {}))


def reference_fields(rtype: ResourceType, controller: Literal["ack", "crossplane"]) -> dict[str, list[str]]:
    """For each field that can take its value from another object, the fields that name that object."""
    return dict(_facts(rtype.service).get(f"{controller}:{rtype.kind}:references", {}))


@cache
def _facts(service: str) -> dict[str, Any]:
    return cast(dict[str, Any], json.loads((SPECS_FOLDER / f"{service}.json").read_text(encoding="utf-8")))
