"""How anybody's CR names its AWS resource, where its controller has reported no ARN."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Target:
    """Read from a CR that somebody else may have written, so no value is checked yet."""

    region: Any = None
    account_id: str = ""
    # At most one of these three is set.
    terraform_ids: Sequence[str] = ()
    status_ids: Mapping[str, str] = field(default_factory=dict)
    identity: Mapping[str, Any] = field(default_factory=dict)
    terraform_arguments: Mapping[str, Any] = field(default_factory=dict)  # which complete `terraform_ids`
