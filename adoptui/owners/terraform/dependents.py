"""What in a state would stop planning if a `resource` block were deleted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from adoptui.owners.terraform.state_file import StateFile

_WORD = re.compile(r"[^\s\"',\[\]{}]+")


def dependents_in(state: StateFile) -> dict[str, list[str]]:
    """By block of AWS's provider, the addresses that depend on it.

    A state records nothing of the kind for data sources and outputs, so their values must tell.
    """
    managed = [instance for instance in state.instances if instance.is_aws and not instance.is_data]
    blocks = {instance.block for instance in managed}
    named = defaultdict(set)
    for instance in managed:
        for attribute in ("id", "arn"):
            if isinstance(value := instance.attributes.get(attribute), str) and value:
                named[value].add(instance.block)
    found = defaultdict(set)
    for instance in state.instances:
        for block in blocks.intersection(instance.dependencies):
            found[block].add(instance.address)
    holders = {instance.address: instance.attributes for instance in state.instances if instance.is_data}
    for address, values in (holders | {f"output.{name}": v for name, v in state.outputs.items()}).items():
        for word in _words(values):
            for block in named.get(word, ()):
                found[block].add(address)
    return {block: sorted(addresses) for block, addresses in found.items()}


def _words(value: Any) -> Iterator[str]:
    waiting = [value]
    while waiting:
        match item := waiting.pop():
            case str():
                # A policy names a bucket's objects, or a log group's streams, by a longer ARN.
                yield from (word.removesuffix("/*").removesuffix(":*") for word in _WORD.findall(item))
            case list():
                waiting += item
            case dict():
                waiting += item.values()
