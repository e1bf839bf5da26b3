"""Which controller in a cluster made a resource: by its tags, by its parent's, or by a DNS registry."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from adoptui.catalog import AwsResource
from adoptui.core.rows import CHUNK, chunks
from adoptui.inventory.models import Account, OwnerKind, Resource
from adoptui.inventory.store import lock_accounts
from adoptui.owners.kubernetes import controller_tags
from adoptui.owners.kubernetes.controller_tags import Creator, RecordKey
from adoptui.owners.mirror import mirror_owners
from adoptui.owners.models import Ownership


def creators_of(resources: Sequence[AwsResource]) -> list[Creator | None]:
    parents, registry = _creators_of_parents(resources), _registry(resources)
    return [
        controller_tags.by_tags(resource.type, resource.name, resource.tags or {})
        or parents.get(resource.parent_fingerprint)
        or (
            registry.get(controller_tags.record_key(resource.identity))
            if resource.type == controller_tags.RECORD
            else None
        )
        for resource in resources
    ]


def ownerships_of(rows: Sequence[Resource]) -> list[Ownership]:
    return [
        Ownership(resource=row, kind=OwnerKind.CONTROLLER, source=creator.name, address=creator.evidence)
        for row, creator in zip(rows, creators_of([row.as_aws() for row in rows]), strict=True)
        if creator
    ]


@transaction.atomic
def match_dependents(account: Account) -> None:
    """Parts and DNS records take their owner from other rows, which may have come, changed or gone since."""
    lock_accounts(Account.objects.filter(pk=account.pk)).get()
    owned = Ownership.objects.filter(kind=OwnerKind.CONTROLLER, resource__account=account)
    stored = owned.filter(Q(resource__type=controller_tags.RECORD) | ~Q(resource__part_of=""))
    rows = account.resources.filter(
        Q(type=controller_tags.RECORD)
        | Q(part_of__in=owned.values("resource__fingerprint"))
        | Q(pk__in=stored.values("resource"))
    )
    wanted = {(o.resource_id, o.source, o.address): o for o in ownerships_of(list(rows.order_by()))}
    known = {(o.resource_id, o.source, o.address): o.pk for o in stored}
    for chunk in chunks([pk for content, pk in known.items() if content not in wanted]):
        Ownership.objects.filter(pk__in=chunk).delete()
    Ownership.objects.bulk_create([o for content, o in wanted.items() if content not in known], CHUNK)
    mirror_owners({resource_id for resource_id, _, _ in wanted.keys() ^ known.keys()})


def _creators_of_parents(resources: Sequence[AwsResource]) -> dict[str, Creator | None]:
    creators = {}
    for chunk in chunks(list({resource.parent_fingerprint for resource in resources} - {""})):
        parents = Resource.objects.filter(fingerprint__in=chunk).order_by()
        for fingerprint, type_name, name, tags in parents.values_list("fingerprint", "type", "name", "tags"):
            creators[fingerprint] = controller_tags.by_tags(type_name, name, tags)
    return creators


def _registry(resources: Sequence[AwsResource]) -> dict[RecordKey, Creator]:
    account_ids = {resource.account_id for resource in resources if resource.type == controller_tags.RECORD}
    entries = Resource.objects.filter(
        account__account_id__in=account_ids,
        type=controller_tags.RECORD,
        gone_at=None,
        details__has_key=controller_tags.REGISTRY_DETAIL,
    )
    return {
        key: creator
        for identity, details in entries.values_list("identity", "details")
        for key, creator in controller_tags.registered_by(identity, details[controller_tags.REGISTRY_DETAIL])
    }
