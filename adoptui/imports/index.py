"""Finds in the inventory what a row names beyond doubt, so that AWS need not be asked."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from adoptui.catalog import GLOBAL, get_type
from adoptui.catalog.identify import normalise_keys, parse_arn
from adoptui.core.rows import CHUNK
from adoptui.inventory.models import Account, Resource
from adoptui.inventory.resolve import Source


class Known(NamedTuple):
    pk: int
    account: int
    region: str
    type: str
    arn: str
    identity: dict[str, str]
    fingerprint: str


class Index:
    def __init__(self, sources: Collection[Source]) -> None:
        rows = Resource.objects.filter(gone_at=None).order_by("pk").values_list(*Known._fields)
        arns = {source.identifier for source in sources if parse_arn(source.identifier)}
        types = {source.type for source in sources if source.type}
        if len(arns) <= CHUNK:
            rows = rows.filter(arn__in=arns) | rows.filter(type__in=types)
        self._by_text: defaultdict[str, list[Known]] = defaultdict(list)
        wanted = {source.identifier for source in sources}
        for known in map(Known._make, rows.iterator()):
            for text in {known.arn, known.identity[get_type(known.type).identifier_key]} & wanted:
                self._by_text[text].append(known)

    def find(self, source: Source, accounts: Sequence[Account]) -> int | None:
        found = [
            known
            for account in accounts
            for known in self._by_text.get(source.identifier, ())
            if known.account == account.pk and _is_certain(known, source, account)
        ]
        return found[0].pk if len({known.fingerprint for known in found}) == 1 else None


def _is_certain(known: Known, source: Source, account: Account) -> bool:
    """A name with a key or the region left out may also fit a resource that no scan has seen."""
    rtype = get_type(known.type)
    keys, errors, corrections = normalise_keys(rtype, source.additional_keys)
    fits = (
        source.type in ("", known.type)
        and not (errors or corrections)
        and keys.items() <= known.identity.items()
    )
    if not fits or (known.region != GLOBAL and source.region not in ("", GLOBAL, known.region)):
        return False
    if source.identifier == known.arn:
        return True
    is_placed = rtype.scope == "global" or source.region == known.region or account.regions == [known.region]
    return bool(source.type) and is_placed and len(keys | {rtype.identifier_key: ""}) == len(known.identity)
