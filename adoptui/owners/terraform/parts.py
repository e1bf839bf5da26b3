"""Which Terraform types hold a part of another resource, and whether that resource's CR holds it too."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from adoptui.catalog import ResourceType, get_type
from adoptui.owners.models import Claim

FILE = Path(__file__).with_suffix(".yaml")


@dataclass(frozen=True)
class Part:
    whole: ResourceType
    by: dict[str, str]  # each key of the whole, and the attribute that gives it
    ack: str = ""
    crossplane: str = ""


@cache
def parts() -> dict[str, list[Part]]:
    """By Terraform type."""
    found = defaultdict(list)
    for name, entries in yaml.safe_load(FILE.read_text(encoding="utf-8")).items():
        whole = get_type(name)
        for terraform_type, entry in entries.items():
            by = entry["by"] if isinstance(entry["by"], dict) else {whole.identifier_key: entry["by"]}
            found[terraform_type].append(Part(whole, **entry | {"by": by}))
    return dict(found)


def is_held(claim: Claim, whole: str, mechanism: str) -> bool:
    """Whether the CR of a resource of that type holds the part that Terraform claims."""
    terraform_type = claim.block.split(".")[-2]
    return any(
        part.crossplane if mechanism == "crossplane" else part.ack
        for part in parts().get(terraform_type, ())
        if part.whole.name == whole
    )
