"""Scaling bounds, and the ranges that AWS documents for target values. docs/rules.md has the sources."""

import re
from collections.abc import Iterator
from typing import Any

from adoptui.admission.findings import Finding, Path, show
from adoptui.admission.tree import Tree, dig
from adoptui.admission.values import read_number

BOUNDS = (
    ("minCapacity", "maxCapacity"),
    ("minSize", "maxSize"),
    ("minSize", "desiredSize"),
    ("desiredSize", "maxSize"),
)
ANY_TARGET = (-(2.0**360), 2.0**360)
TARGET_RANGES = {  # the first pattern that matches the metric counts
    r"(DynamoDB|Cassandra)(Read|Write)CapacityUtilization": (20, 90),
    r"ElastiCacheReplicaEngineCPUUtilization": (35, 70),
    r"LambdaProvisionedConcurrencyUtilization": (0.1, 0.9),
    r".*(CPUUtilization|MemoryUtilization|CapacityUtilization|Percentage)(HighResolution)?": (0, 100),
}


def check_scaling(node: Any, path: Path) -> Iterator[Finding]:
    if isinstance(node, dict):
        yield from _check_bounds(node, path)
        yield from _check_target(node, path)
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for step, child in children:
        yield from check_scaling(child, (*path, step))


def _check_bounds(node: Tree, path: Path) -> Iterator[Finding]:
    for low, high in BOUNDS:
        least, most = _number(node.get(low)), _number(node.get(high))
        for name, value in ((low, least), (high, most)):
            if value is not None and value < 0:
                yield Finding("out_of_range", (*path, name), f"{value:g} is negative.", "Use 0 or more.")
        if least is not None and most is not None and least > most:
            message = f"{low} ({least:g}) is above {high} ({most:g})."
            yield Finding("out_of_range", (*path, low), message, f"Lower it, or raise {high}.")


def _check_target(node: Tree, path: Path) -> Iterator[Finding]:
    if (target := _number(node.get("targetValue"))) is None:
        return
    specification = node.get("predefinedMetricSpecification")
    if isinstance(specification, list) and specification:  # as older Crossplane versions have it
        specification = specification[0]
    metric = str(dig(specification, ("predefinedMetricType",)) or "any metric")
    least, most = next(
        (r for pattern, r in TARGET_RANGES.items() if re.fullmatch(pattern, metric)), ANY_TARGET
    )
    if not least <= target <= most:
        message = f"{target:g} is outside the range for {show(metric, '')}."
        yield Finding("out_of_range", (*path, "targetValue"), message, f"Use {least:g} to {most:g}.")


def _number(value: Any) -> float | None:
    try:
        return read_number(value, integer=False)
    except ValueError:
        return None
