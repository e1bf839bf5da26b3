from django.db import migrations, models

LISTED = ("name", "id", "state", "type", "region", "account", "aws_owned", "triage", "owner_kinds")
LEADING = {
    "name": ["name"],
    "type": ["type", "state", "triage"],
    "region": ["region"],
    "state": ["state"],
    "account": ["account", "type", "region"],
    "owner": ["owner_kinds"],
    "triage": ["triage", "account", "stacks"],
}


class Migration(migrations.Migration):
    dependencies = [("inventory", "0008_fill_columns")]

    operations = [
        migrations.AddIndex(
            "resource",
            models.Index(fields=list(dict.fromkeys([*leading, *LISTED])), name=f"resource_by_{name}"),
        )
        for name, leading in LEADING.items()
    ]
