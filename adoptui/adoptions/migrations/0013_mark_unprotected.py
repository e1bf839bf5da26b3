from typing import Any

from django.db import migrations


def mark(apps: Any, schema_editor: Any) -> None:
    managed = apps.get_model("adoptions", "Adoption").objects.filter(
        mode="manage", diagnosis__code="guards_removed"
    )
    for adoption in managed.prefetch_related("custom_resources"):
        *_, cr = adoption.custom_resources.all()
        if cr.observed and not cr.observed.get("retained", True):
            managed.filter(pk=adoption.pk).update(unprotected=True)


class Migration(migrations.Migration):
    dependencies = [("adoptions", "0012_attachments")]
    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
