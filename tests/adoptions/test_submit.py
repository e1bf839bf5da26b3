from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from adoptui.adoptions import actions
from adoptui.adoptions.judge import follow_inventory
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.request import AdoptionRequest
from adoptui.adoptions.submit import submit
from adoptui.audit.models import Event
from adoptui.inventory.accounts import add_account
from adoptui.inventory.models import Resource
from adoptui.inventory.scans import run_scan, start_scan
from adoptui.problems import Conflict, Refused
from tests.adoptions.desk import codes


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


def test_a_typed_resource_joins_the_inventory_with_its_adoption(desk):
    adoption = desk.queued()
    assert list(Resource.objects.values_list("name", "state", "adoption_id")) == [
        ("shop-assets", "queued", adoption.pk)
    ]
    event = Event.objects.get(adoption_id=adoption.pk)
    assert (event.actor, event.changes["manifest"]) == ("tester", [None, adoption.manifest])


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_for_one_resource_give_one_adoption(desk):
    results = race([lambda n=n: desk.queued(name=f"bucket-{n}") for n in range(10)])
    assert results.count(["already_adopted"]) == 9
    assert Adoption.objects.count() == Event.objects.filter(action="adoption.requested").count() == 1


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_for_one_name_give_one_adoption(desk):
    buckets = ("shop-assets", "shop-invoices", "shop-data-lake")
    results = race([lambda b=b: desk.queued(f"arn:aws:s3:::{b}", name="same") for b in buckets])
    assert results.count(["name_taken"]) == 2


@pytest.mark.django_db(transaction=True)
def test_an_idempotency_key_gives_the_same_adoption_even_in_a_race(desk):
    results = race([lambda: submit(request=desk.request(), actor=desk.actor, idempotency_key="k")] * 5)
    assert set(results) == {Adoption.objects.get()}
    with pytest.raises(Refused, match="different request"):
        submit(request=desk.request(name="other"), actor=desk.actor, idempotency_key="k")


def test_a_second_way_into_the_same_aws_account_sees_the_adoption(desk):
    adoption = desk.queued()
    twin = add_account(actor=desk.actor, name="twin", regions=["eu-west-1"])
    run_scan(start_scan(actor=desk.actor, account=twin, types=["s3.Bucket"]), follow_inventory)
    row = twin.resources.get(name="shop-assets")
    assert (row.state, row.adoption_id) == ("queued", adoption.pk)
    with pytest.raises(Conflict, match="already has the adoption"):
        submit(request=AdoptionRequest(row.pk, cluster="sandbox", namespace="default"), actor=desk.actor)


def test_a_cancelled_adoption_creates_nothing_and_frees_resource_and_name(desk):
    first = desk.queued()
    actions.cancel(adoption_id=first.pk, actor=desk.actor)
    assert desk.work(first).state == "cancelled"
    assert (desk.live(first), Resource.objects.get().state) == (None, "unadopted")
    assert desk.queued().name == first.name


def test_an_account_or_cluster_is_removed_only_once_its_adoptions_have_ended(desk, account, cluster):
    adoption = desk.queued()
    for holder in (account, cluster):
        with pytest.raises(Conflict, match="still has adoptions"):
            holder.unregister(desk.actor)
    actions.cancel(adoption_id=adoption.pk, actor=desk.actor)
    account.unregister(desk.actor)
    assert not Adoption.objects.exists()
    assert desk.history(adoption) == ["requested", "cancelled"]
