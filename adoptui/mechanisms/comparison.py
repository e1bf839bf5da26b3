"""Holds what a controller has filled in against adoptui's own read of AWS."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from adoptui.catalog.comparisons import Compared
from adoptui.mechanisms import fields
from adoptui.mechanisms.kinds import KubeObject

SCALARS = (str, int, float, bool)


@dataclass(frozen=True)
class AwsState:
    tags: dict[str, str] | None = None
    described: dict[str, Any] = field(default_factory=dict)  # the reply to the type's `get`; never stored
    compared: tuple[tuple[Compared, Any], ...] = ()
    settings: dict[str, Any] = field(default_factory=dict)  # what Crossplane's rules see; never stored

    @property
    def is_comparable(self) -> bool:
        return bool(self.described or self.compared)


def brought_up_to_date(state: KubeObject, aws: AwsState, controller: str) -> KubeObject:
    """The state with AWS's present values, where we know them. It is for showing, never for sending."""
    current = _overlaid(state, aws.described)
    for compared, value in aws.compared:
        name = compared.ack if controller == "ack" else compared.crossplane
        if name and not compared.names and value is not None:
            is_number = controller == "crossplane" and isinstance(value, str) and value.isdecimal()
            current[name] = int(value) if is_number else value
    return current


def lags_behind(state: KubeObject, aws: AwsState, controller: str) -> bool:
    """Whether a number or a switch is not AWS's. Text may differ only in how it is spelt."""
    changes = fields.differences(state, brought_up_to_date(state, aws, controller))
    return any(isinstance(c.before, int | float) and isinstance(c.after, int | float) for c in changes)


def tag_changes(state: KubeObject, aws: AwsState) -> Iterator[fields.Change]:
    """Controllers leave system tags and their own out of a spec."""

    def own(tags: dict[str, str]) -> dict[str, str]:
        return {
            k: v for k, v in tags.items() if not k.startswith((fields.SYSTEM_TAG_PREFIX, "services.k8s.aws/"))
        }

    if aws.tags is not None:
        yield from fields.differences(own(fields.tags_in(state)), own(aws.tags), "tags.")


def name_lists(spec: KubeObject, aws: AwsState) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each list of names that ACK enforces: its field, the spec's names, and AWS's."""
    for compared, names in aws.compared:
        if compared.names:
            yield compared.ack, sorted(spec.get(compared.ack) or ()), sorted(names or ())


def _overlaid(state: KubeObject, reply: dict[str, Any]) -> KubeObject:
    """Both controllers name their fields after the API's, in another case."""
    by_name = {name.lower(): value for name, value in reply.items()}
    current = dict(state)
    for name, value in state.items():
        found = by_name.get(name.lower())
        if isinstance(value, dict) and isinstance(found, dict) and name != "tags":
            current[name] = _overlaid(value, found)
        elif isinstance(value, SCALARS) and type(found) is type(value) and not _is_respelt(value, found):
            current[name] = found
    return current


def _is_respelt(value: Any, found: Any) -> bool:
    """AWS answers with an ARN where a name was given."""
    return isinstance(found, str) and found.startswith("arn:") and found.endswith((f"/{value}", f":{value}"))
