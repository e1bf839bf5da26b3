from datetime import timedelta

import pytest
from django.utils import timezone

from adoptui.access.limits import add_limit
from adoptui.adoptions import actions
from adoptui.adoptions.jobs.worker import advance
from adoptui.adoptions.preflight.plan import preview
from adoptui.audit.actors import Actor
from adoptui.clusters.models import Cluster
from adoptui.core.rows import save_fields
from adoptui.kube import KubeClient
from tests.adoptions.driver import codes, standing


@pytest.fixture
def creates(monkeypatch):
    """Whether each create from now on is a dry run."""
    sent, create = [], KubeClient.create

    def recorded(client, kind, manifest, *, dry_run=False):
        sent.append(dry_run)
        return create(client, kind, manifest, dry_run=dry_run)

    monkeypatch.setattr(KubeClient, "create", recorded)
    return sent


def tried(adopter, adoption):
    advance(adoption.pk)
    return adopter.reload(adoption)


def test_a_create_has_its_own_dry_run_and_a_second_message_does_nothing(adopter, creates):
    adoption = tried(adopter, tried(adopter, adopter.queued()))
    assert (creates, adopter.history(adoption)) == ([True, True, False], ["requested", "waiting"])
    assert adoption.crs[0].uid == adopter.live(adoption)["metadata"]["uid"]


def test_nothing_is_created_for_one_that_was_cancelled(adopter, creates):
    adoption = actions.cancel(adoption_id=adopter.queued().pk, actor=adopter.actor)
    assert (tried(adopter, adoption).state, adopter.live(adoption)) == ("cancelled", None)


def test_nothing_is_created_before_it_is_due(adopter, creates):
    adoption = save_fields(adopter.queued(), due_at=timezone.now() + timedelta(hours=1))
    assert (tried(adopter, adoption).state, adopter.live(adoption)) == ("queued", None)


def test_a_name_taken_meanwhile_is_explained_and_can_be_cancelled(adopter, creates):
    adoption = adopter.queued()
    theirs = adopter.create_by_hand(adoption)
    assert standing(tried(adopter, adoption)) == ("failed", "name_taken")
    assert actions.cancel(adoption_id=adoption.pk, actor=adopter.actor).state == "cancelled"
    assert adopter.live(adoption) == theirs


def test_no_dry_run_goes_where_the_users_limits_do_not_reach(adopter, users, creates):
    add_limit(
        actor=adopter.actor, cluster=Cluster.objects.get(), user="operator", namespaces=[adopter.namespace]
    )

    plan = preview(adopter.request(mechanism="crossplane", scope="cluster"), actor=Actor("operator"))

    assert (codes(plan.errors), creates) == (["forbidden"], [])
