"""The diagram and the table of states in docs/concepts.md."""

import re
from pathlib import Path

from adoptui.adoptions.states import TRANSITIONS, State

PAGE = Path(__file__).resolve().parents[2] / "docs" / "concepts.md"


def section():
    return PAGE.read_text().partition("\n## States\n")[2]


def test_the_diagram_is_the_transition_table():
    diagram = section().partition("```mermaid\nstateDiagram-v2\n")[2].partition("```")[0]
    drawn = [line.strip() for line in diagram.splitlines() if not line.strip().startswith("[*]")]

    moves = [f"{old} --> {new}: {why}" for old, ways in TRANSITIONS.items() for new, why in ways.items()]
    ends = [f"{state} --> [*]" for state, ways in TRANSITIONS.items() if not ways]
    assert sorted(drawn) == sorted(moves + ends)


def test_every_state_is_explained():
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", section(), re.MULTILINE))

    assert sorted(re.findall(r"`(\w+)`", first_cells)) == sorted(State.values)
