"""Which Terraform types hold a part of another resource, and whether that resource's CR holds it too."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from adoptui.catalog import ResourceType, get_type

FILE = Path(__file__).with_suffix(".yaml")


@dataclass(frozen=True)
class Part:
    parent: ResourceType
    by: dict[str, str]  # each key of the parent, and the attribute that gives it
    fields: dict[str, str]  # by controller, the field of its CR that holds the part


@cache
def parts() -> dict[str, list[Part]]:
    """By Terraform type."""
    found = defaultdict(list)
    for name, entries in yaml.safe_load(FILE.read_text(encoding="utf-8")).items():
        parent = get_type(name)
        for terraform_type, entry in entries.items():
            by = entry["by"] if isinstance(entry["by"], dict) else {parent.identifier_key: entry["by"]}
            fields = {controller: field for controller, field in entry.items() if controller != "by"}
            found[terraform_type].append(Part(parent, by, fields))
    return dict(found)


def type_of(block: str) -> str:
    return block.split(".")[-2]


def controllers_holding(block: str, parent: str) -> set[str]:
    """Those whose CR for a resource of the type `parent` holds the part that the block describes."""
    found = parts().get(type_of(block), ())
    return {controller for part in found if part.parent.name == parent for controller in part.fields}
