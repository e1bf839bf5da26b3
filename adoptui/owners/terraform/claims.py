"""Which AWS resources the instances of a Terraform state hold."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from adoptui.catalog import ResourceType, all_types
from adoptui.catalog.identify import fold, is_well_formed, parse_arn
from adoptui.catalog.schema import Key
from adoptui.inventory.models import OwnerKind
from adoptui.owners import keys
from adoptui.owners.keys import Pointer
from adoptui.owners.models import Claim
from adoptui.owners.terraform.parts import parts
from adoptui.owners.terraform.state_file import Instance

Attributes = Mapping[str, Any]

ALIASES = {
    "aws_alb": "aws_lb",
    "aws_alb_listener": "aws_lb_listener",
    "aws_alb_listener_rule": "aws_lb_listener_rule",
    "aws_alb_target_group": "aws_lb_target_group",
    "aws_default_network_acl": "aws_network_acl",
    "aws_default_route_table": "aws_route_table",
    "aws_default_security_group": "aws_security_group",
    "aws_default_subnet": "aws_subnet",
    "aws_default_vpc": "aws_vpc",
    "aws_default_vpc_dhcp_options": "aws_vpc_dhcp_options",
    "aws_elasticsearch_domain": "aws_opensearch_domain",
    "aws_kms_external_key": "aws_kms_key",
    "aws_kms_replica_external_key": "aws_kms_key",
    "aws_kms_replica_key": "aws_kms_key",
    "aws_rds_cluster_instance": "aws_db_instance",
}
DEFAULTS = {"event_bus_name": "default"}
ACCOUNT_ID = re.compile(r"[0-9]{12}")
REGION = re.compile(r"[a-z]{2,4}(-[a-z]{1,12}){1,2}-[0-9]{1,2}")


@dataclass(frozen=True)
class Place:
    account_id: str | None = None
    region: str | None = None


def claims_of(instances: Sequence[Instance], stated: Place) -> list[Claim]:
    """`stated` is for the instances whose place the state does not tell."""
    by_provider, claims, member = _providers_places(instances), [], 0
    for instance in (instance for instance in instances if not instance.is_data):
        own, shared = _own_place(instance), by_provider[instance.provider]
        place = Place(
            own.account_id or shared.account_id or stated.account_id,
            own.region or shared.region or stated.region,
        )
        for type_name, attributes in _as_catalog_types(instance):
            member += 1
            fields = {"address": instance.address, "block": instance.block, "member": member}
            pointers = dict.fromkeys(_pointers(type_name, attributes, place), False)
            pointers |= dict.fromkeys(_parents(instance.type, attributes, place), True)
            for pointer, is_part in (pointers or {keys.NOWHERE: False}).items():
                claims.append(Claim.to(pointer, kind=OwnerKind.TERRAFORM, is_part=is_part, **fields))
    return claims


def _as_catalog_types(instance: Instance) -> Iterator[tuple[str, Attributes]]:
    """Each thing that the instance holds, as the Terraform type that the catalog knows would have it."""
    found = instance.attributes
    if instance.type == "aws_security_group_rule":
        direction = "egress" if found.get("type") == "egress" else "ingress"
        yield f"aws_vpc_security_group_{direction}_rule", {**found, "id": found.get("security_group_rule_id")}
    elif instance.type == "aws_iam_policy_attachment":
        yield from [
            (f"aws_iam_{holder}_policy_attachment", {**found, holder: name})
            for holder in ("role", "user", "group")
            if isinstance(found.get(f"{holder}s"), list)
            for name in found[f"{holder}s"]
        ] or [(instance.type, found)]
    else:
        yield ALIASES.get(instance.type, instance.type), found


def _pointers(type_name: str, found: Attributes, place: Place) -> Iterator[Pointer]:
    rtype = _catalog_types().get(type_name)
    if rtype is None:
        arn = _text(found.get("arn"))
        unmapped = _types_without_terraform() if parse_arn(arn) and type_name not in parts() else []
        yield from (keys.by_arn(other, arn) for other in unmapped if is_well_formed(other, arn))
        return
    if arn := _own_arn(rtype, found):
        yield keys.by_arn(rtype, arn)
    if text := _terraform_id(rtype, found):
        yield keys.by_terraform_id(rtype, text, found, place.account_id, place.region)


def _terraform_id(rtype: ResourceType, found: Attributes) -> str:
    """The ID as the catalog has it, where the state's own is generated, relative or missing."""

    def joined(separator: str, *names: str) -> str:
        values = [_text(found.get(name)) for name in names]
        return separator.join(values) if all(values) else ""

    match rtype.name:
        case "ec2.Route":
            ends = ("cidr_block", "ipv6_cidr_block", "prefix_list_id")
            return max(joined("_", "route_table_id", f"destination_{end}") for end in ends)
        case "iam.RolePolicyAttachment" | "iam.UserPolicyAttachment" | "iam.GroupPolicyAttachment":
            return joined("/", str(rtype.part_of), "policy_arn")
        case "route53.RecordSet" if found.get("fqdn"):
            return joined("_", "zone_id", "fqdn", "type", *(n for n in ["set_identifier"] if found.get(n)))
        case "lambda.Permission" if found.get("qualifier"):
            return ""  # of an alias or a version, which the catalog leaves out
    if rtype.service == "s3":  # an owner's account and a canned ACL may follow the name
        return _text(found.get("id")).partition(",")[0]
    observed_id = rtype.crossplane.observed_id if rtype.crossplane else None
    return _text(found.get("id")) or (_attribute(found, observed_id) if observed_id else "")


