"""Turns ids or an inventory filter into the resources of a batch."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any
from urllib.parse import urlencode

from adoptui.batches.models.fields import problem_from
from adoptui.batches.request import MAX_RESOURCES
from adoptui.core.problems import Problem, Refused
from adoptui.inventory.selection import by_filter

AWS_OWNED = Problem(
    "aws_owned", "resource", "AWS made this as a default, so a filter skips it unless you ask for such."
)
PROBLEMS = ("errors", "warnings")


@dataclass(slots=True)
class Choice:
    """A resource that was asked for, or a file's row."""

    resource: int | None = None
    row: int = 0
    stated: str = ""  # the row's ARN or identifier
    errors: Sequence[Problem] = ()  # with any, it is ruled out already
    warnings: Sequence[Problem] = ()  # what was corrected in the row

    def as_json(self) -> dict[str, Any]:
        stated = {field.name: value for field in fields(self) if (value := getattr(self, field.name))}
        return stated | {name: [p.as_dict() for p in stated[name]] for name in PROBLEMS if name in stated}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Choice":
        errors, warnings = (tuple(map(problem_from, stored.get(name, ()))) for name in PROBLEMS)
        return cls(stored.get("resource"), stored.get("row", 0), stored.get("stated", ""), errors, warnings)


@dataclass(frozen=True)
class Selection:
    choices: Sequence[Choice]
    source: str = ""

    @classmethod
    def of(cls, ids: Iterable[int], source: str = "") -> "Selection":
        return cls([], source).with_more(ids)

    def with_more(self, ids: Iterable[int]) -> "Selection":
        known = {choice.resource for choice in self.choices}
        more = (Choice(pk) for pk in dict.fromkeys(ids) if pk not in known)
        return Selection([*self.choices, *more], self.source)


def select(
    resources: Sequence[int] | None, query: Mapping[str, list[str]] | None, *, include_aws_owned: bool = False
) -> Selection:
    """Raises Refused."""
    if resources is not None and query is not None:
        raise Refused(Problem("invalid_value", "filter", "Give either resources or filter, but not both."))
    if resources is not None:
        return Selection.of(resources)
    if query is None:
        raise Refused(Problem("required", "resources", "Give resources, a list of ids, or a filter."))
    rows = list(by_filter(query, "filter.").values_list("pk", "aws_owned")[: MAX_RESOURCES + 1])
    if not rows:
        raise Refused(Problem("not_found", "filter", "No resource matches this filter. Widen it, or scan."))
    if len(rows) > MAX_RESOURCES:
        message = f"More than {MAX_RESOURCES:,} resources match, which is too many for one batch. Narrow it."
        raise Refused(Problem("too_large", "filter", message))
    is_asked = include_aws_owned or "aws_owned" in query
    return Selection(
        [Choice(pk, errors=[AWS_OWNED] if owned and not is_asked else ()) for pk, owned in rows],
        f"filter {urlencode(query, doseq=True, safe='=:/')}" if query else "the whole inventory",
    )
