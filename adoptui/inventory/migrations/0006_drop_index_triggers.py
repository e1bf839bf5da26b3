from typing import Any

from django.db import migrations


def drop_triggers(apps: Any, schema_editor: Any) -> None:
    with schema_editor.connection.cursor() as cursor:
        if schema_editor.connection.vendor == "sqlite":
            cursor.execute(
                "SELECT name FROM sqlite_master WHERE type = 'trigger' AND name GLOB 'inventory_index_*'"
            )
            statements = [f"DROP TRIGGER {name}" for (name,) in cursor.fetchall()]
            statements.append("DROP VIEW IF EXISTS inventory_stale")
        else:
            cursor.execute(
                "SELECT proname FROM pg_proc WHERE proname ~ '^inventory_index_' AND pg_function_is_visible(oid)"
            )
            statements = [f"DROP FUNCTION {name} CASCADE" for (name,) in cursor.fetchall()]
        for statement in statements:
            cursor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("inventory", "0005_index")]

    # The triggers name these apps' tables, which cannot be altered while they do.
    run_before = [("adoptions", "0006_safe_handover"), ("owners", "0003_controllers")]

    operations = [migrations.RunPython(drop_triggers, migrations.RunPython.noop)]
