import pytest

from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.audit.services import record
from tests.api.conftest import api_as  # noqa: F401
from tests.web.rows import make_adoption, make_resource

LIST = "/admin/audit/event/"
COMMAND = [{"command": ["hunter2"]}]
CHANGES = {
    "observed_afresh": {"spec.definition": [COMMAND, "hunter2"]},
    "promotion_requested": {"changes": [None, [{"field": "definition", "before": None, "after": "hunter2"}]]},
    "manifest_renewed": {
        "manifest": [{"spec": {"forProvider": {"definition": "hunter2"}}}, {"spec": {"a": COMMAND}}]
    },
    "degraded": {"message": [None, "The definition cannot reach https://example.com/hunter2"]},
}


@pytest.mark.django_db
@pytest.mark.parametrize("verb", CHANGES)
def test_a_new_event_names_the_field_and_stores_no_value(verb):
    before, after = ({name: pair[side] for name, pair in CHANGES[verb].items()} for side in (0, 1))
    record(Actor("ci"), f"adoption.{verb}", "web", before=before, after=after)
    stored = str(Event.objects.values_list("changes").get())
    assert ("definition" in stored, "hunter2" in stored) == (True, False)


@pytest.mark.parametrize("verb", CHANGES)
def test_an_older_events_values_are_neither_shown_nor_found(verb, client, users, api_as):  # noqa: F811
    adoption = make_adoption(make_resource("web"))
    event = Event.objects.create(
        action=f"adoption.{verb}", target="the-target", changes=CHANGES[verb], adoption_id=adoption.pk
    )
    client.force_login(users["admin"])
    api = api_as("viewer")
    logs = [client.get(f"{LIST}{event.pk}/change/"), api.get("audit/"), api.get(f"audit/{event.pk}/")]
    texts = [reply.content for reply in logs] + [b"".join(client.get(f"{LIST}export/").streaming_content)]
    assert all(b"definition" in text for text in texts)
    texts += [client.get(path).content for path in ("/", f"/adoptions/{adoption.pk}/", LIST)]
    assert not any(b"hunter" in text for text in texts)

    def is_found(query):
        return b"the-target" in client.get(LIST, {"q": query}).content

    assert list(map(is_found, ["definition", "HUNT", 'definition "hunter2"'])) == [True, False, False]
    assert "hunter2" in str(Event.objects.values_list("changes").get(pk=event.pk))
