"""The audit log names a spec's fields, and never gives their values.

This is applied when an event is written, and again when it is read, since older rows cannot be edited.
"""

from typing import Any

from django.db.models import Q

from adoptui.mechanisms.echoes import without_echoes
from adoptui.mechanisms.fields import REDACTED

MESSAGES = ("message", "fix", "error", "diagnosis", "warnings")
STATES = ("forProvider", "initProvider")
FIRST_MANIFEST = "adoption.requested"  # it is made of the resource's identity alone
# True of every row that `shown` changes, and cheap to ask of the database.
SIGNS = ("spec", '"before"', "://", " value: ", "Value '", "argument")
MAY_HIDE = Q(*(("changes__icontains", sign) for sign in SIGNS), _connector=Q.OR)


def shown(action: str, changes: dict[str, Any]) -> dict[str, Any]:
    return {name: [_shown(action, name, value) for value in pair] for name, pair in changes.items()}


def _shown(action: str, name: str, value: Any) -> Any:
    if value is None:
        return None
    if name == "spec" or name.startswith("spec."):
        return REDACTED
    if name == "changes" and isinstance(value, list):  # of a plan
        return [_names_only(change, but="field") if isinstance(change, dict) else change for change in value]
    if name in ("manifest", "patch") and action != FIRST_MANIFEST and isinstance(value, dict):
        return _without_state(value)
    return _without_echoes(value) if name in MESSAGES else value


def _without_state(obj: dict[str, Any]) -> dict[str, Any]:
    """Crossplane's safety settings are in `spec` too, and so is an AdoptedResource's target. Those stay."""
    if not (spec := obj.get("spec")) or "kubernetes" in spec:
        return obj
    if not spec.keys() & {*STATES, "managementPolicies", "deletionPolicy"}:
        return {**obj, "spec": _names_only(spec)}
    return {**obj, "spec": spec | {name: _names_only(spec[name]) for name in STATES if spec.get(name)}}


def _names_only(fields: dict[str, Any], but: str = "") -> dict[str, Any]:
    return {name: value if value is None or name == but else REDACTED for name, value in fields.items()}


def _without_echoes(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_echoes(item) for item in value]
    if isinstance(value, dict):
        return {name: _without_echoes(inner) for name, inner in value.items()}
    return without_echoes(value) if isinstance(value, str) else value
