import random
import re
from collections import Counter
from itertools import combinations

import pytest

from adoptui.maps.graph import MAX_NODES, Edge, Graph, Node
from adoptui.web.presenters.map_layout import BOX_WIDTH, NODE_HEIGHT, NODE_WIDTH, lay_out


def random_graph(dice, size, arrows, *, has_cycles):
    nodes = [Node(str(n), dice.choice("abcde"), "t", str(n), n + 1, Counter(found=1)) for n in range(size)]
    pairs = {tuple((list if has_cycles else sorted)(dice.sample(range(size), 2))) for _ in range(arrows)}
    return Graph(nodes, [Edge(str(user), str(used), 1) for user, used in sorted(pairs)])


@pytest.mark.parametrize("has_cycles", [False, True])
@pytest.mark.parametrize(
    ("size", "arrows", "times"), [(5, 5, 100), (30, 15, 30), (30, 50, 30), (MAX_NODES, 300, 2)]
)
def test_no_boxes_overlap_and_each_arrow_joins_its_two_nodes(size, arrows, times, has_cycles):
    dice = random.Random(1)
    for _ in range(times):
        graph = random_graph(dice, size, arrows, has_cycles=has_cycles)
        layout = lay_out(graph)
        assert sorted(node.id for box in layout.boxes for node in box.nodes) == sorted(
            n.id for n in graph.nodes
        )
        assert all(len({node.service for node in box.nodes}) == 1 for box in layout.boxes)
        for a, b in combinations(layout.boxes, 2):
            assert abs(a.x - b.x) >= BOX_WIDTH or a.y + a.height < b.y or b.y + b.height < a.y
        corners = {node_id: corner for box in layout.boxes for node_id, corner in box.corners().items()}
        for edge in graph.edges:
            numbers = [int(number) for number in re.findall(r"\d+", layout.paths[edge])]
            for (x, y), (left, top) in (
                (numbers[:2], corners[edge.user]),
                (numbers[-2:], corners[edge.used]),
            ):
                assert (x in (left, left + NODE_WIDTH), y) == (True, top + NODE_HEIGHT // 2)
            assert has_cycles or corners[edge.user][0] < corners[edge.used][0]
