"""What is known of a board's resources, in a few queries however many there are."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery

from adoptui.adoptions.models import Adoption, Evidence
from adoptui.adoptions.states import ENDED
from adoptui.batches.models import SkippedItem
from adoptui.catalog import get_type
from adoptui.core.rows import chunks
from adoptui.inventory.models import Resource, Triage
from adoptui.mechanisms import Mechanism, get_mechanism


class AdoptionFacts(NamedTuple):
    id: UUID
    fingerprint: str
    state: str
    mode: str
    mechanism: str
    scope: str
    pending_action: str
    pending_step: str
    diagnosis: dict[str, str] | None
    batch_id: UUID | None
    verdict: str | None  # of its latest handover

    @property
    def adapter(self) -> Mechanism:
        return get_mechanism(self.mechanism, self.scope)


class ResourceFacts(NamedTuple):
    id: int
    fingerprint: str
    type: str
    name: str
    region: str
    part_of: str
    gone_at: object
    aws_owned: bool
    will_not_adopt: str
    owner_kinds: int
    stacks: str
    triage: str

    @property
    def title(self) -> str:
        return get_type(self.type).title

    @property
    def holders(self) -> list[list[str]]:
        """The kind and name of each stack or state that holds it now."""
        pairs: list[list[str]] = json.loads(self.stacks)
        return pairs


@dataclass(frozen=True)
class Facts:
    """Each by fingerprint."""

    resources: dict[str, ResourceFacts]
    adoptions: dict[str, AdoptionFacts]  # those that have not ended
    skips: dict[str, str]  # why the latest batch that asked for a resource skipped it

    def covering_parent(self, part: ResourceFacts) -> ResourceFacts | None:
        """The resource whose adoption also holds this one."""
        adoption = None if part.fingerprint in self.adoptions else self.adoptions.get(part.part_of)
        return self.resources.get(part.part_of) if adoption and adoption.adapter.covers_parts else None


def facts_of(*selections: QuerySet[Any, Any]) -> Facts:
    """Each selects fingerprints."""
    resources: dict[str, ResourceFacts] = {}
    adoptions: dict[str, AdoptionFacts] = {}
    latest = Subquery(Evidence.objects.filter(adoption=OuterRef("pk")).values("verdict")[:1])
    for chosen in selections:
        rows = Resource.objects.filter(fingerprint__in=chosen).order_by().values_list(*ResourceFacts._fields)
        # An account that is registered twice has two rows for each resource. The older one wins.
        for row in sorted(map(ResourceFacts._make, rows), key=lambda r: (not r.gone_at, -r.id)):
            resources[row.fingerprint] = row
        active = Adoption.objects.filter(fingerprint__in=chosen).exclude(state__in=ENDED).order_by()
        found = active.annotate(verdict=latest).values_list(*AdoptionFacts._fields)
        adoptions |= {adoption.fingerprint: adoption for adoption in map(AdoptionFacts._make, found)}
    return Facts(resources, adoptions, _skips(row for row in resources.values() if row.triage == Triage.LEFT))


def _skips(left: Iterable[ResourceFacts]) -> dict[str, str]:
    fingerprints: dict[int | None, str] = {row.id: row.fingerprint for row in left}
    return {
        fingerprints[pk]: errors[0]["message"]
        for chunk in chunks(list(fingerprints))
        for pk, errors in SkippedItem.objects.filter(resource__in=chunk).values_list("resource", "errors")
        if errors
    }
