"""Earlier CRs keep the file names that exports gave them, since Git may hold the only full copy."""

import hashlib
from typing import Any

from django.db import migrations

MAX_STEM_LENGTH = 200
FILLED_ONCE = 2  # the generation of a CR that was created without a spec, and then given one


def file_of(cr: Any) -> str:
    stem = f"{cr.kind.lower()}.{cr.group}_{cr.name}"
    if len(stem) > MAX_STEM_LENGTH:
        stem = f"{stem[:MAX_STEM_LENGTH]}-{hashlib.sha256(stem.encode()).hexdigest()[:8]}"
    return f"{cr.namespace or '_cluster'}/{stem}.yaml"


def forwards(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("adoptions", "CustomResource").objects
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), 500):
        crs = list(rows.filter(pk__in=ids[start : start + 500]).select_related("adoption"))
        for cr in crs:
            cr.file = file_of(cr)
            # A handover that is on offer has just checked the spec.
            is_checked = cr.adoption.pending_step == "hand_over" and cr.observed
            cr.settled_generation = cr.observed.get("generation", 0) if is_checked else FILLED_ONCE
        rows.bulk_update(crs, ["file", "settled_generation"])


class Migration(migrations.Migration):
    dependencies = [("adoptions", "0010_pull_requests")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
