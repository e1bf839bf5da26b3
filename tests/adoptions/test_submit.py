from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from adoptui.adoptions import actions
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.adoptions.status.evaluate import follow_inventory
from adoptui.adoptions.submit import submit
from adoptui.audit.models import Event
from adoptui.core.problems import Conflict, Refused
from adoptui.inventory.accounts import add_account
from adoptui.inventory.models import Resource
from adoptui.inventory.scans import run_scan, start_scan
from tests.adoptions.driver import codes


def race(attempts):
    def run(attempt):
        try:
            return attempt()
        except Conflict as conflict:
            return codes(conflict.errors)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(attempts)) as pool:
        return list(pool.map(run, attempts))


def test_a_typed_resource_joins_the_inventory_with_its_adoption(adopter):
    adoption = adopter.queued()
    assert list(Resource.objects.values_list("name", "state", "adoption_id")) == [
        ("shop-assets", "queued", adoption.pk)
    ]
    event = Event.objects.get(adoption_id=adoption.pk)
    assert (event.actor, event.changes["manifest"]) == ("tester", [None, adoption.manifest])


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_for_one_resource_give_one_adoption(adopter):
    results = race([lambda n=n: adopter.queued(name=f"bucket-{n}") for n in range(10)])
    assert results.count(["already_adopted"]) == 9
    assert Adoption.objects.count() == Event.objects.filter(action="adoption.requested").count() == 1


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_for_one_name_give_one_adoption(adopter):
    buckets = ("shop-assets", "shop-invoices", "shop-data-lake")
    results = race([lambda b=b: adopter.queued(f"arn:aws:s3:::{b}", name="same") for b in buckets])
    assert results.count(["name_taken"]) == 2


@pytest.mark.django_db(transaction=True)
def test_an_idempotency_key_gives_the_same_adoption_even_in_a_race(adopter):
    results = race([lambda: submit(request=adopter.request(), actor=adopter.actor, idempotency_key="k")] * 5)
    assert set(results) == {Adoption.objects.get()}
    with pytest.raises(Refused, match="different request"):
        submit(request=adopter.request(name="other"), actor=adopter.actor, idempotency_key="k")


def test_a_second_way_into_the_same_aws_account_sees_the_adoption(adopter):
    adoption = adopter.queued()
    twin = add_account(actor=adopter.actor, name="twin", regions=["eu-west-1"])
    run_scan(start_scan(actor=adopter.actor, account=twin, types=["s3.Bucket"]), follow_inventory)
    row = twin.resources.get(name="shop-assets")
    assert (row.state, row.adoption_id) == ("queued", adoption.pk)
    with pytest.raises(Conflict, match="already has the adoption"):
        submit(request=AdoptionRequest(row.pk, cluster="sandbox", namespace="default"), actor=adopter.actor)


def test_a_cancelled_adoption_creates_nothing_and_frees_resource_and_name(adopter):
    first = adopter.queued()
    actions.cancel(adoption_id=first.pk, actor=adopter.actor)
    assert adopter.work(first).state == "cancelled"
    assert (adopter.live(first), Resource.objects.get().state) == (None, "unadopted")
    assert adopter.queued().name == first.name


def test_an_account_or_cluster_is_removed_only_once_its_adoptions_have_ended(adopter, account, cluster):
    adoption = adopter.queued()
    for holder in (account, cluster):
        with pytest.raises(Conflict, match="still has adoptions"):
            holder.unregister(adopter.actor)
    actions.cancel(adoption_id=adoption.pk, actor=adopter.actor)
    account.unregister(adopter.actor)
    assert not Adoption.objects.exists()
    assert adopter.history(adoption) == ["requested", "cancelled"]
