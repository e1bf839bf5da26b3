"""How Terraform treats each argument of a Crossplane kind, from tests/kinds/generate_arguments.py."""

import json
from functools import cache
from pathlib import Path

from adoptui.catalog.schema import Entry, ResourceType

GENERATED_FILE = Path(__file__).with_name("arguments.json")


class Arguments(Entry):
    """Dotted paths into `forProvider`. A path passes through lists."""

    framework: bool = False  # the plugin framework tells empty from absent, and upjet enforces initProvider
    computed: frozenset[str] = frozenset()  # left out, it stays as it is in AWS
    required: frozenset[str] = frozenset()
    defaults: dict[str, str | float | bool | None] = {}  # left out, it becomes this; None where not known
    no_zero: frozenset[str] = frozenset()  # Terraform reports 0 or false for "not set", and may not take it
    conflicts: tuple[tuple[str, str], ...] = ()
    maps: tuple[str, ...] = ()
    lists: frozenset[str] = frozenset()  # blocks that can occur more than once
    hollow: tuple[str, ...] = ()  # blocks that may hold nothing, which atProvider shows alike, set or not


def arguments_of(rtype: ResourceType) -> Arguments | None:
    """None for a kind that is newer than the provider from which the facts were taken."""
    return _all_arguments().get(rtype.crossplane.terraform) if rtype.crossplane else None


@cache
def _all_arguments() -> dict[str, Arguments]:
    return {name: Arguments(**facts) for name, facts in json.loads(GENERATED_FILE.read_bytes()).items()}
