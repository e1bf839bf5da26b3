from django.db import migrations, models

LISTED = ("name", "id", "state", "type", "region", "account", "aws_owned", "triage", "owner_kinds")
FIRST = ("name", "type", "region", "state", "account", "owner_kinds", "triage")
INDEXES = {
    **{f"resource_by_{first}": list(dict.fromkeys([first, *LISTED])) for first in FIRST},
    "resource_counts": ["type", "state", "triage", "owner_kinds", "aws_owned"],
    "resource_stack_counts": ["stacks", "account", "triage"],
}


class Migration(migrations.Migration):
    dependencies = [("inventory", "0008_fill_columns")]

    operations = [
        migrations.AddIndex("resource", models.Index(fields=fields, name=name))
        for name, fields in INDEXES.items()
    ]
