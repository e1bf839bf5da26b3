"""What one row of a file asks for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from adoptui.catalog import ResourceType, all_types, find_type
from adoptui.catalog.identify import hints, identifier_within, is_well_formed, parse_arn, types_for_arn
from adoptui.core.problems import Problem, Refused
from adoptui.imports.readers import Entry
from adoptui.imports.readers.entries import Doubtful, cell_of, fold
from adoptui.inventory.choices import usable_type
from adoptui.inventory.models import Account
from adoptui.inventory.resolve import Source

ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
AS_TEXT = "Format the column as text, and enter the value again."
ACCOUNT_KEY = re.compile(r"account|owner|registry", re.IGNORECASE)
# Beside an ARN, these columns are far likelier to be a label than a key.
LABELS = ("name", "id")


def with_arn_column(entries: Sequence[Entry]) -> Sequence[Entry]:
    """In a file that names its resources in no other way, a column of ARNs counts under any heading."""
    if any(map(_is_named, entries)):
        return entries
    cells = (pair for entry in entries for pair in entry.cells.items())
    names = {
        cell.heading: name for name, cell in cells if isinstance(cell.text, str) and parse_arn(cell.text)
    }
    if len(names) > 1:
        message = f"{' and '.join(map(ascii, list(names)[:2]))} both hold ARNs. Name the column to adopt arn."
        raise Refused(Problem("ambiguous", "file", message))
    name = next(iter(names.values()), "")
    return [replace(e, cells={**e.cells, "arn": e.cells[name]}) if name in e.cells else e for e in entries]


def source_of(
    entry: Entry, accounts: Sequence[Account], default_account: str
) -> tuple[Source, list[Account]]:
    """The source without its account, and the accounts in which it may be. Raises Refused."""
    if entry.fault:
        raise Refused(entry.fault)
    arn = _text(entry, "arn")
    if arn and not parse_arn(arn):
        raise Refused(
            Problem("invalid_value", "arn", f'"{arn}" is not an ARN. Give the whole of it, from "arn:".')
        )
    rtype = _type_of(entry, arn or _text(entry, "identifier"))
    identifier = arn or _text(entry, "identifier") or (_identifier_for(rtype, entry) if rtype else "")
    if not identifier:
        raise Refused(
            Problem("required", "identifier", "Give the resource's ARN, or its type and identifier.")
        )
    candidates = _accounts_of(entry, accounts, default_account, _owner(identifier, rtype))
    keys = _keys_of(entry, rtype, identifier, has_arn=bool(arn))
    if rtype and identifier.isdigit() and ACCOUNT_KEY.search(rtype.identifier_key):
        identifier = identifier.zfill(12)
    source = Source(
        region=_text(entry, "region").lower(),
        type=rtype.name if rtype else "",
        identifier=identifier,
        additional_keys=keys,
    )
    return source, candidates


def _text(entry: Entry, name: str) -> str:
    cell = entry.cells.get(name)
    return _certain(name, cell.text) if cell else ""


def _is_named(entry: Entry) -> bool:
    try:
        rtype = _type_named(entry)
        return bool(entry.cells.keys() & {"arn", "identifier"} or (rtype and _identifier_for(rtype, entry)))
    except Refused:  # it has the cell, though a spreadsheet has spoilt it
        return True


def _identifier_for(rtype: ResourceType, entry: Entry) -> str:
    """Under the key's own name, or as AWS Config has it: with an ID, and a name that may be another text."""
    is_id = rtype.identifier_key.lower().endswith(("id", "arn", "url"))
    in_config = ("resourceid",) if is_id else ("resourcename", "resourceid")
    return next(filter(None, (_text(entry, name) for name in (fold(rtype.identifier_key), *in_config))), "")


def _certain(field: str, text: str | Doubtful) -> str:
    if isinstance(text, Doubtful):
        raise Refused(Problem("ambiguous", field, f"This {text.why}. {AS_TEXT}"))
    if ROUNDED.fullmatch(text):
        raise Refused(Problem("ambiguous", field, f'A spreadsheet has rounded this to "{text}". {AS_TEXT}'))
    return text


def _type_of(entry: Entry, identifier: str) -> ResourceType | None:
    """None where the ARN alone must tell. AWS's exports name types in words of their own."""
    stated = _text(entry, "type")
    if not stated or parse_arn(identifier):
        return find_type(stated) if stated else None
    return _type_named(entry) or usable_type(stated, "type")


def _type_named(entry: Entry) -> ResourceType | None:
    if not (stated := _text(entry, "type")):
        return None
    return find_type(stated) or _by_spelling().get(fold(_text(entry, "service") + stated).removeprefix("aws"))


@cache
def _by_spelling() -> dict[str, ResourceType]:
    """For EC2 and Instance, ec2:instance and AWS::EC2::Instance."""
    types = all_types()
    by_prefix = {
        fold(rtype.iam_prefix + rtype.kind): rtype for rtype in types if rtype.iam_prefix == rtype.client
    }
    return by_prefix | {fold(rtype.name): rtype for rtype in types}


def _keys_of(entry: Entry, rtype: ResourceType | None, identifier: str, *, has_arn: bool) -> dict[str, str]:
    keys = {name: _certain(name, cell_of(name, value).text) for name, value in entry.keys.items()}
    if rtype is None and _may_state_keys(entry, identifier):
        rtype = next(iter(types_for_arn(identifier)), None)
    for name in rtype.additional_keys if rtype else ():
        is_label = has_arn and name in LABELS
        if not is_label and (value := _text(entry, fold(name))):
            keys.setdefault(name, value)
    return {name: v.zfill(12) if v.isdigit() and ACCOUNT_KEY.search(name) else v for name, v in keys.items()}


def _may_state_keys(entry: Entry, arn: str) -> bool:
    """Holding every row's ARN against every type would take over a minute for a large file."""
    names = entry.cells.keys() - {"arn", "account", "region", "type"}
    keyed = (rtype for name in names for rtype in _by_key().get(name, ()))
    return any(is_well_formed(rtype, arn) or identifier_within(rtype, arn) for rtype in keyed)


@cache
def _by_key() -> dict[str, list[ResourceType]]:
    found = defaultdict(list)
    for rtype in all_types():
        for name in rtype.additional_keys:
            found[fold(name)].append(rtype)
    return dict(found)


def _owner(identifier: str, rtype: ResourceType | None) -> str:
    if rtype and (rtype.foreign_arn or not rtype.read.arn):
        return ""
    arn = parse_arn(identifier)
    return arn.account_id if arn else hints(rtype, identifier).get("account", "") if rtype else ""


def _accounts_of(entry: Entry, accounts: Sequence[Account], default: str, owner: str) -> list[Account]:
    stated = _text(entry, "account")
    wanted = stated or (owner if owner.isdigit() else default)
    if not wanted:
        return list(accounts)
    digits = wanted.replace("-", "").zfill(12)  # the console groups them, and spreadsheets drop leading zeros
    found = [a for a in accounts if a.name == wanted] or [a for a in accounts if a.account_id == digits]
    if not found:
        message = f'No connected account has the name or ID "{wanted}". Connect it, or correct the row.'
        raise Refused(Problem("not_found", "account" if stated or not owner else "arn", message))
    return sorted(found, key=lambda account: account.name != default)
