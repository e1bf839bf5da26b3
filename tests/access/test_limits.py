"""Taking something away never widens access, and never locks the last admin out."""

from contextlib import suppress
from importlib import import_module
from itertools import product
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from adoptui.access import limits
from adoptui.access.models import Limit, User
from adoptui.access.services import ensure_first_admin, ensure_user
from adoptui.access.users import change_user, remove_user
from adoptui.audit.actors import Actor
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Refused
from tests.access.log import PASSWORD, logged
from tests.api.conftest import api, api_as  # noqa: F401
from tests.support.properties import seeded
from tests.web.conftest import admin, client_of  # noqa: F401

# ruff: noqa: F811

pytestmark = pytest.mark.django_db

USERS = "/admin/access/user/"
EVERYWHERE = set(product(["main", "edge"], ["pay", "web", ""]))
PAY = {("main", "pay")}
ROOT = Actor("root")


def places(name):
    permissions = limits.Permissions.of(Actor(name))
    return {place for place in EVERYWHERE if not permissions.errors(*place)}


def limit_to_pay(**holder):
    return limits.add_limit(actor=ROOT, cluster=Cluster(name="main"), namespaces=["pay"], **holder)


def test_the_last_limit_leaves_nothing_until_anywhere_is_granted(api, admin):
    limit = limit_to_pay(user="operator")
    assert places("operator") == PAY
    assert logged("limit.removed")[0][1] == "user operator"
    assert api.delete(f"limits/{limit.pk}/").status_code == 204
    assert places("operator") == set()
    assert "nowhere:</strong> operator." in admin.get("/limits/").text
    assert api.post("limits/", {"user": "operator", "cluster": "*"}, format="json").status_code == 201
    assert places("operator") == EVERYWHERE


def test_a_group_binds_those_who_were_in_it_and_those_who_join(users):
    group = limits.add_group(actor=ROOT, name="pay", members=["operator"])
    limit_to_pay(group="pay")
    limits.set_members(actor=ROOT, group=group, members=["operator", "admin"])
    assert places("operator") == places("admin") == PAY


def test_a_new_group_under_a_taken_name_changes_nothing(admin):
    group = limits.add_group(actor=ROOT, name="pay", members=["operator"])
    assert (
        "Another group is named" in admin.post("/limits/groups/", {"name": "pay", "members": "viewer"}).text
    )
    assert limits.members_of(group) == ["operator"]


@pytest.mark.parametrize("ticked", [{}, {"anywhere": "on"}])
def test_a_user_from_the_admin_may_act_anywhere_only_if_that_is_ticked(admin, ticked):
    admin.post(f"{USERS}add/", {"username": "new", "role": "operator", "usable_password": "false", **ticked})
    assert places(User.objects.get(username="new").username) == (EVERYWHERE if ticked else set())


@pytest.mark.django_db(transaction=True)
def test_what_the_commands_make_may_act_anywhere_and_a_new_token_grants_nothing():
    ensure_first_admin(actor=ROOT)
    call_command("createsuperuser", "--no-input", username="second", email="second@example.com")
    call_command("token", "ci", "--role", "operator")
    call_command("token", "team", "--role", "operator", "--limited")
    call_command("token", "team")
    assert [places(name) for name in ("admin", "second", "ci", "team")] == [EVERYWHERE] * 3 + [set()]


def test_an_upgrade_keeps_what_everybody_may_do(settings):
    settings.OIDC = SimpleNamespace(group_map=[("a", "platform"), ("b", "staff"), ("c", "pay")])
    people = {name: User.objects.create(username=name, role="operator") for name in ("free", "own", "member")}
    for name, members in {"platform": ["free"], "staff": ["free", "member"], "pay": ["member"]}.items():
        Group.objects.create(name=name).user_set.set(people[member] for member in members)
    for holder in ({"user": people["own"]}, {"group": Group.objects.get(name="pay")}):
        Limit.objects.create(**holder, cluster="main", namespaces=["pay"])

    import_module("adoptui.access.migrations.0004_anywhere").grant_anywhere(apps, None)

    assert [places(name) for name in people] == [EVERYWHERE, PAY, PAY]
    assert {limit.holder for limit in Limit.objects.filter(cluster="*")} == {"user free", "group platform"}


