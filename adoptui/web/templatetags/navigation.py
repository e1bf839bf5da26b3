from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from adoptui.web.templatetags.ui import icon

register = template.Library()


@register.simple_block_tag
def nav_group(content: SafeString, label: str, symbol: str) -> SafeString:
    """Folded, unless it has the link to the present page."""
    return format_html(
        '<details name="nav-group"{}><summary>{}{}{}</summary><div>{}</div></details>',
        " open" if 'aria-current="page"' in content else "",
        icon(symbol),
        label,
        icon("chevron-down"),
        content,
    )
