"""The small pieces that every page is made of."""

import re
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.data import YamlLexer

from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import State
from adoptui.core.problems import counted
from adoptui.inventory.models import Resource
from adoptui.mechanisms import MECHANISMS, KubeObject, to_yaml
from adoptui.web.presenters.listing import Listing
from adoptui.web.presenters.states import Look, look_of

register = template.Library()

TIME_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return mark_safe(lucide(name, size=16, **{"class": f"icon icon-{name}", "aria-hidden": "true"}))


@register.simple_tag
def badge(state: str) -> SafeString:
    shown = look_of(state)
    return format_html('<span class="badge {}">{}{}</span>', shown.tone, icon(shown.icon), shown.label)


@register.filter
def look(state: str) -> Look:
    return look_of(state)


@register.filter
def diagnosis_look(adoption: Adoption) -> Look:
    """An adopted resource has a diagnosis only while a pending action waits."""
    return look_of(State.WAITING if adoption.state == State.ADOPTED else adoption.state)


@register.simple_tag
def is_demo() -> bool:
    return settings.IS_DEMO


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, route: str, label: str, symbol: str, *also_under: str) -> SafeString:
    url, path = reverse(route), context["request"].path
    is_current = path == url or (url != "/" and path.startswith((url, *also_under)))
    current = "page" if is_current else "false"
    return format_html('<a href="{}" aria-current="{}">{}{}</a>', url, current, icon(symbol), label)


@register.simple_tag
def list_url(route: str, **filters: Any) -> str:
    return reverse(route, query={name: value for name, value in filters.items() if value})


@register.simple_tag
def tag_url(listing: Listing | str, key: str, value: str) -> str:
    """The inventory, narrowed to one more tag."""
    tag = f"{key}={value}"
    if isinstance(listing, Listing):
        return listing.url(tag=list(dict.fromkeys([*listing.filters.get("tag", []), tag])))
    return list_url("web:resources", tag=tag)


@register.inclusion_tag("web/parts/sort_header.html", takes_context=True)
def sort_header(context: template.Context, column: str, css_class: str = "") -> dict[str, str]:
    listing: Listing = context["listing"]
    order = {column: "ascending", f"-{column}": "descending"}.get(listing.sort, "")
    url = listing.url(sort=[f"-{column}" if order == "ascending" else column])
    return {"column": column, "order": order, "url": url, "css_class": css_class}


@register.filter
def ago(moment: datetime | str | None) -> str:
    """Relative, and exact on hover. A controller's timestamps come as text."""
    try:
        parsed = moment if isinstance(moment, datetime) else datetime.fromisoformat(moment or "")
        exact = parsed.astimezone(UTC)
    except (ValueError, OverflowError):
        return ""
    seconds = int((timezone.now() - exact).total_seconds())
    spans = (counted(seconds // size, unit) + " ago" for unit, size in TIME_UNITS if seconds >= size)
    return format_html(
        '<time datetime="{}" title="{}">{}</time>',
        exact.isoformat(timespec="seconds"),
        utc_time(exact),
        next(spans, "just now"),
    )


@register.filter
def utc_time(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


@register.filter
def pairs(mapping: dict[str, Any]) -> list[tuple[str, Any]]:
    """In a template, `tags.items` would find a tag that is called "items"."""
    return sorted(mapping.items())


@register.filter
def labelled_keys(resource: Resource) -> list[tuple[str, str]]:
    keys = resource.rtype.keys
    return [(key.label, resource.identity[name]) for name, key in keys.items() if name in resource.identity]


@register.filter
def telling_keys(resource: Resource) -> list[str]:
    """The values that tell a resource from others of its name. URLs and ARNs are too long for a row."""
    values = (resource.identity.get(name, "") for name in resource.rtype.keys)
    evident = ("", resource.name, resource.account.account_id)
    return [v for v in values if v not in evident and not v.startswith(("arn:", "http:", "https:"))]


@register.filter
def words(camel_case: str) -> str:
    return re.sub(r"(?<=[a-z])([A-Z])(?=[a-z])", lambda found: f" {found[1].lower()}", camel_case)


@register.filter
def mechanism_title(name: str) -> str:
    return next(mechanism.title for mechanism in MECHANISMS if mechanism.name == name)


@register.filter
def highlighted(manifest: KubeObject | str) -> SafeString:
    """Each line is an element of its own, so that a long one wraps under its key."""
    text = manifest if isinstance(manifest, str) else to_yaml(manifest)
    escaped = highlight(text, YamlLexer(), HtmlFormatter(nowrap=True))
    return mark_safe("".join(f'<span class="line">{line}\n</span>' for line in escaped.rstrip().split("\n")))