def _parents(type_name: str, found: Attributes, place: Place) -> Iterator[Pointer]:
    """Needs no row for the part, which a scan may have left out."""
    for part in parts().get(type_name, ()):
        parent = part.parent
        if bool(found.get("qualifier")) != ("qualifier" in part.by.values()):
            continue  # a function's parts are not those of its aliases and versions
        identity = {key: _text(found.get(name)) or DEFAULTS.get(name, "") for key, name in part.by.items()}
        text = identity[parent.identifier_key]
        if len(identity) == 1 and parse_arn(text):
            if is_well_formed(parent, text):
                yield keys.by_arn(parent, text)
        elif all(identity.values()) and _has_prefix(parent, text):
            names = {key: _as_key(parent.keys[key], value) for key, value in identity.items()}
            yield keys.by_identity(parent, names, place.account_id, place.region)


def _has_prefix(rtype: ResourceType, text: str) -> bool:
    """An attribute such as `resource_id` holds the IDs of many types."""
    return rtype.service != "ec2" or text.startswith(rtype.keys[rtype.identifier_key].prefix)


def _as_key(key: Key, value: str) -> str:
    """Terraform takes an event bus or a function by its ARN too."""
    return re.split("[:/]", value, maxsplit=6)[-1] if key.holds == "name" and parse_arn(value) else value


def _own_arn(rtype: ResourceType, found: Attributes) -> str:
    """Under `arn`, or under a name that ends like its type, such as `db_snapshot_arn`."""
    if not rtype.read.arn:
        return ""
    words = (rtype.crossplane.terraform if rtype.crossplane else "").split("_")
    names = ["arn", *("_".join([*words[start:], "arn"]) for start in range(1, len(words)))]
    return next((arn for name in names if parse_arn(arn := _text(found.get(name)))), "")


def _own_place(instance: Instance) -> Place:
    found = instance.attributes
    if instance.type == "aws_caller_identity":
        return Place(_fitting(ACCOUNT_ID, found.get("account_id")))
    rtype = _catalog_types().get(ALIASES.get(instance.type, instance.type))
    # A data source may read another account's resource, and a member account's ARN is its organization's.
    if instance.is_data or rtype is None:
        return Place(None, None if instance.is_data else _fitting(REGION, found.get("region")))
    arn = None if rtype.foreign_arn else parse_arn(_own_arn(rtype, found))
    region = _fitting(REGION, arn and arn.region) or _fitting(REGION, found.get("region"))
    return Place(_fitting(ACCOUNT_ID, arn and arn.account_id), None if rtype.scope == "global" else region)


def _providers_places(instances: Sequence[Instance]) -> dict[str, Place]:
    """A provider block has one account, and mostly one region. Its instances tell which, if they agree."""
    seen: defaultdict[str, set[Place]] = defaultdict(set)
    for instance in instances:
        seen[instance.provider].add(_own_place(instance))
    return {
        provider: Place(_only({p.account_id for p in places}), _only({p.region for p in places}))
        for provider, places in seen.items()
    }


def _only(values: set[str | None]) -> str | None:
    known = values - {None}
    return known.pop() if len(known) == 1 else None


def _fitting(form: re.Pattern[str], value: Any) -> str | None:
    return value if isinstance(value, str) and form.fullmatch(value) else None


def _attribute(found: Attributes, name: str) -> str:
    """Crossplane's names are Terraform's, in camel case."""
    return next((_text(value) for key, value in found.items() if fold(key) == fold(name)), "")


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def is_known(terraform_type: str) -> bool:
    """Whether an instance of it can name a resource of the catalog, or a part of one."""
    return ALIASES.get(terraform_type, terraform_type) in _catalog_types() or terraform_type in parts()


@cache
def _catalog_types() -> dict[str, ResourceType]:
    return {rtype.crossplane.terraform: rtype for rtype in all_types() if rtype.crossplane}


@cache
def _types_without_terraform() -> list[ResourceType]:
    return [rtype for rtype in all_types() if rtype.read.arn and not rtype.crossplane]
