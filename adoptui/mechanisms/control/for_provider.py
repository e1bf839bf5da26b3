"""Turns what the provider observed into a desired state in which Terraform finds nothing to change.

Terraform resets an argument that is left out, unless it computes it. So everything is copied, but for what
is known to mean the same when absent.
"""

import re
from typing import Any

from adoptui.catalog.arguments import Arguments
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.provider_rules import Rules
from adoptui.mechanisms import fields
from adoptui.mechanisms.comparison import AwsState
from adoptui.mechanisms.kinds import KubeObject

SHA1 = re.compile(r"[0-9a-f]{40}")


def for_provider(
    observed: KubeObject, schema: KubeObject, arguments: Arguments, rules: Rules, aws: AwsState | None
) -> KubeObject:
    state = _copied(observed, schema, arguments, "")
    harmless = [path for path in rules.leave_out if path in arguments.computed]
    old = [path for path, successor in rules.superseded.items() if fields.values_at(state, successor)]
    state = fields.without(state, ("tagsAll", *harmless, *old, *hashes_in(state, rules)))
    for name, prefix in rules.prefixes.items():
        if state.get(name):
            state[name] = prefix + state[name].removeprefix(prefix)
    known = schema.get("properties", ())
    state = {name: arguments.defaults[name] for name in rules.not_in_aws if name in known} | state
    if aws:
        state = _as_in_aws(state, schema, rules, aws)
    return fields.without_system_tags(_without_conflicts(state, arguments))


def hashes_in(state: KubeObject, rules: Rules) -> list[str]:
    return [path for path in rules.hashed if any(map(SHA1.fullmatch, fields.values_at(state, path)))]


def _copied(value: Any, schema: KubeObject, arguments: Arguments, prefix: str) -> Any:
    if isinstance(value, list):
        return [_copied(item, schema.get("items", schema), arguments, prefix) for item in value]
    if not isinstance(value, dict) or "properties" not in schema:
        return value
    known = schema["properties"]
    copied = {
        name: _copied(inner, known[name], arguments, f"{prefix}{name}.")
        for name, inner in value.items()
        if name in known and not _is_unset(inner, prefix + name, arguments)
    }
    # Stated empty, a block that Terraform computes would reset what it holds.
    return {
        name: inner
        for name, inner in copied.items()
        if inner not in ({}, [{}]) or prefix + name not in arguments.computed
    }


def _is_unset(value: Any, path: str, arguments: Arguments) -> bool:
    """A block that is not set is reported as {}, or as [{}] where the CRD's version has it as a list."""
    if value in (None, [], {}):
        return True
    if value == [{}]:  # in a list, that can be a real item, unless an item requires something
        return path not in arguments.lists or any(p.rpartition(".")[0] == path for p in arguments.required)
    if value or arguments.framework or path in arguments.defaults or path in arguments.required:
        return False
    return value == "" or path in arguments.no_zero


def _without_conflicts(state: KubeObject, arguments: Arguments) -> KubeObject:
    """Terraform reports both ways of saying one thing. One goes, if that changes nothing."""
    for pair in arguments.conflicts:
        if all(fields.values_at(state, path) for path in pair):
            zeros = [p for p in pair if not any(fields.values_at(state, p)) and p not in arguments.defaults]
            computed = [path for path in pair if path in arguments.computed]
            state = fields.without(state, (zeros or computed)[-1:])
    return state


def _as_in_aws(state: KubeObject, schema: KubeObject, rules: Rules, aws: AwsState) -> KubeObject:
    """The provider merges each observation into the last, so what was deleted in AWS is still reported."""
    if aws.tags is not None and "tags" in schema.get("properties", ()):
        state = _put(state, schema, "tags", aws.tags or None)
    if not aws.settings:
        return state
    for path, expression in rules.blocks.items():
        if not evaluate(expression, aws.settings):
            state = fields.without(state, [path])
        elif not fields.values_at(state, path) and evaluate(expression, aws.settings) is True:
            state = _put(state, schema, path, {})
    for path, expression in rules.maps.items():
        state = _put(state, schema, path, evaluate(expression, aws.settings) or None)
    return state


def _put(node: Any, schema: KubeObject, path: str, value: Any) -> Any:
    """A copy with the value at the path, in the shape that this version of the CRD has."""
    if value is None:
        return fields.without(node, [path])
    if schema.get("type") == "array":
        return [_put(item, schema["items"], path, value) for item in node or [None]]
    if not path:
        return value
    name, _, rest = path.partition(".")
    inner = schema.get("properties", {}).get(name, {})
    return {**(node or {}), name: _put((node or {}).get(name), inner, rest, value)}
