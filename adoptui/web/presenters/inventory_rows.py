"""The inventory's rows, worked out ahead: as template tags, fifty cost three times the rest of the page."""

from dataclasses import dataclass
from functools import cache
from textwrap import wrap
from typing import Any

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from adoptui.inventory.models import UNADOPTED, Resource
from adoptui.web.presenters.listing import Listing
from adoptui.web.templatetags.ui import badge, pairs, tag_url, telling_keys

MAX_TAGS = 2
TITLE_WIDTH = 22  # one long title would otherwise take the room of every name


@dataclass(frozen=True)
class Row:
    resource: Resource
    id: str
    title: str  # of its type
    title_lines: SafeString
    keys: str
    is_free: bool
    has_notes: bool  # for web/owners/row.html
    state: SafeString
    tags: SafeString


@cache
def _in_lines(title: str) -> SafeString:
    return mark_safe(" <br>".join(map(escape, wrap(title, TITLE_WIDTH, break_long_words=False))))


def rows_of(listing: Listing) -> list[Row]:
    badge_of = cache(badge)

    @cache
    def tag_link(key: str, value: str) -> str:
        link = '<a class="tag" href="{0}" title="{1}={2}"><span class="muted">{1}</span> {2}</a>'
        return format_html(link, tag_url(listing, key, value), key, value)

    def row(resource: Any) -> Row:
        state = badge_of(resource.state)
        if resource.adoption_id:
            state = format_html(
                '<a href="{}">{}</a>', reverse("web:adoption", args=[resource.adoption_id]), state
            )
        tags = [tag_link(*tag) for tag in pairs(resource.tags)[:MAX_TAGS]]
        if more := len(resource.tags) - len(tags):
            tags.append(f'<span class="muted">+{more}</span>')
        return Row(
            resource=resource,
            id=mark_safe(str(resource.pk)),
            title=resource.rtype.title,
            title_lines=_in_lines(resource.rtype.title),
            keys=" · ".join(telling_keys(resource)),
            is_free=resource.state == UNADOPTED,
            has_notes=bool(resource.will_not_adopt or any(not owner.adoption for owner in resource.owners)),
            state=state,
            tags=mark_safe(" ".join(tags)),
        )

    return [row(resource) for resource in listing.page]
