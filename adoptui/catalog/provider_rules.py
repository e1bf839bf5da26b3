"""What Terraform's schema does not say about promoting a Crossplane kind. See docs/crossplane.md."""

from functools import cache
from pathlib import Path
from typing import Literal

import yaml

from adoptui.catalog.schema import Call, Entry, Expression, ResourceType


class Refusal(Entry):
    """It applies where each of its conditions holds, so one without any refuses the whole kind."""

    message: str
    code: Literal["would_change", "unreadable_configuration"] = "would_change"
    has: str | None = None  # a path that holds a value in the desired state
    lacks: tuple[str, ...] = ()  # paths that hold none
    aws: Expression | None = None

    @property
    def is_unconditional(self) -> bool:
        return not (self.has or self.lacks or self.aws)


class Rules(Entry):
    """Paths are into `forProvider`. Expressions see the result of `read`, or else of the type's `get`."""

    read: Call | None = None
    maps: dict[str, Expression] = {}  # taken from AWS, since atProvider keeps the keys that were deleted
    blocks: dict[str, Expression] = {}  # set exactly where this is true, whatever atProvider shows
    leave_out: tuple[str, ...] = ()  # only what Terraform computes, so that leaving it out changes nothing
    superseded: dict[str, str] = {}  # an old argument, left out where the one that replaces it is set
    prefixes: dict[str, str] = {}  # what Terraform asks for before a text, and AWS reports it without
    not_in_aws: tuple[str, ...] = ()  # Terraform's own settings, whose first value would make it update AWS
    hashed: tuple[str, ...] = ()  # providers before v2 report a SHA-1 in place of the value
    refuse: tuple[Refusal, ...] = ()

    @property
    def needs_reply(self) -> bool:
        return bool(self.maps or self.blocks or any(refusal.aws for refusal in self.refuse))


def rules_of(rtype: ResourceType) -> Rules:
    return all_rules().get(rtype.name) or Rules()


@cache
def all_rules() -> dict[str, Rules]:
    written = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return {name: Rules(**entry) for name, entry in written.items()}
