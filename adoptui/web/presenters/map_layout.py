"""Where a map's boxes, nodes and arrows go. Each resource stands to the left of what it uses.

fast-sugiyama chooses the columns, the order within each, and the gaps through which long arrows pass.
It takes every node to be of one size, so its order is turned into pixels here.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from fast_sugiyama import from_edges

from adoptui.maps.graph import Edge, Graph, Node

NODE_WIDTH, NODE_HEIGHT, NODE_GAP = 184, 40, 6
PADDING, HEADING = 8, 26
BOX_WIDTH = NODE_WIDTH + 2 * PADDING
BOX_GAP, COLUMN_GAP, LANE = 14, 56, 2
LOOSE_COLUMNS, MOST_IN_A_LOOSE_BOX = 4, 12

Point = tuple[int, int]


@dataclass(eq=False)
class Box:
    """The nodes of one service in one column. Without any, it is a lane that arrows pass through."""

    nodes: list[Node] = field(default_factory=list)
    x: int = 0
    y: int = 0

    @property
    def height(self) -> int:
        return (
            HEADING + len(self.nodes) * (NODE_HEIGHT + NODE_GAP) - NODE_GAP + PADDING if self.nodes else LANE
        )

    def corners(self) -> dict[str, Point]:
        """By id, the top left of each node."""
        step = NODE_HEIGHT + NODE_GAP
        return {
            node.id: (self.x + PADDING, self.y + HEADING + at * step) for at, node in enumerate(self.nodes)
        }


@dataclass(frozen=True)
class Layout:
    boxes: list[Box]
    paths: dict[Edge, str]  # as SVG writes them

    @property
    def width(self) -> int:
        return max((box.x + BOX_WIDTH for box in self.boxes), default=0)

    @property
    def height(self) -> int:
        return max((box.y + box.height for box in self.boxes), default=0)


@dataclass(frozen=True)
class _Part:
    """Vertices that are connected. Those that were not asked for are lanes."""

    columns: list[list[int]]
    following: dict[int, list[int]]


def lay_out(graph: Graph) -> Layout:
    boxes = _boxes_of_linked(graph)
    box_of = {node.id: at for at, box in enumerate(boxes) for node in box.nodes}
    lanes: dict[tuple[int, int], list[Box]] = {}
    top = 0
    for part in _layered((box_of[edge.user], box_of[edge.used]) for edge in graph.edges):
        placed = {at: boxes[at] if at < len(boxes) else Box() for column in part.columns for at in column}
        top = _stack([[placed[at] for at in column] for column in part.columns], top)
        for start, *between, end in _routes(part, len(boxes)):
            lanes[start, end] = [placed[at] for at in between]
    corners = {node_id: corner for box in boxes for node_id, corner in box.corners().items()}
    paths = {
        edge: _path(corners[edge.user], lanes[box_of[edge.user], box_of[edge.used]], corners[edge.used])
        for edge in graph.edges
    }
    return Layout(boxes + _loose_boxes([node for node in graph.nodes if node.id not in box_of], top), paths)


def _layered(pairs: Iterable[tuple[int, int]]) -> list[_Part]:
    # Its default ranking, the network simplex, never ends on some graphs.
    found = from_edges(sorted(set(pairs)), ranking_type="up", transpose=False, check_layout=False)
    parts = []
    for positions, _, _, steps in found:
        columns, following = defaultdict(list), defaultdict(list)
        for vertex, (_, rank) in sorted(positions, key=lambda position: position[1]):
            columns[rank].append(int(vertex))
        for start, end in steps or ():
            following[int(start)].append(int(end))
        parts.append(_Part([columns[rank] for rank in sorted(columns, reverse=True)], following))
    return parts


def _boxes_of_linked(graph: Graph) -> list[Box]:
    """No arrow joins two nodes of one column, so none runs within a box."""
    linked = {node_id for edge in graph.edges for node_id in (edge.user, edge.used)}
    nodes = [node for node in graph.nodes if node.id in linked]
    number = {node.id: at for at, node in enumerate(nodes)}
    boxes: dict[tuple[int, str], Box] = defaultdict(Box)
    for part in _layered((number[edge.user], number[edge.used]) for edge in graph.edges):
        for depth, column in enumerate(part.columns):
            for node in (nodes[at] for at in column if at < len(nodes)):
                boxes[depth, node.service].nodes.append(node)
    return list(boxes.values())


def _routes(part: _Part, first_lane: int) -> Iterable[list[int]]:
    for start, steps in part.following.items():
        for step in steps if start < first_lane else ():
            route = [start, step]
            while route[-1] >= first_lane:
                route += part.following[route[-1]]
            yield route


def _stack(columns: list[list[Box]], top: int) -> int:
    """Centres the columns on each other, and returns where the next part begins."""
    heights = [sum(box.height + BOX_GAP for box in column) for column in columns]
    for depth, (column, height) in enumerate(zip(columns, heights, strict=True)):
        y = top + (max(heights) - height) // 2
        for box in column:
            box.x, box.y = depth * (BOX_WIDTH + COLUMN_GAP), y
            y += box.height + BOX_GAP
    return top + max(heights) + BOX_GAP


def _loose_boxes(nodes: list[Node], top: int) -> list[Box]:
    """What has no arrow fills a few columns below the rest."""
    boxes: list[Box] = []
    for node in nodes:
        last = boxes[-1].nodes if boxes else []
        if not last or last[0].service != node.service or len(last) == MOST_IN_A_LOOSE_BOX:
            boxes.append(Box())
        boxes[-1].nodes.append(node)
    bottoms = [top] * LOOSE_COLUMNS
    for box in boxes:
        column = bottoms.index(min(bottoms))
        box.x, box.y = column * (BOX_WIDTH + COLUMN_GAP), bottoms[column]
        bottoms[column] += box.height + BOX_GAP
    return boxes


def _path(start: Point, lanes: list[Box], end: Point) -> str:
    """Level across each column, and curved between them. In a cycle, one arrow runs leftwards."""
    spans = [
        (start[0], start[0] + NODE_WIDTH, start[1] + NODE_HEIGHT // 2),
        *((lane.x, lane.x + BOX_WIDTH, lane.y) for lane in lanes),
        (end[0], end[0] + NODE_WIDTH, end[1] + NODE_HEIGHT // 2),
    ]
    if end[0] < start[0]:
        spans = [(right, left, y) for left, right, y in spans]
    path = f"M{spans[0][1]} {spans[0][2]}"
    for (_, from_x, from_y), (to_x, _, to_y) in pairwise(spans):
        middle = (from_x + to_x) // 2
        path += f"H{from_x}C{middle} {from_y} {middle} {to_y} {to_x} {to_y}"
    return path