@pytest.fixture
def only_one_signs_in(client):
    ensure_user(actor=ROOT, username="automation")  # an admin with no password
    client.force_login(boss := User.objects.create_user("boss", password=PASSWORD, role="admin"))
    return boss


@pytest.mark.parametrize(
    ("page", "form"),
    [
        ("password", {"usable_password": "false", "unset-password": "1"}),
        ("change", {"role": "operator", "is_active": "on"}),
        ("change", {"role": "admin"}),
        ("delete", {"post": "yes"}),
    ],
)
def test_no_page_locks_out_the_last_admin_who_can_sign_in(client, only_one_signs_in, page, form):
    def can_still_sign_in():
        boss = User.objects.filter(username="boss", role="admin", is_active=True).first()
        return bool(boss and boss.check_password(PASSWORD))

    path = f"{USERS}{only_one_signs_in.pk}/{page}/"
    client.post(path, form)
    assert can_still_sign_in()
    User.objects.create_user("deputy", password=PASSWORD, role="admin")
    client.post(path, form)
    assert not can_still_sign_in()


@pytest.mark.django_db(transaction=True)
def test_no_command_does_either(only_one_signs_in):
    with pytest.raises(CommandError, match="last active admin"):
        call_command("token", "boss", "--role", "viewer")


PEOPLE, GROUPS = ["ann", "bob"], ["pay", "web"]
HOLDERS = st.sampled_from([*({"user": name} for name in PEOPLE), *({"group": name} for name in GROUPS)])
PLACES = st.sampled_from([(None, []), ("main", []), ("main", ["pay"]), ("edge", ["w*"])])
REMOVALS = st.sampled_from(
    ["limit", "limit", "member", "members", "group", "cluster", "role", "active", "user"]
)


def take_away(what, choice):
    user, group, limit, cluster = (
        rows[choice % len(rows)] if (rows := list(model.objects.order_by("pk"))) else None
        for model in (User, Group, Limit, Cluster)
    )
    needs, removal = {
        "limit": (limit, lambda: limits.remove_limit(actor=ROOT, limit=limit)),
        "member": (
            group and user,
            lambda: limits.set_membership(actor=ROOT, group=group, user=user, is_member=False),
        ),
        "members": (group, lambda: limits.set_members(actor=ROOT, group=group, members=[])),
        "group": (group, lambda: limits.remove_group(actor=ROOT, group=group)),
        "cluster": (cluster, lambda: cluster.unregister(ROOT)),
        "role": (user, lambda: change_user(actor=ROOT, user=user, role="viewer", is_active=user.is_active)),
        "active": (user, lambda: change_user(actor=ROOT, user=user, role=user.role, is_active=False)),
        "user": (user, lambda: remove_user(actor=ROOT, user=user)),
    }[what]
    if needs:
        with suppress(Refused):
            removal()
    return user.username if user and what in ("role", "active", "user") else None


@settings(seeded, max_examples=50)
@given(
    st.tuples(*(st.lists(st.sampled_from(PEOPLE), unique=True) for _ in GROUPS)),
    st.lists(st.tuples(HOLDERS, PLACES), min_size=1, max_size=4),
    st.lists(st.tuples(REMOVALS, st.integers(0, 5)), min_size=3, max_size=8),
)
def test_no_removal_in_any_order_lets_anybody_act_in_a_new_place(memberships, grants, removals):
    with transaction.atomic():
        clusters = {name: Cluster.objects.create(name=name) for name in ("main", "edge")}
        for name in PEOPLE:
            ensure_user(actor=ROOT, username=name, role="operator")
        for name, members in zip(GROUPS, memberships, strict=True):
            limits.add_group(actor=ROOT, name=name, members=members)
        for holder, (cluster, namespaces) in grants:
            limits.add_limit(actor=ROOT, cluster=clusters.get(cluster), namespaces=namespaces, **holder)
        for removal in removals:
            before = {name: places(name) for name in PEOPLE}
            if dismissed := take_away(*removal):
                before[dismissed] = set()
            assert all(places(name) <= before[name] for name in PEOPLE)
        transaction.set_rollback(True)
