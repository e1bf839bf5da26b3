"""How one setting changed: for a list or a policy, only what was removed and what was added."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from adoptui.catalog.configuration import is_policy
from adoptui.core.problems import counted
from adoptui.web.presenters.values import as_json, as_text, is_compound, text_html

CONTEXT_LINES = 6  # enough to show most statements and rules whole
MAX_INLINE_LENGTH = 48
SWAP = (
    '<span class="swap">{} <span aria-hidden="true">→</span>'
    '<span class="visually-hidden">became</span> {}</span>'
)
WORDS = {"del": "Removed: ", "ins": "Added: "}


class Line(NamedTuple):
    tag: Literal["del", "ins", "span", "em"]  # removed, added, the same, or a note
    text: str


def difference_html(before: Any, after: Any) -> SafeString:
    if all(map(_is_short, (before, after))) and as_text(before) != as_text(after):
        return format_html(SWAP, _side_html("del", before), _side_html("ins", after))
    rows = ((line.tag, WORDS.get(line.tag, ""), text_html(line.text)) for line in lines_of(before, after))
    lines = format_html_join("", '<{0}><span class="visually-hidden">{1}</span>{2}</{0}>', rows)
    return format_html('<div class="diff">{}</div>', lines)


def digest_of(value: Any) -> str:
    """For a form to say which value its page showed."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def shows_in_part(change: dict[str, Any]) -> bool:
    """Whether its difference may leave out some of the old value."""
    before = change["before"]
    return change["after"] is not None and (is_compound(before) or "\n" in as_text(before))


def lines_of(before: Any, after: Any) -> list[Line]:
    if isinstance(before, list) and isinstance(after, list):
        return list(_of_items(before, after, "item"))
    if is_policy(before) and is_policy(after):
        heads = (
            [f'"{k}": {as_json(side[k])}' for k in ("Version", "Id") if k in side] for side in (before, after)
        )
        return [*_of_lines(*heads), *_of_items(_statements(before), _statements(after), "statement")]
    if before is None or after is None:
        return list(_of_lines(_text_lines(before), _text_lines(after)))
    if type(before) is not type(after):  # as text, 1 and "1" would look the same
        return list(_of_lines(as_json(before).split("\n"), as_json(after).split("\n")))
    return list(_of_lines(_item_lines(before), _item_lines(after)))


def _is_short(value: Any) -> bool:
    return not is_compound(value) and len(text := as_text(value)) <= MAX_INLINE_LENGTH and "\n" not in text


def _side_html(tag: str, value: Any) -> SafeString:
    if value is None:
        return format_html('<span class="muted">{}</span>', "not set")
    return format_html("<{0}>{1}</{0}>", tag, text_html(as_text(value)))


def _statements(policy: dict[str, Any]) -> list[Any]:
    return policy["Statement"] if isinstance(policy["Statement"], list) else [policy["Statement"]]


def _of_items(before: list[Any], after: list[Any], noun: str) -> Iterator[Line]:
    removed, added = _without(before, after), _without(after, before)
    if not (removed or added) and before != after:
        yield Line("em", f"The same {noun}s, in another order")
        yield from _of_lines(_text_lines(before), _text_lines(after))
        return
    if len(removed) == len(added) and all(isinstance(item, dict) for item in (*removed, *added)):
        for old, new in zip(removed, added, strict=True):  # most likely edited, not replaced
            yield from _of_lines(_text_lines(old), _text_lines(new))
    else:
        yield from (Line("del", text) for item in removed for text in _item_lines(item))
        yield from (Line("ins", text) for item in added for text in _item_lines(item))
    if same := len(before) - len(removed):
        yield Line("em", f"{counted(same, noun)} unchanged")


def _without(items: list[Any], others: list[Any]) -> list[Any]:
    left, kept = Counter(json.dumps(other, sort_keys=True) for other in others), []
    for item in items:
        left[key := json.dumps(item, sort_keys=True)] -= 1
        if left[key] < 0:
            kept.append(item)
    return kept


def _text_lines(value: Any) -> list[str]:
    if isinstance(value, list) and value:
        return [line for item in value for line in _item_lines(item)]
    return [] if value is None else _item_lines(value)


def _item_lines(item: Any) -> list[str]:
    return (as_json(item) if is_compound(item) else as_text(item)).split("\n")


def _of_lines(before: list[str], after: list[str]) -> Iterator[Line]:
    # A line of JSON that only gains a comma has not changed. In any other text, it has.
    is_json = before[:1] == after[:1] == ["{"] and before[-1:] == after[-1:] == ["}"]
    old, new = ([line.removesuffix(",") if is_json else line for line in side] for side in (before, after))
    matcher = SequenceMatcher(None, *((before, after) if old == new else (old, new)))
    for number, group in enumerate(matcher.get_grouped_opcodes(CONTEXT_LINES)):
        if number or group[0][1]:
            yield Line("em", "…")
        for kind, old_start, old_end, new_start, new_end in group:
            if kind != "equal":
                yield from (Line("del", text) for text in before[old_start:old_end])
            yield from (Line("span" if kind == "equal" else "ins", text) for text in after[new_start:new_end])
