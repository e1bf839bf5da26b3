"""Lists every resource of many types and regions at once."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue

from adoptui.aws.backlog import Backlog, SettingsResult, Wanted
from adoptui.aws.connection import Connection
from adoptui.aws.errors import AwsError, is_not_offered, is_unrecognised
from adoptui.aws.reader import ParentListings, Reader
from adoptui.aws.search import Findings, Query, Search
from adoptui.aws.sessions import BACKGROUND, is_known_to_lack
from adoptui.aws.workers import Workers
from adoptui.catalog import GLOBAL, AwsResource, ResourceType, get_type

REGION_DISABLED = "region_disabled"
NOT_OFFERED = "not_offered"
THREADS = 32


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
    skipped: str = ""  # REGION_DISABLED or NOT_OFFERED, neither of which is an error


def plan_scan(types: Iterable[ResourceType | str], regions: Iterable[str]) -> list[Unit]:
    regions = list(regions)
    rtypes = [get_type(rtype) if isinstance(rtype, str) else rtype for rtype in types]
    units = (
        Unit(rtype.name, region)
        for rtype in rtypes
        for region in ([GLOBAL] if rtype.scope == "global" else regions)
        if not rtype.unavailable
    )
    return list(dict.fromkeys(units))


def scan_with_settings(
    connection: Connection, units: Iterable[Unit], wanted: Wanted, *, threads: int = THREADS
) -> Iterator[UnitResult | SettingsResult]:
    """Everything is listed before any settings are read."""
    backlog = Backlog(wanted)
    yield from scan(connection, units, threads=threads, backlog=backlog)
    yield from backlog.read(connection, threads)


def scan(
    connection: Connection, units: Iterable[Unit], *, threads: int = THREADS, backlog: Backlog | None = None
) -> Iterator[UnitResult]:
    """One result for each unit, as it finishes. Failures are in the results, and are never raised."""
    units = list(units)
    try:
        caller = connection.caller()
    except AwsError as error:
        yield from (UnitResult(unit, [], [error], complete=False) for unit in units)
        return
    refusals = _try_regions(connection, {unit.region for unit in units}, threads)
    finished: SimpleQueue[UnitResult] = SimpleQueue()
    parents, query = ParentListings(), Query(keeps=backlog.wanted.includes) if backlog else Query()

    def report(unit: Unit, region: str, findings: Findings) -> None:
        if backlog:
            backlog.add(findings.described)
        finished.put(_result(unit, region, findings))

    with closing(Workers(threads)) as workers:
        for unit in units:
            rtype = get_type(unit.type)
            region = connection.region if unit.region == GLOBAL else unit.region
            if refusal := refusals.get(region):
                finished.put(_refused(unit, refusal))
            elif not rtype.exists_in(caller.partition):
                finished.put(UnitResult(unit, [], [], complete=False, skipped=NOT_OFFERED))
            else:
                reader = Reader(connection, caller, region, BACKGROUND, parents)
                Search(rtype, query, reader, workers, partial(report, unit, region)).start()
        for _ in units:
            yield finished.get()


def _try_regions(connection: Connection, regions: set[str], threads: int) -> dict[str, AwsError | None]:
    """Where STS answers, the network and the keys work, so a service that does not answer is not there."""

    def refusal(region: str) -> AwsError | None:
        try:
            connection.caller_in(region, BACKGROUND)
        except AwsError as error:
            return error if error.code in ("credentials", "unreachable") else None
        return None

    others = sorted(regions - {GLOBAL, connection.region})
    with ThreadPoolExecutor(threads) as pool:
        return dict(zip(others, pool.map(refusal, others), strict=True))


def _refused(unit: Unit, error: AwsError) -> UnitResult:
    if is_unrecognised(error):
        return UnitResult(unit, [], [], complete=False, skipped=REGION_DISABLED)
    return UnitResult(unit, [], [error], complete=False)


def _result(unit: Unit, region: str, findings: Findings) -> UnitResult:
    if findings.gaps and not findings.resources and all(_is_absent(unit, region, e) for e in findings.gaps):
        return UnitResult(unit, [], [], complete=False, skipped=NOT_OFFERED)
    errors: dict[tuple[str, str], AwsError] = {}
    for error in (*findings.gaps, *findings.extra_errors, *findings.tag_errors.values()):
        if error in findings.gaps or not is_not_offered(error):
            errors.setdefault((error.action, error.code), error)
    return UnitResult(unit, findings.resources, list(errors.values()), complete=not findings.gaps)


def _is_absent(unit: Unit, region: str, error: AwsError) -> bool:
    if is_not_offered(error):
        return True
    # A proxy hides what DNS said.
    return error.code == "unreachable" and is_known_to_lack(get_type(unit.type).client, region)
