"""What a catalog entry may say. docs/catalog.md explains how to write one."""

import re
from typing import Literal

from pydantic import BaseModel, ConfigDict

Expression = str  # JMESPath


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Form(Entry):
    """What a value looks like, so that a hand-written one can be checked without asking AWS."""

    help: str
    holds: Literal["name", "arn", "url"] = "name"
    prefix: str = ""  # of an ID
    never_has: str = ""  # a character that shows that more than the name was given


class Key(Form):
    """One field of a type's identity, named as ACK spells it."""

    label: str
    read: Expression
    enum: str | None = None  # a botocore shape; its values are generated into `choices`
    choices: tuple[str, ...] = ()
    refers_to: str | None = None  # the type whose identifier this key holds


class Call(Entry):
    """One AWS read."""

    call: str
    params: dict[str, Expression] = {}  # a null result leaves the parameter out
    result: Expression
    absent: tuple[str, ...] = ()  # the errors that mean "there is nothing": "CODE", or "CODE: words"
    client: str | None = None  # for a call to another service
    action: str | None = None  # the IAM action, where it is not `<iam_prefix>:<call>`


class Listing(Call):
    each: str | None = None  # list once for each parent, or each enum value, of this key
    refs: dict[str, Expression] = {}  # set where items only name resources, which `get` then reads


class Extra(Call):
    """A further read for each resource."""

    unless: Expression | None = None
    optional: bool = False  # the resource is still known if this read fails


class Reading(Entry):
    arn: Expression
    name: Expression
    region: Expression | None = None  # for resources that are listed globally but live in a region
    tags: Expression | None = None
    details: dict[str, Expression] = {}  # the only other fields that are ever stored
    aliases: tuple[Expression, ...] = ()  # other things that people call it
    skip: Expression | None = None


class AckMapping(Entry):
    plural: str
    required: tuple[str, ...]  # keys without which the controller stops
    narrowing: tuple[str, ...] = ()  # keys without which it goes on, and may bind another resource
    name_or_arn: tuple[str, ...] = ()  # keys that it passes to an AWS call that takes either
    spec_required: tuple[str, ...]
    status_identity: dict[str, str] = {}  # key -> field of `status`, for kinds that report no ARN
    by_arn: bool = False  # an AdoptedResource takes `arn` in place of `nameOrID`
    caution: str | None = None


class CrossplaneMapping(Entry):
    group: str  # the first label of the API group
    kind: str
    plural: str
    # These expressions see the identity's keys, `details`, and `arn`.
    external_name: Expression
    name_form: Form | None = None  # where the external name is neither a key nor a plain name
    for_provider: dict[str, Expression] = {}
    separator: str | None = None  # the provider cuts an external name that contains it
    has_region: bool = True
    refuse: dict[str, Expression] = {}  # reason -> when this kind cannot stand for a resource
    caution: str | None = None


class ResourceType(Entry):
    service: str
    kind: str
    title: str
    client: str
    iam_prefix: str
    scope: Literal["regional", "global"] = "regional"  # a global type is listed once per account
    keys: dict[str, Key]  # the first is the identifier, the rest are the additional keys
    identifier_help: str
    arn_pattern: re.Pattern[str]  # matches `<service>:<resource>`; named groups narrow the lookup
    arn_suffix: re.Pattern[str] | None = None  # an ending that does not change which resource is meant
    accepts: tuple[re.Pattern[str], ...] = ()  # forms of identifier; named groups narrow the lookup
    searchable: bool = False  # a name or alias that no call takes is looked for in the whole listing
    foreign_arn: bool = False  # its ARN may carry an account other than the owner's
    list: Listing
    get: Call | None = None
    extras: dict[str, Extra] = {}
    tags: Call | None = None
    read: Reading
    ack: AckMapping
    crossplane: CrossplaneMapping | None = None

    @property
    def name(self) -> str:
        return f"{self.service}.{self.kind}"

    @property
    def identifier_key(self) -> str:
        return next(iter(self.keys))

    @property
    def additional_keys(self) -> dict[str, Key]:
        return {name: key for name, key in self.keys.items() if name != self.identifier_key}

    def action(self, call: Call) -> str:
        return call.action or f"{self.iam_prefix}:{call.call}"

    def canonical_arn(self, arn: str) -> str:
        return self.arn_suffix.sub("", arn) if self.arn_suffix else arn


class Service(Entry):
    name: str
    title: str
    types: dict[str, ResourceType]
