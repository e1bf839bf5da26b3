"""What a typed name, ID or ARN says about a resource, and whether a resource is the one that was meant."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from adoptui.catalog.loader import all_types, get_type
from adoptui.catalog.resource import AwsResource
from adoptui.catalog.schema import Key, ResourceType
from adoptui.core.problems import Problem, did_you_mean

_ARN = re.compile(r"arn:(aws[a-z-]*):([a-z0-9-]+):([a-z0-9-]*):([a-z0-9-]*):(.+)")
_PLACE_HINTS = {"region", "account"}


@dataclass(frozen=True)
class Arn:
    partition: str
    service: str
    region: str
    account_id: str
    resource: str


def parse_arn(text: str) -> Arn | None:
    found = _ARN.fullmatch(text.strip())
    return Arn(*found.groups()) if found else None


def type_for_arn(arn: str) -> ResourceType | None:
    return next(iter(types_for_arn(arn)), None)


def types_for_arn(arn: str) -> list[ResourceType]:
    """Several where services share a form of ARN, as RDS and DocumentDB do. The ARN's own service leads."""
    if (parsed := parse_arn(arn)) is None:
        return []
    found = [rtype for rtype in all_types() if _form(rtype, arn)]
    found = found or [rtype for rtype in all_types() if identifier_within(rtype, arn)]
    return sorted(found, key=lambda rtype: rtype.service != parsed.service)


def identifier_within(rtype: ResourceType, arn: str) -> str | None:
    """What names the resource in an ARN that AWS takes in place of its own, as a key's alias's."""
    parsed = parse_arn(arn)
    form = parsed and rtype.other_arn.fullmatch(f"{parsed.service}:{parsed.resource}")
    return form["identifier"] if form else None


def is_owned_by(rtype: ResourceType, arn: str, account_id: str) -> bool:
    """False for what another account, or AWS, only shares with this one."""
    parsed = parse_arn(arn)
    return rtype.foreign_arn or parsed is None or parsed.account_id in ("", account_id)


def is_well_formed(rtype: ResourceType, identifier: str) -> bool:
    """Whether the text is an ARN of this type, or has one of the forms that the type accepts."""
    return _form(rtype, identifier) is not None


def hints(rtype: ResourceType, identifier: str) -> dict[str, str]:
    """The parts of an identifier. They only narrow a lookup: AWS's reply decides."""
    form = _form(rtype, identifier)
    return {name: value for name, value in form.groupdict().items() if value} if form else {}


def _form(rtype: ResourceType, identifier: str) -> re.Match[str] | None:
    if arn := parse_arn(identifier):
        return rtype.arn_pattern.fullmatch(f"{arn.service}:{arn.resource}")
    return next(filter(None, (form.fullmatch(identifier.strip()) for form in rtype.accepts)), None)


def matches(rtype: ResourceType, resource: AwsResource, identifier: str, keys: Mapping[str, str]) -> bool:
    if any(resource.identity.get(name) != value for name, value in keys.items()):
        return False
    identifier = identifier.strip()
    names = (resource.identity[rtype.identifier_key], resource.name, *resource.aliases)
    if parse_arn(identifier):
        return identifier == names[0] or rtype.canonical_arn(identifier) == rtype.canonical_arn(resource.arn)
    if identifier in names or (rtype.ignores_case and identifier.lower() == names[0].lower()):
        return True
    parts = hints(rtype, identifier)
    facts = {**resource.identity, "region": resource.region, "account": resource.account_id}
    return bool(parts.keys() - _PLACE_HINTS) and all(
        value == facts[part] if part in facts else value in names for part, value in parts.items()
    )


def normalise_keys(
    rtype: ResourceType, typed: Mapping[str, str]
) -> tuple[dict[str, str], list[Problem], list[Problem]]:
    """The keys as ACK spells them, then the errors, then the warnings."""
    spellings = {fold(name): name for name in rtype.keys}
    keys: dict[str, str] = {}
    errors: list[Problem] = []
    warnings: list[Problem] = []
    for typed_name, typed_value in typed.items():
        text = typed_value.strip()
        if not text:
            continue
        name = spellings.get(fold(typed_name))
        if name is None:
            errors.append(_unknown_key(rtype, typed_name))
            continue
        key, field = rtype.keys[name], f"additional_keys.{name}"
        value = _value_of(key, text)
        if value is None:
            errors.append(Problem("invalid_value", field, _why_invalid(name, key, text)))
        elif keys.setdefault(name, value) != value:
            message = f'{name} is given twice, as "{keys[name]}" and as "{value}". Keep one.'
            errors.append(Problem("invalid_value", field, message))
        elif key.choices and value != text:
            message = f'{name} was corrected from "{text}" to "{value}", as AWS spells it.'
            warnings.append(Problem("value_corrected", field, message))
    return keys, errors, warnings


def fold(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def _value_of(key: Key, text: str) -> str | None:
    if key.choices:
        return next((choice for choice in key.choices if choice.lower() == text.lower()), None)
    if key.refers_to and key.holds != "arn" and parse_arn(text):
        parent = get_type(key.refers_to)
        if not is_well_formed(parent, text):
            return None
        return hints(parent, text).get(parent.identifier_key, text)
    return text


def _why_invalid(name: str, key: Key, text: str) -> str:
    if key.refers_to:
        return (
            f'{name} must name a resource of type {key.refers_to}, and "{text}" is the ARN of another type.'
        )
    advice = did_you_mean(text, key.choices) or f" Choose one of: {', '.join(key.choices)}."
    return f'"{text}" is not a value of {name}.{advice}'


def _unknown_key(rtype: ResourceType, typed_name: str) -> Problem:
    known = list(rtype.additional_keys)
    takes = f" It takes {', '.join(known)}." if known else " It takes no additional keys."
    message = f'{rtype.name} has no key "{typed_name}".{did_you_mean(typed_name, known) or takes}'
    return Problem("unknown_key", f"additional_keys.{typed_name}", message)
