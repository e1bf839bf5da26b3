"""The reads of AWS that a controller's desired state is held against."""

from functools import cache
from pathlib import Path

import yaml

from adoptui.catalog.schema import Entry, Expression, ResourceType


class Compared(Entry):
    read: Expression
    ack: str
    crossplane: str | None = None
    names: bool = False  # a list of names, any of which ACK removes from AWS if its `spec` lacks it


class Comparison(Entry):
    """One read of AWS, and the fields that are held against it."""

    call: str
    params: dict[str, Expression]  # over the identity's keys and `name`
    fields: tuple[Compared, ...]


def comparisons_of(rtype: ResourceType) -> list[Comparison]:
    return all_comparisons().get(rtype.name, [])


@cache
def all_comparisons() -> dict[str, list[Comparison]]:
    written = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return {name: [Comparison(**entry) for entry in entries] for name, entries in written.items()}
