"""Approvals and limits, through the API and the pages."""

import pytest
import yaml

from adoptui.access import limits
from adoptui.access.models import Limit
from adoptui.adoptions.edits import changed
from adoptui.adoptions.models import Adoption
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.clusters.models import Cluster
from tests.api.conftest import api, api_as  # noqa: F401
from tests.api.replies import faults
from tests.handover.driver import Queue
from tests.web.conftest import admin, client_of, operator  # noqa: F401

# ruff: noqa: F811


def post(client, path, **body):
    return client.post(path, body, format="json")


def adopt(client, namespace, path="adoptions/", **more):
    source = {"account": "shop", "identifier": "arn:aws:s3:::shop-assets"}
    return post(client, path, **source, cluster="sandbox", namespace=namespace, **more)


def require(api, **rules):
    assert api.patch("clusters/sandbox/", rules, format="json").json().items() >= rules.items()


@pytest.mark.parametrize(("delivery", "then"), [("apply", "queued"), ("gitops", "waiting")])
def test_nothing_happens_until_a_second_person_approves(
    adopter, api, api_as, operator, namespace, delivery, then
):
    require(api, adoption_needs_approval=True)
    asked = adopt(api_as("operator"), namespace, delivery=delivery).json()
    path, adoption = f"adoptions/{asked['id']}/", Adoption.objects.get()
    assert (asked["state"], asked["diagnosis"]["code"]) == ("awaiting_approval", "awaiting_approval")

    assert faults(post(api_as("operator"), path + "approve/"), 409) == [("own_request", "")]  # another token
    operator.post(f"/{path}approve/")
    for verb in ("retry", "release", "demote", "refresh"):
        assert faults(post(api, f"{path}{verb}/"), 409) == [("wrong_state", "state")]
    assert api.get(path + "export/").status_code == 409
    assert (adopter.work(adoption).state, adopter.live(adoption)) == ("awaiting_approval", None)
    assert api.get("adoptions/", {"approval": "awaited"}).json()["count"] == 1

    approved = post(api, path + "approve/").json()
    assert (approved["state"], approved["approved_by"]) == (then, "admin")
    assert post(api, path + "approve/").status_code == 409
    assert Event.objects.get(action="adoption.approved").actor == "admin"
    exported = yaml.safe_load(api.get(path + "export/", HTTP_ACCEPT="application/yaml").getvalue())
    del exported["metadata"]["annotations"]["kustomize.toolkit.fluxcd.io/substitute"]
    assert exported["metadata"]["annotations"].items() <= asked["manifest"]["metadata"]["annotations"].items()
    assert exported["metadata"]["labels"] == asked["manifest"]["metadata"]["labels"]


def test_a_rejection_keeps_its_reason_as_text_and_frees_the_resource(adopter, api, admin, api_as, namespace):
    require(api, adoption_needs_approval=True)
    asked = adopt(api_as("operator"), namespace).json()
    assert "1 request awaiting approval" in admin.get("/").text
    page = admin.post(f"/adoptions/{asked['id']}/reject/", {"reason": "<b>No</b>"}, follow=True).text
    assert "Rejected by admin: &lt;b&gt;No&lt;/b&gt;" in page
    assert Adoption.objects.get().state == "cancelled"
    assert adopt(api, namespace).status_code == 202


def test_a_promotion_is_approved_by_another_and_only_as_it_was_planned(promoter, api, api_as):
    require(api, promotion_needs_approval=True)
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue)
    path, asker = f"adoptions/{adoption.pk}/", api_as("operator")

    def ask():
        plan = asker.get(path + "promotion/").json()
        asked = post(
            asker, path + "promote/", digest=plan["digest"], acknowledge=[w["code"] for w in plan["warnings"]]
        )
        assert (asked.json()["state"], asked.json()["pending_action"]) == ("adopted", "promote")
        return plan

    ask()
    assert faults(post(asker, path + "approve/"), 409) == [("own_request", "")]
    assert promoter.adopter.work(adoption).pending_step == "approval"
    queue.set(99)
    read = api.get(path).json()["approval"]
    assert faults(post(api, path + "approve/", **read), 409) == [("plan_changed", "digest")]
    assert post(api, path + "reject/", reason="Stale").json()["pending_action"] is None
    assert {"field": "visibilityTimeout", "before": "30", "after": "99"} in ask()["changes"]
    assert post(api, path + "approve/", **api.get(path).json()["approval"]).status_code == 202
    promoter.until(adoption, mode="manage")


def test_the_plan_page_promotes_once_each_warning_is_accepted(promoter, operator):
    queue = promoter.make(Queue)
    adoption = promoter.adopt(queue)
    queue.set(99)
    page = operator.get(f"/adoptions/{adoption.pk}/promotion/")
    assert "visibilityTimeout" in page.text
    plan, url = page.context["plan"], f"/adoptions/{adoption.pk}/promote/"
    assert "Acknowledge: tags_added" in operator.post(url, {"digest": plan.digest}).text
    operator.post(url, {"digest": plan.digest, "acknowledge": plan.warning_codes})
    promoter.until(adoption, mode="manage")
    assert "Managed by the controller" in operator.get(f"/adoptions/{adoption.pk}/").text


