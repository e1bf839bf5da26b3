import re
from collections.abc import Iterable
from html import escape

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

MENTION = re.compile(r"the adoption ([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b")


@register.filter
def options(names: Iterable[str], chosen: str) -> SafeString:
    """For a select with hundreds of them, which a template's loop is slow to write."""
    return mark_safe("".join(f"<option{' selected' * (n == chosen)}>{escape(n)}</option>" for n in names))


@register.filter
def breakable(address: str) -> SafeString:
    """So that a long one wraps after a dot."""
    return mark_safe(escape(address).replace(".", ".<wbr>"))


@register.filter
def linked(message: str) -> SafeString:
    """A message names an adoption by its id, which the API needs. A page links to it instead."""
    return mark_safe(MENTION.sub(_link, escape(str(message))))


def _link(mention: re.Match[str]) -> str:
    return format_html('<a href="{}">this adoption</a>', reverse("web:adoption", args=[mention[1]]))
