"""How changes to an adoption's CRs reach the cluster: adoptui applies them, or Git does."""

from adoptui.adoptions.delivery.apply import Apply
from adoptui.adoptions.delivery.base import Delivery, Target, Wait
from adoptui.adoptions.delivery.git import Git
from adoptui.adoptions.models import Adoption, DeliveryName

__all__ = ["DELIVERIES", "Delivery", "Target", "Wait", "delivery_of", "get_delivery"]

DELIVERIES: dict[str, Delivery] = {DeliveryName.APPLY: Apply(), DeliveryName.GITOPS: Git()}


def get_delivery(name: str) -> Delivery:
    """A request that names none gets the default."""
    return DELIVERIES[name or DeliveryName.APPLY]


def delivery_of(adoption: Adoption) -> Delivery:
    return DELIVERIES[adoption.delivery]