def test_every_event_reaches_the_signal(adopter):
    heard = []

    def listen(event, **_):
        heard.append(event.action.removeprefix("adoption."))

    changed.connect(listen)
    adoption = adopter.adopted()
    changed.disconnect(listen)
    assert heard == adopter.history(adoption) == ["requested", "waiting", "adopted"]


@pytest.mark.parametrize("holder", [{"user": "operator"}, {"group": "payments"}])
def test_a_limit_bars_every_request_and_action_elsewhere(adopter, api, api_as, operator, namespace, holder):
    assert post(api, "groups/", name="payments", members=["operator"]).status_code == 201
    limit = post(api, "limits/", **holder, cluster="sandbox", namespaces=["pay-*"]).json()
    limited, barred = api_as("operator"), [("forbidden", "namespace")]
    assert faults(adopt(limited, namespace), 403) == barred
    assert adopt(limited, namespace, "adoptions/preview/").json()["errors"][0]["code"] == "forbidden"
    assert faults(adopt(limited, "pay-eu", mechanism="crossplane", scope="cluster"), 403) == barred
    form = {
        "account": "shop",
        "identifier": "arn:aws:s3:::shop-assets",
        "cluster": "sandbox",
        "namespace": namespace,
    }
    assert "may act only in: sandbox (pay-*)" in operator.post("/adoptions/new/", {**form, "adopt": ""}).text

    adoption = adopter.queued()
    for verb in ("retry", "cancel", "release", "approve", "reject", "promote", "demote", "refresh"):
        body = {"digest": "any"} if verb == "promote" else {}
        assert faults(post(limited, f"adoptions/{adoption.pk}/{verb}/", **body), 403) == barred
        operator.post(f"/adoptions/{adoption.pk}/{verb}/")
    assert adopter.history(adoption) == ["requested"]

    post(api, "limits/", user="operator", cluster="sandbox", namespaces=["test-*"])
    assert post(limited, f"adoptions/{adoption.pk}/cancel/").status_code == 202
    assert api.delete(f"limits/{limit['id']}/").status_code == 204
    assert Event.objects.filter(action="limit.removed").first().changes["namespaces"] == [["pay-*"], None]


def test_removing_a_cluster_or_a_group_lifts_no_limit(api, actor, users):
    old = Cluster.objects.create(name="old")
    limits.add_group(actor=actor, name="payments", members=["operator"])
    limits.add_limit(actor=actor, cluster=old, group="payments")
    old.unregister(actor)
    assert faults(api.delete("groups/payments/"), 409) == [("in_use", "name")]
    assert [error.field for error in limits.Permissions.of(Actor("operator")).errors("new", "web")] == [
        "cluster"
    ]
    assert api.patch("groups/payments/", {"members": []}, format="json").json()["members"] == []
    assert limits.Permissions.of(Actor("operator")).errors("old", "web")


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ({}, ("invalid_value", "user")),
        ({"user": "operator", "group": "payments"}, ("invalid_value", "user")),
        ({"user": "operater"}, ("not_found", "user")),
        ({"group": "nobody"}, ("not_found", "group")),
        ({"user": "operator", "cluster": "nowhere"}, ("not_found", "cluster")),
        ({"user": "operator", "cluster": "*", "namespaces": ["web"]}, ("invalid_value", "namespaces")),
        ({"user": "operator", "namespaces": ["Web"]}, ("invalid_value", "namespaces")),
        ({"user": "operator", "namespaces": [""]}, ("invalid_value", "namespaces")),
        ({"user": "operator", "namespaces": "web"}, ("invalid_value", "namespaces")),
    ],
)
def test_a_faulty_limit_is_refused(api, body, fault):
    Cluster.objects.create(name="main")
    assert faults(post(api, "limits/", **{"cluster": "main", **body}), 400) == [fault]
    assert not Limit.objects.exclude(cluster="*").exists()


def test_an_admin_manages_groups_and_limits_in_the_browser(admin):
    Cluster.objects.create(name="main")
    assert "Did you mean viewer?" in admin.post("/limits/groups/", {"name": "pay", "members": "viewr"}).text
    admin.post("/limits/groups/", {"name": "pay", "members": "viewer"})
    assert 'value="viewer"' in admin.get("/limits/?edit=pay").text
    admin.post("/limits/groups/pay/members/", {"members": "operator, viewer"})
    page = admin.post(
        "/limits/new/", {"holder": "group:pay", "cluster": "main", "namespaces": "b, a"}, follow=True
    )
    assert ("main · a, b" in page.text, "operator, viewer" in page.text) == (True, True)
    admin.post(f"/limits/{Limit.objects.get(cluster='main').pk}/remove/")
    admin.post("/limits/groups/pay/remove/")
    told = Event.objects.filter(target="group pay").order_by("id").values_list("action", flat=True)
    assert list(told) == ["group.added", "group.changed", "limit.added", "limit.removed", "group.removed"]
