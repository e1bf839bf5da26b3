"""Errors that quote a secret value."""

import json

import pytest

from adoptui.admission import validate
from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.audit.models import Event
from adoptui.kube import KubeError
from adoptui.mechanisms.echoes import without_echoes
from adoptui.notifications.models import Notification
from tests.admission.manifests import crossplane

SCRIPT = 'curl -H "Authorization: hunter2-x9" --retry 3\nexit'
TASK = {
    "apiVersion": "ecs.services.k8s.aws/v1alpha1",
    "kind": "TaskDefinition",
    "spec": {
        "containerDefinitions": [{"command": [SCRIPT], "environment": [{"name": "A", "value": "error"}]}]
    },
}
MACHINE = {
    "apiVersion": "sfn.aws.m.upbound.io/v1beta1",
    "kind": "StateMachine",
    "status": {"atProvider": {"definition": '{"Resource": "arn:aws:sqs:us-east-1:1:a", "Key": "hunter"}'}},
}


@pytest.mark.parametrize(
    "message",
    [
        f"ClientException: bad command {SCRIPT}",
        f"denied the request: {json.dumps(TASK)}",
        f"cannot parse {json.dumps(json.dumps(TASK))}",
        "unexpected token hunter2-x9.",
        "SCHEMA_VALIDATION_FAILED: 'hunter' is not supported",
        'spec.somethingElse: Invalid value: "a hunter": must be shorter',
        "Value 'my hunter' at 'input' failed to satisfy constraint",
        "Unreachable endpoint https://example.com/services/hunter?a=b.",
        "Unreachable endpoint amqp://me:hunter@example.com",
        'cannot change the value of the argument "user_data" from "a hunter" to "b"',
    ],
)
def test_a_quoted_secret_is_hidden(message):
    hidden = without_echoes(message, TASK, MACHINE)
    assert "hunter" not in hidden
    assert without_echoes(hidden) == hidden


@pytest.mark.parametrize(
    "message",
    [
        "api error AccessDenied: no Authorization for Resource arn:aws:sqs:us-east-1:1:a",
        "https://sqs.us-east-1.amazonaws.com/123456789012/orders does not exist",
        'metadata.name: Invalid value: "My_Queue": a lowercase subdomain',
        'cannot change the value of the argument "name" from "a" to "b"',
        "The API server at https://10.0.0.1:6443 cannot be reached.",
    ],
)
def test_other_words_stay(message):
    assert without_echoes(message, TASK, MACHINE) == message


def test_a_controllers_error_is_stored_and_sent_without_the_value(adopter, settings):
    settings.NOTIFY_URL = "http://127.0.0.1:1/"
    adoption = adopter.waiting("web", type="ecs.TaskDefinition")
    adopter.edit(adoption, {"spec": {"family": "web", **TASK["spec"]}})
    adopter.answer(adoption)
    adopter.answer(adoption, {"type": "ACK.Terminal", "status": "True", "message": f"Bad command: {SCRIPT}"})
    for model in (Adoption, CustomResource, Event, Notification):
        stored = str(list(model.objects.values()))
        assert ("Bad command" in stored, "hunter2" in stored) == (True, False)


def test_the_api_servers_refusal_does_not_quote_the_spec(adopter, cluster):
    adoption = adopter.waiting("web", type="ecs.TaskDefinition")
    kind, obj = adoption.crs[0].api_kind, adopter.edit(adoption, {"spec": {"family": "web", **TASK["spec"]}})
    with pytest.raises(KubeError, match=r"metadata\.labels") as refusal:
        cluster.client.patch(kind, obj, {"metadata": {"labels": {"a": SCRIPT}}})
    assert "hunter2" not in f"{refusal.value!r} {refusal.value.message}"


def test_lint_does_not_quote_a_secret_of_the_wrong_type():
    obj = crossplane("lambda.Function", parameters={"environment": {"variables": {"PIN": 90210417}}})
    (finding,) = [finding for finding in validate(obj) if finding.path[-1] == "PIN"]
    assert "90210417" not in repr(finding)
