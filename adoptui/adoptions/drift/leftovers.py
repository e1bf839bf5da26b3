"""Fields that were removed in Git, and that the live CR still has.

A server-side apply removes only what nobody else holds, and ACK holds all that it once filled in.
"""

import json
import shlex
from collections.abc import Sequence

from django.utils import timezone

from adoptui.adoptions.drift.compare import forget
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.models import Baseline, CustomResource, Drift
from adoptui.core.rows import save_fields
from adoptui.mechanisms import KubeObject, fields
from adoptui.mechanisms.applied import applied_paths
from adoptui.mechanisms.kinds import value_at, with_value


def follow(edit: Edit, baseline: Baseline, obj: KubeObject | None) -> None:
    """`obj` is the managed CR, and None once the adoption only observes."""
    adoption, control = edit.adoption, edit.adoption.control
    root, applied = control.state_paths[0], set(applied_paths(obj)) if obj else set()
    state = fields.redacted(value_at(obj, root) or {}, control.marks) if applied else {}
    known = {tuple(drift.path): drift for drift in adoption.drift.exclude(fix="")}
    dropped = {
        path for path in {*map(tuple, baseline.applied), *known} - applied if path[: len(root)] == root
    }
    left = {
        path: value
        for path in dropped
        if path[:-1] not in dropped and (value := value_at(state, path[len(root) :])) is not None
    }
    save_fields(baseline, applied=sorted(applied))
    if news := sorted(path for path in left.keys() - known.keys() if ".".join(path) not in baseline.ignored):
        facts = {"adoption": adoption, "since": timezone.now(), "is_enforced": False}
        Drift.objects.bulk_create(
            Drift(path=path, after=left[path], fix=_fix(adoption.crs[-1], path), **facts) for path in news
        )
        edit.update(drifted=True)
        edit.audit("drift_found", {}, {"fields": [".".join(path) for path in news]})
    if ended := [drift for path, drift in known.items() if path not in left]:
        edit.audit("drift_ended", {}, {"fields": [drift.field for drift in ended]})
        forget(edit, ended)


def _fix(cr: CustomResource, path: Sequence[str]) -> str:
    patch = json.dumps(with_value({}, path[:-1], {path[-1]: None}))
    place = ["--namespace", cr.namespace] if cr.namespace else []
    command = ["kubectl", *place, "patch", cr.api_kind.crd_name, cr.name, "--type=merge", "--patch", patch]
    return f"Git has dropped this field, but the controller still holds it. Run: {shlex.join(command)}"
