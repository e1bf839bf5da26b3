import uuid

import pytest
from django.contrib.auth.models import Group
from django.urls import reverse

from adoptui.access.models import Limit, Role
from adoptui.rules.models import Rule
from adoptui.web.urls import urlpatterns
from tests.api.rows import a_drift
from tests.web.rows import make_account, make_adoption, make_batch, make_cluster, make_resource, make_scan

# Route: the method and its status, with any role or none. Single sign-on is not set up here.
OPEN_ROUTES = {
    "sign-in": ("GET", 200),
    "sign-out": ("POST", 302),
    "sso": ("GET", 404),
    "sso-callback": ("GET", 404),
}
BATCH_ACTIONS = (
    "approve",
    "reject",
    "cancel",
    "retry",
    "resume",
    "release",
    "plan-promotion",
    "promote",
    "demote",
    "delivery",
)
# Route: the least role, what its URL names, and the status that each method answers.
ROUTES = {
    "overview": ("viewer", None, {"GET": 200}),
    "password": ("viewer", None, {"GET": 200, "POST": 200}),
    "connections": ("viewer", None, {"GET": 200}),
    "add-account": ("admin", None, {"GET": 200, "POST": 200}),
    "add-organization": ("admin", None, {"GET": 200, "POST": 200}),
    "check-profile": ("admin", None, {"POST": 302}),
    "edit-account": ("admin", "account", {"GET": 200, "POST": 302}),
    "check-account": ("admin", "account", {"POST": 302}),
    "remove-account": ("admin", "account", {"POST": 302}),
    "add-cluster": ("admin", None, {"GET": 200, "POST": 200}),
    "check-context": ("admin", None, {"POST": 302}),
    "edit-cluster": ("admin", "cluster", {"GET": 200, "POST": 302}),
    "check-cluster": ("admin", "cluster", {"POST": 302}),
    "remove-cluster": ("admin", "cluster", {"POST": 302}),
    "cluster-export": ("viewer", "cluster", {"GET": 200}),
    "resources": ("viewer", None, {"GET": 200}),
    "resource": ("viewer", "resource", {"GET": 200}),
    "read-settings": ("operator", "resource", {"POST": 302}),
    "drift": ("viewer", None, {"GET": 200}),
    **dict.fromkeys(("accept-drift", "ignore-drift"), ("operator", "drift", {"POST": 302})),
    "unignore": ("operator", "adoption", {"POST": 302}),
    "report": ("viewer", "adoption", {"GET": 200}),
    "batch-report": ("viewer", "batch", {"GET": 200}),
    "scans": ("viewer", None, {"GET": 200}),
    "new-scan": ("operator", None, {"GET": 200, "POST": 200}),
    "scan": ("viewer", "scan", {"GET": 200}),
    "cancel-scan": ("operator", "scan", {"POST": 302}),
    "lint": ("viewer", None, {"GET": 200, "POST": 200}),
    "adoptions": ("viewer", None, {"GET": 200}),
    "adopt": ("operator", None, {"GET": 200, "POST": 200}),
    "adoption": ("viewer", "adoption", {"GET": 200}),
    "manifest": ("viewer", "adoption", {"GET": 200}),
    "retry": ("operator", "adoption", {"POST": 302}),
    "cancel": ("operator", "adoption", {"POST": 302}),
    "release": ("operator", "adoption", {"POST": 302}),
    **dict.fromkeys(("approve", "reject", "demote", "refresh"), ("operator", "adoption", {"POST": 302})),
    "delivery": ("operator", "adoption", {"POST": 302}),
    "export": ("viewer", "adoption", {"GET": 200}),
    "promotion": ("viewer", "adoption", {"GET": 200}),
    "promote": ("operator", "adoption", {"POST": 200}),
    "limits": ("admin", None, {"GET": 200}),
    "add-limit": ("admin", None, {"POST": 200}),
    "remove-limit": ("admin", "limit", {"POST": 302}),
    "save-group": ("admin", None, {"POST": 200}),
    "group-members": ("admin", "group", {"POST": 302}),
    "remove-group": ("admin", "group", {"POST": 302}),
    "tokens": ("viewer", None, {"GET": 200, "POST": 200}),
    "revoke-token": ("viewer", "nothing", {"POST": 404}),
    "notifications": ("admin", None, {"GET": 200, "POST": 302}),
    "import": ("operator", None, {"GET": 200, "POST": 200}),
    "batches": ("viewer", None, {"GET": 200}),
    "new-batch": ("operator", None, {"GET": 302, "POST": 302}),
    **dict.fromkeys(("batch", "batch-promotion"), ("viewer", "batch", {"GET": 200})),
    "batch-plan": ("operator", "no uuid", {"GET": 302}),
    "batch-export": ("viewer", "batch", {"GET": 200}),
    "batch-removed": ("viewer", "batch", {"GET": 200}),
    **{f"batch-{action}": ("operator", "batch", {"POST": 302}) for action in BATCH_ACTIONS},
    "pull-requests": ("viewer", None, {"GET": 200}),
    "add-repository": ("admin", None, {"GET": 200, "POST": 200}),
    **dict.fromkeys(("check-repository", "remove-repository"), ("admin", "nothing", {"POST": 404})),
    "redactions": ("operator", "adoption", {"GET": 200, "POST": 302}),
    "batch-redactions": ("operator", "batch", {"GET": 200, "POST": 302}),
    "map": ("viewer", None, {"GET": 200}),
    "rules": ("viewer", None, {"GET": 200}),
    "rule": ("viewer", "rule", {"GET": 200}),
    "add-rule": ("operator", None, {"GET": 200, "POST": 200}),
    "edit-rule": ("operator", "rule", {"GET": 200, "POST": 200}),
    **dict.fromkeys(("pause-rule", "resume-rule"), ("operator", "rule", {"POST": 302})),
    "remove-rule": ("operator", "no uuid", {"POST": 404}),
    "attach": ("operator", None, {"POST": 404}),
    "attachment": ("viewer", "no uuid", {"GET": 404}),
    "confirm-attachment": ("operator", "no uuid", {"POST": 404}),
    "detach": ("operator", "adoption", {"POST": 302}),
    "owners": ("viewer", None, {"GET": 200}),
    "upload-state": ("operator", None, {"GET": 200, "POST": 200}),
    "replace-state": ("operator", "nothing", {"GET": 404, "POST": 404}),
    "remove-state": ("operator", "nothing", {"POST": 404}),
    **dict.fromkeys(("board", "board-map", "let-go"), ("viewer", None, {"GET": 404})),
    "follow-state": ("admin", None, {"GET": 200, "POST": 200}),
    "check-state": ("operator", "nothing", {"POST": 404}),
    "unfollow-state": ("admin", "nothing", {"POST": 404}),
    "export-resources": ("viewer", None, {"GET": 200}),
    "removed-blocks": ("viewer", None, {"GET": 200}),
    "will-not-adopt": ("operator", None, {"GET": 200, "POST": 200}),
}


