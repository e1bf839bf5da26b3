"""Rules for an ACK kind's own CR."""

import json
import re
from collections.abc import Iterator
from functools import cached_property

from adoptui.admission import ack_annotations
from adoptui.admission.ack_annotations import ADOPT, ADOPT_OR_CREATE, FORCE_ADOPTION
from adoptui.admission.adoption_fields import (
    EXAMPLE,
    FIELDS_PATH,
    correct_fields,
    parse_fields,
    readable_fields,
    written_as_json,
)
from adoptui.admission.family import (
    METADATA_SHAPE,
    Claim,
    Family,
    ack_type,
    check_redacted,
    check_slips,
    unknown_kind,
)
from adoptui.admission.field_types import correct_types
from adoptui.admission.findings import Finding, Path, Write, deprecated, show
from adoptui.admission.keys import check_ack_value, check_keys, is_referenced
from adoptui.admission.marks import ANY_MARK, has_marks
from adoptui.admission.scaling import check_scaling
from adoptui.admission.tree import (
    ANNOTATIONS,
    Tree,
    correct_case,
    mapping_at,
    replace_entry,
    set_default,
    text_at,
)
from adoptui.admission.values import read_boolean
from adoptui.catalog import ResourceType
from adoptui.catalog.field_types import shape_of
from adoptui.catalog.identify import hints
from adoptui.mechanisms.ack import (
    ADOPTED,
    ADOPTION_FIELDS,
    ADOPTION_POLICY,
    DELETION_POLICY,
    READ_ONLY,
    REGION,
)

POLICY_PATH = (*ANNOTATIONS, ADOPTION_POLICY)
BOUND = ("status", "ackResourceMetadata")
FOUND_BY_NAME = ("ec2.SecurityGroup",)  # their controllers look the ID up from the spec


