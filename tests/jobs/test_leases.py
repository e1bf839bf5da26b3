from datetime import timedelta

import pytest
from django.utils import timezone

from adoptui.inventory.models import Account, Scan
from adoptui.jobs import leases
from tests.support.waiting import eventually


@pytest.fixture
def job(transactional_db):
    account = Account.objects.create(name="any", regions=[])
    return Scan.objects.create(account=account, regions=[], types=[], due_at=timezone.now())


def test_one_claim_at_a_time_and_each_is_an_attempt(job):
    with (
        leases.claim(Scan.objects.all(), job.pk) as first,
        leases.claim(Scan.objects.all(), job.pk) as second,
    ):
        assert (first.attempts, second) == (1, None)
    with leases.claim(Scan.objects.all(), job.pk) as third:
        assert third.attempts == 2


def test_a_row_is_not_claimed_before_it_is_due(job):
    Scan.objects.update(due_at=timezone.now() + timedelta(hours=1))
    with leases.claim(Scan.objects.all(), job.pk) as claimed:
        assert claimed is None


def test_a_lease_is_renewed_while_the_work_goes_on(job, monkeypatch):
    monkeypatch.setattr(leases, "RENEW_SECONDS", 0.01)
    with leases.claim(Scan.objects.all(), job.pk) as claimed:
        assert eventually(Scan.objects.filter(lease_until__gt=claimed.lease_until).exists, "a renewal")


def test_a_worker_that_lost_its_lease_does_not_end_its_successors(job):
    slow, successor = (leases.claim(Scan.objects.all(), job.pk) for _ in range(2))
    slow.__enter__()
    Scan.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
    with successor as claimed:
        slow.__exit__(None, None, None)
        assert Scan.objects.get().lease_token == claimed.lease_token
