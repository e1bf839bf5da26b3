import hashlib
import re
from base64 import b64encode

import pytest
from django.db.models.signals import post_init

from adoptui.adoptions.evidence.report import count_verdicts
from adoptui.adoptions.models import Adoption
from adoptui.batches.models import Verb
from tests.api.replies import faults
from tests.api.rows import an_adoption, some_evidence
from tests.web.rows import make_batch

HARM = {"field": "<b>Size</b>", "before": ["<script>old</script>", "kept"], "after": ["kept"]}


@pytest.fixture
def batch(db):
    batch = make_batch()

    def member(name, **fields):
        return an_adoption(name, state="adopted", batch_id=batch.pk, **fields)

    proven = member("proven", mode="manage")
    some_evidence(proven, "changed")  # only the latest counts
    some_evidence(proven)
    some_evidence(member("harmed"), "changed", unexpected=[HARM])
    member("from-before", mode="manage")
    member("under-way", pending_action="promote", pending_step="approval", pending_by="ana")
    batch.operations.create(action=Verb.PROMOTE).items.create(adoption=member("waiting"))
    batch.operations.create(action=Verb.PLAN_PROMOTION).items.create(adoption=member("only-planned"))
    return batch


def test_an_adoption_that_was_never_promoted_is_pending(api):
    path = f"adoptions/{an_adoption().pk}/evidence/"

    reply = api.get(path).json()

    assert (reply["verdict"], reply["compared"], reply["requested_by"]) == ("pending", 0, None)
    assert "It has not been promoted." in api.get(path, {"format": "html"}).text
    assert faults(api.get(path, {"format": "pdf"}), 400) == [("invalid_value", "format")]


def test_a_batch_has_its_gravest_verdict_and_each_adoptions_own(api, batch, django_assert_num_queries):
    with django_assert_num_queries(8):
        reply = api.get(f"batches/{batch.pk}/evidence/").json()

    harmed = reply["adoptions"][0]
    assert (reply["verdict"], reply["compared"], reply["not_promoted"]) == ("changed", 24, 1)
    assert reply["counts"] == {"changed": 1, "incomplete": 1, "pending": 2, "unchanged": 1}
    assert reply["unexpected"] == [HARM | {"adoption": harmed["adoption"]}]
    assert [gap["code"] for gap in reply["unread"]] == ["no_earlier_read"]
    assert harmed == api.get(f"adoptions/{harmed['adoption']}/evidence/").json()
    waiting = batch.adoptions.filter(name="waiting").values("pk")
    assert count_verdicts(batch.adoptions, about_to_be=waiting) == reply["counts"]


def test_a_batchs_report_loads_only_the_adoptions_that_it_lists(api, batch, request):
    loaded = set()

    def note(instance, **_):
        loaded.add(instance.name)

    post_init.connect(note, Adoption)
    request.addfinalizer(lambda: post_init.disconnect(note, Adoption))

    api.get(f"batches/{batch.pk}/evidence/")

    assert loaded == {"proven", "harmed", "from-before", "under-way", "waiting"}


def test_the_report_stands_alone_and_keeps_values_as_text(api, batch):
    reply = api.get(f"batches/{batch.pk}/evidence/?format=html", headers={"Accept": "text/html"})

    assert reply["Content-Type"] == "text/html; charset=utf-8"
    assert not re.search(r"<script|<b>|src=|url\(|@import|href=\"(?!#|data:,)", reply.text)
    for text in ("&lt;script&gt;old", "ana", "ben", "no earlier read", "It waits for its turn", "Demote"):
        assert text in reply.text
    (style,) = re.findall(r"<style>(.*)</style>", reply.text, re.DOTALL)
    assert b64encode(hashlib.sha256(style.encode()).digest()).decode() in reply["Content-Security-Policy"]
