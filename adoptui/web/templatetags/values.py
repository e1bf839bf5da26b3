"""Settings, and their differences."""

from django import template

from adoptui.web.presenters.differences import difference_html, digest_of, shows_in_part
from adoptui.web.presenters.values import is_compound, value_html, whole_html

register = template.Library()
register.simple_tag(value_html, name="setting")
register.simple_tag(difference_html, name="difference")
register.simple_tag(whole_html, name="whole")
register.filter(digest_of)
register.filter(is_compound)
register.filter(shows_in_part)
