"""Keeps `Ownership` in step, whichever comes first: an owner's claim or the resource."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from adoptui.catalog import AwsResource, get_type
from adoptui.core.rows import CHUNK, chunks, save_all
from adoptui.inventory.models import STACK_KINDS, Account, OwnerKind, Resource
from adoptui.inventory.store import lock_accounts
from adoptui.owners import keys
from adoptui.owners.kubernetes import controllers
from adoptui.owners.mirror import mirror_owners
from adoptui.owners.models import Claim, Ownership

STACK_TAG = "aws:cloudformation:stack-name"
LOGICAL_ID_TAG = "aws:cloudformation:logical-id"
MAX_KEYS_ASKED = 900
CONTENT = (
    "address",
    "key",
    "account_id",
    "region",
    "adoption_label",
    "block",
    "member",
    "is_part",
    "is_managing",
    "owners_type",
)


def claims_near(resources: Sequence[AwsResource], claims: QuerySet[Claim]) -> list[Claim]:
    """In one query, at least those of the claims that point to these resources."""
    if len(resources) < MAX_KEYS_ASKED:
        asked = {key for resource in resources for key in keys.keys_of(resource)}
        if len(asked) <= MAX_KEYS_ASKED:
            return list(claims.filter(key__in=asked))
    families = {keys.family_of(get_type(resource.type)) for resource in resources}
    return list(claims.filter(family__in=families))


class ClaimIndex:
    def __init__(self, claims: Iterable[Claim]) -> None:
        self._by_key: defaultdict[str, list[Claim]] = defaultdict(list)
        for claim in claims:
            self._by_key[claim.key].append(claim)

    def on(self, resource: AwsResource) -> list[Claim]:
        """Those that point to it, or may: see `is_certain`."""
        if not self._by_key:
            return []
        found = (claim for key in sorted(keys.keys_of(resource)) for claim in self._by_key.get(key, ()))
        return [claim for claim in found if keys.is_at(resource, claim.account_id, claim.region)]


def has_one_aws_account() -> bool:
    return Account.objects.order_by().values("account_id").distinct().count() == 1


def is_certain(claim: Claim, one_account: bool) -> bool:
    """A CR that does not tell its account is taken to mean the only one that adoptui knows."""
    return claim.is_placed or (claim.kind == OwnerKind.CLUSTER and claim.region is not None and one_account)


def tagged_stack(tags: Mapping[str, str] | None) -> tuple[str, str] | None:
    """The stack's name, and the resource's logical ID in it."""
    return (tags[STACK_TAG], tags.get(LOGICAL_ID_TAG, "")) if tags and tags.get(STACK_TAG) else None


def match_resources(rows: Sequence[Resource], account: Account) -> None:
    """For rows of the account that are new or have changed."""
    for row in rows:
        row.account = account
    near = claims_near([row.as_aws() for row in rows], Claim.with_former.all())
    save_all(_point_at(rows, near), ["fingerprint"])
    claims = [claim for claim in near if not claim.let_go_at]
    # CloudFormation leaves its tags on a resource that it retains.
    let_go = {(claim.kind, claim.source, claim.fingerprint) for claim in near if claim.let_go_at}
    for chunk in chunks(rows):
        Ownership.objects.filter(resource__in=chunk).delete()
    by_tag = [
        Ownership(resource=row, kind=OwnerKind.CLOUDFORMATION, source=stack[0], address=stack[1])
        for row in rows
        if (stack := tagged_stack(row.tags))
        and (OwnerKind.CLOUDFORMATION, stack[0], row.fingerprint) not in let_go
    ]
    Ownership.objects.bulk_create(
        [*by_tag, *controllers.ownerships_of(rows), *_ownerships(rows, claims)], CHUNK
    )
    mirror_owners(row.pk for row in rows)


@transaction.atomic
def replace_claims(stored: QuerySet[Claim], claims: Iterable[Claim]) -> None:
    """Writes only the difference. The caller holds a lock on the claims' source."""
    wanted = {content_of(claim): claim for claim in claims}
    known = {tuple(content): pk for pk, *content in stored.values_list("pk", *CONTENT)}
    # An owner's claims are matched together, so that two keys of one resource give one ownership.
    changed = {content[0] for content in wanted.keys() ^ known.keys()}
    stale = [pk for content, pk in known.items() if content[0] in changed]
    new = [claim for claim in wanted.values() if claim.address in changed]
    if not (stale or new):
        return
    accounts = _accounts_concerned(stored, new)
    affected = set()
    for chunk in chunks(stale):
        affected |= set(Ownership.objects.filter(claim__in=chunk).values_list("resource", flat=True))
        Claim.objects.filter(pk__in=chunk).delete()
    rows = _candidates(new, accounts)
    _point_at(rows, new)
    Claim.objects.bulk_create(new, CHUNK)
    ownerships = Ownership.objects.bulk_create(_ownerships(rows, new), CHUNK)
    mirror_owners(affected | {ownership.resource_id for ownership in ownerships})


def content_of(claim: Claim) -> tuple[Any, ...]:
    return tuple(getattr(claim, name) for name in CONTENT)


def _accounts_concerned(stored: QuerySet[Claim], new: list[Claim]) -> dict[int, Account]:
    """Locked. The inventory's writers take the same lock, so neither side can miss the other's new rows."""
    named = {*stored.values_list("account_id", flat=True).distinct(), *(claim.account_id for claim in new)}
    accounts = Account.objects.filter(account_id__in=named) if all(named) else Account.objects.all()
    return {account.pk: account for account in lock_accounts(accounts)}


def _candidates(claims: list[Claim], by_id: dict[int, Account]) -> list[Resource]:
    types = [rtype.name for rtype in keys.types_in({claim.family for claim in claims})]
    rows = list(
        Resource.objects.filter(account__in=list(by_id), type__in=types).defer("search_text").order_by()
    )
    for row in rows:
        row.account = by_id[row.account_id]
    return rows


def _point_at(rows: Sequence[Resource], claims: list[Claim]) -> list[Claim]:
    """Sets the `fingerprint` of stacks' and states' claims, and returns those that it changed."""
    own = [claim for claim in claims if claim.kind in STACK_KINDS and claim.is_placed]
    index, before = ClaimIndex(own), [claim.fingerprint for claim in own]
    for row in rows if own else ():
        for claim in index.on(row.as_aws()):
            if not (row.gone_at and claim.fingerprint):
                claim.fingerprint = row.fingerprint
    return [claim for claim, was in zip(own, before, strict=True) if claim.fingerprint != was]


def _ownerships(rows: Sequence[Resource], claims: list[Claim]) -> Iterator[Ownership]:
    claims = [claim for claim in claims if not claim.is_part]
    one_account = any(not claim.is_placed for claim in claims) and has_one_aws_account()
    index = ClaimIndex(claim for claim in claims if is_certain(claim, one_account))
    for row in rows:
        owners = {(claim.kind, claim.source, claim.address): claim for claim in index.on(row.as_aws())}
        tagged = tagged_stack(row.tags)
        for (kind, source, address), claim in owners.items():
            if not (tagged and (kind, source) == (OwnerKind.CLOUDFORMATION, tagged[0])):
                yield Ownership(resource=row, claim=claim, kind=kind, source=source, address=address)
