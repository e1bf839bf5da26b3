"""Which AWS resource a live CR holds. Only names and identities leave this module, never a spec."""

from typing import Any

from adoptui.catalog import ResourceType
from adoptui.catalog.identify import parse_arn
from adoptui.mechanisms import KubeObject, Mechanism
from adoptui.owners import keys
from adoptui.owners.keys import Pointer

MAX_REGION_LENGTH = 32


def pointers_of(obj: KubeObject, mechanism: Mechanism, rtype: ResourceType) -> list[Pointer]:
    if parse_arn(arn := mechanism.observe(obj, rtype).arn):
        return [keys.by_arn(rtype, arn)]
    target = mechanism.target(obj, rtype)
    place = target.account_id if len(target.account_id) == 12 else None, _region(target.region)
    if target.status_ids:
        return [keys.by_status(rtype, target.status_ids, *place)]
    if rtype.read.arn and parse_arn(arn := str(target.identity.get("arn"))):
        return [keys.by_arn(rtype, arn)]
    if target.identity.get(rtype.identifier_key):
        return [keys.by_identity(rtype, target.identity, *place)]
    return [
        keys.by_terraform_id(rtype, name, target.terraform_arguments, *place) for name in target.terraform_ids
    ]


def _region(value: Any) -> str | None:
    return value[:MAX_REGION_LENGTH] if isinstance(value, str) and value.isprintable() and value else None
