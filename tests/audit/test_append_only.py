import pytest

from adoptui.audit.models import AppendOnly, Event
from adoptui.audit.services import record


@pytest.fixture
def event(db, actor):
    return record(actor, "cluster.changed", "cluster main", before={"a": 1, "b": 1}, after={"a": 1, "b": 2})


def test_an_event_keeps_only_what_differs(event):
    assert Event.objects.get().changes == {"b": [1, 2]}


@pytest.mark.parametrize(
    "tamper",
    [
        Event.save,
        Event.delete,
        lambda event: Event.objects.update(actor="other"),
        lambda event: Event.objects.all().delete(),
        lambda event: Event.objects.bulk_update([event], ["actor"]),
    ],
)
def test_the_models_neither_change_nor_delete_an_event(event, tamper):
    with pytest.raises(AppendOnly):
        tamper(event)


def test_an_admin_can_neither_add_change_nor_delete_an_event(event, client, users):
    client.force_login(users["admin"])
    stored = list(Event.objects.values())
    form = {"actor": "other", "post": "yes", "action": "delete_selected", "_selected_action": event.pk}

    statuses = [
        client.post(f"/admin/audit/event/{path}", form).status_code
        for path in ("add/", f"{event.pk}/change/", f"{event.pk}/delete/")
    ]
    client.post("/admin/audit/event/", form)

    assert statuses == [403, 403, 403]
    assert list(Event.objects.values()) == stored
