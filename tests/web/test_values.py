import pytest

from adoptui.web.presenters.differences import difference_html, lines_of
from adoptui.web.presenters.values import value_html

READ = {"Effect": "Allow", "Action": "s3:GetObject"}
MARKUP = "<i>{0}</i>"


def policy(*statements):
    return {"Version": "2012-10-17", "Statement": list(statements)}


def changed(before, after):
    signs = {"del": "-", "ins": "+", "em": ""}
    return [signs[tag] + text.strip() for tag, text in lines_of(before, after) if tag in signs]


@pytest.mark.parametrize(
    ("before", "after", "lines"),
    [
        (["a", "b", "b"], ["b", "c"], ["-a", "-b", "+c", "1 item unchanged"]),
        (["a", "b"], ["b", "a"], ["The same items, in another order", "+b", "-b"]),
        (None, ["a"], ["+a"]),
        (["a"], "a", ["-[", '-"a"', "-]", '+"a"']),
        (policy(READ), policy(READ | {"Sid": "x"}), ['+"Sid": "x"']),
        (policy(READ), policy(READ, {"Sid": "x"}), ["+{", '+"Sid": "x"', "+}", "1 statement unchanged"]),
        ("one\ntwo,\nthree", "one\ntwo\n3", ["-two,", "-three", "+two", "+3"]),
    ],
)
def test_a_difference_has_only_what_was_removed_and_added(before, after, lines):
    assert changed(before, after) == lines


@pytest.mark.parametrize(
    "value", [MARKUP, MARKUP * 9, [MARKUP], [{MARKUP: MARKUP}], policy({MARKUP: MARKUP})]
)
def test_a_value_stays_text(value):
    for html in (value_html({MARKUP: value}), difference_html(None, value), difference_html(value, 1)):
        assert "<i>" not in html
        assert "&lt;i&gt;{0}" in html


def test_a_secret_is_a_chip_that_still_shows_a_change():
    old, new = (f"(secret ab12:{digit * 16})" for digit in "01")

    for html in (difference_html(old, new), value_html(policy({"Old": old, "New": new}))):
        assert html.count('class="secret"') == 2
        assert ">000000<" in html
        assert ">111111<" in html
        assert "ab12" not in html
