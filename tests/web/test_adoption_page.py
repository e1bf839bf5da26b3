import re

import pytest
import yaml

from adoptui.adoptions.states import State
from tests.web.rows import make_adoption, make_resource


def page_of(client, adoption):
    return client.get(f"/adoptions/{adoption.pk}/").text


@pytest.mark.parametrize(
    ("state", "disabled"),
    [
        ("queued", ["retry"]),
        ("adopted", ["retry", "cancel"]),
        ("failed", ["cancel"]),
        ("releasing", ["retry", "cancel", "release"]),
    ],
)
def test_what_the_state_forbids_is_disabled_with_its_reason(operator, state, disabled):
    page = page_of(operator, make_adoption(make_resource("assets"), state))
    assert re.findall(r'role="tooltip" id="why-not-(\w+)">\w', page) == disabled


@pytest.mark.parametrize("state", State.values)
def test_the_page_is_live_until_the_adoption_ends(viewer, state):
    page = page_of(viewer, make_adoption(make_resource("assets"), state))
    assert ("data-live" in page) is (state not in ("cancelled", "released"))


def test_the_page_opens_with_the_diagnosis_and_its_fix(viewer):
    page = page_of(viewer, make_adoption(make_resource("assets"), "failed", "Denied."))
    assert (
        page.index("Denied.") < page.index("Mend: Denied.") < page.index("Timeline") < page.index("Manifest")
    )


@pytest.mark.parametrize(
    ("state", "action", "outcome"),
    [("failed", "retry", "queued"), ("queued", "cancel", "cancelled"), ("adopted", "release", "releasing")],
)
def test_an_action_is_done_once_and_shows_in_the_timeline(operator, state, action, outcome):
    adoption = make_adoption(make_resource("assets"), state)
    first, second = (operator.post(f"/adoptions/{adoption.pk}/{action}/", follow=True) for _ in range(2))
    assert first.context["adoption"].state == outcome
    assert [entry.person for entry in second.context["timeline"]] == ["operator"]
    assert outcome in str(next(iter(second.context["messages"])))


def test_the_manifest_downloads_as_yaml(viewer):
    adoption = make_adoption(make_resource("1e3"))
    response = viewer.get(f"/adoptions/{adoption.pk}/manifest.yaml")
    assert yaml.safe_load(response.text) == adoption.manifest
    assert response["Content-Disposition"] == f'attachment; filename="{adoption.name}.yaml"'


def test_a_resource_lists_its_earlier_adoptions(viewer):
    resource = make_resource("assets")
    adoptions = [make_adoption(resource, state) for state in ("released", "adopted")]
    assert viewer.get(f"/resources/{resource.pk}/").context["history"] == adoptions[::-1]
