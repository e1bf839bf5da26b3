"""A batch's plan and its last action, for their pages."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from adoptui.batches.models import BatchPlan, Operation, Verb
from adoptui.core.problems import Problem
from adoptui.web.presenters.dependencies import Pager, sections_of

MAX_MESSAGES = 5
FELL_SHORT: dict[str, str] = {
    Verb.RETRY: "not adopted",
    Verb.RELEASE: "not released",
    Verb.PROMOTE: "not managed now",
    Verb.DEMOTE: "managed now",
}


@dataclass
class AlikeWarnings:
    code: str
    examples: list[tuple[str, int]]  # a message, and how many have it
    more: int


def by_code(warnings: Mapping[Problem, int]) -> list[AlikeWarnings]:
    groups = defaultdict(list)
    for warning, count in warnings.items():
        groups[warning.code].append((warning.message, count))
    return [
        AlikeWarnings(code, alike[:MAX_MESSAGES], sum(count for _, count in alike[MAX_MESSAGES:]))
        for code, alike in groups.items()
    ]


def plan_lists(plan: BatchPlan, pager: Pager) -> dict[str, Any]:
    """For web/batches/plan.html."""
    if not plan.is_ready or plan.errors:
        return {"sections": []}
    return {
        "warnings": by_code(plan.warnings),
        "sections": sections_of(plan, pager),
        "related": pager(plan.related.select_related("resource"), "related"),
        "skipped": pager(plan.skipped, "skipped"),
        "items": pager(plan.items.prefetch_related("resource"), "items"),
    }


def headline(action: Operation) -> str:
    counts = action.outcomes
    words = {
        "under_way": "under way",
        "pending": "to go",
        "fell_short": FELL_SHORT.get(action.action),
        "left": "left as they were",
    }
    rest = (f"{counts[name]:,} {text}" for name, text in words.items() if counts[name])
    return ", ".join([f"{action.get_action_display()}: {counts['done']:,} of {action.total:,}", *rest])
