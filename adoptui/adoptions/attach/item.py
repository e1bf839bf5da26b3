"""What is to become of one existing CR."""

from dataclasses import dataclass, field, replace
from uuid import UUID, uuid4

from adoptui.adoptions.attach.listing import ExistingCr
from adoptui.adoptions.models import Fate
from adoptui.catalog import AwsResource
from adoptui.core.problems import Problem
from adoptui.inventory.resolve import Resolved
from adoptui.mechanisms import ADOPTION_LABEL, Destination, KubeObject


@dataclass
class Item:
    cr: ExistingCr
    fate: Fate = Fate.ATTACHED
    error: Problem | None = None
    warnings: list[Problem] = field(default_factory=list)
    resolved: Resolved | None = None
    adoption_id: UUID = field(default_factory=uuid4)
    rival: UUID | None = None  # the adoption that is in its way

    @property
    def resource(self) -> AwsResource:
        assert self.resolved
        return self.resolved.resource

    @property
    def destination(self) -> Destination:
        labels = {**self.cr.destination.labels, ADOPTION_LABEL: str(self.adoption_id)}
        return replace(self.cr.destination, labels=labels)

    @property
    def manifest(self) -> KubeObject:
        """What adoptui would have written. A retry, a demotion and an export start from it."""
        return self.cr.mechanism.manifest(self.resource, self.cr.objects[0].kind, self.destination)

    def skip(self, error: Problem) -> None:
        self.fate, self.error = Fate.SKIPPED, error
