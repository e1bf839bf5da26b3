"""The fields of `forProvider` that only a user can write: references to Secrets and to other resources."""

import re
from collections.abc import Iterator
from typing import Any

from adoptui.mechanisms.kinds import KubeObject

REFERENCE = re.compile(r"\w+(Refs?|Selector)")
GENERATES_SECRET = ("autoGeneratePassword", "autoGenerateAuthToken")
# Terraform's own arguments that end in Selector have none of these.
SELECTOR_FIELDS = {"matchLabels", "matchControllerRef", "namespace", "policy"}


def with_references(state: Any, stated: Any) -> Any:
    """`state`, with the references that `stated` holds in the blocks that both have."""
    if isinstance(state, dict) and isinstance(stated, dict):
        own = {name: value for name, value in stated.items() if _is_reference(name, value)}
        return {name: with_references(value, stated.get(name)) for name, value in state.items()} | own
    if isinstance(state, list) and isinstance(stated, list) and any(references_in(stated)):
        items, free = list(state), list(range(len(state)))
        for item in stated[: len(state)]:  # AWS may list them in another order
            closest = max(free, key=lambda index: _likeness(state[index], item))
            free.remove(closest)
            items[closest] = with_references(state[closest], item)
        return items
    return state


def holding_references(stated: KubeObject) -> KubeObject:
    """A block stays whole, so that it is still known which of its items a reference belongs to."""
    return {name: value for name, value in stated.items() if any(references_in({name: value}))}


def references_in(node: Any, prefix: str = "") -> Iterator[str]:
    if isinstance(node, list):
        for item in node:
            yield from references_in(item, prefix)
    elif isinstance(node, dict):
        for name, value in node.items():
            if _is_reference(name, value):
                yield prefix + name
            else:
                yield from references_in(value, f"{prefix}{name}.")


def _is_reference(name: str, value: Any) -> bool:
    if name in GENERATES_SECRET:
        return value is True
    items = value if isinstance(value, list) else [value]
    if not (REFERENCE.fullmatch(name) and all(isinstance(item, dict) for item in items)):
        return False  # such as a tag or a variable with a name like that
    return not name.endswith("Selector") or (isinstance(value, dict) and value.keys() <= SELECTOR_FIELDS)


def _likeness(first: Any, second: Any) -> int:
    if not (isinstance(first, dict) and isinstance(second, dict)):
        return int(first == second)
    return sum(_likeness(value, second[name]) for name, value in first.items() if name in second)
