"""Which other resources a resource's settings and keys name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from adoptui.catalog.configuration import TAGS, Settings, leaves
from adoptui.catalog.identify import hints, parse_arn
from adoptui.catalog.loader import get_type, service, service_names
from adoptui.catalog.resource import GLOBAL, AwsResource, fingerprint_of
from adoptui.catalog.schema import ResourceType
from adoptui.catalog.settings_schema import settings_of

PREFIXED_ID = re.compile(r"([a-z]+(?:-[a-z]+)*-)[0-9a-f]{8,17}")
# A bucket's objects and a log group's streams count as the bucket and the log group.
WITHIN = re.compile(r"(arn:[\w-]+:s3:::[^/]+)/.*|(arn:[\w-]+:logs:.*?:log-group:[^:]+):.*")
NO_RESOURCE = re.compile(r".*[*?]|.*\$\{|arn:[\w-]+:iam::\d+:root$")
MAX_ARN_LENGTH = 2048


@dataclass(frozen=True)
class Reference:
    field: str
    value: str
    arn: str = ""
    fingerprint: str = ""  # where the value tells the other's whole identity


def references_of(resource: AwsResource, settings: Settings) -> list[Reference]:
    """Each is named once, however many fields hold it."""
    own, distinct = {resource.arn, resource.fingerprint} - {""}, dict[str, Reference]()
    for found in _candidates(resource, settings):
        if found and not own & {found.arn, found.fingerprint}:
            distinct.setdefault(found.fingerprint or found.arn, found)
    return list(distinct.values())


def child_types(type_name: str) -> frozenset[str]:
    """Those whose settings, and not their keys, name their parent."""
    return settings_of(get_type(type_name)).children


def is_principal(field: str) -> bool:
    """A policy's principal is allowed to use the resource, which does not need it."""
    return not {"Principal", "NotPrincipal"}.isdisjoint(field.split("."))


def _candidates(resource: AwsResource, settings: Settings) -> Iterator[Reference | None]:
    rtype = get_type(resource.type)
    entry = settings_of(rtype)
    backward = (TAGS, *entry.not_references)
    for steps, value in leaves(settings):
        field = ".".join(step for step in steps if isinstance(step, str))
        if isinstance(value, str) and not any(f"{field}.".startswith(f"{path}.") for path in backward):
            yield _reference(resource, field, value, entry.references.get(field))
    for name, key in rtype.keys.items():
        if key.refers_to and name in resource.identity:
            yield _reference(resource, name, resource.identity[name], key.refers_to)


def _reference(resource: AwsResource, field: str, value: str, type_name: str | None) -> Reference | None:
    if value.startswith("arn:"):
        within = WITHIN.fullmatch(value)
        arn = (within[1] or within[2]) if within else value
        is_exact = len(arn.encode()) <= MAX_ARN_LENGTH and parse_arn(arn) and not NO_RESOURCE.match(arn)
        return Reference(field, value, arn, _named_by(arn)) if is_exact else None
    if not type_name and (prefixed := PREFIXED_ID.fullmatch(value)):
        type_name = _type_by_prefix(prefixed[1])
    if not type_name:
        return None
    other = get_type(type_name)
    # A second key, such as an API's ID, is one that the two resources share.
    identity = {name: resource.identity.get(name, "") for name in other.keys} | {other.identifier_key: value}
    return Reference(field, value, "", _fingerprint(other, resource.account_id, resource.region, identity))


@lru_cache(maxsize=4096)
def _named_by(arn: str) -> str:
    """An ARN with a revision or a qualifier is not the one that the inventory has, but its parts may tell."""
    if (parsed := parse_arn(arn)) is None or not parsed.account_id:
        return ""
    form = f"{parsed.service}:{parsed.resource}"
    rtype = next((rtype for rtype in _types_from(parsed.service) if rtype.arn_pattern.fullmatch(form)), None)
    if rtype is None or not rtype.keys.keys() <= (parts := hints(rtype, arn)).keys():
        return ""
    return _fingerprint(rtype, parsed.account_id, parsed.region, {name: parts[name] for name in rtype.keys})


def _fingerprint(rtype: ResourceType, account_id: str, region: str, identity: dict[str, str]) -> str:
    has_region = rtype.scope != "global" or rtype.read.region
    return fingerprint_of(account_id, region if has_region else GLOBAL, rtype.name, identity)


@lru_cache(maxsize=1024)
def _type_by_prefix(prefix: str) -> str | None:
    for rtype in _types_from("ec2"):
        key = rtype.keys[rtype.identifier_key]
        if key.prefix == prefix and len(rtype.keys) == 1 and not (key.refers_to or rtype.part_of):
            return rtype.name
    return None


def _types_from(first: str) -> Iterator[ResourceType]:
    """Every type, with one service leading. A match there saves loading the rest of the catalog."""
    for name in sorted(service_names(), key=lambda name: name != first):
        yield from service(name).types.values()
