from typing import Any

from django.db import migrations
from django.utils import timezone

READ_ONLY = "services.k8s.aws/read-only"


def guard_stored_manifests(apps: Any, schema_editor: Any) -> None:
    """A promotion of ACK through Git stored, and offered, a manifest with neither a spec nor read-only."""
    for adoption in apps.get_model("adoptions", "Adoption").objects.filter(
        mechanism="ack", delivery="gitops"
    ):
        annotations = adoption.manifest["metadata"]["annotations"]
        if READ_ONLY in annotations or adoption.manifest.get("spec"):
            continue
        annotations[READ_ONLY] = "true"
        seen = adoption.custom_resources.get().observed or {}
        if adoption.pending_step == "hand_over" and seen.get("handover") != adoption.handover["mark"]:
            adoption.pending_step = "observe"
        adoption.save(update_fields=["manifest", "pending_step"])


def forget_specs(apps: Any, schema_editor: Any) -> None:
    for adoption in apps.get_model("adoptions", "Adoption").objects.filter(handover__has_key="before"):
        del adoption.handover["before"]
        adoption.save(update_fields=["handover"])


def look_at_every_cr_again(apps: Any, schema_editor: Any) -> None:
    """The tracker skips a version that it has seen, and never noted whether that had a spec."""
    apps.get_model("adoptions", "CustomResource").objects.filter(active=True).update(resource_version="")


def resume_pending_actions(apps: Any, schema_editor: Any) -> None:
    pending = apps.get_model("adoptions", "Adoption").objects.exclude(pending_step__in=["", "approval"])
    pending.update(due_at=timezone.now(), attempts=0)


class Migration(migrations.Migration):
    dependencies = [("adoptions", "0005_pending_step_index")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (guard_stored_manifests, forget_specs, look_at_every_cr_again, resume_pending_actions)
    ]
