"""Applies the rule for secret values to what was stored under a narrower one."""

from typing import Any

from django.db import migrations

from adoptui.catalog.handover import marks_named
from adoptui.mechanisms import fields
from adoptui.mechanisms.echoes import without_echoes
from adoptui.mechanisms.kinds import HANDOVER_ANNOTATION

MESSAGES = {
    "adoptions.Adoption": ["diagnosis", "warnings"],
    "adoptions.CustomResource": ["observed"],
    "batches.Batch": ["diagnosis"],
    "batches.OperationItem": ["errors"],
    "notifications.Notification": ["items"],
}
URL_DETAILS = {"ecr.PullThroughCacheRule": "upstreamRegistryURL", "eks.IdentityProviderConfig": "issuerURL"}


def rewrite(rows: Any, name: str, edit: Any) -> None:
    """`edit` is given a row's value of the field, and the row."""
    changed = [
        (row.pk, new) for row in rows.iterator() if (new := edit(old := getattr(row, name), row)) != old
    ]
    for pk, value in changed:
        rows.model.objects.filter(pk=pk).update(**{name: value})


def marks_for(manifest: Any) -> Any:
    group = manifest.get("apiVersion", "").partition("/")[0]
    if target := manifest.get("spec", {}).get("kubernetes"):
        group, manifest = target["group"], target
    controller = "ack" if group.endswith("k8s.aws") else "crossplane"
    return marks_named(f"{controller}:{group.partition('.')[0]}.{manifest.get('kind')}")


def redacted_changes(changes: Any, item: Any) -> Any:
    marks = marks_for(item.adoption.manifest)

    def at(path: str, value: Any) -> Any:
        name, _, rest = path.partition(".")
        return {name: at(rest, value) if rest else value}

    def shown(path: str, value: Any) -> Any:
        return fields.REDACTED if fields.secret_paths(at(path, value), marks) else value

    return [c | {side: shown(c["field"], c[side]) for side in ("before", "after")} for c in changes]


def redacted_manifest(manifest: Any, adoption: Any) -> Any:
    """Only Crossplane's were stored filled. A redacted manifest must only observe."""
    state, marks = manifest.get("spec", {}).get("forProvider", {}), marks_for(manifest)
    if not fields.secret_paths(state, marks):
        return manifest
    observing = {"forProvider": fields.redacted(state, marks), "managementPolicies": ["Observe"]}
    return manifest | {"spec": manifest["spec"] | observing}


def redacted_messages(node: Any, row: Any = None, name: str = "") -> Any:
    if isinstance(node, list):
        return [redacted_messages(item) for item in node]
    if isinstance(node, dict):
        return {key: redacted_messages(value, name=key) for key, value in node.items()}
    return without_echoes(node) if node and name in ("message", "reason", "text") else node


def redact(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.order_by()

    adoptions = rows("adoptions.Adoption")
    rewrite(
        adoptions.filter(manifest__metadata__annotations__has_key=HANDOVER_ANNOTATION),
        "manifest",
        redacted_manifest,
    )
    rewrite(rows("batches.OperationItem").select_related("adoption"), "changes", redacted_changes)
    for model, names in MESSAGES.items():
        for name in names:
            rewrite(rows(model).only(name), name, redacted_messages)
    rewrite(
        rows("inventory.Resource").filter(type__in=URL_DETAILS),
        "details",
        lambda details, row: {
            name: value for name, value in details.items() if name != URL_DETAILS[row.type]
        },
    )


class Migration(migrations.Migration):
    dependencies = [
        ("adoptions", "0005_pending_step_index"),
        ("batches", "0001_initial"),
        ("inventory", "0005_index"),
        ("notifications", "0001_initial"),
    ]
    operations = [migrations.RunPython(redact, migrations.RunPython.noop)]
