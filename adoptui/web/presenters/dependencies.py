"""A plan's dependencies as lists of checkboxes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from adoptui.batches.models import BatchPlan

Pager = Callable[[QuerySet[Any], str], dict[str, Any]]


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    note: str
    listing: dict[str, Any]


@dataclass(frozen=True)
class Ticks:
    """These carry the user's choices on, even through a page that shows no boxes."""

    listed: str
    unshown: list[int]


def sections_of(plan: BatchPlan, pager: Pager) -> list[Section]:
    shared, own = plan.dependencies.filter(shared_count__gt=0), plan.dependencies.filter(shared_count=0)
    behind = plan.stays_behind.order_by("-can_be_ticked", "id")
    sections = [
        Section(name, title, note, pager(rows.select_related("resource"), name))
        for name, title, note, rows in (
            ("shared", "Shared with other applications", "Untick to leave out.", shared),
            ("dependencies", "Needed only here", "As far as the settings show.", own),
            ("stays-behind", "Stays behind", "Tick what should come too.", behind),
        )
    ]
    return [section for section in sections if section.listing["page"]]


def ticks_of(sections: Sequence[Section], leave_out: Sequence[int], take_along: Sequence[int]) -> Ticks:
    shown = (link for section in sections for link in section.listing["page"])
    boxes = {link.resource_id: link for link in shown if link.can_be_ticked}
    listed = {pk for pk, link in boxes.items() if not link.is_doubtful} | set(leave_out)
    unshown = [pk for pk in take_along if pk not in boxes or not boxes[pk].is_doubtful]
    return Ticks(",".join(map(str, sorted(listed))), unshown)
