"""Matches each row of a file with exactly one resource, or says why not."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from django.db import connection

from adoptui.batches.selection import Choice
from adoptui.core.problems import Problem, Refused
from adoptui.imports.index import Index
from adoptui.imports.readers import Entry
from adoptui.imports.readers.entries import UNSTORABLE, fold
from adoptui.imports.sources import source_of, with_arn_column
from adoptui.inventory.models import Account
from adoptui.inventory.resolve import Resolved, Source, resolve

MAX_LOOKUPS = 500  # each is some calls to AWS, made while the user waits
LOOKUPS_AT_ONCE = 8
NOT_SCANNED = Problem(
    "not_scanned",
    "identifier",
    f"The inventory does not have this, and AWS is asked about only {MAX_LOOKUPS} rows of a file. "
    "Scan the account, give the ARN or the region and every key, and import the file again.",
)


Asked = tuple[Choice, Source, list[Account]]


def match_entries(entries: Sequence[Entry], default_account: str = "") -> list[Choice]:
    """What AWS has and the inventory lacks is added to the inventory. Raises Refused."""
    accounts = list(Account.objects.all())
    if default_account or not accounts:
        Account.named(default_account)
    entries = with_arn_column(entries)
    matches = [Choice(row=entry.row, stated=_stated(entry)) for entry in entries]
    asked: list[Asked] = []
    for entry, match in zip(entries, matches, strict=True):
        try:
            source, candidates = source_of(entry, accounts, default_account)
            match.stated = source.identifier
            asked.append((match, source, candidates))
        except Refused as refusal:
            match.errors = refusal.errors
    index = Index([source for _, source, _ in asked])
    for match, source, candidates in asked:
        match.resource = index.find(source, candidates)
    _look_up([entry for entry in asked if entry[0].resource is None])
    _refuse_repeats(matches)
    for entry, match in zip(entries, matches, strict=True):
        match.errors, match.warnings = _placed(match.errors, entry), _placed(match.warnings, entry)
    return matches


def _stated(entry: Entry) -> str:
    cell = entry.cells.get("arn") or entry.cells.get("identifier")
    return cell.text if cell and isinstance(cell.text, str) else ""


def _look_up(unknown: list[Asked]) -> None:
    for match, _, _ in unknown[MAX_LOOKUPS:]:
        match.errors = [NOT_SCANNED]
    failures: dict[int, Refused] = {}
    with ThreadPoolExecutor(LOOKUPS_AT_ONCE) as pool:
        outcomes = list(pool.map(lambda asked: _resolve(asked[1], asked[2], failures), unknown[:MAX_LOOKUPS]))
    for (match, _, _), outcome in zip(unknown, outcomes, strict=False):
        match.warnings = outcome.warnings
        if isinstance(outcome, Refused):
            match.errors = outcome.errors
        else:
            match.resource = outcome.stored().pk


def _resolve(source: Source, accounts: list[Account], failures: dict[int, Refused]) -> Resolved | Refused:
    """`failures` keeps, by account, what every further row would wait for in vain."""
    account = accounts[0]
    if len({other.account_id for other in accounts}) > 1:
        message = "Nothing says which account has this. Add the column account, or choose one for the file."
        return Refused(Problem("required", "account", message))
    try:
        return failures.get(account.pk) or resolve(replace(source, account=account.name))
    except Refused as refusal:
        if refusal.errors[0].code in ("credentials", "unreachable"):
            failures[account.pk] = refusal
        return refusal
    finally:
        connection.close()


def _refuse_repeats(matches: Iterable[Choice]) -> None:
    first_rows: dict[int, Choice] = {}
    for match in matches:
        if match.resource and (first := first_rows.setdefault(match.resource, match)) is not match:
            match.errors = [Problem("duplicate", "identifier", f"Row {first.row} names the same resource.")]


def _placed(problems: Sequence[Problem], entry: Entry) -> list[Problem]:
    """With the row, and the column as the file heads it."""
    placed = []
    for problem in problems:
        name = fold(problem.field.rpartition(".")[2])
        cell = (name == "identifier" and entry.cells.get("arn")) or entry.cells.get(name)
        where = f'Row {entry.row}, column "{cell.heading}"' if cell else f"Row {entry.row}"
        is_placed = problem is entry.fault
        message = problem.message if is_placed else f"{where}: {problem.message}"
        # Headings and keys are quoted as the file has them, and PostgreSQL cannot store every character.
        field_name, message = (UNSTORABLE.sub("\ufffd", text) for text in (problem.field, message))
        placed.append(replace(problem, field=field_name, message=message))
    return placed
