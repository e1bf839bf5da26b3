"""The interface that every delivery offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from adoptui.adoptions.edits import Edit
from adoptui.adoptions.models import Adoption, CustomResource, DeliveryName
from adoptui.audit.actors import Actor
from adoptui.core.problems import Problem
from adoptui.mechanisms import Diagnosis, KubeObject
from adoptui.mechanisms.control import Facts


@dataclass(frozen=True)
class Desired:
    """What the kind's own CR is to become. With no state, it only names the resource."""

    state: KubeObject | None = None
    manage: bool = False
    left: Sequence[str] = ()  # the paths that other writers keep


@dataclass(frozen=True)
class Wait:
    """The change is not made yet, and somebody else must act."""

    reason: Diagnosis
    manifest: KubeObject | None = None  # what they must commit
    prune: bool = False  # they must remove the manifest instead


class Delivery(ABC):
    """The methods that take an actor may call the cluster, and raise KubeError or Stopped."""

    title: str
    choice: str  # how a form offers it
    alternative: DeliveryName  # what it can be switched to
    is_direct: bool  # adoptui writes to the cluster itself: at any moment, and at a pace that it chooses

    @abstractmethod
    def create(self, adoption: Adoption, actor: Actor) -> KubeObject | Wait:
        """Creates the adoption's first CR from its stored manifest."""

    @abstractmethod
    def recreate(self, adoption: Adoption, mark: str, actor: Actor) -> Wait | None:
        """Creates the kind's own CR again, observe-only, so that its controller reads AWS afresh."""

    @abstractmethod
    def update(
        self,
        adoption: Adoption,
        obj: KubeObject,
        desired: Desired,
        mark: str,
        actor: Actor,
        confirm: Callable[[], None],
    ) -> Wait | None:
        """Changes the kind's own CR. `confirm` is called before each write, and may raise to stop it."""

    @abstractmethod
    def remove(self, adoption: Adoption, crs: Sequence[CustomResource], actor: Actor) -> Wait | None:
        """Deletes the CRs so that the AWS resource cannot go with them. None once they are gone."""

    @abstractmethod
    def restore_guards(self, cr: CustomResource, obj: KubeObject, actor: Actor) -> KubeObject:
        """Makes the object observe-only and retained on delete, if that needs no commit."""

    @abstractmethod
    def restore_label(self, cr: CustomResource, obj: KubeObject, actor: Actor) -> KubeObject:
        """Puts back the label by which the watcher sees the object, if that needs no commit."""

    @abstractmethod
    def first_wait(self, adoption: Adoption) -> Wait | None:
        """What a new adoption waits for. None if a job must create its CR."""

    @abstractmethod
    def offer(self, edit: Edit, manifest: KubeObject) -> None:
        """Makes this the manifest that exports give."""

    @abstractmethod
    def withhold(self, edit: Edit, reason: str) -> None:
        """Keeps the adoption out of exports, for an ExportHold. No reason lets it in again."""

    @abstractmethod
    def can_wake(self, adoption: Adoption) -> bool:
        """Whether an update makes the controller act, without waiting for its next resync."""

    @abstractmethod
    def follows_status(self, adoption: Adoption) -> bool:
        """Whether the manifest on offer is filled from the live CR's status, and so ages with it."""

    @abstractmethod
    def clash_with(self, applier: str, adoption: Adoption) -> Problem | None:
        """Why no change can be delivered this way while that GitOps tool applies the CR."""

    @abstractmethod
    def promotion_errors(self, adoption: Adoption, facts: Facts) -> Iterable[Problem]:
        """Why a promotion cannot be delivered this way."""
