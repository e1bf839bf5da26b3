import pytest

from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Account
from adoptui.web.presenters.offers import Found, cluster_offers
from tests.web.rows import make_account, make_adoption, make_resource

HTMX = {"HX-Request": "true"}
PROFILES = """
[profile team@staging]
region = eu-west-1
aws_access_key_id = fake
aws_secret_access_key = fake
[profile broken]
aws_access_key_id = fake
"""


@pytest.fixture
def profiles(sandbox, tmp_path, monkeypatch):
    (tmp_path / "config").write_text(PROFILES)
    monkeypatch.setenv("AWS_CONFIG_FILE", str(tmp_path / "config"))


def offered(client, kind):
    return {offer.value: offer.name for offer in client.get("/connections/").context[f"{kind}_offers"]}


def test_one_click_adds_a_profile_in_its_own_region(admin, profiles):
    assert offered(admin, "account") == {"": "default", "broken": "broken", "team@staging": "team-staging"}
    admin.post("/accounts/new/", {"name": "team-staging", "profile": "team@staging"})
    assert Account.objects.get(name="team-staging").regions == ["eu-west-1"]
    assert "team@staging" not in offered(admin, "account")


def test_a_check_shows_the_account_or_the_error(admin, profiles):
    assert "123456789012" in admin.post("/accounts/check/", {"profile": ""}, headers=HTMX).text
    assert "could not be loaded" in admin.post("/accounts/check/", {"profile": "broken"}, headers=HTMX).text
    assert "could not be loaded" in admin.post("/accounts/check/", {"profile": "broken"}, follow=True).text


def test_a_context_is_checked_added_edited_and_removed(admin, sandbox):
    ((context, name),) = offered(admin, "cluster").items()
    finding = admin.post("/clusters/check/", {"context": context}, headers=HTMX).text
    assert "Kubernetes v1." in finding
    assert "Crossplane" in finding
    admin.post("/clusters/new/", {"name": name, "context": context})
    admin.post(f"/clusters/{name}/edit/", {"context": context, "ack_gates_confirmed": "on"})
    assert Cluster.objects.get().ack_gates_confirmed
    admin.post(f"/clusters/{name}/remove/")
    assert offered(admin, "cluster") == {context: name}


def test_a_refused_account_keeps_what_was_typed(admin, sandbox):
    response = admin.post("/accounts/new/", {"name": "shop", "role_arn": "deploy", "external_id": "x-17"})
    assert list(response.context["form"].errors) == ["role_arn"]
    assert 'value="x-17"' in response.text


def test_editing_an_account_starts_from_its_values(admin, account):
    assert 'value="us-east-1, eu-west-1"' in admin.get("/accounts/shop/edit/").text
    admin.post("/accounts/shop/edit/", {"regions": "eu-west-1"})
    assert Account.objects.get().regions == ["eu-west-1"]


def test_an_account_with_adoptions_stays(admin):
    make_adoption(make_resource("assets"))
    assert "shop still has adoptions" in admin.post("/accounts/shop/remove/", follow=True).text
    assert Account.objects.exists()


def test_unreadable_configuration_files_are_explained(admin, tmp_path, monkeypatch):
    (tmp_path / "garbled").write_text("[: not { valid")
    for variable in ("AWS_CONFIG_FILE", "KUBECONFIG"):
        monkeypatch.setenv(variable, str(tmp_path / "garbled"))
    page = admin.get("/connections/").text
    assert "The kubeconfig cannot be used" in page
    assert "Check the AWS configuration" in page


def test_only_an_admin_learns_what_this_machine_has(operator, profiles):
    make_account()
    assert "team@staging" not in operator.get("/connections/").text


def test_offered_names_are_valid_and_free():
    contexts = ["arn:aws:eks:us-east-1:123456789012:cluster/prod", "me@" + "x" * 80, "??"]
    offers = cluster_offers(Found({context: context for context in contexts}), [Cluster(name="prod")])
    assert offers[0].name == "prod-2"
    assert [Cluster.name_errors(offer.name) for offer in offers] == [[], [], []]
