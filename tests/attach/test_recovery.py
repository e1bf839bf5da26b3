"""adoptui's own CRs, after its database was lost or restored from an older backup."""

import pytest

from adoptui.adoptions import actions
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion.services import demote
from tests.handover.driver import READ_ONLY, Queue
from tests.sandbox.scratch import REGION


@pytest.mark.parametrize(
    ("mechanism", "mode"), [("ack", "manage"), ("ack-adopted-resource", "observe"), ("crossplane", "manage")]
)
def test_a_lost_adoption_comes_back_as_it_was_with_no_write(attacher, promoter, mechanism, mode):
    queue = promoter.make(Queue)
    lost = promoter.adopt(queue, mechanism=mechanism, annotations={"example.com/team": "shop"})
    lost = promoter.promote(lost) if mode == "manage" else lost
    export, live = promoter.export(lost), promoter.live(lost)
    attacher.lose_the_database()
    (refusal,) = promoter.adopter.preview(queue.identifier, type=queue.type, region=REGION).errors
    assert (refusal.code, "Attach" in refusal.message) == ("already_adopted", True)

    found = attacher.one()

    assert (found.pk, found.mechanism, found.mode, found.lacks_guards) == (lost.pk, mechanism, mode, False)
    assert promoter.live(found)["metadata"]["resourceVersion"] == live["metadata"]["resourceVersion"]
    if mechanism != "crossplane":  # whose manifest now states the provider configuration that was a default
        assert promoter.export(found) == export
    promoter.until(promoter.act(actions.release, found), state="released")
    assert not any(cr.client.get(cr.api_kind, cr.namespace, cr.name) for cr in found.crs)
    assert queue.get() == Queue.initial


def restored(promoter):
    """An adoption whose row is from before its promotion. The evidence stands for an earlier one's."""
    adoption = promoter.adopt(promoter.make(Queue))
    row, cr = Adoption.objects.values().get(), adoption.custom_resources.values().get()
    promoter.promote(adoption)
    Adoption.objects.update(**row)
    adoption.custom_resources.update(**cr)
    return promoter.until(adoption, state="degraded", diagnosis_code="guards_removed")


def test_a_promotion_that_the_backup_lacks_is_taken_on_and_claims_no_proof(attacher, promoter, api, operator):
    adoption = restored(promoter)
    live = promoter.live(adoption)
    assert "/attachments/new/" in operator.get(f"/adoptions/{adoption.pk}/").text

    assert list(attacher.outcomes(attacher.run()).values()) == ["updated"]

    promoter.until(adoption, state="adopted", mode="manage", due_at=None)
    assert promoter.live(adoption) == live
    assert api.get(f"adoptions/{adoption.pk}/evidence/").json()["verdict"] == "incomplete"


def test_it_can_be_demoted_instead(promoter):
    adoption = promoter.until(promoter.act(demote, restored(promoter)), state="adopted", pending_action="")
    assert (adoption.mode, promoter.live(adoption)["metadata"]["annotations"][READ_ONLY]) == (
        "observe",
        "true",
    )


def test_guards_that_somebody_removed_stay_an_alarm_unless_the_resource_is_named(attacher, promoter):
    adoption = promoter.adopt(promoter.make(Queue))
    promoter.annotate(adoption, {READ_ONLY: None})
    promoter.until(adoption, state="degraded")

    assert list(attacher.outcomes(attacher.run()).values()) == ["guards_removed"]
    assert promoter.adopter.reload(adoption).state == "degraded"
    assert attacher.one(resources=[adoption.resource_id]).mode == "manage"
