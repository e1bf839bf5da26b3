"""Another CR takes a resource while its GitOps adoption awaits approval."""

from types import SimpleNamespace

import pytest
import yaml

from adoptui.access.models import User
from adoptui.adoptions import approvals
from adoptui.adoptions.actions import release, retry
from adoptui.audit.actors import Actor
from adoptui.batches import actions, downloads
from adoptui.clusters.models import Cluster
from adoptui.kube.client import path_of
from tests.adoptions.driver import standing
from tests.batches.driver import BUCKETS

COLLEAGUE = Actor("colleague")
YIELDED = ("failed", "already_adopted")


@pytest.fixture(params=["together", "one by one"])
def approved(batcher, request):
    Cluster.objects.update(adoption_needs_approval=True)
    batch = batcher.start(rows := batcher.buckets(2), delivery="gitops")
    free, taken = batcher.items(batch)
    rival = path_of(BUCKETS, batcher.namespace, batcher.occupy("theirs")["metadata"]["name"])
    batcher.kube.patch(rival, {"spec": {"name": rows[1].name}})
    if request.param == "together":
        actions.approve(batch_id=batch.pk, actor=COLLEAGUE)
    else:
        for adoption in (free, taken):
            approvals.approve(adoption_id=adoption.pk, actor=COLLEAGUE)
    return SimpleNamespace(batch=batch, free=free, taken=batcher.adopter.reload(taken), rival=rival)


def exported(batch):
    return [
        obj["metadata"]["name"]
        for obj in yaml.safe_load_all(downloads.manifests(batch, {}, User(role="operator")).getvalue())
    ]


def test_it_stays_out_of_git_until_a_retry_finds_the_rival_gone(batcher, approved):
    batch, free, taken = approved.batch, approved.free, approved.taken
    assert (standing(taken), exported(batch)) == (YIELDED, [free.name])

    retry(adoption_id=taken.pk, actor=batcher.actor)
    assert exported(batch) == [free.name]
    assert (standing(batcher.adopter.work(taken)), exported(batch)) == (YIELDED, [free.name])

    batcher.kube.delete(approved.rival)
    retry(adoption_id=taken.pk, actor=batcher.actor)
    assert standing(batcher.adopter.work(taken)) == ("waiting", "awaiting_git")
    assert exported(batch) == [free.name, taken.name]


def test_a_release_does_not_bring_it_back(batcher, approved):
    release(adoption_id=approved.taken.pk, actor=batcher.actor)

    assert exported(approved.batch) == [approved.free.name]
    assert batcher.adopter.work(approved.taken).state == "released"


def test_delivered_after_all_it_is_not_pruned(batcher, approved):
    batcher.kube.delete(approved.rival)
    batcher.kube.create(path_of(BUCKETS, batcher.namespace), approved.taken.manifest)

    assert batcher.adopter.answer(approved.taken).state == "adopted"
    assert exported(approved.batch) == [approved.free.name, approved.taken.name]
