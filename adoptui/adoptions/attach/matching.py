"""Finds the one AWS resource that each existing CR holds."""

from collections import defaultdict
from collections.abc import Sequence

from adoptui.adoptions.attach.listing import ExistingCr
from adoptui.catalog.identify import parse_arn
from adoptui.core.problems import Problem, Refused
from adoptui.core.rows import CHUNK
from adoptui.inventory.models import Account, OwnerKind, Resource
from adoptui.inventory.resolve import Resolved, Source, resolve
from adoptui.owners import keys
from adoptui.owners.models import Claim
from adoptui.owners.services import ClaimIndex, has_one_aws_account, is_certain

UNREPORTED = "identity_unreported"


class Matcher:
    def __init__(self, crs: Sequence[ExistingCr]) -> None:
        self._accounts = {account.pk: account for account in Account.objects.all()}
        self._rows: defaultdict[str, dict[str, Resource]] = defaultdict(dict)  # by UID and fingerprint
        self._unplaced: set[str] = set()
        claims = [Claim.to(p, kind=OwnerKind.CLUSTER, address=cr.own.uid) for cr in crs for p in cr.pointers]
        index, one_account = ClaimIndex(claims), has_one_aws_account()
        types = [rtype.name for rtype in keys.types_in({claim.family for claim in claims})]
        rows = Resource.objects.filter(type__in=types, gone_at=None).defer("search_text").order_by("pk")
        for row in rows.iterator(CHUNK):
            row.account = self._accounts[row.account_id]
            for claim in index.on(row.as_aws()):
                if is_certain(claim, one_account):
                    self._rows[claim.address].setdefault(row.fingerprint, row)
                else:
                    self._unplaced.add(claim.address)

    def in_inventory(self, cr: ExistingCr) -> Resolved | None:
        rows = list(self._rows[cr.own.uid].values())
        return Resolved(rows[0].account, rows[0].as_aws(), [], rows[0]) if len(rows) == 1 else None

    def in_aws(self, cr: ExistingCr) -> Resolved:
        """For one that the inventory does not settle. Raises Refused."""
        seen = cr.own.seen
        if self._rows[cr.own.uid] or cr.own.uid in self._unplaced:
            message = (
                "It does not say in which account and region its resource is. "
                "Attach it once its controller has reported that."
            )
            raise Refused(Problem(UNREPORTED, "resource", message))
        if (arn := parse_arn(seen.arn)) is None:
            message = (
                "The inventory has no resource that it names. "
                "Scan its account and region, check that its controller reports success, and attach again."
            )
            raise Refused(Problem("not_found", "resource", message))
        owner = arn.account_id or seen.account_id
        accounts = [account for account in self._accounts.values() if owner in ("", account.account_id)]
        if not accounts:
            message = f"It holds {seen.arn}. Add that account under Connections, and attach again."
            raise Refused(Problem("not_found", "account", message))
        if len({account.account_id for account in accounts}) > 1:
            message = f"The inventory lacks {seen.arn}. Scan the account that owns it, and attach again."
            raise Refused(Problem("not_found", "resource", message))
        return resolve(Source(account=accounts[0].name, identifier=seen.arn))
