from typing import Any

from django.db import migrations

from adoptui.owners.kubernetes.controller_tags import by_tags


def note_controllers(apps: Any, schema_editor: Any) -> None:
    """A scan rewrites only the rows that changed, so it would never get to these."""
    Ownership = apps.get_model("owners", "Ownership")
    rows = apps.get_model("inventory", "Resource").objects.order_by()
    creators = {
        fingerprint: creator
        for fingerprint, *facts in rows.values_list("fingerprint", "type", "name", "tags").iterator()
        if (creator := by_tags(*facts))
    }
    ownerships = [
        Ownership(resource_id=pk, kind="controller", source=creator.name, address=creator.evidence)
        for pk, fingerprint, parent in rows.values_list("pk", "fingerprint", "part_of").iterator()
        if (creator := creators.get(fingerprint) or creators.get(parent))
    ]
    Ownership.objects.bulk_create(ownerships, 500)


def forget_controllers(apps: Any, schema_editor: Any) -> None:
    apps.get_model("owners", "Ownership").objects.filter(kind="controller").delete()


class Migration(migrations.Migration):
    dependencies = [("owners", "0003_controllers")]

    operations = [migrations.RunPython(note_controllers, forget_controllers)]
