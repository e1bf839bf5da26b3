"""What a catalog entry may say. docs/catalog.md explains how to write one."""

import re
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict

Expression = str  # JMESPath
SkipCause = Literal["deleting", "inactive", "managed", "foreign", "other_region", "other_type"]

NO_ARN = re.compile("(?!)")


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
    optional: bool = False  # some resources have no value for it


class Call(Entry):
    """One AWS read."""

    call: str
    params: dict[str, Expression] = {}  # a null result leaves the parameter out
    result: Expression
    absent: tuple[str, ...] = ()  # the errors that mean "there is nothing": "CODE", or "CODE: words"
    client: str | None = None  # for a call to another service
    action: str | None = None  # the IAM action, where it is not `<iam_prefix>:<call>`
    region: Expression | None = None  # for a call that only one region answers
    pages: dict[str, Expression] = {}  # parameter -> its next value, where botocore has no paginator


class Parent(Entry):
    """The type under each of whose resources a listing is made."""

    type: str
    gives: dict[str, Expression]  # what the listing learns from the parent's keys and `item`
    only: Expression | None = None


class Extra(Call):
    """A further read for each resource, or before a listing."""

    unless: Expression | None = None
    optional: bool = False  # the resource is still known if this read fails


class Listing(Call):
    before: dict[str, Extra] = {}  # list once for each value that these give, where no type is the parent
    nested: dict[str, Expression] = {}  # list again under each item, with these values
    each: str | None = None  # list once for each parent, or each enum value, of this key
    parent: Parent | None = None  # where one key is not enough, or the parent is in no key
    over: dict[str, tuple[str, ...]] = {}  # list once for each of these values, which are in no key
    unless: Expression | None = None
    split: Expression | None = None  # the resources within an item, which then becomes `outer`
    refs: dict[str, Expression] = {}  # set where items only name resources, which `get` then reads


class Reading(Entry):
    arn: Expression | None = None  # some types have none
    name: Expression
    region: Expression | None = None  # for resources that are listed globally but live in a region
    tags: Expression | None = None
    details: dict[str, Expression] = {}  # the only other fields that are ever stored
    aliases: tuple[Expression, ...] = ()  # other things that people call it
    skip: dict[SkipCause, Expression] = {}  # why and when it is left out
    aws_owned: Expression | None = None  # made by AWS, such as a default VPC: listed, but marked


class AckField(Form):
    """An adoption field that is no part of the identity, such as a version."""

    value: Expression | None = None  # sees what `crossplane` does; without it, the field is not sent


class AckMapping(Entry):
    plural: str = ""  # empty where ACK has no such kind
    required: tuple[str, ...] = ()  # keys without which the controller stops
    narrowing: tuple[str, ...] = ()  # keys without which it goes on, and may bind another resource
    name_or_arn: tuple[str, ...] = ()  # keys that it passes to an AWS call that takes either
    spec_required: tuple[str, ...] = ()
    status_identity: dict[str, str] = {}  # key -> expression on `status`, for kinds that report no ARN
    by_arn: bool = False  # an AdoptedResource takes `arn` in place of `nameOrID`
    name_key: str | None = None  # what `nameOrID` or `arn` sets, if not the first key; "" for nothing
    ignores: tuple[str, ...] = ()  # keys that the controller does not read
    other_fields: dict[str, AckField] = {}
    spec_identity: dict[str, str] = {}  # key -> expression on `spec`, where `status` has neither ARN nor ID
    reports_arn: bool = True  # false where the ARN in `status` is not the resource's
    refuse: dict[str, Expression] = {}  # reason -> when the controller cannot adopt a resource
    caution: str | None = None


class CrossplaneMapping(Entry):
    group: str  # the first label of the API group
    kind: str
    plural: str
    terraform: str = ""  # the Terraform resource behind it
    # These expressions see the identity's keys, `details`, `arn`, `account` and `region`.
    external_name: Expression
    terraform_id: Expression | None = None  # what `atProvider.id` holds, if not the external name
    observed_id: Expression | None = None  # the same, read from `atProvider`, where Terraform has no `id`
    reports_arn: bool = True  # false where `atProvider.arn` is not the resource's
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
    arn_pattern: re.Pattern[str] = NO_ARN  # matches `<service>:<resource>`; named groups narrow the lookup
    arn_suffix: re.Pattern[str] | None = None  # an ending that does not change which resource is meant
    other_arn: re.Pattern[str] = NO_ARN  # not its own, but AWS takes it; it has a group `identifier`
    accepts: tuple[re.Pattern[str], ...] = ()  # forms of identifier; named groups narrow the lookup
    searchable: bool = False  # a name or alias that no call takes is looked for in the whole listing
    ignores_case: bool = False  # AWS finds it by its name in any case
    restored_by: str | None = None  # the call that undoes its deletion, for a while
    foreign_arn: bool = False  # its ARN may carry an account other than the owner's
    partitions: tuple[str, ...] = ()  # where it exists, if not in all
    same_as: str | None = None  # the type that lists the very same resources
    part_of: str | None = None  # the key that refers to the resource which, in ACK, includes this one
    on_request: str | None = None  # why a scan and the IAM policy leave it out unless it is named
    unavailable: str | None = None  # why it cannot be listed or adopted at all
    list: Listing
    get: Call | None = None
    extras: dict[str, Extra] = {}
    tags: Call | None = None
    read: Reading
    ack: AckMapping = AckMapping()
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

    @cached_property
    def ack_keys(self) -> dict[str, Key]:
        """The adoption fields that the controller reads."""
        own = {name: key for name, key in self.keys.items() if name not in self.ack.ignores}
        others = {
            name: Key(label=name, read="null", **field.model_dump(exclude={"value"}))
            for name, field in self.ack.other_fields.items()
        }
        return own | others

    @property
    def ack_name_key(self) -> str:
        return self.identifier_key if self.ack.name_key is None else self.ack.name_key

    @property
    def calls(self) -> tuple[Call, ...]:
        calls = (*self.list.before.values(), self.list, self.get, *self.extras.values(), self.tags)
        return tuple(call for call in calls if call)

    def exists_in(self, partition: str) -> bool:
        return not self.partitions or partition in self.partitions

    def action(self, call: Call) -> str:
        return call.action or f"{self.iam_prefix}:{call.call}"

    def canonical_arn(self, arn: str) -> str:
        return self.arn_suffix.sub("", arn) if self.arn_suffix else arn


class Service(Entry):
    name: str
    title: str
    types: dict[str, ResourceType]