@pytest.fixture
def url_of(users):
    resource = make_resource("assets")
    keys = {
        "account": make_account().name,
        "cluster": make_cluster().name,
        "resource": resource.pk,
        "group": (group := Group.objects.create(name="payments")).name,
        "limit": Limit.objects.create(group=group, cluster="main").pk,
        "batch": make_batch().pk,
        "nothing": 0,
        "rule": Rule.objects.create(name="new", filter={}, action="notify", author=users["operator"]).pk,
        "no uuid": uuid.UUID(int=0),
        "scan": make_scan().pk,
        "adoption": make_adoption(resource, "failed", "No luck.").pk,
        "drift": a_drift(make_adoption(make_resource("drifted")), {"Size": 1}, {"Size": 2}).pk,
    }
    return lambda route, target: reverse(f"web:{route}", args=[keys[target]] if target else [])


def test_the_table_has_every_route():
    assert {pattern.name for pattern in urlpatterns} == ROUTES.keys() | OPEN_ROUTES.keys()


@pytest.mark.parametrize("role", [None, *Role.values])
@pytest.mark.parametrize("route", OPEN_ROUTES)
def test_an_open_route_answers_everybody(route, role, client, client_of):
    method, status = OPEN_ROUTES[route]
    assert (client_of(role) if role else client).generic(
        method, reverse(f"web:{route}")
    ).status_code == status


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_answers_only_its_roles(route, url_of, client, client_of, users, sandbox):
    least_role, target, statuses = ROUTES[route]
    url = url_of(route, target)
    for method, status in statuses.items():
        assert client.generic(method, url).url == f"/login/?next={url}"
        for role in Role.values:
            response = client_of(role).generic(method, url)
            assert response.status_code == (status if users[role].has_role(least_role) else 403), role
            assert not response.get("Location", "").startswith("/login/")
    for method in {"GET", "POST", "PUT", "PATCH", "DELETE"} - statuses.keys():
        assert client_of("admin").generic(method, url).status_code == 405


def test_a_viewer_is_shown_no_way_to_change_anything(viewer, url_of):
    forbidden = [url_of(route, target) for route, (role, target, _) in ROUTES.items() if role != "viewer"]
    make_resource("free")
    for route, (role, target, _) in ROUTES.items():
        if role == "viewer":
            page = viewer.get(url_of(route, target)).getvalue().decode()
            assert [url for url in [*forbidden, "/admin/"] if f'"{url}' in page] == [], route
