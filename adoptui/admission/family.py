"""The rules of one kind of adoption manifest."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from adoptui.admission.field_types import IDENTIFIER, TEXT_MAP
from adoptui.admission.findings import Finding, Path, show, warning
from adoptui.admission.tree import ANNOTATIONS, Tree, group_of, mapping_at, text_at
from adoptui.catalog import ResourceType, find_type, service, service_names
from adoptui.catalog.field_types import Shape
from adoptui.core.problems import did_you_mean
from adoptui.mechanisms.fields import has_redactions
from adoptui.mechanisms.kinds import REDACTED_ANNOTATION

METADATA_SHAPE: dict[str, Shape] = {
    "name": IDENTIFIER,
    "namespace": "string",
    "labels": TEXT_MAP,
    "annotations": TEXT_MAP,
}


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


def check_redacted(obj: Tree, *, only_observes: bool) -> Iterator[Finding]:
    is_marked = REDACTED_ANNOTATION in mapping_at(obj, ANNOTATIONS)
    if not only_observes and (is_marked or has_redactions(obj.get("spec"))):
        yield Finding(
            "redacted_in_charge",
            (*ANNOTATIONS, REDACTED_ANNOTATION) if is_marked else ("spec",),
            "Secret values were taken out of this spec, and the controller would write the gaps to AWS.",
            f"Keep it observe-only, or put the values back and remove the annotation {REDACTED_ANNOTATION}.",
        )


def would_delete(path: Path, fix: str, *, unless: str = "") -> Finding:
    return warning("would_delete", path, f"Deleting this object deletes the AWS resource{unless}.", fix)
