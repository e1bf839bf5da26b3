"""Every route of the API, the root and the admin, with every role and with none."""

from typing import NamedTuple
from uuid import UUID

import pytest
from django.contrib.contenttypes.models import ContentType
from django.urls import URLResolver, get_resolver, path, resolve

from adoptui.access.models import ApiToken, Role, User
from adoptui.access.services import issue_token
from adoptui.api.views.health import healthz
from adoptui.api.views.metrics import Metrics
from adoptui.audit.models import Event
from tests.api.conftest import Api
from tests.api.replies import faults
from tests.api.rows import a_scan, an_adoption
from tests.web.test_roles import OPEN_ROUTES, ROUTES

ANYONE = None
VIEWER, OPERATOR, ADMIN = Role.values
RANKS = [ANYONE, VIEWER, OPERATOR, ADMIN]


class Route(NamedTuple):
    method: str
    path: str
    least_role: str | None
    status: int  # for those who may; a write is sent with no body


def reads(least_role, *paths, status=200):
    return [Route("GET", path, least_role, status) for path in paths]


API = [
    *reads(ANYONE, "/healthz", "/readyz"),
    *reads(VIEWER, "/metrics", "/api/v1/schema/"),
    *reads(VIEWER, "/api/v1/accounts/", "/api/v1/accounts/shop.prod/"),
    *reads(VIEWER, "/api/v1/clusters/", "/api/v1/clusters/main.eu/", "/api/v1/clusters/main.eu/export/"),
    *reads(VIEWER, "/api/v1/types/", "/api/v1/types/ecs.Service/"),
    *reads(VIEWER, "/api/v1/scans/", "/api/v1/scans/{scan}/"),
    *reads(VIEWER, "/api/v1/resources/", "/api/v1/resources/{resource}/"),
    *reads(VIEWER, "/api/v1/adoptions/", "/api/v1/adoptions/{adoption}/"),
    *reads(VIEWER, "/api/v1/audit/", "/api/v1/audit/{event}/"),
    *reads(VIEWER, "/api/v1/nothing/", status=404),
    Route("POST", "/api/v1/scans/", OPERATOR, 400),
    Route("POST", "/api/v1/scans/{scan}/cancel/", OPERATOR, 200),
    Route("POST", "/api/v1/adoptions/", OPERATOR, 400),
    Route("POST", "/api/v1/adoptions/preview/", OPERATOR, 200),
    Route("POST", "/api/v1/adoptions/{adoption}/retry/", OPERATOR, 202),
    Route("POST", "/api/v1/adoptions/{adoption}/cancel/", OPERATOR, 202),
    Route("POST", "/api/v1/adoptions/{adoption}/release/", OPERATOR, 202),
    *reads(VIEWER, "/api/v1/adoptions/{adoption}/promotion/", "/api/v1/groups/", "/api/v1/limits/"),
    *reads(VIEWER, "/api/v1/adoptions/{adoption}/export/?layout=none", status=400),
    *reads(VIEWER, "/api/v1/groups/nothing/", "/api/v1/limits/0/", status=404),
    *(
        Route("POST", f"/api/v1/adoptions/{{adoption}}/{verb}/", OPERATOR, 409)
        for verb in ("approve", "reject", "demote", "refresh")
    ),
    Route("POST", "/api/v1/adoptions/{adoption}/promote/", OPERATOR, 400),
    *reads(
        VIEWER,
        *(f"/api/v1/resources/{{resource}}/{part}/" for part in ("configuration", "changes", "relations")),
    ),
    Route("POST", "/api/v1/resources/0/configuration/", OPERATOR, 404),
    *reads(VIEWER, "/api/v1/adoptions/{adoption}/evidence/", "/api/v1/adoptions/{adoption}/ignored/"),
    Route("POST", "/api/v1/adoptions/{adoption}/unignore/", OPERATOR, 400),
    *reads(VIEWER, "/api/v1/drift/"),
    *reads(VIEWER, "/api/v1/drift/0/", status=404),
    *(Route("POST", f"/api/v1/drift/0/{verb}/", OPERATOR, 404) for verb in ("accept", "ignore")),
    *reads(VIEWER, "/api/v1/tokens/", "/api/v1/batches/", "/api/v1/notifications/"),
    *reads(VIEWER, "/api/v1/tokens/0/", "/api/v1/notifications/0/", status=404),
    Route("POST", "/api/v1/tokens/", VIEWER, 400),
    Route("DELETE", "/api/v1/tokens/0/", VIEWER, 404),
    Route("POST", "/api/v1/notifications/test/", ADMIN, 409),
    *reads(VIEWER, "/api/v1/resources/map/", "/api/v1/resources/{resource}/map/", "/api/v1/rules/"),
    *reads(VIEWER, "/api/v1/rules/0/", "/api/v1/rules/0/matches/", status=404),
    Route("POST", "/api/v1/rules/", OPERATOR, 400),
    *(Route(method, "/api/v1/rules/0/", OPERATOR, 404) for method in ("PATCH", "DELETE")),
    Route("POST", "/api/v1/imports/", OPERATOR, 400),
    Route("POST", "/api/v1/batches/", OPERATOR, 400),
    Route("POST", "/api/v1/batches/preview/", OPERATOR, 200),
    *(
        Route("GET", f"/api/v1/plans/0/{part}", VIEWER, 404)
        for part in ("", "items/", "skipped/", "rows/", "related/", "dependencies/", "stays-behind/")
    ),
    *reads(
        VIEWER,
        *(f"/api/v1/batches/0/{part}/" for part in ("skipped", "left", "promotion/items", "promotion/left")),
        *(f"/api/v1/batches/0/{part}" for part in ("", "export/", "promotion/", "removed/", "evidence/")),
        status=404,
    ),
    *(
        Route("POST", f"/api/v1/batches/0/{verb}/", OPERATOR, 404)
        for verb in ("approve", "reject", "cancel", "retry", "resume", "release", "promotion", "demote")
    ),
    Route("POST", "/api/v1/batches/0/promote/", OPERATOR, 400),
    Route("PATCH", "/api/v1/batches/0/", OPERATOR, 404),
    Route("PATCH", "/api/v1/adoptions/{adoption}/", OPERATOR, 400),
    *reads(VIEWER, "/api/v1/terraform-states/", "/api/v1/owner-readings/"),
    *reads(VIEWER, "/api/v1/terraform-states/0/", "/api/v1/terraform-states/0/removed-blocks/", status=404),
    Route("POST", "/api/v1/terraform-states/", OPERATOR, 400),
    *reads(VIEWER, "/api/v1/progress/", "/api/v1/cloudformation-stacks/", "/api/v1/state-backends/"),
    *(
        Route("GET", f"/api/v1/{source}/0/{part}/", VIEWER, 404)
        for source in ("terraform-states", "cloudformation-stacks", "batches")
        for part in ("addresses", "board")
    ),
    *reads(VIEWER, "/api/v1/state-backends/0/", status=404),
    Route("POST", "/api/v1/state-backends/", ADMIN, 400),
    Route("DELETE", "/api/v1/state-backends/0/", ADMIN, 404),
    Route("POST", "/api/v1/state-backends/0/check/", OPERATOR, 404),
    *(Route(method, "/api/v1/terraform-states/0/", OPERATOR, 404) for method in ("PUT", "DELETE")),
    *reads(VIEWER, *(f"/api/v1/resources/{part}/" for part in ("left", "export", "removed-blocks"))),
    *reads(VIEWER, "/api/v1/resources/{resource}/removed-blocks/"),
    *(Route("POST", f"/api/v1/resources/{verb}/", OPERATOR, 400) for verb in ("mark", "unmark")),
    *(Route(method, "/api/v1/resources/0/will-not-adopt/", OPERATOR, 404) for method in ("PUT", "DELETE")),
    *reads(VIEWER, "/api/v1/repositories/", "/api/v1/pull-requests/", "/api/v1/clusters/main.eu/files/"),
    *reads(VIEWER, "/api/v1/repositories/nothing/", "/api/v1/pull-requests/0/", status=404),
    Route("POST", "/api/v1/repositories/", ADMIN, 400),
    Route("POST", "/api/v1/repositories/nothing/check/", ADMIN, 404),
    Route("DELETE", "/api/v1/repositories/nothing/", ADMIN, 404),
    *reads(VIEWER, "/api/v1/adoptions/0/redactions/", status=404),
    *(Route("POST", f"/api/v1/{owner}/0/plain/", OPERATOR, 404) for owner in ("adoptions", "batches")),
    Route("POST", "/api/v1/groups/", ADMIN, 400),
    Route("PATCH", "/api/v1/groups/nothing/", ADMIN, 404),
    Route("DELETE", "/api/v1/groups/nothing/", ADMIN, 404),
    Route("POST", "/api/v1/limits/", ADMIN, 400),
    Route("DELETE", "/api/v1/limits/0/", ADMIN, 404),
    Route("POST", "/api/v1/accounts/", ADMIN, 400),
    Route("POST", "/api/v1/accounts/shop.prod/organization/", ADMIN, 400),
    Route("POST", "/api/v1/accounts/shop.prod/organization/preview/", ADMIN, 400),
    Route("PATCH", "/api/v1/accounts/nothing/", ADMIN, 404),
    Route("DELETE", "/api/v1/accounts/shop.prod/", ADMIN, 409),
    Route("POST", "/api/v1/clusters/", ADMIN, 400),
    Route("POST", "/api/v1/clusters/main.eu/attach/", OPERATOR, 202),
    Route("POST", "/api/v1/adoptions/{adoption}/detach/", OPERATOR, 409),
    *reads(VIEWER, "/api/v1/attachments/"),
    *reads(VIEWER, *(f"/api/v1/attachments/{UUID(int=0)}/{end}" for end in ("", "results/")), status=404),
    Route("PATCH", "/api/v1/clusters/main.eu/", ADMIN, 200),
    Route("DELETE", "/api/v1/clusters/main.eu/", ADMIN, 409),
    Route("POST", "/api/v1/clusters/main.eu/check/", ADMIN, 200),
]

