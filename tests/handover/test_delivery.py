"""A CR that Git applies is not changed directly, and one step switches its delivery."""

import pytest

from adoptui.access.limits import add_limit
from adoptui.adoptions.models import Adoption
from adoptui.audit.models import Event
from adoptui.clusters.models import Cluster
from adoptui.kube import KubeClient, KubeError
from tests.api.conftest import api, api_as  # noqa: F401
from tests.api.replies import faults
from tests.handover.driver import READ_ONLY, Queue
from tests.web.conftest import client_of, operator  # noqa: F401

# ruff: noqa: F811

BY_GIT = [("delivered_by_git", "delivery")]
FLUX = "kustomize.toolkit.fluxcd.io/name"
ARGO = {"metadata": {"annotations": {"argocd.argoproj.io/tracking-id": "shop:s3/Bucket:shop/assets"}}}


def flux(name="shop"):
    return {"metadata": {"labels": {FLUX: name}}}


def switch(client, adoption, delivery):
    return client.patch(f"adoptions/{adoption.pk}/", {"delivery": delivery}, format="json")


@pytest.mark.parametrize("marks", [flux(), ARGO], ids=["flux", "argo"])
def test_every_direct_change_is_refused_before_the_watch_has_seen_the_marks(adopter, api, marks):
    adoption = adopter.adopted()
    adopter.edit(adoption, marks)
    for verb in ("promote", "demote", "refresh", "retry", "release"):
        body = {"digest": "any"} if verb == "promote" else {}
        assert faults(api.post(f"adoptions/{adoption.pk}/{verb}/", body, format="json"), 409) == BY_GIT
    assert adopter.history(adoption) == ["requested", "waiting", "adopted"]


def test_with_the_cluster_away_what_was_last_seen_decides(adopter, api, monkeypatch):
    adoption = adopter.adopted()
    adopter.edit(adoption, flux())
    adopter.look(adoption)

    def away(*_):
        raise KubeError("No answer.")

    with monkeypatch.context() as patched:
        patched.setattr(KubeClient, "get", away)
        assert faults(api.post(f"adoptions/{adoption.pk}/release/"), 409) == BY_GIT


def test_one_button_switches_it_and_it_goes_back_only_without_the_marks(adopter, api, operator):
    adoption = adopter.adopted()
    adopter.edit(adoption, flux())
    adopter.look(adoption)
    assert "Flux applies this custom resource" in operator.get(f"/adoptions/{adoption.pk}/").text

    operator.post(f"/adoptions/{adoption.pk}/delivery/", {"delivery": "gitops"})

    event = Event.objects.get(action="adoption.delivery_changed")
    assert (event.actor, event.changes) == ("operator", {"delivery": ["apply", "gitops"]})
    assert api.post(f"adoptions/{adoption.pk}/release/").status_code == 202
    assert adopter.work(adoption).diagnosis_code == "awaiting_git_removal"
    assert faults(switch(api, adoption, "apply"), 409) == BY_GIT
    adopter.edit(adoption, flux(None))
    assert switch(api, adoption, "apply").json()["delivery"] == "apply"
    assert (adopter.work(adoption).state, adopter.live(adoption)) == ("released", None)


def test_adoptui_creates_what_git_never_delivered(adopter, api):
    adoption = adopter.waiting(delivery="gitops")
    assert switch(api, adoption, "apply").json()["state"] == "queued"
    assert (adopter.work(adoption).state, bool(adopter.live(adoption))) == ("waiting", True)


def test_a_promotion_is_not_approved_once_git_applies_it_and_a_switch_withdraws_it(promoter, api):
    Cluster.objects.update(promotion_needs_approval=True)
    adoption = promoter.ask(promoter.adopt(promoter.make(Queue)))
    path = f"adoptions/{adoption.pk}/"
    promoter.adopter.edit(adoption, flux())
    assert faults(api.post(path + "approve/", api.get(path).json()["approval"], format="json"), 409) == BY_GIT
    assert switch(api, adoption, "gitops").json()["pending_action"] is None


def test_a_handover_becomes_a_demotion_and_no_managing_manifest_is_kept(adopter, api):
    adoption = adopter.adopted()
    del adoption.manifest["metadata"]["annotations"][READ_ONLY]
    step = {"pending_action": "promote", "pending_step": "hand_over", "pending_details": {"mark": "1"}}
    Adoption.objects.update(delivery="gitops", manifest=adoption.manifest, **step)
    switched = switch(api, adoption, "apply").json()
    assert switched["pending_action"] == "demote"
    assert switched["manifest"]["metadata"]["annotations"][READ_ONLY] == "true"


def test_a_switch_is_refused_for_bad_input_beyond_a_limit_and_before_approval(adopter, api, api_as, cluster):
    Cluster.objects.update(adoption_needs_approval=True)
    adoption = adopter.queued()
    add_limit(actor=adopter.actor, cluster=cluster, user="operator", namespaces=["pay"])
    assert faults(switch(api, adoption, "flux"), 400) == [("invalid_value", "delivery")]
    assert faults(switch(api, adoption, None), 400) == [("required", "delivery")]
    assert faults(switch(api_as("operator"), adoption, "gitops"), 403) == [("forbidden", "namespace")]
    assert faults(switch(api, adoption, "gitops"), 409) == [("wrong_state", "state")]
