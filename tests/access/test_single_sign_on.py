from datetime import timedelta

import pytest
import requests
from django.contrib.auth import get_user
from django.contrib.auth.models import Group
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils import timezone
from joserfc.jwk import RSAKey

from adoptui.access import attempts
from adoptui.access.limits import Permissions, add_limit
from adoptui.access.models import Limit, User
from adoptui.access.provider import Provider
from adoptui.access.services import ensure_first_admin, issue_token
from adoptui.access.users import remove_user
from adoptui.audit.actors import Actor
from tests.access.log import PASSWORD, logged, whole_log
from tests.access.provider import CLIENT_SECRET, LocalProvider
from tests.access.tokens import status_with

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def running():
    with LocalProvider() as provider:
        yield provider


@pytest.fixture
def configure(running, settings, monkeypatch):
    def apply(**more):
        for name, value in (running.variables() | {f"ADOPTUI_OIDC_{k}": v for k, v in more.items()}).items():
            monkeypatch.setenv(name, value)
        settings.OIDC = Provider.from_environment()

    return apply


@pytest.fixture(autouse=True)
def provider(running, configure):
    running.reset()
    configure()
    return running


def way_back(client, **query):
    return requests.get(client.get("/sso/", query).url, allow_redirects=False, timeout=30).headers["Location"]


def sign_in(client, **query):
    return client.get(way_back(client, **query))


def signed_in():
    response = sign_in(client := Client())
    assert response.status_code == 302, response.text
    return get_user(client)


def failure(response):
    assert response.context["failure"].heading in response.text.replace("&#x27;", "'")
    assert not get_user(response.client).is_authenticated
    return response.status_code, response.context["failure"].code


def test_a_first_sign_in_adds_the_user_and_returns_to_the_page(client, provider):
    assert 'href="/sso/?next=%2Fscans%2F"' in client.get("/login/?next=/scans/").text

    assert sign_in(client, next="/scans/").url == "/scans/"

    assert client.get("/scans/").status_code == 200
    assert logged("user.added") == [("system:sso", "user reader", {"role": [None, "viewer"]})]
    assert logged("user.linked")[0][2] == {"issuer": [None, provider.issuer], "subject": [None, "1001"]}
    assert [actor for actor, *_ in logged("user.signed_in")] == ["reader"]
    assert client.session.get_expiry_date() < timezone.now() + timedelta(hours=12)
    kept = whole_log() + str(dict(client.session))
    assert [secret for secret in (CLIENT_SECRET, *provider.issued) if secret in kept] == []


def test_it_never_returns_to_another_site(client):
    assert sign_in(client, next="https://elsewhere.invalid/").url == "/"


def test_each_sign_in_sets_the_highest_role_even_of_the_last_admin(provider):
    roles = []
    for groups in (["staff", "platform"], ["staff", "on call"], "staff"):
        provider.claims["groups"] = groups
        roles.append(signed_in().role)

    assert roles == ["admin", "operator", "viewer"]
    assert (User.objects.get().is_staff, len(logged("user.changed"))) == (False, 2)


def test_groups_may_be_nested_or_only_in_the_userinfo(provider, configure):
    del provider.claims["groups"]
    provider.userinfo = {"realm_access": {"roles": ["cn=ops,dc=example"]}}
    configure(GROUPS_CLAIM="realm_access.roles", ADMIN_GROUPS='["cn=ops,dc=example"]')

    assert signed_in().role == "admin"


def test_a_local_user_is_never_taken_over(provider):
    local = User.objects.create_user("Reader", "reader@example.com", PASSWORD, role="admin")
    provider.claims |= {"email": local.email, "email_verified": True}

    user = signed_in()

    assert (user != local, user.role, user.username[:7]) == (True, "viewer", "reader-")
    assert User.objects.get(pk=local.pk).role == "admin"


def test_only_issuer_and_subject_find_a_user(provider, configure):
    first = signed_in()
    provider.claims["preferred_username"] = "renamed"
    assert (signed_in(), signed_in().username) == (first, "reader")

    provider.claims |= {"sub": "1002", "preferred_username": "reader"}
    assert signed_in() != first

    with LocalProvider() as other:
        configure(ISSUER=other.issuer)
        assert signed_in() != first


@pytest.mark.parametrize(
    ("stated", "name"),
    [("system:worker", "system-worker"), ("(\0)", "user"), ("x" * 999, "x" * 100), (7, "1001")],
    ids=["reserved", "unstorable", "long", "number"],
)
def test_any_stated_name_becomes_a_valid_one(provider, stated, name):
    provider.claims["preferred_username"] = stated
    assert signed_in().username == name


