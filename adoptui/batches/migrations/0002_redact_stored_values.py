"""Applies the rule for secret values to what was stored under a narrower one."""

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


def rewrite(rows, name, edit):
    """`edit` is given a row's value of the field, and the row."""
    changed = [
        (row.pk, new) for row in rows.iterator() if (new := edit(old := getattr(row, name), row)) != old
    ]
    for pk, value in changed:
        rows.model.objects.filter(pk=pk).update(**{name: value})


def marks_for(manifest):
    group = manifest.get("apiVersion", "").partition("/")[0]
    if target := manifest.get("spec", {}).get("kubernetes"):
        group, manifest = target["group"], target
    controller = "ack" if group.endswith("k8s.aws") else "crossplane"
    return marks_named(f"{controller}:{group.partition('.')[0]}.{manifest.get('kind')}")


def redacted_changes(changes, item):
    marks = marks_for(item.adoption.manifest)

    def at(path, value):
        name, _, rest = path.partition(".")
        return {name: at(rest, value) if rest else value}

    def shown(path, value):
        return fields.REDACTED if fields.secret_paths(at(path, value), marks) else value

    return [c | {side: shown(c["field"], c[side]) for side in ("before", "after")} for c in changes]


def redacted_manifest(manifest, adoption):
    """Only Crossplane's were stored filled. A redacted manifest must only observe."""
    state, marks = manifest.get("spec", {}).get("forProvider", {}), marks_for(manifest)
    if not fields.secret_paths(state, marks):
        return manifest
    observing = {"forProvider": fields.redacted(state, marks), "managementPolicies": ["Observe"]}
    return manifest | {"spec": manifest["spec"] | observing}


def redacted_messages(node, row=None, name=""):
    if isinstance(node, list):
        return [redacted_messages(item) for item in node]
    if isinstance(node, dict):
        return {key: redacted_messages(value, name=key) for key, value in node.items()}
    return without_echoes(node) if node and name in ("message", "reason", "text") else node


def redact(apps, schema_editor):
    def rows(model):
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
