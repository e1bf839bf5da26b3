"""Finds the live resources that a name, an ID or an ARN can mean, reading as little as it can."""

from collections.abc import Callable, Mapping
from contextlib import closing
from queue import SimpleQueue

from adoptui.aws.connection import Connection
from adoptui.aws.errors import NO_SUCH_HOST, AwsError, is_not_offered, is_unrecognised
from adoptui.aws.reader import Reader, rejects_the_input
from adoptui.aws.search import Described, Findings, Query, Search
from adoptui.aws.sessions import INTERACTIVE, is_region
from adoptui.aws.workers import CALLS_PER_LANE, Workers
from adoptui.catalog import GLOBAL, AwsResource, ResourceType, get_type
from adoptui.catalog.identify import hints, identifier_within, is_well_formed, matches, parse_arn
from adoptui.catalog.left_out import LeftOut


def lookup(
    connection: Connection,
    rtype: ResourceType,
    region: str,
    identifier: str,
    keys: Mapping[str, str],
    on_left_out: Callable[[LeftOut], None] | None = None,
) -> list[AwsResource]:
    """Every match, each with its true region: one that the identifier names wins over `region`."""
    identifier = identifier.strip()
    arn = parse_arn(identifier)
    parts = hints(rtype, identifier)
    named_region = parts.get("region", arn.region if arn else "")
    named_account = parts.get("account", arn.account_id if arn else "")
    if not identifier or (named_region and not is_region(named_region)):
        return []
    caller = connection.known_caller()
    if (arn and arn.partition != caller.partition) or not rtype.exists_in(caller.partition):
        return []
    if named_account not in ("", caller.account_id) and rtype.read.arn and not rtype.foreign_arn:
        return []

    for known in _attempts(rtype, identifier, keys):
        query = Query(
            known, lambda resource: matches(rtype, resource, identifier, keys), on_left_out=on_left_out
        )
        findings = _search(connection, rtype, named_region or region, query)
        # AWS can only be rejecting what was typed if some of it was sent.
        doubts = [error for error in findings.gaps if not (known and rejects_the_input(error))]
        if doubts and _cannot_be_there(connection, named_region or region, doubts[0]):
            doubts = [error for error in doubts if error.reason != doubts[0].reason]
        if not findings.resources:
            doubts += findings.extra_errors
        if doubts:
            raise doubts[0]
        if findings.resources:
            return findings.resources
    if plain := identifier_within(rtype, identifier):
        return lookup(connection, rtype, named_region or region, plain, keys, on_left_out)
    return []


def reread(connection: Connection, resource: AwsResource) -> AwsResource | None:
    """The same identity as it is now, or None if it is gone. Raises AwsError rather than guess."""
    found = find_again(connection, resource)
    return found.resource if found else None


def find_again(connection: Connection, resource: AwsResource) -> Described | None:
    rtype = get_type(resource.type)
    account_id = connection.known_caller().account_id
    if account_id != resource.account_id:
        message = (
            f"The credentials now lead to account {account_id}, not {resource.account_id}. "
            "Check the account's profile and role."
        )
        raise AwsError("credentials", message)
    known = {**hints(rtype, resource.identity[rtype.identifier_key]), **resource.identity}
    query = Query(known, lambda found: found.fingerprint == resource.fingerprint, keeps=lambda _: True)
    findings = _search(connection, rtype, resource.region, query)
    if findings.gaps and not findings.resources:
        raise findings.gaps[0]
    return next(iter(findings.described), None)


def _cannot_be_there(connection: Connection, region: str, error: AwsError) -> bool:
    """Whether the region is not enabled, or lacks the service. Raises AwsError if the fault is ours."""
    if is_unrecognised(error) or error.reason == NO_SUCH_HOST:
        connection.caller()  # wrong keys and a broken network look just the same
    return is_not_offered(error) or (is_unrecognised(error) and region not in (connection.region, GLOBAL))


def _attempts(rtype: ResourceType, identifier: str, keys: Mapping[str, str]) -> list[dict[str, str]]:
    """What each search may take as known, the narrowest first."""
    as_arn = {"arn": identifier} if parse_arn(identifier) else {}
    attempts = []
    if is_well_formed(rtype, identifier):
        attempts.append({**hints(rtype, identifier), **as_arn, **keys})
    if rtype.searchable and not (as_arn and rtype.read.arn):
        attempts.append(dict(keys))
    return [known for known in attempts if _can_name_something(rtype, known)]


def _can_name_something(rtype: ResourceType, known: Mapping[str, str]) -> bool:
    """A parent's name can become part of a URL's path, so a malformed one is never sent."""
    return all(
        is_well_formed(parent, known[name])
        for name, key in rtype.keys.items()
        if key.refers_to and name in known and (parent := get_type(key.refers_to)).accepts
    )


def _search(connection: Connection, rtype: ResourceType, region: str, query: Query) -> Findings:
    region = connection.region if rtype.scope == "global" else region
    reader = Reader(connection, connection.known_caller(), region, INTERACTIVE)
    finished: SimpleQueue[Findings] = SimpleQueue()
    with closing(Workers(CALLS_PER_LANE)) as workers:
        Search(rtype, query, reader, workers, finished.put).start()
        return finished.get()
