"""Why a resource that AWS knows is not one to adopt, and what to do about that."""

from dataclasses import dataclass

from adoptui.catalog.loader import get_type
from adoptui.catalog.resource import AwsResource
from adoptui.catalog.schema import ResourceType, SkipCause

WORDS: dict[SkipCause, str] = {
    "deleting": "is being deleted, or has been. Choose one that stays.",
    "inactive": "is not active: it has ended or failed, or is yet to start. Choose one that is active.",
    "managed": "is managed by AWS or one of its services. If it belongs to a resource of yours, adopt that.",
    "foreign": "belongs to another account. Adopt it from the account that owns it.",
    "other_region": "has its home in another region. Adopt it there.",
    "other_type": "is of another type. Choose that type, or give the ARN and no type.",
}


@dataclass(frozen=True)
class LeftOut:
    resource: AwsResource
    cause: SkipCause

    @property
    def message(self) -> str:
        rtype = get_type(self.resource.type)
        words = WORDS[self.cause]
        if self.cause == "deleting" and rtype.restored_by:
            words = f"awaits deletion. Restore it in AWS with {rtype.restored_by}, and try again."
        return f'"{self.resource.name}" {words}'


def how_to_restore(rtype: ResourceType) -> str:
    """For a resource that AWS no longer lists. Empty if its type cannot be restored."""
    if not rtype.restored_by:
        return ""
    return f"If it only awaits deletion, you can restore it in AWS with {rtype.restored_by}, and scan."
