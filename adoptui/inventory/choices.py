"""Checks the regions and types that a request names."""

from collections.abc import Iterable

from adoptui import aws
from adoptui.catalog import ResourceType, all_types, find_type
from adoptui.core.problems import Problem, Refused, did_you_mean


def checked_regions(typed: Iterable[str], field: str, partition: str | None = None) -> list[str]:
    regions = list(dict.fromkeys(region.strip().lower() for region in typed))
    known = aws.known_regions(partition)
    where = f"a region of the partition {partition}" if partition else "an AWS region"
    errors = [
        Problem("invalid_value", field, f'"{region}" is not {where}.{_hint(region, known)}')
        for region in regions
        if region not in known
    ]
    if errors:
        raise Refused(*errors)
    return regions


def checked_type(typed: str, field: str) -> ResourceType:
    if rtype := find_type(typed):
        return rtype
    hint = _hint(typed, [rtype.name for rtype in all_types()])
    raise Refused(Problem("invalid_value", field, f'"{typed}" is not a type that adoptui knows.{hint}'))


def usable_type(typed: str, field: str) -> ResourceType:
    rtype = checked_type(typed, field)
    if rtype.unavailable:
        raise Refused(
            Problem("unsupported_type", field, f"{rtype.name} cannot be adopted. {rtype.unavailable}")
        )
    return rtype


def _hint(typed: str, known: list[str]) -> str:
    return did_you_mean(typed, known) or f" Write it like {known[0]}."
