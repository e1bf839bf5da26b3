"""Files as people save them give the same entries as clean ones."""

import datetime
import io
import json
from zipfile import ZipFile

import openpyxl
import pytest

from adoptui.core.problems import Refused
from adoptui.imports.readers import MAX_ROWS, read_entries, workbooks
from adoptui.imports.readers.entries import Doubtful

HEADER = ["account", "region", "type", "identifier", "cluster"]
ROWS = [["012345678901", "us-east-1", "ecs.Service", "wéb", "blue"], ["shop", "", "sqs.Queue", "1e3", ""]]
OBJECTS = [{name: cell for name, cell in zip(HEADER, row, strict=True) if cell} for row in ROWS]
ARNS = ["arn:aws:iam::123456789012:role/a,b", "arn:aws:s3:::shop-assets"]
YAML = """\
# Wave 1
resources:
  - {account: 012345678901, region: us-east-1, type: ecs.Service, identifier: wéb, cluster: blue}
  - account: shop
    region: ~
    type: sqs.Queue
    identifier: 1e3
"""


def csv_text(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def read(data):
    entries = read_entries(data if isinstance(data, bytes) else data.encode())
    return [{name: cell.text for name, cell in entry.cells.items()} for entry in entries]


def refusal(data):
    with pytest.raises(Refused) as refused:
        read(data)
    return refused.value.errors[0]


CLEAN = csv_text([HEADER, *ROWS])
SAME = {
    "clean": CLEAN,
    **{f"separator {s!r}": csv_text([HEADER, *ROWS], s) for s in (";", "\t", "|", ", ")},
    **{f"line end {end!r}": csv_text([HEADER, *ROWS], end=end) for end in ("\r\n", "\r")},
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32")},
    "header case": csv_text([[f" {name.upper()} " for name in HEADER], *ROWS]),
    "title and empty rows": csv_text(
        [["Wave 1, type and region"], [], HEADER, [""] * 5, ROWS[0], [], ROWS[1]]
    ),
    "Excel's sep line": "sep=;\n" + csv_text([HEADER, *ROWS], ";"),
    "kept as text": CLEAN.replace("012345678901", '"=""012345678901"""'),
    "joined files": csv_text([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "a million empty rows": CLEAN + ",,,,\n" * 10**6,
    "xlsx": workbook([["Notes"]], [["Wave 1"], [], HEADER, ROWS[0], [], ROWS[1]]),
    "JSON": json.dumps(OBJECTS),
    "JSON in an object": json.dumps({"count": 2, "Resources": OBJECTS}),
    "JSON Lines": "\n".join(map(json.dumps, OBJECTS)),
    "YAML": YAML,
    "copied from a wiki": f"```yaml\n{YAML}```\n",
}


@pytest.mark.parametrize("name", SAME)
def test_each_form_gives_the_same_entries(name):
    assert read(SAME[name]) == OBJECTS


@pytest.mark.parametrize(
    "data",
    [
        "\n".join(ARNS),
        f'Wave 1\r\n\r\n "{ARNS[0]}",\r\n# later\r\n{ARNS[1]}\r\n',
        "\t".join(ARNS),
        json.dumps(ARNS),
        "".join(f"- {arn}\n" for arn in ARNS),
        workbook([[arn] for arn in ARNS]),
        json.dumps({"ResourceTagMappingList": [{"ResourceARN": arn, "Tags": []} for arn in ARNS]}),
        "Identifier,Service,Type,Region,Tag: team,ARN\n"
        + "".join(f'x,S3,Bucket,-,(not tagged),"{a}"\n' for a in ARNS),
    ],
    ids=range(8),
)
def test_arns_are_found_in_lists_and_in_exports(data):
    assert [entry["arn"] for entry in read(data)] == ARNS


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("title", [[], [["Our first wave", ""]]])
def test_a_table_of_arns_needs_no_header(separator, order, title):
    rows = [[ARNS[1], "web"][::order], [f'"{ARNS[0]}"', "platform"][::order], [f"{ARNS[1]}-2"]]
    assert read(csv_text(title + rows, separator)) == [{"arn": arn} for arn in (*ARNS[::-1], f"{ARNS[1]}-2")]


def test_an_arn_is_never_cut_at_a_comma_of_its_own():
    assert read(ARNS[0]) == [{"arn": ARNS[0]}]
    assert read(",".join(ARNS)) == [{"arn": arn} for arn in ARNS]


def test_without_a_header_a_row_with_more_cells_or_arns_is_a_fault():
    entries = read_entries(csv_text([[ARNS[1], "web"], [ARNS[0], "platform"], [ARNS[1], ARNS[1]]]).encode())
    assert [entry.fault and entry.fault.field for entry in entries] == [None, "column 3", "arn"]


@pytest.mark.parametrize(
    ("rows", "numbers"),
    [
        ([["Bucket", "Team"], ["shop-logs", "web"], [ARNS[1], "web"]], [2, 3]),
        ([["ARN:AWS:S3:::SHOP-LOGS", "web"], [ARNS[1], "web"]], [1, 2]),
        ([["arn", ""], [ARNS[1], ""], ["", ARNS[1]]], [2, 3]),
    ],
    ids=["below an unknown header", "first, with no header", "under no heading"],
)
def test_a_bad_row_is_not_passed_over(rows, numbers):
    for data in (csv_text(rows).encode(), workbook(rows)):
        assert [entry.row for entry in read_entries(data)] == numbers


@pytest.mark.parametrize("name", ["本番環境", "\x1b[32mweb\x1b[0m", "Ã©"])
def test_utf_8_is_never_taken_for_another_encoding(name):
    assert read(f"type,identifier\na,{name}\n") == [{"type": "a", "identifier": name}]


def test_another_encoding_spoils_only_the_cells_that_are_not_ascii():
    first, second = read(CLEAN.encode("cp1252"))
    assert ("UTF-8" in first["identifier"].why, second) == (True, OBJECTS[1])


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    rows = [["Wave 1"], [], HEADER, ROWS[0], [], ROWS[1]]
    for data in (csv_text(rows).encode(), workbook(rows)):
        assert [entry.row for entry in read_entries(data)] == [4, 6]


@pytest.mark.parametrize("value", [datetime.date(2024, 1, 1), 1.10, True, 10**16])
def test_a_cell_that_the_spreadsheet_retyped_is_doubtful(value):
    [entry] = read(workbook([["account", "identifier"], [12345678901, value]]))
    assert (entry["account"], type(entry["identifier"])) == ("12345678901", Doubtful)


@pytest.mark.parametrize(
    "notes", [['"so', "x", "y"], ['"so" it is', "x", "y"], ['"so', "x", '5"'], ['"two\nlines"', "x", "y"]]
)
def test_a_stray_quote_spoils_no_other_row(notes):
    arns = [f"{ARNS[1]}-{number}" for number in range(3)]
    entries = read_entries(csv_text([["arn", "notes"], *zip(arns, notes, strict=True)]).encode())
    assert [(entry.row, entry.cells["arn"].text) for entry in entries] == list(enumerate(arns, 2))


def test_a_bad_line_above_the_first_arn_is_reported_and_a_title_is_not():
    lines = ["Our first wave", "shop-assets", "Arn: arn:aws:s3:::a", ARNS[1]]
    for data in ("\n".join(lines), workbook([[line] for line in lines])):
        assert [entry["arn"] for entry in read(data)] == lines[1:]


@pytest.mark.parametrize("heading", [[], [["arn"]]])
def test_a_formula_whose_value_was_not_saved_is_doubtful(heading):
    entries = read(workbook([*heading, ['="arn:aws:s3:::"&B1'], [ARNS[1]]]))
    assert [type(entry["arn"]) for entry in entries] == [Doubtful, str]


def test_formatted_empty_cells_never_reach_the_parser_and_rows_keep_their_numbers(monkeypatch):
    monkeypatch.setattr(workbooks, "CHUNK_BYTES", 999)
    book = openpyxl.Workbook()
    for cells in book.active["A1:E2000"]:
        for cell in cells:
            cell.number_format = "@"
    book.active["C7"], book.active["C1500"] = ARNS
    book.save(file := io.BytesIO())
    lean = ZipFile(io.BytesIO(workbooks._without_empty_cells(file.getvalue())[0]))
    assert lean.read("xl/worksheets/sheet1.xml").count(b"<c ") < 2000
    assert [entry.row for entry in read_entries(file.getvalue())] == [7, 1500]


def test_the_key_type_is_not_the_column_type():
    assert read("type,identifier,type_\na,b,c") == [{"type": "a", "identifier": "b", "type_": "c"}]


def test_a_slipped_cell_or_a_column_given_twice_is_a_fault_of_its_row():
    entries = read_entries(f"arn,ARN\n{ARNS[0]},x\na,b\n{ARNS[1]},{ARNS[1]}\n".encode())
    assert [entry.fault and entry.fault.field for entry in entries] == ["column 3", "ARN", None]


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        ("", "unreadable_file", "lists no resource"),
        ("name,owner\nweb,ann\n", "unreadable_file", "the column arn"),
        ("arn,type\n" + "x," * 10**5, "unreadable_file", "Row 2"),
        ('[{"arn": }]', "unreadable_file", "line 1, column 10"),
        ("- a\n b: [", "unreadable_file", "line 2"),
        ("[" * 10**5, "unreadable_file", "nested"),
        ("- " * 10**5, "unreadable_file", "nested"),
        (b"PK\x03\x04 cut short", "unreadable_file", "workbook"),
        (b"\xd0\xcf\x11\xe0", "unreadable_file", "old format"),
        (workbook([HEADER, *ROWS], [HEADER, *ROWS]), "ambiguous", "sheets"),
        (json.dumps({"keep": ARNS, "drop": ARNS}), "ambiguous", "keep and drop"),
        (b" " * (50 * 10**6 + 1), "too_large", "50 MB"),
        ("arn\n" + "x\n" * (MAX_ROWS + 1), "too_large", "100,000 rows"),
        ("- x\n" * (MAX_ROWS + 1), "too_large", "100,000 rows"),
        (json.dumps(["x"] * (MAX_ROWS + 1)), "too_large", "100,000 rows"),
        ('{"arn": "[x,"}\n' * (MAX_ROWS + 1), "too_large", "100,000 rows"),
        ("---\narn: x\n" * (MAX_ROWS + 1), "too_large", "100,000 rows"),
        ('["\\"' + "[" * 10**5, "unreadable_file", "line 1"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, code, words):
    error = refusal(data)
    assert (error.code, error.field, words in error.message) == (code, "file", True), error


@pytest.mark.parametrize(
    ("start", "entry", "end"),
    [
        ("arn\n", "x\n", ""),
        ('{"Resources": [', '{"arn": "x"},', "]}"),
        ("", '{"arn": "x"}\n', ""),
        ("", "- x\n", ""),
    ],
)
def test_the_most_rows_are_read(start, entry, end):
    assert len(read(start + (entry * MAX_ROWS).rstrip(",") + end)) == MAX_ROWS
