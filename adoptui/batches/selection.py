"""Turns ids or an inventory filter into the resources of a batch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlencode

from adoptui.batches.request import MAX_RESOURCES, Skipped
from adoptui.core.problems import Problem, Refused
from adoptui.inventory.selection import by_filter

AWS_OWNED = Problem(
    "aws_owned", "resource", "AWS made this as a default, so a filter skips it unless you ask for such."
)


@dataclass(frozen=True)
class Selection:
    ids: Sequence[int]
    skipped: Sequence[Skipped] = field(default_factory=list)
    source: str = ""
    rows: dict[int, int] = field(default_factory=dict)  # a file's row numbers, by resource id
    warnings: Sequence[Problem] = ()  # what was corrected in those rows


def select(
    resources: Sequence[int] | None, query: Mapping[str, list[str]] | None, *, include_aws_owned: bool = False
) -> Selection:
    """Raises Refused."""
    if resources is not None and query is not None:
        raise Refused(Problem("invalid_value", "filter", "Give either resources or filter, but not both."))
    if resources is not None:
        return Selection(resources)
    if query is None:
        raise Refused(Problem("required", "resources", "Give resources, a list of ids, or a filter."))
    rows = list(
        by_filter(query, "filter.").values_list("pk", "aws_owned", "type", "name")[: MAX_RESOURCES + 1]
    )
    if not rows:
        raise Refused(Problem("not_found", "filter", "No resource matches this filter. Widen it, or scan."))
    if len(rows) > MAX_RESOURCES:
        message = f"More than {MAX_RESOURCES:,} resources match, which is too many for one batch. Narrow it."
        raise Refused(Problem("too_large", "filter", message))
    is_asked = include_aws_owned or "aws_owned" in query
    return Selection(
        [pk for pk, owned, _, _ in rows if is_asked or not owned],
        [
            Skipped([AWS_OWNED], pk, None, kind, name)
            for pk, owned, kind, name in rows
            if owned and not is_asked
        ],
        f"filter {urlencode(query, doseq=True, safe='=:/')}" if query else "the whole inventory",
    )
