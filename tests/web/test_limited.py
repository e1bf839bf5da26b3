"""An operator is offered only what their limits allow."""

import pytest

from adoptui.access.limits import add_limit
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion.plan import PromotionPlan
from tests.api.rows import a_drift
from tests.web.rows import make_adoption, make_batch, make_resource


@pytest.fixture(params=[True, False], ids=["inside", "outside"])
def is_allowed(request):
    return request.param


@pytest.fixture
def adoption(users, actor, is_allowed):
    adoption = make_adoption(make_resource("assets"), state="adopted")
    namespace = adoption.namespace if is_allowed else "elsewhere"
    add_limit(actor=actor, user="operator", cluster=adoption.cluster, namespaces=[namespace])
    return adoption


@pytest.mark.parametrize(("step", "route"), [("", "promote"), ("approval", "approve")])
def test_a_plan(operator, adoption, is_allowed, monkeypatch, step, route):
    plan = PromotionPlan(subject="")
    monkeypatch.setattr("adoptui.web.views.promotion.plan_promotion", lambda adoption: plan)
    if step:
        asked = {"pending_by": "admin", "pending_details": {"digest": plan.digest}}
        Adoption.objects.update(pending_action="promote", pending_step=step, **asked)

    page = operator.get(f"/adoptions/{adoption.pk}/promotion/").text

    assert (f"/{route}/" in page, "may act only in" not in page) == (is_allowed, is_allowed)


def test_the_list_of_drift(operator, adoption, is_allowed):
    a_drift(adoption, {"Size": 1}, {"Size": 2})

    assert ("Accept Size of assets" in operator.get("/drift/").text) == is_allowed


def test_a_board(operator, adoption, is_allowed):
    batch = make_batch()
    Adoption.objects.update(batch_id=batch.pk)

    page = operator.get("/owners/board/", {"batch": batch.pk}).text

    assert ('id="step-promote"' in page, "Outside your limits" not in page) == (is_allowed, is_allowed)
