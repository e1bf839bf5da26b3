"""What the chosen resources need: their children, and whatever any of those uses, to any depth.

What is only used brings its parts but not its children, or a function would bring all that is in its VPC.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from adoptui.batches.related import relatives
from adoptui.batches.request import BatchRequest
from adoptui.catalog.references import child_types, is_principal
from adoptui.configuration import relations
from adoptui.core.problems import Problem
from adoptui.core.rows import chunks
from adoptui.inventory.models import OwnerKind, Resource

USED, CHILD, PART = "used", "child", "part"


def _reason(code: str, message: str) -> Problem:
    return Problem(code, "resource", message)


LEFT_OUT = _reason("left_out", "You left it out.")
NOT_IN_INVENTORY = _reason("not_in_inventory", "No scan has found it. AWS or another account may own it.")
HELD = _reason("already_adopted", "An adoption or another custom resource holds it already.")
AWS_OWNED = _reason("aws_owned", "AWS made it as a default.")
OF_A_CONTROLLER = _reason("other_owner", "A controller in a cluster made it.")
OTHER_ACCOUNT = _reason("other_account", "It is in another AWS account.")
ONLY_ALLOWED_IN = _reason("granted_access", "A policy only grants it access.")


@dataclass
class Dependency:
    resource: Resource | None  # None outside the inventory
    name: str
    relation: str
    of: Resource
    setting: str = ""  # that names the other
    stays: Problem | None = None  # why it is not in the batch
    doubt: Problem | None = None  # why it is in the batch only on request
    shared_with: list[Resource] = field(default_factory=list)  # the first few
    shared_count: int = 0

    @property
    def can_be_ticked(self) -> bool:
        return self.stays in (None, LEFT_OUT, self.doubt)

    @property
    def reason(self) -> str:
        verb = {USED: "Used by", CHILD: "Belongs to", PART: "Part of"}[self.relation]
        return f"{verb} {self.of.rtype.title} {self.of.name}"


@dataclass(frozen=True)
class Destination:
    """What only the batch's planner knows."""

    barred: Callable[[Sequence[Resource]], Mapping[int, Problem]]  # by id: held, or not to be adopted
    refusal: Callable[[Resource], Problem | None]  # of its type
    has_own_parts: Callable[[Resource], bool]


class Walk:
    def __init__(self, chosen: Sequence[Resource], request: BatchRequest, destination: Destination) -> None:
        self.found: list[Dependency] = []
        self.followed = list(chosen)
        self.uses: dict[str, set[str]] = defaultdict(set)  # fingerprints, by that of their user
        self._destination = destination
        self._left_out, self._taken_along = set(request.leave_out), set(request.take_along)
        self._seen = {row.fingerprint for row in chosen}
        self._accounts = {row.account.account_id for row in chosen}
        self._principals: list[Dependency] = []

        rows = chosen
        while rows:
            rows = self._admit(_children(rows))
        rows = list(self.followed)
        while rows:
            rows = self._admit([*self._used(rows), *self._parts(rows)])
        self._admit(self._principals)  # last, since something else may really use one

    def _used(self, rows: Sequence[Resource]) -> Iterator[Dependency]:
        for row, link in relations.uses_of(rows):
            other = link.resource
            found = Dependency(other, other.name if other else link.arn, USED, row, link.field)
            if is_principal(link.field):
                found.doubt = ONLY_ALLOWED_IN
                if other and other.pk in self._taken_along:
                    yield found
                elif other:
                    self._principals.append(found)
            else:
                self.uses[row.fingerprint].add(other.fingerprint if other else link.arn)
                yield found
        for parent in relatives.neighbours(rows, "parent"):  # keys tell this even where no settings were read
            yield Dependency(parent.resource, parent.resource.name, USED, parent.of)

    def _parts(self, rows: Sequence[Resource]) -> Iterator[Dependency]:
        for part in relatives.parts_of([row for row in rows if self._destination.has_own_parts(row)]):
            yield Dependency(part.resource, part.resource.name, PART, part.of)

    def _admit(self, candidates: Iterable[Dependency]) -> list[Resource]:
        """Notes those that are new, and returns those to go on from."""
        new = []
        for found in candidates:
            key = found.resource.fingerprint if found.resource else found.name
            if key not in self._seen:
                self._seen.add(key)
                new.append(found)
        barred = self._destination.barred([found.resource for found in new if found.resource])
        onward = []
        for found in new:
            if (row := found.resource) is None:
                found.stays = NOT_IN_INVENTORY
                continue
            found.doubt = found.doubt or self._doubt(row)
            unasked = None if row.pk in self._taken_along else found.doubt
            found.stays = barred.get(row.pk) or (LEFT_OUT if row.pk in self._left_out else unasked)
            if not found.stays:
                onward.append(row)  # even if the cluster lacks its kind: what it uses is still needed
                found.stays = self._destination.refusal(row)
        self.found += new
        self.followed += onward
        return onward

    def _doubt(self, row: Resource) -> Problem | None:
        if row.aws_owned:
            return AWS_OWNED
        if row.owner_kinds & OwnerKind.CONTROLLER.bit:
            return OF_A_CONTROLLER
        return None if row.account.account_id in self._accounts else OTHER_ACCOUNT


def _children(rows: Sequence[Resource]) -> Iterator[Dependency]:
    for child in relatives.neighbours(rows, "child"):
        yield Dependency(child.resource, child.resource.name, CHILD, child.of)
    for chunk in chunks([row for row in rows if child_types(row.type)]):
        by_name = {name: row for row in chunk for name in (row.fingerprint, row.arn) if name}
        types = {name for row in chunk for name in child_types(row.type)}
        naming = relations.naming(chunk).filter(resource__type__in=types, resource__gone_at=None)
        for relation in naming.select_related("resource__account").order_by("resource"):
            row, parent = relation.resource, by_name.get(relation.fingerprint) or by_name[relation.arn]
            if row.type in child_types(parent.type):
                yield Dependency(row, row.name, CHILD, parent, relation.field)
