"""The names by which owners know a resource. An owner and a resource match when they share a key."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from adoptui.catalog import GLOBAL, AwsResource, ResourceType, all_types, get_type
from adoptui.catalog.identify import fold, parse_arn
from adoptui.catalog.loader import listed_as
from adoptui.catalog.reading import evaluate_on

# Their names are unique across accounts and regions.
WORLDWIDE_SERVICES = ("s3", "route53")
# Keys that only repeat the account, which owners leave out.
ACCOUNT_KEYS = ("registryID", "accountID", "awsAccountID", "domainOwner")
QUEUE_URL = re.compile(r"https?://[^/]+/(\d{12}/[^/]+)")
NAMES_AN_ACCOUNT = re.compile(r"arn:[\w-]+:[\w-]+:[\w-]*:\d{12}:|https?://[^/]+/\d{12}/")


@dataclass(frozen=True)
class Pointer:
    """How an owner names one resource."""

    family: str
    key: str
    # "" where the key needs none, and None where it needs one that is not known.
    account_id: str | None = ""
    region: str | None = ""


NOWHERE = Pointer("", "")  # for an address that adoptui cannot match, and must still account for


def by_arn(rtype: ResourceType, arn: str) -> Pointer:
    return Pointer(family_of(rtype), _arn_key(rtype, arn))


def by_terraform_id(
    rtype: ResourceType, text: str, arguments: Mapping[str, Any], account_id: str | None, region: str | None
) -> Pointer:
    """Also Crossplane's `atProvider.id`. `arguments` tell apart resources whose IDs are the same."""
    stated = {fold(name): value for name, value in arguments.items()}
    values = [stated.get(fold(name)) for name in _qualifiers(rtype.name)]
    return _placed(rtype, _id_key(rtype, text, values), text, account_id, region)


def by_identity(
    rtype: ResourceType, identity: Mapping[str, Any], account_id: str | None, region: str | None
) -> Pointer:
    text = str(identity.get(rtype.identifier_key))
    return _placed(rtype, _identity_key(rtype, identity), text, account_id, region)


def by_status(
    rtype: ResourceType, identity: Mapping[str, str], account_id: str | None, region: str | None
) -> Pointer:
    """By the ID that ACK reports for a kind without an ARN."""
    text = identity.get(rtype.identifier_key, "")
    return _placed(rtype, _status_key(rtype, identity), text, account_id, region)


def by_physical_id(rtype: ResourceType, text: str, account_id: str, region: str) -> Pointer:
    """CloudFormation joins the parts of an identity with "|", in an order of its own."""
    return _placed(rtype, _physical_key(rtype, text.split("|")), text, account_id, region)


def keys_of(resource: AwsResource) -> set[str]:
    rtype, identity = get_type(resource.type), resource.identity
    telling = [
        value
        for name, value in identity.items()
        if name not in ACCOUNT_KEYS and (name, value) != ("eventBusName", "default")
    ]
    keys = {_identity_key(rtype, identity), _physical_key(rtype, telling)}
    if rtype.keys[rtype.identifier_key].prefix:
        keys.add(_physical_key(rtype, [identity[rtype.identifier_key]]))
    if resource.arn:
        keys.add(_arn_key(rtype, resource.arn))
    if rtype.ack.status_identity:
        keys.add(_status_key(rtype, identity))
    if mapping := rtype.crossplane:
        values = [identity.get(key) for key in _qualifiers(rtype.name).values()]
        texts = (evaluate_on(at, resource) for at in (mapping.external_name, mapping.terraform_id))
        keys |= {_id_key(rtype, text, values) for text in texts if text}
    return keys


def is_at(resource: AwsResource, account_id: str | None, region: str | None) -> bool:
    """Whether nothing that is known of an owner's place rules the resource out."""
    in_region = not region or resource.region in (region, GLOBAL)
    return in_region and account_id in (None, "", resource.account_id)


def family_of(rtype: ResourceType) -> str:
    """One name for the types that share a form of ARN, as RDS and DocumentDB do."""
    return f"{rtype.iam_prefix}.{rtype.kind}"


def types_in(families: set[str]) -> list[ResourceType]:
    return [rtype for rtype in all_types() if family_of(rtype) in families]


def _placed(rtype: ResourceType, key: str, text: str, account_id: str | None, region: str | None) -> Pointer:
    is_generated = any(k.prefix and re.match(rf"{k.prefix}[0-9a-f]{{8}}", text) for k in rtype.keys.values())
    if rtype.service in WORLDWIDE_SERVICES or is_generated:
        return Pointer(family_of(rtype), key)
    if NAMES_AN_ACCOUNT.match(text) or (rtype.service == "iam" and NAMES_AN_ACCOUNT.search(text)):
        account_id = account_id or ""
    if rtype.scope == "global" or text.startswith("arn:"):
        region = ""
    return Pointer(family_of(rtype), key, account_id, region)


@cache
def _qualifiers(type_name: str) -> dict[str, str]:
    """The provider's arguments that hold a key which its ID lacks, such as an ECS service's cluster."""
    rtype = get_type(type_name)
    if rtype.crossplane is None or rtype.keys[rtype.identifier_key].prefix:
        return {}
    in_name = re.findall(r"\w+", rtype.crossplane.external_name)
    return {
        argument: key
        for argument, key in rtype.crossplane.for_provider.items()
        if key in rtype.keys and key not in (*in_name, *ACCOUNT_KEYS)
    }


def _arn_key(rtype: ResourceType, arn: str) -> str:
    # Without the partition: ACK's S3 controller reports `aws` in every one.
    return _digest("arn", rtype.canonical_arn(arn).split(":")[2:])


def _id_key(rtype: ResourceType, text: str, qualifiers: list[Any]) -> str:
    return _digest("id", listed_as(rtype.name), _hostless(text), [_bare(value) for value in qualifiers])


def _identity_key(rtype: ResourceType, identity: Mapping[str, Any]) -> str:
    values = [_hostless(str(identity.get(name) or "")) for name in rtype.keys if name not in ACCOUNT_KEYS]
    return _digest("identity", listed_as(rtype.name), values)


def _status_key(rtype: ResourceType, identity: Mapping[str, str]) -> str:
    names = (*rtype.ack.status_identity, *rtype.ack.spec_identity)
    return _digest("status", listed_as(rtype.name), [identity.get(name) for name in names])


def _physical_key(rtype: ResourceType, values: list[str]) -> str:
    return _digest("physical", listed_as(rtype.name), sorted(map(_hostless, values)))


def _hostless(text: str) -> str:
    """A queue has a URL on each of SQS's hosts."""
    return found[1] if (found := QUEUE_URL.fullmatch(text)) else text


def _bare(value: Any) -> str:
    """An argument may give a parent by name or by ARN."""
    text = str(value or "")
    return re.split("[:/]", text)[-1] if parse_arn(text) else text


def _digest(*parts: Any) -> str:
    """Stored, so the recipe is fixed. An ID can be long, or hold what its owner would not have kept."""
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=16).hexdigest()
