"""An operator can mark a redacted value as plain."""

import pytest
import yaml

from adoptui.access.limits import add_limit
from adoptui.adoptions.models import Adoption
from adoptui.audit.models import Event
from tests.api.replies import faults

KEY = "AKIA" + "IOSFODNN7EXAMPLE"
VARIABLES = {"LOG_LEVEL": "info", "TOKEN": "hunter2", "KEY": KEY}
CONTAINER = {
    "name": "web",
    "environment": [{"name": name, "value": value} for name, value in VARIABLES.items()],
}


@pytest.fixture
def adoption(promoter):
    adoption = promoter.adopter.queued("web", type="ecs.TaskDefinition", delivery="gitops")
    promoter.commit(adoption)
    promoter.adopter.edit(adoption, {"spec": {"family": "web", "containerDefinitions": [CONTAINER]}})
    return promoter.adopter.answer(adoption)


def exported(promoter, adoption):
    (container,) = yaml.safe_load(promoter.export(adoption, full=True))["spec"]["containerDefinitions"]
    return [pair["value"] for pair in container["environment"]]


def test_only_the_named_value_is_exported_and_never_a_credential(promoter, adoption, api_as):
    api, path = api_as("operator"), f"adoptions/{adoption.pk}/"
    names = api.get(f"{path}redactions/").json()["redacted"]
    assert names == [f"containerDefinitions.environment.{name}" for name in sorted(VARIABLES)]
    assert "environment.LOG_LEVEL" in " ".join(error.message for error in promoter.plan(adoption).errors)

    api.post(f"{path}plain/", {"names": ["LOG_LEVEL", "KEY", "OKEN", "environment"]}, format="json")
    assert exported(promoter, adoption) == ["info", "(redacted)", "(redacted)"]
    event = Event.objects.get(action="adoption.marked_plain")
    assert (event.actor, "LOG_LEVEL" in event.changes["fields"][1]) == ("operator", True)
    api.post(f"{path}plain/", {"names": ["LOG_LEVEL"], "plain": False}, format="json")
    assert exported(promoter, adoption) == ["(redacted)"] * 3


def test_a_batch_is_marked_whole_or_not_at_all(batcher, api_as, cluster):
    batch = batcher.start(batcher.buckets(2), delivery="gitops")
    api, path = api_as("operator"), f"batches/{batch.pk}/plain/"
    assert faults(api.post(path, {"names": []}, format="json"), 400) == [("invalid_value", "names")]
    assert api.post(path, {"names": ["A"]}, format="json").json() == {"adoptions": 2}
    add_limit(actor=batcher.actor, cluster=cluster, user="operator", namespaces=["elsewhere"])
    assert api.post(path, {"names": ["B"]}, format="json").status_code == 403
    assert list(Adoption.objects.values_list("plain", flat=True)) == [["A"], ["A"]]
