import base64
import hmac
import json
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from adoptui.adoptions.edits import editing
from adoptui.batches.models import Batch
from adoptui.core.problems import Conflict
from adoptui.mechanisms import Diagnosis
from adoptui.notifications import sending
from adoptui.notifications.models import Notification
from adoptui.notifications.news import MAX_ITEMS, send_test
from tests.notifications.receiver import Receiver
from tests.web.rows import make_adoption, make_cluster, make_resource

GONE = Diagnosis("deleted_outside", "It is gone.", "Release it.")


@pytest.fixture
def receiver(settings):
    with Receiver() as running:
        settings.NOTIFY_URL, settings.PUBLIC_URL = f"{running.url}/secret-path", "https://adoptui.example"
        yield running


def degrade(name, actor):
    adoption = make_adoption(make_resource(name), "adopted")
    with editing(adoption.pk, actor) as edit:
        edit.move("degraded", GONE)
    return adoption


def send_all():
    for notification in Notification.objects.filter(state="queued"):
        Notification.objects.filter(pk=notification.pk).update(due_at=timezone.now())
        sending.send(notification.pk)


def test_a_degraded_adoption_is_told_once_signed_and_as_text(db, actor, receiver):
    adoption = degrade("<!channel> & co", actor)
    send_all()
    send_all()
    [(headers, body)] = receiver.posts
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    key = base64.b64decode(sending.signing_secret().removeprefix("whsec_"))
    assert (
        headers["webhook-signature"] == "v1," + base64.b64encode(hmac.digest(key, signed, "sha256")).decode()
    )
    text = json.loads(body)["text"]
    assert "&lt;!channel&gt; &amp; co" in text
    assert text.endswith(f"It is gone. Release it. <https://adoptui.example/adoptions/{adoption.pk}/|Open>")


def test_a_storm_is_one_message(db, actor, receiver, monkeypatch):
    monkeypatch.setattr("adoptui.notifications.news.GATHERING", timedelta(hours=1))
    for number in range(MAX_ITEMS + 3):
        degrade(f"bucket-{number}", actor)
    send_all()
    [message] = receiver.messages
    assert (message["count"], len(message["items"])) == (MAX_ITEMS + 3, MAX_ITEMS)
    assert message["text"].endswith("And 3 more.")


def test_a_change_that_is_rolled_back_tells_nothing(db, actor, receiver):
    with transaction.atomic():
        degrade("assets", actor)
        assert Notification.objects.exists()
        transaction.set_rollback(True)
    assert not Notification.objects.exists()


@pytest.mark.parametrize(
    ("statuses", "state"),
    [([503, 429, 200], "sent"), ([404], "failed"), ([302], "failed"), ([500] * 10, "failed")],
)
def test_only_a_passing_fault_is_tried_again(db, actor, receiver, statuses, state):
    receiver.statuses = list(statuses)
    send_test(actor=actor)
    for _ in range(12):
        send_all()
    assert (Notification.objects.get().state, len(receiver.posts)) == (state, len(statuses))
    assert len({headers["webhook-id"] for headers, _ in receiver.posts}) == 1


def test_the_url_shows_in_no_error_and_on_no_page(db, actor, receiver, client, users):
    client.force_login(users["admin"])
    receiver.stop()
    assert client.post("/notifications/").status_code == 302
    send_all()
    page = client.get("/notifications/").text
    assert "could not be reached" in page
    assert "secret-path" not in page + str(list(Notification.objects.values()))


def test_without_a_url_nothing_is_kept_and_a_test_says_what_to_set(db, actor):
    degrade("assets", actor)
    with pytest.raises(Conflict, match="Set ADOPTUI_NOTIFY_URL"):
        send_test(actor=actor)
    assert not Notification.objects.exists()


@pytest.mark.parametrize(
    ("state", "told"), [("running", 0), ("paused", 1), ("awaiting_approval", 1), ("done", 1)]
)
def test_a_promotion_that_awaits_approval_is_told_unless_its_batch_will(db, actor, receiver, state, told):
    sizes = {"max_in_flight": 1, "pause_after_failures": 1, "total": 1, "skipped_count": 0}
    batch = Batch.objects.create(cluster=make_cluster(), state=state, **sizes)
    pending = {"pending_action": "promote", "pending_step": "approval"}
    with editing(make_adoption(make_resource("a"), batch_id=batch.pk, **pending).pk, actor) as edit:
        edit.audit("promotion_requested", {}, {})
    assert Notification.objects.filter(event="approval.awaited").count() == told
