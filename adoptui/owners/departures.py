"""Remembers the addresses that a stack or a state has let go of, so that its board keeps their rows."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from adoptui.core.rows import CHUNK, chunks
from adoptui.inventory.models import GONE, Resource
from adoptui.owners.mirror import mirror_owners
from adoptui.owners.models import Claim, Ownership
from adoptui.owners.services import replace_claims


@transaction.atomic
def advance_claims(stored: QuerySet[Claim], claims: list[Claim], *, is_newer: bool = True) -> None:
    """`stored` has one source's claims, also the former. Only a newer reading shows that one was let go."""
    known = [claim for claim in stored.all() if is_newer or claim.let_go_at]
    present = Resource.objects.filter(fingerprint__in=stored.values("fingerprint")).exclude(state=GONE)
    departed = _departed(known, claims, set(present.values_list("fingerprint", flat=True)))
    replace_claims(stored.filter(let_go_at=None), claims)
    stored.exclude(let_go_at=None).delete()
    for claim in departed:
        claim.pk, claim.let_go_at = None, claim.let_go_at or timezone.now()
    _drop_stale_tags(Claim.objects.bulk_create(departed, CHUNK))


def _departed(known: Iterable[Claim], claims: list[Claim], present: set[str]) -> list[Claim]:
    """Without those that only moved to another address, and those whose resource was destroyed."""
    addresses, held = {claim.address for claim in claims}, _pointers(claims)
    by_address = defaultdict(list)
    for claim in known:
        if claim.address not in addresses:
            by_address[claim.address].append(claim)
    return [
        claim
        for own in by_address.values()
        if any(claim.fingerprint in present for claim in own) and held.isdisjoint(_pointers(own))
        for claim in own
    ]


def _pointers(claims: Iterable[Claim]) -> set[tuple[str, str | None, str | None]]:
    return {(c.key, c.account_id, c.region) for c in claims if c.key and not c.is_part}


def _drop_stale_tags(departed: list[Claim]) -> None:
    """CloudFormation leaves its tags on a resource that it retains."""
    for chunk in chunks([claim for claim in departed if claim.stack_id]):
        tagged = Ownership.objects.filter(
            claim=None,
            kind=chunk[0].kind,
            source=chunk[0].source,
            resource__fingerprint__in=[claim.fingerprint for claim in chunk],
        )
        affected = set(tagged.values_list("resource", flat=True))
        tagged.delete()
        mirror_owners(affected)
