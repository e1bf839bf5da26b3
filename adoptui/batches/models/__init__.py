from adoptui.batches.models.batch import (
    OPEN,
    Batch,
    BatchState,
    ItemState,
    Operation,
    OperationItem,
    SkippedItem,
    Verb,
    with_names,
)
from adoptui.batches.models.plan import BatchPlan, LinkGroup, PlanEntry, PlanLink, PlanSelection

__all__ = [
    "OPEN",
    "Batch",
    "BatchPlan",
    "BatchState",
    "ItemState",
    "LinkGroup",
    "Operation",
    "OperationItem",
    "PlanEntry",
    "PlanLink",
    "PlanSelection",
    "SkippedItem",
    "Verb",
    "with_names",
]