USERS, TOKENS, EVENTS = "/admin/access/user/", "/admin/access/apitoken/", "/admin/audit/event/"
USER, TOKEN, EVENT = USERS + "{user}/", TOKENS + "{token}/", EVENTS + "{event}/"
PAGES = [
    *reads(VIEWER, "/api/v1/docs/"),
    *reads(ADMIN, "/admin/", "/admin/access/", "/admin/jsi18n/"),
    *reads(ADMIN, "/admin/password_change/", "/admin/password_change/done/"),
    *reads(ADMIN, USERS, USERS + "add/", USER + "change/", USER + "password/", USER + "delete/"),
    *reads(ADMIN, TOKENS, TOKEN + "change/", TOKEN + "delete/"),
    *reads(ADMIN, EVENTS, EVENTS + "export/", EVENT + "change/"),
    *reads(ADMIN, USER + "history/", TOKEN + "history/", EVENT + "history/"),
    *reads(ADMIN, "/admin/login/", USER, TOKEN, EVENT, status=302),
    *reads(ADMIN, TOKENS + "add/", EVENTS + "add/", EVENT + "delete/", "/admin/autocomplete/", status=403),
    *reads(ADMIN, "/admin/nothing/", "/admin/r/{content_type}/0/", status=404),
    Route("POST", "/admin/logout/", ADMIN, 302),
]


