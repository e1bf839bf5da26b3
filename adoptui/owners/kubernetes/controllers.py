"""Which controller in a cluster made a resource: by its tags, by its whole's, or by a DNS registry."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from adoptui.catalog import AwsResource
from adoptui.core.rows import CHUNK, chunks
from adoptui.inventory.models import Account, OwnerKind, Resource
from adoptui.owners.kubernetes import controller_tags as marks
from adoptui.owners.kubernetes.controller_tags import Maker, RecordKey
from adoptui.owners.mirror import mirror_owners
from adoptui.owners.models import Ownership


def makers_of(resources: Sequence[AwsResource]) -> list[Maker | None]:
    wholes, registry = _makers_of_wholes(resources), _registry(resources)
    return [
        marks.by_tags(resource.type, resource.name, resource.tags or {})
        or wholes.get(resource.whole_fingerprint)
        or (registry.get(marks.record_key(resource.identity)) if resource.type == marks.RECORD else None)
        for resource in resources
    ]


def ownerships_of(rows: Sequence[Resource]) -> list[Ownership]:
    return [
        Ownership(resource=row, kind=OwnerKind.CONTROLLER, source=maker.name, address=maker.mark)
        for row, maker in zip(rows, makers_of([row.as_aws() for row in rows]), strict=True)
        if maker
    ]


@transaction.atomic
def match_dependents(account: Account) -> None:
    """Parts and DNS records take their owner from other rows, which may have come, changed or gone since."""
    Account.objects.select_for_update().get(pk=account.pk)  # as the inventory's writers do
    owned = Ownership.objects.filter(kind=OwnerKind.CONTROLLER, resource__account=account)
    stored = owned.filter(Q(resource__type=marks.RECORD) | ~Q(resource__part_of=""))
    rows = account.resources.filter(
        Q(type=marks.RECORD)
        | Q(part_of__in=owned.values("resource__fingerprint"))
        | Q(pk__in=stored.values("resource"))
    )
    wanted = {(o.resource_id, o.source, o.address): o for o in ownerships_of(list(rows.order_by()))}
    known = {(o.resource_id, o.source, o.address): o.pk for o in stored}
    for chunk in chunks([pk for content, pk in known.items() if content not in wanted]):
        Ownership.objects.filter(pk__in=chunk).delete()
    Ownership.objects.bulk_create([o for content, o in wanted.items() if content not in known], CHUNK)
    mirror_owners({resource_id for resource_id, _, _ in wanted.keys() ^ known.keys()})


def _makers_of_wholes(resources: Sequence[AwsResource]) -> dict[str, Maker | None]:
    makers = {}
    for chunk in chunks(list({resource.whole_fingerprint for resource in resources} - {""})):
        wholes = Resource.objects.filter(fingerprint__in=chunk).order_by()
        for fingerprint, type_name, name, tags in wholes.values_list("fingerprint", "type", "name", "tags"):
            makers[fingerprint] = marks.by_tags(type_name, name, tags)
    return makers


def _registry(resources: Sequence[AwsResource]) -> dict[RecordKey, Maker]:
    account_ids = {resource.account_id for resource in resources if resource.type == marks.RECORD}
    entries = Resource.objects.filter(
        account__account_id__in=account_ids,
        type=marks.RECORD,
        gone_at=None,
        details__has_key=marks.REGISTRY_DETAIL,
    )
    return {
        key: maker
        for identity, details in entries.values_list("identity", "details")
        for key, maker in marks.registered_by(identity, details[marks.REGISTRY_DETAIL])
    }
