"""A plan's dependencies as lists of checkboxes."""

from dataclasses import dataclass

from adoptui.batches.planning import BatchPlan
from adoptui.batches.related.dependencies import Dependency


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    note: str
    rows: list[Dependency]


@dataclass(frozen=True)
class Ticks:
    sections: list[Section]
    # These carry the user's choices on, even through a plan that shows no boxes because it has an error.
    listed: str
    unshown: list[int]


def ticks_of(plan: BatchPlan, most_shown: int) -> Ticks:
    shared = [found for found in plan.dependencies if found.is_shared]
    own = [found for found in plan.dependencies if not found.is_shared]
    behind = sorted(plan.stays_behind, key=lambda found: not found.can_be_ticked)
    sections = [
        Section("shared", "Shared with other applications", "Untick to leave out.", shared),
        Section("dependencies", "Needed only here", "As far as the settings show.", own),
        Section("stays-behind", "Stays behind", "Tick what should come too.", behind),
    ]
    sections = [section for section in sections if section.rows and not plan.errors]
    boxes = {
        found.resource.pk: found
        for section in sections
        for found in section.rows[:most_shown]
        if found.resource and found.can_be_ticked
    }
    listed = {pk for pk, found in boxes.items() if not found.doubt} | set(plan.request.leave_out)
    unshown = [pk for pk in plan.request.take_along if pk not in boxes or not boxes[pk].doubt]
    return Ticks(sections, ",".join(map(str, sorted(listed))), unshown)
