from datetime import timedelta

import pytest
from django.utils import timezone

from adoptui.access.limits import add_limit
from adoptui.adoptions import actions
from adoptui.adoptions.preflight import preview
from adoptui.adoptions.worker import advance
from adoptui.audit.actors import Actor
from adoptui.clusters.models import Cluster
from adoptui.kube import KubeClient
from adoptui.rows import save_fields
from tests.adoptions.desk import codes, standing


@pytest.fixture
def creates(monkeypatch):
    """Whether each create from now on is a dry run."""
    sent, create = [], KubeClient.create

    def recorded(client, kind, manifest, *, dry_run=False):
        sent.append(dry_run)
        return create(client, kind, manifest, dry_run=dry_run)

    monkeypatch.setattr(KubeClient, "create", recorded)
    return sent


def tried(desk, adoption):
    advance(adoption.pk)
    return desk.reload(adoption)


def test_a_create_has_its_own_dry_run_and_a_second_message_does_nothing(desk, creates):
    adoption = tried(desk, tried(desk, desk.queued()))
    assert (creates, desk.history(adoption)) == ([True, True, False], ["requested", "waiting"])
    assert adoption.crs[0].uid == desk.live(adoption)["metadata"]["uid"]


def test_nothing_is_created_for_one_that_was_cancelled(desk, creates):
    adoption = actions.cancel(adoption_id=desk.queued().pk, actor=desk.actor)
    assert (tried(desk, adoption).state, desk.live(adoption)) == ("cancelled", None)


def test_nothing_is_created_before_it_is_due(desk, creates):
    adoption = save_fields(desk.queued(), due_at=timezone.now() + timedelta(hours=1))
    assert (tried(desk, adoption).state, desk.live(adoption)) == ("queued", None)


def test_a_name_taken_meanwhile_is_explained_and_can_be_cancelled(desk, creates):
    adoption = desk.queued()
    theirs = desk.create_by_hand(adoption)
    assert standing(tried(desk, adoption)) == ("failed", "name_taken")
    assert actions.cancel(adoption_id=adoption.pk, actor=desk.actor).state == "cancelled"
    assert desk.live(adoption) == theirs


def test_no_dry_run_goes_where_the_users_limits_do_not_reach(desk, users, creates):
    add_limit(actor=desk.actor, cluster=Cluster.objects.get(), user="operator", namespaces=[desk.namespace])

    plan = preview(desk.request(mechanism="crossplane", scope="cluster"), actor=Actor("operator"))

    assert (codes(plan.errors), creates) == (["forbidden"], [])
