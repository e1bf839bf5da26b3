from collections.abc import Callable
from functools import partial

from django.urls import URLPattern, path

from adoptui.rules import services
from adoptui.web.views import rules

ACTIONS: dict[str, Callable[..., object]] = {
    "pause": partial(services.change_rule, enabled=False),
    "resume": partial(services.change_rule, enabled=True),
    "remove": services.remove_rule,
}

urlpatterns: list[URLPattern] = [
    path("rules/", rules.rule_list, name="rules"),
    path("rules/new/", rules.add_rule, name="add-rule"),
    path("rules/<uuid:pk>/", rules.rule_detail, name="rule"),
    path("rules/<uuid:pk>/edit/", rules.edit_rule, name="edit-rule"),
    *(
        path(f"rules/<uuid:pk>/{name}/", rules.act, {"service": service}, name=f"{name}-rule")
        for name, service in ACTIONS.items()
    ),
]