class AckFamily(Family):
    @cached_property
    def rtype(self) -> ResourceType | None:
        return ack_type(self.group, self.kind)

    @property
    def annotations(self) -> Tree:
        return mapping_at(self.obj, ANNOTATIONS)

    @property
    def spec(self) -> Tree:
        return mapping_at(self.obj, ("spec",))

    def asks_for_adoption(self) -> bool:
        return ADOPTION_POLICY in self.annotations or bool(read_boolean(self.annotations.get(FORCE_ADOPTION)))

    def is_adoption(self) -> bool:
        return has_marks(self.obj) or ADOPTED in self.annotations

    def is_bound(self) -> bool:
        return ADOPTED in self.annotations or bool(text_at(self.obj, (*BOUND, "arn")))

    def correct(self) -> Iterator[Finding]:
        yield from correct_types(
            self.obj, {"metadata": METADATA_SHAPE, "spec": shape_of(self.rtype, "ack")}, ()
        )
        if self.asks_for_adoption() and ADOPTION_POLICY not in self.annotations:
            replace_entry(self.annotations, FORCE_ADOPTION, ADOPTION_POLICY, ADOPT)
            yield deprecated((*ANNOTATIONS, FORCE_ADOPTION), f"{ADOPTION_POLICY}: {ADOPT}")
        yield from ack_annotations.correct_annotations(self.obj, ("metadata",))
        yield from correct_fields(self.annotations, self.rtype)
        for name, key in self.rtype.ack_keys.items() if self.rtype else ():
            yield from correct_case(self.spec, ("spec", name), key.choices)

    def add_defaults(self) -> None:
        set_default(self.obj, (*ANNOTATIONS, DELETION_POLICY), "retain")

    def check(self) -> Iterator[Finding]:
        yield from ack_annotations.check_annotations(self.obj, ("metadata",))
        yield from self._check_mode()
        yield from check_redacted(self.obj, only_observes=self.annotations.get(READ_ONLY) == "true")
        yield from self._check_fields()
        yield from check_scaling(self.spec, ("spec",))
        if self.rtype is None:
            yield unknown_kind(("kind",), self.kind, self.group)
        else:
            needed = [*self.rtype.ack.spec_required, *self._keys_in_the_spec(self.rtype)]
            yield from check_slips(self.spec, ("spec",), needed, self.rtype, "ack")

    def check_retention(self) -> Iterator[Finding]:
        return ack_annotations.check_ack_retention(self.obj, ("metadata",))

    def repointed_in(self, new: Family) -> Iterator[Path]:
        assert isinstance(new, AckFamily)
        keys, arn = self.rtype.ack_keys if self.rtype else {}, text_at(self.obj, (*BOUND, "arn"))
        in_arn = hints(self.rtype, arn) if self.rtype else {}
        in_spec = {name: self.spec[name] for name in keys if name in self.spec}
        # The controller looks a bound resource up by its spec. With no spec at all, it adopts afresh.
        for name in keys if new.spec else ():
            value = text_at(new.spec, (name,))
            if name in in_spec:
                is_same = new.spec.get(name) == in_spec[name]
            else:
                is_same = not value or name not in in_arn or f"/{value}".endswith(f"/{in_arn[name]}")
            if not is_same:
                yield ("spec", name)
        # Dropping the annotation, which has done its work, is fine.
        before, after = readable_fields(self.annotations), readable_fields(new.annotations)
        if after is not None and after != before:
            known = {"arn": arn, **in_arn, **mapping_at(self.obj, ("status",)), **in_spec, **(before or {})}
            if any(known.get(name) != after.get(name) for name in {**after, **(before or {})}):
                yield FIELDS_PATH
        regions = (None, self.annotations.get(REGION), text_at(self.obj, (*BOUND, "region")))
        if new.annotations.get(REGION) not in regions:
            yield (*ANNOTATIONS, REGION)

    def claim(self) -> Claim | None:
        if self.rtype is None:
            return None
        keys = {name: ("spec", name) for name in self.rtype.ack_keys}
        stated = {name: (*FIELDS_PATH, name) for name in readable_fields(self.annotations) or {}}
        return Claim(self.rtype, self.rtype.ack, keys | stated, {name: ("spec", name) for name in self.spec})

    def check_discarded_spec(self) -> Iterator[Finding]:
        """What is read-only enforces no spec, so nobody expects it to."""
        is_overwritten = self.annotations.get(ADOPTION_POLICY) == ADOPT
        settings = [name for name in self.spec if not (self.rtype and name in self.rtype.ack_keys)]
        if is_overwritten and settings and self.annotations.get(READ_ONLY) != "true":
            yield Finding(
                "spec_discarded",
                ("spec",),
                f"With {ADOPT}, the controller overwrites this spec with what it finds in AWS. "
                "The next apply then changes AWS to match this file.",
                f'Remove spec, or set {READ_ONLY} to "true" until the two agree.',
                blocks=False,
                rests_on=((*ANNOTATIONS, READ_ONLY),),
            )

    @staticmethod
    def _keys_in_the_spec(rtype: ResourceType) -> set[str]:
        return rtype.ack_keys.keys() & set(shape_of(rtype, "ack"))

    def _check_mode(self) -> Iterator[Finding]:
        policy = self.annotations.get(ADOPTION_POLICY)
        if ADOPTION_POLICY not in self.annotations and not self.is_bound():
            message = (
                "Without this annotation, the controller adopts nothing and tries to create the resource."
            )
            # With a spec, adopt-or-create may be meant. A misspelt annotation gets its own remedy.
            marks = [key for key in self.annotations if re.search(ANY_MARK, key)]
            is_sure = marks == [ADOPTION_FIELDS] and not self.spec
            fix, remedy = f'Add it, with the value "{ADOPT}".', Write(ADOPT) if is_sure else None
            yield Finding("missing_key", POLICY_PATH, message, fix, remedy=remedy)
        if policy == ADOPT_OR_CREATE and self.annotations.get(READ_ONLY) == "true":
            message = f"A read-only resource cannot be created, so {ADOPT_OR_CREATE} cannot work."
            yield Finding(
                "unsupported_setting", POLICY_PATH, message, f'Use "{ADOPT}", or remove {READ_ONLY}.'
            )
        # The CRD wants these as soon as there is a spec, and a create needs them in any case.
        has_spec = isinstance(self.obj.get("spec"), dict)
        if self.rtype and (has_spec or policy == ADOPT_OR_CREATE):
            fix = (
                "Add it."
                if policy == ADOPT_OR_CREATE
                else "Add it, or remove spec: the controller fills it in."
            )
            for name in self.rtype.ack.spec_required:
                if name not in self.spec:
                    yield Finding("missing_key", ("spec", name), f"The CRD requires {name} in a spec.", fix)

    def _check_fields(self) -> Iterator[Finding]:
        if ADOPTION_FIELDS in self.annotations:
            try:
                fields = parse_fields(self.annotations[ADOPTION_FIELDS])
            except ValueError as error:
                yield Finding(
                    "invalid_value",
                    FIELDS_PATH,
                    str(error),
                    EXAMPLE,
                    remedy=written_as_json(self.annotations[ADOPTION_FIELDS]),
                )
                return
        elif self.annotations.get(ADOPTION_POLICY) == ADOPT and not self.is_bound():
            keys = f" The keys are {', '.join(self.rtype.ack_keys)}." if self.rtype else ""
            yield Finding("missing_key", FIELDS_PATH, "Nothing says which resource to adopt.", EXAMPLE + keys)
            return
        else:
            fields = None
        if self.rtype:
            yield from self._check_keys(self.rtype, fields)

    def _check_keys(self, rtype: ResourceType, fields: Tree | None) -> Iterator[Finding]:
        in_spec = {name: value for name in rtype.ack_keys if isinstance(value := self.spec.get(name), str)}
        for name, value in in_spec.items():
            yield from check_ack_value(value, ("spec", name), rtype, name)
        # Adopting lays the annotation's keys over the spec, and insists on the required ones.
        given = in_spec.keys() - rtype.ack.required
        if self.annotations.get(ADOPTION_POLICY) == ADOPT_OR_CREATE:
            given = self._keys_in_the_spec(rtype)
            yield from self._check_keys_of_the_spec(rtype, given, fields or {})
            if fields is None and not self.is_bound():
                yield from _check_findable(rtype, given)
        if fields is not None:
            yield from check_keys(fields, FIELDS_PATH, rtype, rtype.ack_keys, given)

    def _check_keys_of_the_spec(
        self, rtype: ResourceType, names: set[str], fields: Tree
    ) -> Iterator[Finding]:
        """With adopt-or-create, the annotation supplies only the keys that live in the status."""
        for name in sorted(names):
            path, meant = ("spec", name), fields.get(name)
            message = f"With {ADOPT_OR_CREATE}, the controller reads {name} only from the spec."
            if name in self.spec:
                if meant and meant != self.spec[name]:
                    yield Finding(
                        "invalid_value",
                        path,
                        message,
                        f"Write {show(meant)}, as the annotation does.",
                        rests_on=((*FIELDS_PATH, name),),
                    )
            elif (meant or name in rtype.ack.narrowing) and not is_referenced(self.spec, name, rtype, "ack"):
                fix, remedy = "Add it, or another resource may be bound.", Write(meant) if meant else None
                yield Finding("missing_key", path, message, fix, remedy=remedy)


def _check_findable(rtype: ResourceType, in_spec: set[str]) -> Iterator[Finding]:
    """Of an adopt-or-create that has only its spec to go by."""
    needed = [name for name in (*rtype.ack.required, *rtype.ack.narrowing) if name not in in_spec]
    if needed and rtype.name not in FOUND_BY_NAME:
        example = json.dumps(dict.fromkeys(needed, "..."))
        yield Finding(
            "missing_key",
            FIELDS_PATH,
            f"The controller finds a {rtype.name} only by {', '.join(needed)}, which no spec holds. "
            "So this can never adopt, and tries to create another.",
            f"Add this annotation, as '{example}'. For a new resource, remove {ADOPTION_POLICY}.",
        )
