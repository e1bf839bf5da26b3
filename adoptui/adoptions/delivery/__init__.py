"""How changes to an adoption's CRs reach the cluster: adoptui applies them, or Git does."""

from adoptui.adoptions.delivery.apply import Apply
from adoptui.adoptions.delivery.base import Delivery, Desired, Wait
from adoptui.adoptions.delivery.git import Git
from adoptui.adoptions.models import DEFAULT_DELIVERY, Adoption, DeliveryName

__all__ = ["DELIVERIES", "THROUGH_GIT", "Delivery", "Desired", "Wait", "delivery_of", "get_delivery"]

DELIVERIES: dict[str, Delivery] = {DeliveryName.APPLY: Apply(), DeliveryName.GITOPS: Git()}
THROUGH_GIT = [name for name, delivery in DELIVERIES.items() if not delivery.is_direct]


def get_delivery(name: str) -> Delivery:
    """A request that names none gets the default."""
    return DELIVERIES[name or DEFAULT_DELIVERY]


def delivery_of(adoption: Adoption) -> Delivery:
    return DELIVERIES[adoption.delivery]
