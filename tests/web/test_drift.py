import pytest

from adoptui.adoptions.models import Drift
from adoptui.batches.models import Verb
from adoptui.batches.trials import PROOF_FAILED
from adoptui.web.presenters.differences import digest_of
from tests.api.rows import a_drift, a_read, some_evidence
from tests.web.rows import make_adoption, make_batch, make_resource

HARM = {"field": "Rules", "before": ["expire", "keep"], "after": ["keep"]}


@pytest.fixture
def drift(db):
    return a_drift(make_adoption(make_resource("assets")), {"<b>Size": 1}, {"<b>Size": 2})


def settle(client, verb, drift, back="/drift/?mode=observe"):
    return client.post(
        f"/drift/{drift.pk}/{verb}/", {"seen": digest_of(drift.after), "back": back}, follow=True
    )


def test_drift_shows_wherever_its_adoption_does(viewer, drift):
    for path in ("/", "/adoptions/?drifted=true", f"/resources/{drift.adoption.resource_id}/"):
        assert "Drifted</span>" in viewer.get(path).text, path
    for path in ("/drift/", f"/adoptions/{drift.adoption_id}/"):
        page = viewer.get(path).text
        assert "<del>1</del>" in page
        assert "&lt;b&gt;Size" in page
        assert "<b>" not in page
    assert "Drift found" in page


def test_the_list_takes_the_same_few_queries_for_many_rows(operator, django_assert_num_queries):
    for name in "abcde":
        a_drift(make_adoption(make_resource(name), mode="manage"), {"Size": 1}, {"Size": 2}, is_enforced=True)

    with django_assert_num_queries(7):
        page = operator.get("/drift/?will_revert=true").text

    assert page.count("The controller will still revert it.") == page.count("observe-only") == 5


def test_accepting_goes_back_to_the_list_as_it_was(operator, drift):
    reply = settle(operator, "accept", drift)

    assert reply.redirect_chain == [("/drift/?mode=observe", 302)]
    assert "Accepted the new value" in reply.text
    assert not Drift.objects.exists()
    assert settle(operator, "accept", drift, "//example.com/").redirect_chain == [("/drift/", 302)]


def test_a_value_that_was_not_seen_is_not_accepted(operator, drift):
    a_read(drift.adoption.resource, **{drift.field: 3})

    assert "nothing was done" in settle(operator, "accept", drift).text
    assert Drift.objects.get().after == 3


def test_an_ignored_field_can_be_watched_again(operator, drift):
    path = f"/adoptions/{drift.adoption_id}/"
    assert "Stop ignoring" in settle(operator, "ignore", drift, path).text

    page = operator.post(f"{path}unignore/", {"field": drift.field}, follow=True).text

    assert "Field watched again" in page
    assert "Stop ignoring" not in page


def test_a_harmful_handover_shows_its_old_values_and_why_its_batch_is_paused(operator):
    batch = make_batch(state="paused", diagnosis={"code": PROOF_FAILED, "message": "Paused.", "fix": ""})
    harmed, held = (make_adoption(make_resource(name), batch_id=batch.pk) for name in ("harmed", "held"))
    some_evidence(harmed, "changed", unexpected=[HARM])
    batch.operations.create(action=Verb.PROMOTE).items.create(adoption=held)

    page = operator.get(f"/batches/{batch.pk}/")

    assert page.context["verdicts"] == [("changed", 1), ("pending", 1)]
    for text in ("1 other is held back", f"/adoptions/{harmed.pk}/#evidence", f"/batches/{batch.pk}/resume/"):
        assert text in page.text
    for path in (
        f"/adoptions/{harmed.pk}/",
        f"/adoptions/{harmed.pk}/evidence/",
        f"/batches/{batch.pk}/evidence/",
    ):
        page = operator.get(path).text
        assert "expire</del>" in page
        assert "The whole old value" in page
