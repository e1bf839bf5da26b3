"""A setting's value as HTML. Every value is a stranger's text, so each is escaped here."""

import json
from typing import Any

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.data import JsonLexer

from adoptui.catalog.configuration import DIGEST, is_policy, leaves

MAX_DEPTH = 7  # a deeper tree would leave no room for its values
MAX_UNFOLDED = 40
SECRET = (
    '<span class="secret" title="adoptui keeps only a keyed digest, which changes when the value does">'
    "secret <span>{}</span></span>"
)


def is_compound(value: Any) -> bool:
    return isinstance(value, dict | list) and bool(value)


def as_json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def as_text(value: Any) -> str:
    return value if value and isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def text_html(text: str) -> SafeString:
    return _with_chips(escape(text))


def value_html(value: Any, depth: int = 0) -> SafeString:
    if not is_compound(value):
        return format_html('<code class="value">{}</code>', text_html(as_text(value)))
    if is_policy(value) or depth > MAX_DEPTH:
        return whole_html(value)
    if isinstance(value, dict):
        rows = (
            _row_html(name, value[name], depth) for name in sorted(value, key=lambda n: _rank(n, value[n]))
        )
        return format_html('<dl class="tree">{}</dl>', mark_safe("".join(rows)))
    items = format_html_join("", "<li>{}</li>", ((value_html(item, depth + 1),) for item in value))
    return format_html('<ul class="{}">{}</ul>', "entries" if _is_wide(value) else "values", items)


def _rank(name: str, value: Any) -> tuple[bool, str]:
    """Single values come first, where they read as one table."""
    return _is_wide(value), name.lower()


def _is_wide(value: Any) -> bool:
    return is_compound(value) and (isinstance(value, dict) or any(map(is_compound, value)))


def _row_html(name: str, value: Any, depth: int) -> SafeString:
    shown = value_html(value, depth + 1)
    if (count := sum(1 for _ in leaves(value))) > MAX_UNFOLDED:
        shown = format_html("<details><summary>{} values</summary>{}</details>", count, shown)
    kind = "group" if _is_wide(value) else "single"
    return format_html('<div class="{}"><dt>{}</dt><dd>{}</dd></div>', kind, text_html(name), shown)


def whole_html(value: Any) -> SafeString:
    """As JSON, and never folded, so that it can be copied and printed."""
    lines = highlight(as_json(value), JsonLexer(), HtmlFormatter(nowrap=True)).rstrip().split("\n")
    body = _with_chips("".join(f'<span class="line">{line}\n</span>' for line in lines))
    return format_html('<pre class="json"><code>{}</code></pre>', body)


def _with_chips(escaped: str) -> SafeString:
    """The end of the digest stays, so that two secrets can be told apart."""
    return mark_safe(DIGEST.sub(lambda found: SECRET.format(found[0][-7:-1]), escaped))
