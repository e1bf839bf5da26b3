"""Lists every resource of many types and regions at once."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue

from adoptui.aws.connection import Connection
from adoptui.aws.errors import AwsError
from adoptui.aws.reader import Reader
from adoptui.aws.search import Findings, Query, Search
from adoptui.aws.sessions import BACKGROUND
from adoptui.aws.workers import Workers
from adoptui.catalog import GLOBAL, AwsResource, ResourceType, get_type


@dataclass(frozen=True)
class Unit:
    type: str
    region: str  # GLOBAL for a type that is listed once per account


@dataclass(frozen=True)
class UnitResult:
    unit: Unit
    resources: list[AwsResource]
    errors: list[AwsError]
    complete: bool  # only then does a resource's absence mean that it is gone


def plan_scan(types: Iterable[ResourceType | str], regions: Iterable[str]) -> list[Unit]:
    regions = list(regions)
    rtypes = [get_type(rtype) if isinstance(rtype, str) else rtype for rtype in types]
    units = (
        Unit(rtype.name, region)
        for rtype in rtypes
        for region in ([GLOBAL] if rtype.scope == "global" else regions)
    )
    return list(dict.fromkeys(units))


def scan(connection: Connection, units: Iterable[Unit], *, threads: int = 32) -> Iterator[UnitResult]:
    """One result for each unit, as it finishes. Failures are in the results, and are never raised."""
    units = list(units)
    try:
        caller = connection.caller()
    except AwsError as error:
        yield from (UnitResult(unit, [], [error], complete=False) for unit in units)
        return
    finished: SimpleQueue[UnitResult] = SimpleQueue()
    with closing(Workers(threads)) as workers:
        for unit in units:
            region = connection.region if unit.region == GLOBAL else unit.region
            reader = Reader(connection, caller, region, BACKGROUND)
            Search(get_type(unit.type), Query(), reader, workers, partial(_report, finished, unit)).start()
        for _ in units:
            yield finished.get()


def _report(finished: SimpleQueue[UnitResult], unit: Unit, findings: Findings) -> None:
    errors: dict[tuple[str, str], AwsError] = {}
    for error in (*findings.gaps, *findings.extra_errors, *findings.tag_errors):
        errors.setdefault((error.action, error.code), error)
    finished.put(UnitResult(unit, findings.resources, list(errors.values()), complete=not findings.gaps))