def test_mapped_groups_follow_the_provider_and_carry_their_limits(provider, configure):
    configure(GROUP_MAP="team-pay=payments, team-web=web")
    for name in ("payments", "web"):
        Limit.objects.create(group=Group.objects.create(name=name), cluster="main", namespaces=[name])

    def standing(*groups):
        provider.claims["groups"] = ["engineers", *groups]
        role, permissions = signed_in().role, Permissions.of(Actor("reader"))
        return role, [name for name in ("payments", "web") if not permissions.errors("main", name)]

    assert standing("team-pay") == ("operator", ["payments"])
    User.objects.get().groups.create(name="by-hand")
    assert standing("team-web") == ("operator", ["web"])
    assert standing()[0] == "viewer"
    assert [group.name for group in User.objects.get().groups.all()] == ["by-hand"]
    assert logged("group.changed")[0] == ("system:sso", "group payments", {"members": [[], ["reader"]]})


def may_act():
    return not Permissions.of(Actor(signed_in().username)).errors("main", "web")


@pytest.mark.parametrize("subject", ["someone", "123"])
def test_a_new_operator_may_act_anywhere_but_not_by_having_been_deleted(provider, actor, subject):
    provider.claims |= {"groups": ["engineers"], "sub": subject}
    assert may_act()
    remove_user(actor=actor, user=User.objects.get())
    assert not may_act()


def test_with_a_group_map_anywhere_comes_only_from_a_group_that_has_it(provider, configure, actor):
    configure(GROUP_MAP="engineers=platform")
    provider.claims["groups"] = ["engineers"]
    Group.objects.create(name="platform")
    assert not may_act()
    add_limit(actor=actor, cluster=None, group="platform")
    assert may_act()


def test_an_operator_whose_group_does_not_exist_is_not_let_in_unlimited(client, provider, configure):
    configure(GROUP_MAP="engineers=paymnets")
    provider.claims["groups"] = ["engineers"]

    assert failure(sign_in(client)) == (403, "group_missing")
    assert not User.objects.exists()


def test_losing_every_role_ends_sessions_and_suspends_tokens_until_it_is_back(client, provider, actor):
    sign_in(client)
    secret = issue_token(actor=actor, user=User.objects.get())

    provider.claims["groups"] = ["alumni"]
    assert failure(sign_in(Client())) == (403, "no_role")
    assert (client.get("/scans/").status_code, status_with(secret)) == (302, 401)
    assert logged("user.sign_in_failed")[0][1:] == (
        "user reader",
        {"address": [None, "127.0.0.1"], "reason": [None, "no_role"]},
    )

    provider.reset()
    assert (signed_in(), status_with(secret)) == (User.objects.get(), 200)


def test_a_deactivated_user_stays_out(client):
    signed_in()
    User.objects.update(is_active=False)
    assert failure(sign_in(client)) == (403, "deactivated")


def test_a_user_of_the_provider_has_no_way_in_by_password(client, provider, actor):
    provider.claims |= {"preferred_username": "admin", "groups": ["platform"]}
    user = signed_in()
    assert ensure_first_admin(actor=actor)[0] != "admin"

    user.set_password(PASSWORD)
    user.save()
    assert "only through single" in client.post("/login/", {"username": "admin", "password": PASSWORD}).text


@pytest.mark.parametrize(
    "fault",
    [
        lambda provider: provider.claims.update(aud="another-client"),
        lambda provider: provider.claims.update(iss="https://another.invalid"),
        lambda provider: provider.claims.update(exp=1),
        lambda provider: provider.claims.update(nonce="another"),
        lambda provider: provider.claims.update(sub=""),
        lambda provider: provider.claims.update(sub="a\0"),
        lambda provider: provider.reply.update(id_token="garbled"),
        lambda provider: provider.reply.update(id_token=None, userinfo=provider.claims),
        lambda provider: setattr(provider, "signing_key", RSAKey.generate_key(2048)),
        lambda provider: (provider.claims.pop("groups"), provider.userinfo.update(sub="9", groups=["staff"])),
    ],
)
def test_an_answer_that_cannot_be_verified_signs_nobody_in(client, provider, fault):
    fault(provider)
    assert failure(sign_in(client)) == (502, "invalid_token")
    assert not User.objects.exists()


