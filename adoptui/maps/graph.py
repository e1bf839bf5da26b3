"""Resources as nodes and their relations as edges, folded until they are few enough to read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from django.db.models import QuerySet

from adoptui.catalog import get_type, service
from adoptui.configuration import relations
from adoptui.inventory.models import Resource
from adoptui.maps.stages import STAGES, stage_of_resource

MAX_NODES = 150

Member = tuple[int, str, str]  # a resource's id, type and stage


@dataclass
class Node:
    """One resource, or those of a folded type or service."""

    id: str
    service: str
    type: str  # empty for a folded service
    name: str
    resource: int | None = None
    counts: Counter[str] = field(default_factory=Counter)  # of its resources, by stage

    @property
    def count(self) -> int:
        return self.counts.total()

    @property
    def stages(self) -> dict[str, int]:
        return {stage: self.counts[stage] for stage in STAGES if self.counts[stage]}

    @property
    def stage(self) -> str | None:
        """None if its resources differ."""
        return next(iter(self.counts)) if len(self.counts) == 1 else None


@dataclass(frozen=True)
class Edge:
    user: str
    used: str
    count: int


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    edges: list[Edge]
    centre: int | None = None  # the resource that it is drawn around

    @property
    def count(self) -> int:
        return sum(node.count for node in self.nodes)

    @property
    def is_folded(self) -> bool:
        return any(node.resource is None for node in self.nodes)


def graph_of(rows: QuerySet[Resource], stages: Mapping[int, str] = {}) -> Graph:
    """The relations among `rows`. `stages` has, by id, those that the caller knows better."""
    members = [(pk, type_name, stages.get(pk, stage)) for pk, type_name, stage in _members(rows)]
    return _graph(members, relations.among(rows))


def graph_around(row: Resource) -> Graph:
    """What it uses, and what uses it."""
    used = {link.resource.pk for link in relations.uses(row) if link.resource}
    users = _members(relations.users_of(row))
    others = _members(Resource.objects.filter(pk__in=[row.pk, *used]))
    pairs = [(pk, row.pk) for pk, _, _ in users] + [(row.pk, pk) for pk in used]
    return _graph(list({*users, *others}), pairs, row.pk)


def _members(rows: QuerySet[Resource]) -> list[Member]:
    return list(rows.order_by().annotate(stage=stage_of_resource()).values_list("pk", "type", "stage"))


def _graph(members: list[Member], pairs: Iterable[tuple[int, int]], centre: int | None = None) -> Graph:
    sizes = Counter(type_name for pk, type_name, _ in members if pk != centre)
    folds = _folds(sizes, MAX_NODES - bool(centre))
    single = [pk for pk, type_name, _ in members if pk == centre or type_name not in folds]
    by_resource = {
        pk: Node(str(pk), get_type(type_name).service, type_name, name, pk)
        for pk, type_name, name in Resource.objects.filter(pk__in=single).values_list("pk", "type", "name")
    }
    nodes = [*by_resource.values(), *{node.id: node for node in folds.values()}.values()]
    node_ids = {}
    for pk, type_name, stage in members:
        if node := by_resource.get(pk) or folds.get(type_name):  # neither, if it was deleted just now
            node.counts[stage] += 1
            node_ids[pk] = node.id
    joined = Counter((node_ids.get(user), node_ids.get(used)) for user, used in pairs)
    edges = [
        Edge(user, used, count) for (user, used), count in joined.items() if user and used and user != used
    ]
    nodes.sort(key=lambda node: (node.service, node.type, node.name, node.id))
    return Graph(nodes, sorted(edges, key=lambda edge: (edge.user, edge.used)), centre)


def _folds(sizes: Counter[str], room: int) -> dict[str, Node]:
    """By type, the node that stands for it. The largest types fold first, then the largest services."""
    folds, excess = {}, sizes.total() - room
    types_of = defaultdict(list)
    for type_name, size in sorted(sizes.items(), key=lambda entry: (-entry[1], entry[0])):
        rtype = get_type(type_name)
        types_of[rtype.service].append(type_name)
        if excess > 0 and size > 1:
            folds[type_name] = Node(type_name, rtype.service, type_name, rtype.title)
            excess -= size - 1
    for name, types in sorted(types_of.items(), key=lambda entry: (-len(entry[1]), entry[0])):
        if excess > 0:
            folds |= dict.fromkeys(types, Node(name, name, "", service(name).title))
            excess -= len(types) - 1
    return folds
