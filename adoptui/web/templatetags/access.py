"""For offering a limited operator only what will not be refused."""

from django import template

from adoptui.access.limits import Permissions
from adoptui.audit.actors import Actor

register = template.Library()


@register.simple_tag
def permissions() -> Permissions:
    return Permissions.of(Actor.current())


@register.filter
def reach(granted: Permissions, cluster: str) -> bool:
    return not granted.errors(cluster, None)
