from adoptui.adoptions.models.adoption import (
    AWAITS_APPROVAL,
    DEFAULT_DELIVERY,
    DETACHED,
    Adoption,
    CustomResource,
    DeliveryName,
    protect_unless_ended,
)
from adoptui.adoptions.models.attachment import Attachment, AttachmentResult, AttachmentState, Fate
from adoptui.adoptions.models.drift import Baseline, Drift
from adoptui.adoptions.models.evidence import Evidence, Verdict

__all__ = [
    "AWAITS_APPROVAL",
    "DEFAULT_DELIVERY",
    "DETACHED",
    "Adoption",
    "Attachment",
    "AttachmentResult",
    "AttachmentState",
    "Baseline",
    "CustomResource",
    "DeliveryName",
    "Drift",
    "Evidence",
    "Fate",
    "Verdict",
    "protect_unless_ended",
]
