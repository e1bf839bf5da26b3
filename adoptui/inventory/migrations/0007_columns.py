from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def drop_text_tables(apps: Any, schema_editor: Any) -> None:
    """No model described them. `search.install` builds their successors."""
    for table in ("inventory_words", "inventory_letters", "inventory_text", "inventory_stale"):
        schema_editor.execute(f"DROP TABLE IF EXISTS {table}")
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("DROP FUNCTION IF EXISTS inventory_letters")


class Migration(migrations.Migration):
    dependencies = [
        ("inventory", "0006_drop_index_triggers"),
    ]

    operations = [
        migrations.RunPython(drop_text_tables, migrations.RunPython.noop),
        migrations.DeleteModel(
            name="Entry",
        ),
        migrations.DeleteModel(
            name="StackEntry",
        ),
        migrations.DeleteModel(
            name="Tally",
        ),
        migrations.RemoveIndex(
            model_name="resource",
            name="inventory_r_name_0191ca_idx",
        ),
        migrations.RemoveIndex(
            model_name="resource",
            name="inventory_r_type_76868a_idx",
        ),
        migrations.RemoveIndex(
            model_name="resource",
            name="inventory_r_state_91863d_idx",
        ),
        migrations.RemoveIndex(
            model_name="resource",
            name="left_to_do",
        ),
        migrations.AddField(
            model_name="resource",
            name="adoption_covers_parts",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="resource",
            name="owner_covers_parts",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="resource",
            name="owner_kinds",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="resource",
            name="stacks",
            field=models.TextField(default="[]"),
        ),
        migrations.AddField(
            model_name="resource",
            name="triage",
            field=models.CharField(
                blank=True,
                choices=[("left", "Left to do"), ("will_not_adopt", "Will not adopt")],
                default="left",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="resource",
            name="account",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="resources",
                to="inventory.account",
            ),
        ),
    ]
