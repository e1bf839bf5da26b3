"""What a user should know about a resource's place among others before adopting it."""

from adoptui.adoptions.preflight.lookups import Records
from adoptui.catalog import AwsResource
from adoptui.core.problems import Problem, counted
from adoptui.mechanisms import Mechanism

MAX_NAMED = 5


def warnings_about(
    resource: AwsResource, mechanism: Mechanism, records: Records | None = None
) -> list[Problem]:
    warnings = []
    if resource.aws_owned:
        message = f"AWS made {resource.name} as a default. Adopt it only if you mean to manage it."
        warnings.append(Problem("aws_owned", "resource", message))
    if not mechanism.covers_parts:
        records = records or Records([resource])
        warnings += _parts_left_behind(resource, records) + _parent_held_by_ack(resource, records)
    return warnings


def _parts_left_behind(resource: AwsResource, records: Records) -> list[Problem]:
    parts = records.parts_left.get(resource.fingerprint, [])
    named = [f"{part.rtype.title} {part.name}" for part in parts[: MAX_NAMED + 1]]
    if not named:
        return []
    count = len(parts)
    listed = "; ".join(named[:MAX_NAMED]) + ("; and more" if count > MAX_NAMED else "")
    message = (
        f"With Crossplane, {resource.name} has {counted(count, 'part')} to adopt as well: {listed}. "
        "Its page in the inventory lists them."
    )
    return [Problem("has_parts", "resource", message)]


def _parent_held_by_ack(resource: AwsResource, records: Records) -> list[Problem]:
    holder = records.holders.get(resource.parent_fingerprint)
    if holder is None or not holder.adapter.covers_parts:
        return []
    message = (
        f"This is part of {holder.qualified_name}, which ACK holds in the cluster {holder.cluster}. "
        "If both controllers came to manage it, each would undo the other's changes."
    )
    return [Problem("part_of_another", "resource", message)]
