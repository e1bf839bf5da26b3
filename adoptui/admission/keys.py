"""The keys that identify a resource, wherever a mechanism keeps them."""

import re
from collections.abc import Container, Iterable, Iterator

from adoptui.admission.field_types import IDENTIFIER, correct_types
from adoptui.admission.findings import Finding, Path, Write, show
from adoptui.admission.tree import Tree, correct_case, correct_key_names, renaming, surely_meant
from adoptui.catalog import ResourceType
from adoptui.catalog.field_types import ANY_KEY, reference_fields
from adoptui.catalog.handover import Controller
from adoptui.catalog.identify import hints, is_well_formed, parse_arn
from adoptui.catalog.schema import Form
from adoptui.core.problems import did_you_mean

REGION = re.compile(r"[a-z]{2,4}(-[a-z]+)+-[0-9]{1,2}")
# A guess never gives a controller more power.
NEVER_GUESSED = ("adopt-or-create", "delete", "false", "Create", "Update", "Delete", "*")


def correct_keys(stated: Tree, path: Path, rtype: ResourceType | None) -> Iterator[Finding]:
    yield from correct_types(stated, {ANY_KEY: IDENTIFIER}, path)
    if rtype:
        yield from correct_key_names(stated, path, rtype.ack_keys)
        for name, key in rtype.ack_keys.items():
            yield from correct_case(stated, (*path, name), key.choices)


def check_keys(
    stated: Tree, path: Path, rtype: ResourceType, known: Iterable[str], given: Container[str] = ()
) -> Iterator[Finding]:
    """`known` are the keys that belong in `stated`; those `given` elsewhere are not missing."""
    known = list(known)
    for name, value in stated.items():
        if name not in known:
            takes = f"It takes {', '.join(known)}." if known else "It takes none here."
            fix = (
                did_you_mean(name, [key for key in known if key not in stated]).strip()
                or f"Remove it. {takes}"
            )
            message, remedy = f"{rtype.name} has no key {show(name)}.", renaming(name, known, stated)
            yield Finding("unknown_key", (*path, name), message, fix, remedy=remedy)
        elif isinstance(value, str) and value:
            yield from check_ack_value(value, (*path, name), rtype, name)
    for name in known:
        if not stated.get(name) and name not in given:
            yield from _missing(name, path, rtype)


def is_referenced(fields: Tree, name: str, rtype: ResourceType, controller: Controller) -> bool:
    """Whether another field supplies this one, as clusterRef does for clusterName."""
    references = reference_fields(rtype, controller)
    # An access entry's principalArn may also be given as principalArnFromRole.
    twins = [field for field in references if field.startswith(f"{name}From")]
    suppliers = [*twins, *(reference for field in (name, *twins) for reference in references.get(field, ()))]
    return any(supplier in fields for supplier in suppliers)


def check_ack_value(value: str, path: Path, rtype: ResourceType, name: str) -> Iterator[Finding]:
    if name not in rtype.ack.name_or_arn:
        yield from check_value(value, path, rtype, name)


def check_value(value: str, path: Path, rtype: ResourceType, name: str) -> Iterator[Finding]:
    key = rtype.keys.get(name) or rtype.ack_keys[name]
    if key.choices:
        yield from check_choice(value, path, key.choices)
    elif fault := form_fault(value, key):
        part = hints(rtype, value).get(name) if value.startswith("arn:") else None
        right = next((v for v in (part, value.strip()) if v and not form_fault(v, key)), None)
        fix = f"Write {show(right)}." if right else key.help
        # Without its ARN's region and account, the name may be another resource's.
        loses_place = part and (arn := parse_arn(value)) and (arn.region or arn.account_id)
        remedy = Write(right) if right and not loses_place else None
        yield Finding("invalid_value", path, f"{show(value)} {fault}.", fix, remedy=remedy)
    elif key.holds == "arn" and _names_the_resource(rtype, name) and not is_well_formed(rtype, value):
        yield Finding("invalid_value", path, f"{show(value)} is not the ARN of a {rtype.name}.", key.help)


def _names_the_resource(rtype: ResourceType, name: str) -> bool:
    return name in rtype.keys and rtype.keys[name].read == rtype.read.arn


def form_fault(value: str, key: Form) -> str | None:
    is_arn = value.startswith("arn:")
    if value != value.strip():
        return "has spaces around it"
    if key.holds == "arn":
        return None if is_arn else "is not an ARN, and an ARN is wanted"
    if key.holds == "url":
        return None if value.startswith(("https://", "http://")) else "is not a URL, and a URL is wanted"
    if is_arn:
        return "is an ARN, and a name or ID is wanted"
    if key.never_has and key.never_has in value:
        return f'has a "{key.never_has}", which the name itself never does'
    return None if value.startswith(key.prefix) else f'is not an ID that starts with "{key.prefix}"'


def check_choice(value: object, path: Path, choices: Iterable[str]) -> Iterator[Finding]:
    choices = list(choices)
    if value not in choices:
        closest = did_you_mean(value, choices).strip() if isinstance(value, str) else ""
        fix = closest or f"Use one of: {', '.join(choices)}."
        meant = surely_meant(value, choices) if isinstance(value, str) else None
        remedy = Write(meant) if meant and meant not in NEVER_GUESSED else None
        message = f"{show(value)} is not a value that this takes."
        yield Finding("invalid_value", path, message, fix, remedy=remedy)


def correct_region(mapping: Tree, path: Path) -> Iterator[Finding]:
    if isinstance(region := mapping.get(str(path[-1])), str) and REGION.fullmatch(region.strip().lower()):
        yield from correct_case(mapping, path, [region.strip().lower()])


def check_region(region: object, path: Path) -> Iterator[Finding]:
    if not (isinstance(region, str) and REGION.fullmatch(region)):
        yield Finding(
            "invalid_value", path, f"{show(region)} is not an AWS region.", "Write it like us-east-1."
        )


def _missing(name: str, path: Path, rtype: ResourceType) -> Iterator[Finding]:
    fix = f"Add it. {rtype.ack_keys[name].help}"
    if name in rtype.ack.required:
        yield Finding("missing_key", (*path, name), f"The controller stops without {name}.", fix)
    elif name in rtype.ack.narrowing:
        message = f"Without {name}, the controller may bind another resource, or none, and say nothing."
        yield Finding("missing_key", (*path, name), message, fix)
