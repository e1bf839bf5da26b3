"""A graph as web/maps/card.html draws and lists it."""

from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from django.urls import reverse

from adoptui.catalog import get_type, service
from adoptui.maps.graph import Graph, Node
from adoptui.maps.stages import STAGES
from adoptui.web.presenters.map_layout import BOX_WIDTH, NODE_HEIGHT, NODE_WIDTH, lay_out
from adoptui.web.presenters.states import Look, look_of

MAX_LETTERS = 23
BAR_WIDTH = NODE_WIDTH - 22
WIDEST_TO_SHRINK = 1400  # a wider one would become too small to read, so it scrolls
MIXED = Look("Mixed", "layers", "neutral")


@dataclass
class Shape:
    node: Node
    x: int
    y: int
    url: str
    is_centre: bool
    uses: list[str] = field(default_factory=list)
    used_by: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return (
            self.node.name
            if self.node.resource
            else f"{self.node.count:,} \N{MULTIPLICATION SIGN} {self.node.name}"
        )

    @property
    def short_name(self) -> str:
        return _shortened(self.name, MAX_LETTERS)

    @property
    def kind(self) -> str:
        return get_type(self.node.type).title if self.node.type else "Several types"

    @property
    def full_name(self) -> str:
        return f"{self.kind} {self.name}" if self.node.resource else self.name

    @property
    def look(self) -> Look:
        return look_of(self.node.stage) if self.node.stage else MIXED

    @property
    def caption(self) -> str:
        """The stage is also in words, for whoever cannot tell the colours apart."""
        label = self.look.label
        return f"{_shortened(get_type(self.node.type).kind, MAX_LETTERS + 1 - len(label))} · {label}"

    @property
    def description(self) -> str:
        if self.node.resource:
            return f"{self.full_name}: {self.look.label}"
        counts = (f"{count:,} {look_of(stage).label.lower()}" for stage, count in self.node.stages.items())
        return f"{self.name}: {', '.join(counts)}"

    @property
    def bar(self) -> list[tuple[str, int, int]]:
        """The tone, start and width of each stage's share. The smallest still shows."""
        shares, start, room = [], 0, BAR_WIDTH - 2 * len(self.node.stages)
        for stage, count in self.node.stages.items():
            width = 2 + room * count // self.node.count
            shares.append((look_of(stage).tone, start, width))
            start += width
        return shares


@dataclass(frozen=True)
class Group:
    title: str
    x: int
    y: int
    height: int
    shapes: list[Shape]


@dataclass(frozen=True)
class Drawing:
    graph: Graph
    groups: list[Group]
    rows: list[Shape]  # in the table's order
    arrows: list[tuple[str, str]]  # each one's path, and what it says
    width: int
    height: int

    box_width, node_width, node_height = BOX_WIDTH, NODE_WIDTH, NODE_HEIGHT

    @property
    def may_shrink(self) -> bool:
        return self.width <= WIDEST_TO_SHRINK

    @property
    def legend(self) -> list[tuple[str, int]]:
        counts = sum((node.counts for node in self.graph.nodes), Counter[str]())
        return [(stage, counts[stage]) for stage in STAGES if counts[stage]]


def drawing_of(graph: Graph, list_url: str) -> Drawing:
    """A folded node links to `list_url`, narrowed to its type or service."""
    layout, inventory = lay_out(graph), reverse("web:resources")
    shapes, groups = {}, []
    for box in layout.boxes:
        corners = box.corners()
        for node in box.nodes:
            url = f"{inventory}{node.resource}/" if node.resource else _narrowed(list_url, node)
            is_centre = node.resource is not None and node.resource == graph.centre
            shapes[node.id] = Shape(node, *corners[node.id], url, is_centre)
        title = _shortened(service(box.nodes[0].service).title, MAX_LETTERS + 4)
        groups.append(Group(title, box.x, box.y, box.height, [shapes[node.id] for node in box.nodes]))
    for edge in graph.edges:
        shapes[edge.user].uses.append(shapes[edge.used].full_name)
        shapes[edge.used].used_by.append(shapes[edge.user].full_name)
    rows = [shapes[node.id] for node in graph.nodes]
    arrows = [
        (path, f"{shapes[edge.user].name} uses {shapes[edge.used].name}")
        for edge, path in layout.paths.items()
    ]
    return Drawing(graph, groups, rows, arrows, layout.width, layout.height)


def _narrowed(url: str, node: Node) -> str:
    path, _, query = url.partition("?")
    name, value = ("type", node.type) if node.type else ("service", node.service)
    return f"{path}?{urlencode([*(pair for pair in parse_qsl(query) if pair[0] != name), (name, value)])}"


def _shortened(text: str, most: int) -> str:
    """In the middle, since names tend to differ at their ends."""
    half = (most - 1) // 2
    return text if len(text) <= most else f"{text[:half]}…{text[-half:]}"
