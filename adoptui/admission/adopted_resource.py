"""Rules for ACK's AdoptedResource."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from adoptui.admission import ack_annotations
from adoptui.admission.family import METADATA_SHAPE, Claim, Family, ack_type, unknown_kind
from adoptui.admission.field_types import IDENTIFIER, correct_types
from adoptui.admission.findings import Finding, Move, Path, Write, show, warning
from adoptui.admission.keys import check_ack_value, check_keys, correct_keys
from adoptui.admission.marks import ACK_GROUP
from adoptui.admission.names import check_metadata, check_text_map
from adoptui.admission.tree import (
    ANNOTATIONS,
    Tree,
    check_field_names,
    correct_case,
    correct_key_names,
    dig,
    mapping_at,
    set_default,
    text_at,
)
from adoptui.catalog import ResourceType
from adoptui.catalog.field_types import Shape
from adoptui.catalog.identify import hints
from adoptui.mechanisms.ack import DELETION_POLICY, GROUP, READ_ONLY, REGION

AWS: Path = ("spec", "aws")
KEYS = (*AWS, "additionalKeys")
KUBERNETES: Path = ("spec", "kubernetes")
TARGET = (*KUBERNETES, "metadata")
FIELDS: dict[Path, tuple[str, ...]] = {
    ("spec",): ("aws", "kubernetes"),
    AWS: ("nameOrID", "arn", "additionalKeys"),
    KUBERNETES: ("group", "kind", "metadata"),
}
SHAPE: Shape = {
    "metadata": METADATA_SHAPE,
    "spec": {"aws": {"nameOrID": IDENTIFIER, "arn": IDENTIFIER}, "kubernetes": {"metadata": METADATA_SHAPE}},
}
IDENTITY = (AWS, (*KUBERNETES, "group"), (*KUBERNETES, "kind"), (*TARGET, "name"), (*ANNOTATIONS, REGION))
DEPRECATION = warning(
    "deprecated",
    ("kind",),
    "ACK removed AdoptedResource in runtime 0.53, and later controllers ignore it.",
    "Adopt by annotation instead; `adoptui convert` rewrites the manifest.",
)


class AdoptedResourceFamily(Family):
    @property
    def target_group(self) -> str:
        return text_at(self.obj, (*KUBERNETES, "group"))

    @property
    def target_kind(self) -> str:
        return text_at(self.obj, (*KUBERNETES, "kind"))

    @cached_property
    def rtype(self) -> ResourceType | None:
        return ack_type(self.target_group, self.target_kind)

    def asks_for_adoption(self) -> bool:
        return True

    def is_adoption(self) -> bool:
        return True

    def is_bound(self) -> bool:
        conditions = dig(self.obj, ("status", "conditions"))
        return isinstance(conditions, list) and any(
            (dig(c, ("type",)), dig(c, ("status",))) == ("ACK.Adopted", "True") for c in conditions
        )

    def correct(self) -> Iterator[Finding]:
        yield from correct_key_names(mapping_at(self.obj, AWS), AWS, FIELDS[AWS])
        yield from correct_types(self.obj, SHAPE, ())
        yield from correct_keys(mapping_at(self.obj, KEYS), KEYS, self.rtype)
        if self.rtype:
            target = mapping_at(self.obj, KUBERNETES)
            yield from correct_case(target, (*KUBERNETES, "kind"), [self.rtype.kind])
            yield from correct_case(target, (*KUBERNETES, "group"), [f"{self.rtype.service}.{GROUP}"])
        for metadata in (("metadata",), TARGET):
            yield from ack_annotations.correct_annotations(self.obj, metadata)

    def add_defaults(self) -> None:
        if mapping_at(self.obj, KUBERNETES):
            # A policy stated on the AdoptedResource has no effect there, but it is what was meant.
            policy = dig(self.obj, (*ANNOTATIONS, DELETION_POLICY)) or "retain"
            set_default(self.obj, (*TARGET, "annotations", DELETION_POLICY), policy)

    def check(self) -> Iterator[Finding]:
        yield DEPRECATION
        for metadata in (("metadata",), TARGET):
            yield from ack_annotations.check_annotations(self.obj, metadata)
        yield from check_metadata(mapping_at(self.obj, TARGET), TARGET)
        for path, known in FIELDS.items():
            yield from check_field_names(mapping_at(self.obj, path), path, known)
        if dig(self.obj, (*ANNOTATIONS, READ_ONLY)) and not dig(
            self.obj, (*TARGET, "annotations", READ_ONLY)
        ):
            message = "This has no effect here, so the controller will manage the resource."
            fix = "Move it to spec.kubernetes.metadata.annotations."
            is_guard = dig(self.obj, (*ANNOTATIONS, READ_ONLY)) == "true"
            remedy = Move((*TARGET, "annotations", READ_ONLY)) if is_guard else None
            yield Finding("wrong_mark", (*ANNOTATIONS, READ_ONLY), message, fix, remedy=remedy)
        yield from self._check_target_kind()
        yield from self._check_identifier(mapping_at(self.obj, AWS))
        yield from self._check_regions()
        yield from check_text_map(dig(self.obj, KEYS), KEYS)
        if self.rtype:
            additional = [name for name in self.rtype.ack_keys if name != self.rtype.ack_name_key]
            yield from check_keys(mapping_at(self.obj, KEYS), KEYS, self.rtype, additional)

    def check_retention(self) -> Iterator[Finding]:
        for finding in ack_annotations.check_ack_retention(self.obj, TARGET):
            yield replace(finding, message=finding.message.replace("this object", "its target"))

    def repointed_in(self, new: Family) -> Iterator[Path]:
        return (path for path in IDENTITY if dig(self.obj, path) != dig(new.obj, path))

    def claim(self) -> Claim | None:
        if self.rtype is None:
            return None
        keys = {name: (*KEYS, name) for name in self.rtype.ack_keys}
        return Claim(self.rtype, self.rtype.ack, keys | {self.rtype.ack_name_key: (*AWS, "nameOrID")})

    def _check_target_kind(self) -> Iterator[Finding]:
        if not re.match(ACK_GROUP, self.target_group) or self.target_group == GROUP:
            message = f"{show(self.target_group)} is not the API group of an ACK controller."
            yield Finding("invalid_value", (*KUBERNETES, "group"), message, f"Write it like s3.{GROUP}.")
        elif not self.target_kind:
            yield Finding("missing_key", (*KUBERNETES, "kind"), "The target has no kind.", "Add it.")
        elif self.rtype is None:
            yield unknown_kind((*KUBERNETES, "kind"), self.target_kind, self.target_group)

    def _check_identifier(self, aws: Tree) -> Iterator[Finding]:
        wanted, other = ("arn", "nameOrID") if self.rtype and self.rtype.ack.by_arn else ("nameOrID", "arn")
        value, other_value = text_at(aws, (wanted,)), text_at(aws, (other,))
        if self.rtype and not self.rtype.ack_name_key:
            return  # the additional keys say it all
        if not value and not other_value:
            yield Finding("missing_key", (*AWS, wanted), "Nothing says which resource to adopt.", "Add it.")
        elif self.rtype and value:
            yield from check_ack_value(value, (*AWS, wanted), self.rtype, self.rtype.ack_name_key)
        elif self.rtype:
            part = hints(self.rtype, other_value).get(self.rtype.ack_name_key) if other == "arn" else None
            fix = f"Write {wanted}: {show(part)} instead." if part else f"Give {wanted} instead."
            message = f"The controller finds a {self.rtype.name} by {wanted}, and does not read {other}."
            yield Finding("invalid_value", (*AWS, other), message, fix)

    def _check_regions(self) -> Iterator[Finding]:
        """The first lookup reads the region from this object, and later syncs read it from the target."""
        paths = [(*ANNOTATIONS, REGION), (*TARGET, "annotations", REGION)]
        own, targets = (text_at(self.obj, path) for path in paths)
        if own != targets:
            yield Finding(
                "region_mismatch",
                paths[1] if own else paths[0],
                "The AdoptedResource and its target do not name the same region. Each lookup reads one.",
                f"Set this to {show(own or targets)}.",
                remedy=None if own and targets else Write(own or targets),
                rests_on=tuple(paths) if own and targets else (),
            )
