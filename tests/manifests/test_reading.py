import json

import pytest

from adoptui.manifests.linting import lint
from adoptui.manifests.text import MAX_BYTES, Unreadable, decode
from adoptui.mechanisms import to_yaml
from tests.admission.manifests import ack

FAULTY = ack(name="Bad_Name")
YAML = to_yaml(FAULTY)
OTHER = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: Not_Ours}\n"


def found(text):
    return [(located.line, located.finding.code) for located in lint(text).findings]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (YAML, 4),
        (f"---\n# nothing\n---\n{OTHER}---\n{YAML}...\n---\n", 11),
        (json.dumps(FAULTY, indent="\t"), 5),
        (json.dumps([FAULTY], indent=1), 6),
        (to_yaml({"apiVersion": "v1", "kind": "List", "items": [{"kind": "List", "items": [FAULTY]}]}), 9),
        (f"status: &meta {{name: Bad_Name}}\n{YAML.replace('name: Bad_Name', '<<: *meta')}", 4),
        (f"Resources: {{a: !Ref b, {{{{ .Values.c }}}}: d}}\n---\n{YAML}", 6),
    ],
)
def test_a_finding_has_its_line_in_every_layout(text, line):
    assert found(text) == [(line, "invalid_name")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_encodings_and_line_endings_read_alike(encoding, newline):
    data = f"# café\n{YAML}".replace("\n", newline).encode(encoding)
    text, detected = decode(data)
    assert found(text) == [(5, "invalid_name")]
    assert text.encode(detected) == data


@pytest.mark.parametrize("text", ["", "\n\n", "---\n---\n", "# a comment", "just text", "[1, [2]]", "{}"])
def test_nothing_to_check_is_no_fault(text):
    assert (found(text), lint(text).adoptions) == ([], 0)


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30)
)
DEEP_BY_ALIAS = "a0: &a0 x\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 500))


@pytest.mark.parametrize(
    ("data", "code", "line"),
    [
        (b"a: 1\nb: 2\na: 3\n", "duplicate_key", 3),
        (b'{"a": 1,\n "a": 2}', "duplicate_key", 2),
        (b"a: 1\n b: 2\n", "syntax_error", 2),
        (b"a:\n\tb: 2\n", "syntax_error", 2),
        (b'a: 1\nb: "open\n', "syntax_error", 2),
        (b"a: 1\nb: *missing\n", "syntax_error", 2),
        (b"a: &loop [*loop]\n", "syntax_error", 1),
        (b"a: 1\nb: caf\xe9\n", "unreadable", 2),
        (b"a: 1234\nb: \x07\n", "unreadable", 2),
        (b"[\n" * 1_000_000, "too_large", 201),
        (BOMB.encode(), "too_large", 7),
        (DEEP_BY_ALIAS.encode(), "too_large", 200),
        (b"#" * (MAX_BYTES + 1), "too_large", 1),
    ],
    ids=lambda value: value[:12] if isinstance(value, bytes) else None,
)
def test_what_cannot_be_read_is_refused_with_its_line(data, code, line):
    with pytest.raises(Unreadable) as raised:
        lint(decode(data)[0])
    assert (raised.value.code, raised.value.line) == (code, line)


@pytest.mark.parametrize(
    ("text", "words"),
    [("```yaml\na: 1\n```\n", "```"), ("a:\n\tb: 2\n", "tabs"), ("a:\xa0b\nc: 2\n", "no-break space")],
)
def test_a_slip_of_pasting_is_named(text, words):
    with pytest.raises(Unreadable) as raised:
        lint(text)
    assert words in raised.value.fix


def test_the_real_crds_are_well_within_the_limits(upstream):
    largest = max((upstream / "ack" / "crds").iterdir(), key=lambda path: path.stat().st_size)
    assert lint(decode(largest.read_bytes())[0]).findings == []


def test_a_later_merge_key_overrides_as_it_does_for_kubectl():
    text = to_yaml(ack()) + "    <<: {a: b}\n    <<: {services.k8s.aws/deletion-policy: delete}\n"
    assert [code for _, code in found(text)] == ["would_delete"]


def test_a_key_that_kubectl_would_change_must_be_quoted():
    assert found(to_yaml(ack()) + "  labels:\n    on: a\n    010: b\n    12: c\n") == [
        (10, "invalid_value"),
        (11, "invalid_value"),
    ]


def test_a_fault_behind_many_aliases_is_told_once():
    assert (
        len(found(to_yaml(ack(read_only="true")) + "spec: {name: a, b: &b {minSize: -1}, c: [*b, *b, *b]}\n"))
        == 1
    )
