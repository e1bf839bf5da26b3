"""Which resources a plan checks: those that were chosen, and those that they bring with them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from adoptui.batches.models import LinkGroup, PlanLink
from adoptui.batches.related.dependencies import Dependency, Destination, Walk
from adoptui.batches.related.relatives import Relative, relatives_of
from adoptui.batches.related.sharing import note_sharing
from adoptui.batches.request import MAX_RESOURCES, BatchRequest
from adoptui.batches.selection import Choice
from adoptui.configuration import snapshots
from adoptui.core.problems import Problem, Refused
from adoptui.core.rows import chunks
from adoptui.inventory.filters import MAX_ID
from adoptui.inventory.models import Resource

# All the chosen are in memory at once, so with only what leads to their relatives.
LEAN = ("account", "region", "type", "fingerprint", "identity", "arn", "name", "part_of")


@dataclass
class Extent:
    families: list[list[Choice]]  # each a resource, or a whole with its parts
    links: list[PlanLink] = field(default_factory=list)
    unread: int = 0  # how many resources may have dependencies that are not known

    @property
    def size(self) -> int:
        return sum(map(len, self.families))

    def slices(self, size: int) -> Iterator[list[Choice]]:
        """A part's fate follows that of its whole, so no family is split."""
        taken: list[Choice] = []
        for family in self.families:
            taken += family
            if len(taken) >= size:
                yield taken
                taken = []
        if taken:
            yield taken


def extent_of(choices: Sequence[Choice], request: BatchRequest, destination: Destination) -> Extent:
    """Raises Refused."""
    chosen = _present([choice.resource for choice in choices if choice.resource and not choice.errors])
    extent = Extent([])
    if request.include_dependencies:  # which take in every relative
        walk = Walk(chosen, request, destination)
        brought = [found.resource for found in walk.found if found.resource and not found.stays]
        _require_room(len(chosen) + len(brought), "dependencies", "include_dependencies")
        note_sharing(walk)
        extent.links = [_dependency_link(found) for found in walk.found]
        extent.unread = len(walk.followed) - snapshots.count_read_whole(walk.followed)
    elif request.include_related:
        brought = [relative.resource for relative in relatives_of(chosen, destination.has_own_parts)]
        _require_room(len(chosen) + len(brought), "related resources", "include_related")
    else:
        brought, relatives = [], relatives_of(chosen, destination.has_own_parts)
        extent.links = [_link(r, LinkGroup.RELATED) for r in relatives if not destination.refusal(r.resource)]
    wholes: dict[int | None, str] = {row.pk: row.part_of or row.fingerprint for row in [*chosen, *brought]}
    families = defaultdict(list)
    for position, choice in enumerate([*choices, *(Choice(row.pk) for row in brought)]):
        families[wholes.get(choice.resource, position)].append(choice)
    extent.families = list(families.values())
    return extent


def _present(ids: Sequence[int]) -> list[Resource]:
    rows = Resource.objects.filter(gone_at=None).order_by().only(*LEAN).prefetch_related("account")
    possible = [pk for pk in ids if 0 < pk <= MAX_ID]
    found = {row.pk: row for chunk in chunks(possible) for row in rows.filter(pk__in=chunk)}
    return [found[pk] for pk in possible if pk in found]


def _require_room(size: int, what: str, option: str) -> None:
    if size > MAX_RESOURCES:
        message = f"With {what}, these are over {MAX_RESOURCES:,} resources. Choose fewer."
        raise Refused(Problem("too_large", option, message))


def _link(found: Relative | Dependency, group: LinkGroup) -> PlanLink:
    link = PlanLink(group=group, relation=found.relation, of=found.of.pk, reason=found.reason)
    if row := found.resource:
        link.resource_id, link.type, link.name = row.pk, row.type, row.name
    return link


def _dependency_link(found: Dependency) -> PlanLink:
    link = _link(found, LinkGroup.STAYS_BEHIND if found.stays else LinkGroup.DEPENDENCY)
    link.name, link.setting, link.stays = found.name, found.setting, found.stays and found.stays.as_dict()
    link.is_doubtful, link.can_be_ticked = bool(found.doubt), found.can_be_ticked
    link.shared_with = [{"resource": r.pk, "type": r.type, "name": r.name} for r in found.shared_with]
    link.shared_count = found.shared_count
    return link
