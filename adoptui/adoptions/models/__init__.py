from adoptui.adoptions.models.adoption import (
    AWAITS_APPROVAL,
    DEFAULT_DELIVERY,
    Adoption,
    CustomResource,
    DeliveryName,
    protect_unless_ended,
)
from adoptui.adoptions.models.drift import Baseline, Drift
from adoptui.adoptions.models.evidence import Evidence, Verdict

__all__ = [
    "AWAITS_APPROVAL",
    "DEFAULT_DELIVERY",
    "Adoption",
    "Baseline",
    "CustomResource",
    "DeliveryName",
    "Drift",
    "Evidence",
    "Verdict",
    "protect_unless_ended",
]
