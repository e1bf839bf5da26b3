from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
def options(names: Iterable[str], chosen: str) -> SafeString:
    """For a select with hundreds of them, which a template's loop is slow to write."""
    return mark_safe("".join(f"<option{' selected' * (n == chosen)}>{escape(n)}</option>" for n in names))


@register.filter
def breakable(address: str) -> SafeString:
    """So that a long one wraps after a dot."""
    return mark_safe(escape(address).replace(".", ".<wbr>"))
