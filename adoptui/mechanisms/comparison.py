"""Holds what a controller has filled in against adoptui's own read of AWS."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from adoptui.catalog import ResourceType
from adoptui.catalog.configuration import DIGEST, Configuration, Settings
from adoptui.catalog.hazards import hazards_of
from adoptui.mechanisms import fields
from adoptui.mechanisms.counterparts import value_of
from adoptui.mechanisms.kinds import KubeObject

SCALARS = (str, int, float, bool)


@dataclass(frozen=True)
class AwsState:
    tags: dict[str, str] | None = None
    configuration: Configuration = field(default_factory=Configuration)
    # These can hold secrets, and are never stored.
    described: dict[str, Any] = field(default_factory=dict)  # the reply to the type's `get`
    settings: dict[str, Any] = field(default_factory=dict)  # what Crossplane's rules see


def brought_up_to_date(state: KubeObject, aws: AwsState, rtype: ResourceType) -> KubeObject:
    """The state with AWS's present single values. It is for showing, never for sending."""
    return _overlaid(state, "", aws.configuration.settings, rtype)


def lags_behind(state: KubeObject, aws: AwsState, rtype: ResourceType) -> bool:
    """Whether a number or a switch is not AWS's. Text may differ only in how it is spelt."""
    changes = fields.differences(state, brought_up_to_date(state, aws, rtype))
    return any(isinstance(c.before, int | float) and isinstance(c.after, int | float) for c in changes)


def tag_changes(state: KubeObject, aws: AwsState) -> Iterator[fields.Change]:
    """Controllers leave system tags and their own out of a spec."""

    def own(tags: dict[str, str]) -> dict[str, str]:
        return {
            k: v for k, v in tags.items() if not k.startswith((fields.SYSTEM_TAG_PREFIX, "services.k8s.aws/"))
        }

    if aws.tags is not None:
        yield from fields.differences(own(fields.tags_in(state)), own(aws.tags), "tags.")


def name_lists(
    spec: KubeObject, aws: AwsState, rtype: ResourceType
) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each list of names that ACK enforces: its field, the spec's names, and AWS's."""
    for name in hazards_of(rtype).ack_enforces_names:
        yield (
            name,
            sorted(spec.get(name) or ()),
            sorted(value_of(rtype, name, aws.configuration.settings) or ()),
        )


def _overlaid(state: KubeObject, prefix: str, settings: Settings, rtype: ResourceType) -> KubeObject:
    current = dict(state)
    for name, value in state.items():
        if isinstance(value, dict) and name not in fields.TAG_FIELDS:
            current[name] = _overlaid(value, f"{prefix}{name}.", settings, rtype)
        elif isinstance(value, SCALARS):
            current[name] = _present(value, value_of(rtype, prefix + name, settings))
    return current


def _present(stated: Any, found: Any) -> Any:
    if type(stated) is int and isinstance(found, str) and found.isdecimal():
        return int(found)
    if type(found) is not type(stated):
        return stated
    is_text = isinstance(found, str)
    return stated if is_text and (DIGEST.fullmatch(found) or _is_respelt(stated, found)) else found


def _is_respelt(stated: str, found: str) -> bool:
    """AWS answers with an ARN where a name was given."""
    return found.startswith("arn:") and found.endswith((f"/{stated}", f":{stated}"))
