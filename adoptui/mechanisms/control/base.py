"""What a promotion needs of each controller."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from adoptui.catalog import AwsResource, get_type
from adoptui.catalog.field_types import shape_of
from adoptui.catalog.handover import Controller, marks_of
from adoptui.core.problems import Problem
from adoptui.mechanisms import fields
from adoptui.mechanisms.adopted_resource import ADOPTED_RESOURCE
from adoptui.mechanisms.comparison import AwsState
from adoptui.mechanisms.kinds import KubeObject
from adoptui.mechanisms.observation import Observation

CONTROLLER_TAGS = ("services.k8s.aws/", "eks:", "crossplane-")  # how the keys start that only they write


@dataclass(frozen=True)
class Facts:
    """What a promotion is judged on, all of it read just now."""

    obj: KubeObject  # the live CR
    filled: KubeObject  # the desired state that the controller would enforce
    aws: AwsState
    deployments: Sequence[KubeObject]  # the cluster's, if adoptui may list them
    can_wake: bool = True  # adoptui can have the controller read AWS again without a new CR
    is_fresh: bool = False  # the controller has only just read AWS


class Control(ABC):
    """`schema` is that of the kind's `forProvider`. `left` has the paths that are left to other writers."""

    controller: Controller
    # A change to the observe-only CR, without which the controller would not notice the handover.
    wake_patch: KubeObject = {}
    observes_by_itself = False  # it polls AWS, and reports the settings in the status and not in the spec
    kept_fields: tuple[str, ...] = ()  # of the spec: only a user writes them, and an export keeps them

    state_paths: tuple[tuple[str, ...], ...]  # where a CR holds its desired state; the first is enforced
    guard_paths: tuple[tuple[str, ...], ...]  # and what keeps it observe-only and retained

    def __init__(self, resource: AwsResource, manifest: KubeObject, plain: Sequence[str] = ()) -> None:
        self.resource, self.rtype, self._manifest = resource, get_type(resource.type), manifest
        self.marks = marks_of(self.rtype, self.controller).model_copy(update={"shown": tuple(plain)})

    @property
    def has_tags(self) -> bool:
        shape = shape_of(self.rtype, self.controller)
        return isinstance(shape, dict) and any(name in shape for name in fields.TAG_FIELDS)

    def manages_tags(self, facts: Facts) -> bool:
        return self.has_tags

    @abstractmethod
    def stated(self, obj: KubeObject) -> KubeObject:
        """The desired state that the CR holds, with the fields that are left to others."""

    @abstractmethod
    def left_in(self, obj: KubeObject) -> list[str]:
        """The paths that the CR leaves to other writers."""

    def left_to_writers(self, obj: KubeObject) -> list[str]:
        """Those of `left_in` that are meant to change without the controller."""
        return self.left_in(obj)

    @abstractmethod
    def enforced_in(self, obj: KubeObject) -> list[str]:
        """The top-level fields that a managing controller puts back, unless they are left to others."""

    @abstractmethod
    def filled(self, obj: KubeObject, schema: KubeObject, aws: AwsState | None = None) -> KubeObject:
        """The whole desired state, as far as the controller has reported it."""

    @abstractmethod
    def manifest(
        self, state: KubeObject | None = None, *, manage: bool = False, left: Sequence[str] = ()
    ) -> KubeObject:
        """The kind's own CR, always retained on delete. With no state, it only names the resource."""

    @abstractmethod
    def patch(
        self, obj: KubeObject, state: KubeObject | None, *, manage: bool, mark: str, left: Sequence[str] = ()
    ) -> KubeObject:
        """The merge patch that sets the mode and makes the controller read AWS again."""

    @abstractmethod
    def has_answered(self, seen: Observation, generation_before: int) -> bool | None:
        """Whether the controller has acted on that patch. None if its status cannot tell."""

    @abstractmethod
    def observed_at(self, obj: KubeObject, settled_generation: int) -> datetime | None:
        """The controller read what `filled` gives no earlier than this. None if that is not its own work."""

    def waking(self, facts: Facts) -> KubeObject:
        """The desired state for a handover in one change, which the controller is to notice."""
        return facts.filled

    def has_taken_over(self, seen: Observation, generation_before: int, stamp_before: str) -> bool | None:
        """As `has_answered`, for the patch that let it manage."""
        return self.has_answered(seen, generation_before)

    def only_reads_on(self, seen: Observation) -> bool:
        """Whether a controller that reports no success yet has nevertheless done its writing."""
        return False

    @abstractmethod
    def errors(self, facts: Facts) -> Iterable[Problem]:
        """Why a promotion with this controller would change AWS, or would not work."""

    @abstractmethod
    def warnings(self, facts: Facts) -> Iterable[Problem]:
        """What is worth knowing, and changes nothing in AWS."""

    @abstractmethod
    def added_tags(self, facts: Facts) -> dict[str, str | None]:
        """The tags that the controller writes in AWS. A value is None where it cannot be foreseen."""

    @abstractmethod
    def why_not_leave(self, path: str, facts: Facts) -> str | None:
        """Why the field cannot be left to another writer, and what to do about it. None if it can."""

    def further_changes(self, facts: Facts) -> Iterable[fields.Change]:
        """What a fresh observation will change in the CR, beyond its plain settings and its tags."""
        return ()

    def observing(self) -> KubeObject:
        """What the adoption was first created from."""
        return self._manifest if self._manifest["kind"] == ADOPTED_RESOURCE.kind else self.manifest()
