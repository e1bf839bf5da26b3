"""Fields that something other than the controller writes."""

from functools import cache
from pathlib import Path

import yaml

from adoptui.catalog.handover import Controller
from adoptui.catalog.schema import ResourceType


def writers_of(rtype: ResourceType, controller: Controller) -> dict[str, str]:
    twin = rtype.crossplane
    name = f"{twin.group}.{twin.kind}" if twin and controller == "crossplane" else rtype.name
    return all_writers().get(f"{controller}:{name}", {})


@cache
def all_writers() -> dict[str, dict[str, str]]:
    return yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
