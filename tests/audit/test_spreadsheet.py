import pytest

from adoptui.audit.spreadsheet import csv_lines, inert


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx", "\rx", "\n=1", "\uff1d1"])
def test_what_a_spreadsheet_could_run_becomes_text(cell):
    assert inert(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["", " ", "a=b", "2026-01-31", '{"a": 1}'])
def test_other_cells_are_left_alone(cell):
    assert inert(cell) == cell


def test_a_separator_cannot_start_a_new_cell():
    assert "".join(csv_lines([["a;=1", 'b",=2']])) == '\ufeff"a;=1","b"",=2"\r\n'
