from typing import Any

from django.db import migrations, models


def fill(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("adoptions", "Adoption").objects
    rows.filter(may_exist=True).update(presence="sent")
    rows.filter(may_exist=True, replacing=True, state="queued").update(presence="stale")
    withheld = rows.filter(withheld=True, delivery="gitops")
    withheld.filter(may_exist=True).update(export_hold="pruning")
    withheld.filter(may_exist=False).update(export_hold="conflict")


def unfill(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("adoptions", "Adoption").objects
    rows.exclude(presence="absent").update(may_exist=True)
    rows.filter(presence="stale").update(replacing=True)
    rows.exclude(export_hold="").update(withheld=True)


class Migration(migrations.Migration):
    dependencies = [("adoptions", "0006_safe_handover"), ("batches", "0002_redact_stored_values")]

    operations = [
        migrations.RenameField("adoption", "handover", "pending_details"),
        migrations.RenameField("adoption", "stray", "unintended_resource"),
        migrations.AddField("adoption", "presence", models.CharField(default="absent", max_length=8)),
        migrations.AddField("adoption", "export_hold", models.CharField(blank=True, max_length=8)),
        migrations.RunPython(fill, unfill),
    ]
