"""An approval or a rejection names the request that was read, and decides no other."""

import re
from types import SimpleNamespace

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from adoptui.adoptions import actions, approvals
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.promotion.plan import PromotionPlan
from adoptui.adoptions.queries import load_adoption
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Refused
from tests.api.conftest import api, api_as  # noqa: F401
from tests.api.replies import faults
from tests.handover.driver import Queue
from tests.support.properties import seeded
from tests.web.conftest import admin, client_of  # noqa: F401
from tests.web.rows import make_adoption, make_cluster, make_resource

# ruff: noqa: F811

CHANGED = [("plan_changed", "digest")]


def digest_on(page):
    (digest,) = set(re.findall(r'name="digest" value="(\w+)"', page.text))
    return digest


@pytest.fixture
def queue(promoter):
    Cluster.objects.update(promotion_needs_approval=True)
    return promoter.make(Queue)


def test_an_old_page_decides_nothing_about_a_new_request(promoter, queue, admin):
    adoption = promoter.ask(promoter.adopt(queue))
    path = f"/adoptions/{adoption.pk}/"
    old = digest_on(admin.get(path + "promotion/"))
    assert digest_on(admin.get(path)) == old
    queue.set(99)
    stale = admin.get(path + "promotion/").text
    assert ("no longer the plan" in stale, f"{path}approve/" in stale) == (True, False)
    promoter.act(actions.cancel, adoption)
    promoter.ask(adoption)

    for verb in ("approve/", "reject/"):
        assert "no longer awaits approval" in admin.post(path + verb, {"digest": old}, follow=True).text
    assert load_adoption(adoption.pk).pending_step == "approval"

    admin.post(path + "approve/", {"digest": digest_on(admin.get(path + "promotion/"))})
    assert load_adoption(adoption.pk).pending_step == "observe"


def test_the_approval_of_an_adoption_never_approves_its_promotion(promoter, queue, api):
    Cluster.objects.update(adoption_needs_approval=True)
    adoption = promoter.request(queue)
    path = f"adoptions/{adoption.pk}/"
    first = api.get(path).json()["approval"]
    assert faults(api.post(path + "approve/", {"digest": "other"}, format="json"), 409) == CHANGED
    assert api.post(path + "approve/", first, format="json").json()["approval"] is None
    promoter.ask(promoter.until(adoption, state="adopted"))

    for body in (first, {}):
        assert faults(api.post(path + "approve/", body, format="json"), 409) == CHANGED
    assert api.post(path + "approve/", api.get(path).json()["approval"], format="json").status_code == 202


def test_a_request_from_before_the_upgrade_says_what_to_do(api):
    notes = {"pending_action": "promote", "pending_step": "approval", "pending_details": {"digest": "0" * 64}}
    path = f"adoptions/{make_adoption(make_resource('assets'), pending_by='ci', **notes).pk}/"
    read = api.get(path).json()["approval"]
    refusal = api.post(path + "approve/", read, format="json")
    assert (faults(refusal, 409), "before an upgrade" in refusal.text) == (CHANGED, True)
    assert api.post(path + "reject/", read, format="json").json()["pending_action"] is None


def test_the_audit_log_keeps_the_names_of_the_fields_and_no_value(promoter, queue):
    adoption = promoter.adopt(queue)
    queue.set(31337)
    promoter.ask(adoption)
    changes = Event.objects.get(action="adoption.promotion_requested").changes
    assert "visibilityTimeout" in changes["fields"][1]
    assert "31337" not in str(changes | {"digest": None})


class Office:
    """People who ask, read and decide in any order, beside an account of what each of them saw."""

    def __init__(self):
        make_cluster(promotion_needs_approval=True, reachable=False)
        self.pk = make_adoption(make_resource("assets")).pk
        self.plan, self.request, self.pages = PromotionPlan(subject="0"), None, []

    def tries(self, service, name, **stated):
        try:
            with pytest.MonkeyPatch.context() as patch:
                for module in (promotion, approvals):
                    patch.setattr(module, "plan_promotion", lambda _: self.plan)
                service(adoption_id=self.pk, actor=Actor(name), **stated)
        except Refused:
            return False
        return True

    def ask(self, name, _):
        if self.tries(promotion.promote, name, digest=self.plan.digest):
            self.request = SimpleNamespace(by=name, plan=self.plan)
            self.pages.append((approvals.digest_of(load_adoption(self.pk)), self.request))

    def drift(self, _, version):
        self.plan = PromotionPlan(subject=str(version))

    def withdraw(self, name, way):
        self.tries(actions.cancel if way else promotion.demote, name)
        self.request = None
        assert load_adoption(self.pk).pending_action == ""

    def approve(self, name, age):
        digest, read = self.pages[-1 - age % len(self.pages)]
        is_right = read is self.request and read.by != name and read.plan == self.plan
        assert self.tries(approvals.approve, name, digest=digest) == is_right
        if is_right:
            assert load_adoption(self.pk).is_under_way
            self.withdraw(name, age)

    def reject(self, name, age):
        digest, read = self.pages[-1 - age % len(self.pages)]
        assert self.tries(approvals.reject, name, digest=digest) == (read is self.request)
        if read is self.request:
            self.request = None


MOVES = st.tuples(
    st.sampled_from(["ask", "approve", "withdraw", "drift", "reject"]),
    st.sampled_from(["ann", "bob"]),
    st.integers(0, 1),
)


@pytest.mark.django_db
@settings(seeded, max_examples=60)
@given(st.lists(MOVES, min_size=10, max_size=20))
def test_whatever_the_order_only_the_request_that_was_read_is_decided(moves):
    with transaction.atomic():
        office = Office()
        for move, name, choice in [("ask", "ann", 0), *moves]:
            getattr(office, move)(name, choice)
            assert not load_adoption(office.pk).is_under_way
        transaction.set_rollback(True)
