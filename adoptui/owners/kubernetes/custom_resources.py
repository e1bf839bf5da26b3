"""Which AWS resource a live CR holds. Only names and identities leave this module, never a spec."""

import json
from typing import Any

from adoptui.catalog import ResourceType
from adoptui.catalog.identify import parse_arn
from adoptui.mechanisms import KubeObject, Mechanism, ack
from adoptui.mechanisms.crossplane import EXTERNAL_NAME
from adoptui.mechanisms.kinds import annotations_of
from adoptui.owners import keys
from adoptui.owners.keys import Pointer

MAX_REGION_LENGTH = 32


def pointers_of(obj: KubeObject, mechanism: Mechanism, rtype: ResourceType) -> list[Pointer]:
    """What its controller has bound, or else what it asks the controller to bind."""
    seen = mechanism.observe(obj, rtype)
    if parse_arn(seen.arn):
        return [keys.by_arn(rtype, seen.arn)]
    spec, status = obj.get("spec") or {}, obj.get("status") or {}
    if mechanism.name == "crossplane":
        arguments = {**(spec.get("forProvider") or {}), **(status.get("atProvider") or {})}
        names = dict.fromkeys(filter(None, (seen.ids.get("id"), annotations_of(obj).get(EXTERNAL_NAME))))
        region = _region(seen.region or arguments.get("region"))
        return [keys.by_terraform_id(rtype, name, arguments, None, region) for name in names]
    account_id = seen.account_id if len(seen.account_id) == 12 else None
    region = _region(seen.region or annotations_of(obj).get(ack.REGION))
    if rtype.ack.status_identity.keys() & seen.ids.keys():
        return [keys.by_status(rtype, seen.ids, account_id, region)]
    identity = {**spec, **_adoption_fields(obj), **seen.ids}
    if rtype.name == "route53.RecordSet" and status.get("domainName"):  # its spec has only the subdomain
        identity["name"] = status["domainName"].replace("\\052", "*").removesuffix(".")
    if rtype.read.arn and parse_arn(arn := str(identity.get("arn"))):
        return [keys.by_arn(rtype, arn)]
    return (
        [keys.by_identity(rtype, identity, account_id, region)] if identity.get(rtype.identifier_key) else []
    )


def is_in_charge(obj: KubeObject, mechanism: Mechanism) -> bool:
    """Whether it lets its controller change the resource."""
    if mechanism.name == "crossplane":
        return bool({"*", "Update"} & set((obj.get("spec") or {}).get("managementPolicies", ["*"])))
    return annotations_of(obj).get(ack.READ_ONLY, "").lower() != "true"


def _adoption_fields(obj: KubeObject) -> dict[str, Any]:
    try:
        fields = json.loads(annotations_of(obj).get(ack.ADOPTION_FIELDS, "{}"))
    except (ValueError, RecursionError):  # the controller can make nothing of it either
        return {}
    return fields if isinstance(fields, dict) else {}


def _region(value: Any) -> str | None:
    return value[:MAX_REGION_LENGTH] if isinstance(value, str) and value.isprintable() and value else None
