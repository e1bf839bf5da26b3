"""The rules of one kind of adoption manifest."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from adoptui.admission.field_types import IDENTIFIER, TEXT_MAP
from adoptui.admission.findings import Finding, Path, show, warning
from adoptui.admission.tree import ANNOTATIONS, Tree, group_of, mapping_at, renaming, text_at
from adoptui.catalog import ResourceType, find_type, service, service_names
from adoptui.catalog.field_types import Shape, reference_fields, shape_of
from adoptui.catalog.handover import Controller
from adoptui.catalog.schema import AckMapping, CrossplaneMapping
from adoptui.core.problems import did_you_mean
from adoptui.mechanisms.ack import READ_ONLY
from adoptui.mechanisms.fields import has_redactions
from adoptui.mechanisms.kinds import REDACTED_ANNOTATION

GUARD_PATHS = ((*ANNOTATIONS, READ_ONLY), ("spec", "managementPolicies"))
METADATA_SHAPE: dict[str, Shape] = {
    "name": IDENTIFIER,
    "namespace": "string",
    "labels": TEXT_MAP,
    "annotations": TEXT_MAP,
}


@dataclass(frozen=True)
class Claim:
    """Where a manifest says which resource it means, and what that resource is like."""

    rtype: ResourceType
    mapping: AckMapping | CrossplaneMapping
    keys: dict[str, Path]  # by the catalog's names
    fields: dict[str, Path] = field(default_factory=dict)


class Family(ABC):
    """Wraps one object. `correct` and `add_defaults` edit it in place."""

    def __init__(self, obj: Tree) -> None:
        self.obj = obj
        self.group = group_of(obj)
        self.kind = text_at(obj, ("kind",))

    @property
    @abstractmethod
    def rtype(self) -> ResourceType | None:
        """None for a kind that the catalog lacks."""

    @abstractmethod
    def asks_for_adoption(self) -> bool:
        """Whether it is rightly marked. Only then is it defaulted."""

    @abstractmethod
    def is_adoption(self) -> bool:
        """Whether it is plainly meant as an adoption, or is the result of one."""

    @abstractmethod
    def is_bound(self) -> bool: ...

    def is_found_by_its_name(self) -> bool:
        """Whether the object's own name is what its controller looks for in AWS."""
        return False

    @abstractmethod
    def correct(self) -> Iterator[Finding]:
        """Canonical spellings and types. It never changes what was meant."""

    @abstractmethod
    def add_defaults(self) -> None: ...

    @abstractmethod
    def check(self) -> Iterator[Finding]:
        """The rules for an object that has been corrected."""

    @abstractmethod
    def check_retention(self) -> Iterator[Finding]:
        """A warning if deleting it would delete the AWS resource."""

    @abstractmethod
    def repointed_in(self, new: "Family") -> Iterator[Path]:
        """The fields in which a later version of this bound object names another resource."""

    @abstractmethod
    def claim(self) -> Claim | None:
        """None for a kind that the catalog lacks."""


def ack_type(group: str, kind: str) -> ResourceType | None:
    rtype = find_type(f"{group.partition('.')[0]}.{kind}")
    return rtype if rtype and rtype.ack.plural else None


def unknown_kind(path: Path, kind: str, ack_group: str = "") -> Finding:
    name = ack_group.partition(".")[0]
    hint = did_you_mean(kind, service(name).types if name in service_names() else (), cutoff=0.85).strip()
    message = f"The catalog has no entry for {show(kind)}, so its keys are not checked."
    return warning(
        "unknown_kind", path, message, hint or "Check them against the controller's documentation."
    )


def check_slips(
    fields: Tree, path: Path, needed: Iterable[str], rtype: ResourceType, controller: Controller
) -> Iterator[Finding]:
    """Only slips for a needed field that is absent. Any other strange field may be a newer CRD's."""
    references = (name for names in reference_fields(rtype, controller).values() for name in names)
    known, needed = {*shape_of(rtype, controller), *references}, list(needed)
    for name in fields:
        if name not in known and (remedy := renaming(name, needed, fields)):
            message, fix = f"There is no field {show(name)} here.", f"Did you mean {remedy.key}?"
            yield Finding("unknown_key", (*path, name), message, fix, remedy=remedy)


def check_redacted(obj: Tree, *, only_observes: bool) -> Iterator[Finding]:
    is_marked = REDACTED_ANNOTATION in mapping_at(obj, ANNOTATIONS)
    if not only_observes and (is_marked or has_redactions(obj.get("spec"))):
        yield Finding(
            "redacted_in_charge",
            (*ANNOTATIONS, REDACTED_ANNOTATION) if is_marked else ("spec",),
            "Secret values were taken out of this spec, and the controller would write the gaps to AWS.",
            f"Keep it observe-only, or put the values back and remove the annotation {REDACTED_ANNOTATION}.",
            rests_on=GUARD_PATHS,
        )


def would_delete(path: Path, fix: str, *, unless: str = "") -> Finding:
    message = f"Deleting this object deletes the AWS resource{unless}."
    return Finding("would_delete", path, message, fix, blocks=False, rests_on=GUARD_PATHS)