@pytest.fixture
def ids(users, actor):
    adoption = an_adoption(state="failed")
    issue_token(actor=actor, user=users[VIEWER])
    return {
        "adoption": adoption.pk,
        "resource": adoption.resource_id,
        "scan": a_scan().pk,
        "event": Event.objects.first().pk,
        "token": ApiToken.objects.get().pk,
        "user": users[VIEWER].pk,
        "content_type": ContentType.objects.get_for_model(User).pk,
    }


def each_of(routes):
    return pytest.mark.parametrize("route", routes, ids=lambda route: f"{route.method} {route.path}")


def below(route):
    return RANKS[: RANKS.index(route.least_role)]


@pytest.mark.parametrize("role", RANKS)
@each_of(API)
def test_an_api_route_answers_only_a_high_enough_role(route, role, api_as, ids):
    response = (api_as(role) if role else Api()).generic(route.method, route.path.format(**ids))

    if role not in below(route):
        assert response.status_code == route.status
    elif role:
        assert faults(response, 403) == [("forbidden", "")]
    else:
        assert faults(response, 401) == [("unauthenticated", "")]


@pytest.mark.parametrize("role", RANKS)
@each_of(PAGES)
def test_a_page_answers_only_a_high_enough_role(route, role, client, users, ids):
    if role:
        client.force_login(users[role])

    response = client.generic(route.method, route.path.format(**ids))

    if role:
        assert response.status_code == (403 if role in below(route) else route.status)
        return
    while response.url.startswith("/admin/"):
        response = client.get(response.url)
    assert response.url.startswith("/login/?next=")


def views_of(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^" if prefix else "")
        if isinstance(pattern, URLResolver):
            yield from views_of(pattern.url_patterns, route)
        else:
            yield pattern, route


def methods_of(view):
    """A function does not tell which methods it takes."""
    if actions := getattr(view, "actions", None):
        return actions.keys() - {"head"}
    stated = {
        name for name in ("get", "post", "put", "patch", "delete") if hasattr(getattr(view, "cls", 0), name)
    }
    return stated or {"any"}


def missing_from_the_tables(patterns, ids):
    tried = {
        (resolve(route.path.format(**ids).partition("?")[0]).route, method)
        for route in API + PAGES
        for method in (route.method.lower(), "any")
    }
    dashboard = {pattern.name: pattern for pattern in get_resolver().namespace_dict["web"][1].url_patterns}
    in_the_dashboards_table = [dashboard[name] for name in [*ROUTES, *OPEN_ROUTES]]
    return [
        (method, route)
        for pattern, route in views_of(patterns)
        for method in methods_of(pattern.callback)
        if (route, method) not in tried and pattern not in in_the_dashboards_table
    ]


def test_the_tables_have_every_route_and_method_of_the_whole_site(ids):
    assert missing_from_the_tables(get_resolver().url_patterns, ids) == []


def test_a_new_route_or_method_is_missed(ids):
    class WritableMetrics(Metrics):
        post = Metrics.get

    added = [path("new/", healthz, name="overview"), path("metrics", WritableMetrics.as_view())]

    assert missing_from_the_tables(added, ids) == [("any", "new/"), ("post", "metrics")]
