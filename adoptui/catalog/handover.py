"""What must be known of a kind before its controller is put in charge. docs/promotion.md explains it."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml

from adoptui.catalog.schema import Entry, ResourceType

WRITTEN_FILE = Path(__file__).with_name("handover.yaml")
GENERATED_FILE = Path(__file__).with_name("handover.json")

Controller = Literal["ack", "crossplane"]


class Marks(Entry):
    """Dotted paths into ACK's `spec` or Crossplane's `forProvider`. A path passes through lists."""

    never_copied: tuple[str, ...] = ()
    unreadable: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()  # copied from AWS in plain text


def marks_of(rtype: ResourceType, controller: Controller) -> Marks:
    if controller == "ack":
        return marks_named(f"ack:{rtype.name}")
    twin = rtype.crossplane
    return marks_named(f"crossplane:{twin.group}.{twin.kind}") if twin else Marks()


@cache
def marks_named(key: str) -> Marks:
    merged = dict(_generated().get(key, {}))
    for mark, value in written().get(key, {}).items():
        merged[mark] = sorted({*merged.get(mark, ()), *value})
    return Marks(**merged)


@cache
def written() -> dict[str, Any]:
    return yaml.safe_load(WRITTEN_FILE.read_text(encoding="utf-8"))


@cache
def _generated() -> dict[str, Any]:
    return json.loads(GENERATED_FILE.read_text(encoding="utf-8"))
