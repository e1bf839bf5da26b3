"""One live AWS resource, as AWS described it."""

import hashlib
import json
from dataclasses import dataclass, field

from adoptui.catalog.loader import get_type, listed_as

GLOBAL = "global"


@dataclass(frozen=True)
class AwsResource:
    type: str
    account_id: str
    region: str  # GLOBAL for resources that have none
    arn: str  # empty for types that have none
    name: str
    identity: dict[str, str]
    details: dict[str, str] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    tags: dict[str, str] | None = None  # None when they were not read
    aws_owned: bool = False

    @property
    def fingerprint(self) -> str:
        """Equal for the same resource however it was found. It is stored, so its recipe is fixed."""
        return fingerprint_of(self.account_id, self.region, self.type, self.identity)

    @property
    def parent_fingerprint(self) -> str:
        """Of the resource that this is a part of, as a rule is of its security group. Empty if none."""
        rtype = get_type(self.type)
        if not (rtype.part_of and (whole := rtype.keys[rtype.part_of].refers_to)):
            return ""
        identity = {get_type(whole).identifier_key: self.identity[rtype.part_of]}
        return fingerprint_of(self.account_id, self.region, whole, identity)


def fingerprint_of(account_id: str, region: str, type_name: str, identity: dict[str, str]) -> str:
    parts = [account_id, region, listed_as(type_name), sorted(identity.items())]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