def test_a_missing_claim_is_named(client, provider):
    del provider.claims["groups"]
    assert "ADOPTUI_OIDC_GROUPS_CLAIM" in sign_in(client).text


def test_the_providers_refusal_is_shown_as_text(client, provider):
    provider.error = "<b>access_denied"
    response = sign_in(client)
    assert (failure(response), "&lt;b&gt;access_denied" in response.text) == ((403, "denied"), True)


def test_a_wrong_client_secret_is_named(client, configure):
    configure(CLIENT_SECRET="another")
    assert failure(sign_in(client)) == (502, "client_refused")


@pytest.mark.parametrize(("suffix", "code"), [("/", "wrong_issuer"), ("/nothing", "bad_reply")])
def test_a_wrong_issuer_is_named(client, provider, configure, suffix, code):
    configure(ISSUER=provider.issuer + suffix)
    assert failure(client.get("/sso/")) == (502, code)


def test_a_provider_that_has_stopped_is_named(client, configure):
    with LocalProvider() as stopped:
        configure(ISSUER=stopped.issuer)
    assert failure(client.get("/sso/")) == (502, "unreachable")


def test_a_callback_works_once_and_only_in_the_browser_that_began(client):
    url = way_back(client)
    assert failure(Client().get(url)) == failure(client.get("/sso/callback/")) == (400, "expired")
    assert [client.get(url).status_code for _ in range(2)] == [302, 400]


def test_starts_are_limited(client, monkeypatch):
    monkeypatch.setattr(attempts, "MAX_SINGLE_SIGN_ONS_FROM_AN_ADDRESS", 1)
    assert [client.get("/sso/").status_code for _ in range(2)] == [302, 429]


def test_without_a_provider_there_is_no_button(client, settings):
    settings.OIDC = None
    assert "/sso/" not in client.get("/login/").text
    assert failure(client.get("/sso/")) == failure(client.get("/sso/callback/")) == (404, "not_set_up")


def test_passwords_can_be_turned_off(client, settings):
    settings.PASSWORD_SIGN_IN = False
    User.objects.create_user("local", password=PASSWORD)
    page = client.post("/login/", {"username": "local", "password": PASSWORD}).text
    assert ("turned off" in page, 'name="password"' in page) == (True, False)


@pytest.mark.parametrize(
    "wrong",
    [
        {"ISSUER": "http://id.example.com"},
        {"ISSUER": "https://["},
        {"CLIENT_ID": ""},
        {"ADMIN_GROUPS": "[1]"},
        {"GROUP_MAP": "payments"},
        {"ADMIN_GROUPS": "", "OPERATOR_GROUPS": "", "VIEWER_GROUPS": ""},
    ],
)
def test_a_wrong_setting_is_named(configure, wrong):
    with pytest.raises(ImproperlyConfigured, match=f"ADOPTUI_OIDC_{next(iter(wrong))}"):
        configure(**wrong)


OVERAGE = {
    "_claim_names": {"groups": "src1"},
    "_claim_sources": {"src1": {"endpoint": "http://127.0.0.1:1/"}},
}


@pytest.mark.parametrize("overage", [OVERAGE, {"hasgroups": True}])
@pytest.mark.parametrize("viewers", ["*", "staff"])
def test_groups_that_the_provider_withholds_change_nobody(
    client, provider, configure, actor, overage, viewers
):
    configure(VIEWER_GROUPS=viewers)
    provider.claims["groups"] = ["platform"]
    token = issue_token(actor=actor, user=signed_in())
    del provider.claims["groups"]
    provider.claims |= overage

    refused = sign_in(client)

    assert (failure(refused), "more than 200" in refused.text) == ((403, "groups_withheld"), True)
    assert (User.objects.get().role, status_with(token)) == ("admin", 200)
    ((_, target, changes),) = logged("user.sign_in_failed")
    assert (target, changes["reason"]) == ("user reader", [None, "groups_withheld"])


def test_withheld_groups_do_not_matter_where_app_roles_decide(provider, configure):
    configure(GROUPS_CLAIM="roles")
    provider.claims = {"sub": "1001", "roles": ["platform"], **OVERAGE}

    assert signed_in().role == "admin"


def test_withheld_groups_do_not_matter_where_everybody_has_one_role(provider, configure):
    configure(ADMIN_GROUPS="", OPERATOR_GROUPS="*")
    provider.claims = {"sub": "1001", **OVERAGE}

    assert signed_in().role == "operator"
