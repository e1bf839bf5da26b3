"""What must be known of a kind before its controller may manage it. docs/promotion.md explains it."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal, cast

import yaml

from adoptui.catalog.field_types import shape_of
from adoptui.catalog.loader import all_types
from adoptui.catalog.schema import Entry, ResourceType

WRITTEN_FILE = Path(__file__).with_name("handover.yaml")
GENERATED_FILE = Path(__file__).with_name("handover.json")

Controller = Literal["ack", "crossplane"]


class Marks(Entry):
    """Dotted paths into ACK's `spec` or Crossplane's `forProvider`. A path passes through lists."""

    unreadable: tuple[str, ...] = ()
    # These correct the rule in mechanisms/secrecy.py, which goes by names.
    secrets: tuple[str, ...] = ()
    plain: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()  # the names of the values that an operator has marked plain
    encoded: tuple[str, ...] = ()  # in base64
    shape: Any = {}  # the kind's field_types.Shape


def marks_of(rtype: ResourceType, controller: Controller) -> Marks:
    if controller == "ack":
        return marks_named(f"ack:{rtype.name}")
    kind = rtype.crossplane
    return marks_named(f"crossplane:{kind.group}.{kind.kind}") if kind else Marks()


@cache
def marks_named(key: str) -> Marks:
    merged = dict(_generated().get(key, {}))
    for mark, value in written().get(key, {}).items():
        merged[mark] = sorted({*merged.get(mark, ()), *value})
    controller, _, name = key.partition(":")
    rtype = _types(controller).get(name)
    return Marks(**merged, shape=shape_of(rtype, "ack" if controller == "ack" else "crossplane"))


@cache
def _types(controller: str) -> dict[str, ResourceType]:
    if controller == "ack":
        return {rtype.name: rtype for rtype in all_types()}
    return {f"{kind.group}.{kind.kind}": rtype for rtype in all_types() if (kind := rtype.crossplane)}


@cache
def written() -> dict[str, Any]:
    return cast(dict[str, Any], yaml.safe_load(WRITTEN_FILE.read_text(encoding="utf-8")))


@cache
def _generated() -> dict[str, Any]:
    return cast(dict[str, Any], json.loads(GENERATED_FILE.read_text(encoding="utf-8")))
