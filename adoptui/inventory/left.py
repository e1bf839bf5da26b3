"""Which resources are left to adopt. Owners and adoptions are layers above, reached by their relations."""

from django.db.models import F, QuerySet

from adoptui.inventory.models import UNADOPTED, OwnerKind, Resource
from adoptui.mechanisms import ack


def owned(**ownership: object) -> QuerySet[Resource]:
    """The resources that have an ownership with all of these fields."""
    return Resource.objects.order_by().filter(**{f"ownerships__{name}": v for name, v in ownership.items()})


def left_to_do(rows: QuerySet[Resource]) -> QuerySet[Resource]:
    ours_in_ack = Resource.objects.order_by().filter(
        adoptions=F("adoption_id"), adoptions__mechanism__startswith="ack"
    )
    others_in_ack = owned(kind=OwnerKind.CLUSTER, claim__crd__endswith=ack.GROUP)
    return (
        rows.filter(state=UNADOPTED, will_not_adopt="", aws_owned=False)
        .exclude(pk__in=owned(kind__in=[OwnerKind.CLUSTER, OwnerKind.CONTROLLER]).values("pk"))
        .exclude(part_of__in=ours_in_ack.values("fingerprint"))
        .exclude(part_of__in=others_in_ack.values("fingerprint"))
    )
