"""The migration that hides what was stored under a narrower rule."""

from importlib import import_module

import pytest
from django.apps import apps

from adoptui.adoptions.models import Adoption
from adoptui.batches.models import OperationItem
from adoptui.inventory.models import Resource
from adoptui.notifications.models import Notification
from tests.web.rows import make_adoption, make_batch, make_resource

migration = import_module("adoptui.batches.migrations.0002_redact_stored_values")
ECHO = "Cannot reach https://example.com/hunter2"


@pytest.mark.django_db
def test_stored_plans_manifests_and_messages_lose_their_secret_values():
    adoption = make_adoption(make_resource("a"))
    manifest = {
        "apiVersion": "sfn.aws.upbound.io/v1beta2",
        "kind": "StateMachine",
        "metadata": {"annotations": {"adoptui/handover": "mark"}},
        "spec": {
            "managementPolicies": ["Observe", "Update"],
            "forProvider": {"definition": "hunter2", "type": "EXPRESS"},
        },
    }
    Adoption.objects.update(manifest=manifest, diagnosis={"code": "a", "message": ECHO, "fix": "Mend it."})
    adoption.custom_resources.update(observed={"conditions": [{"message": ECHO}]})
    kept = {"field": "type", "before": None, "after": "EXPRESS"}
    OperationItem.objects.create(
        operation=make_batch().operations.create(),
        adoption=adoption,
        changes=[kept, {"field": "definition", "before": "hunter2", "after": "hunter2!"}],
        errors=[{"message": ECHO}],
    )
    Notification.objects.create(items=[{"text": ECHO}])
    rule = make_resource("b")
    details = {"upstreamRegistryURL": "hunter2"}
    Resource.objects.filter(pk=rule.pk).update(type="ecr.PullThroughCacheRule", details=details)

    migration.redact(apps, None)

    models = (Adoption, adoption.custom_resources.model, OperationItem, Notification, Resource)
    assert [model for model in models if "hunter2" in str(list(model.objects.values()))] == []
    assert OperationItem.objects.get().changes[0] == kept
    assert Adoption.objects.get().manifest["spec"] == {
        "managementPolicies": ["Observe"],
        "forProvider": {"definition": "(redacted)", "type": "EXPRESS"},
    }
