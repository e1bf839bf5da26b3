"""Holds each read of an adopted resource against its baseline."""

from collections.abc import Sequence
from typing import Any

from adoptui.adoptions.edits import Edit, editing_all
from adoptui.adoptions.models import Adoption, Baseline, Drift
from adoptui.adoptions.states import Mode, State
from adoptui.adoptions.status.evaluate import reconcile_state
from adoptui.audit.actors import Actor
from adoptui.catalog.configuration import TAGS, Difference
from adoptui.configuration import snapshots
from adoptui.configuration.models import Snapshot
from adoptui.core.rows import save_fields
from adoptui.mechanisms.control.base import CONTROLLER_TAGS
from adoptui.mechanisms.counterparts import lies_within, touches

WATCHED = (State.ADOPTED, State.DEGRADED)


def baseline_of(edit: Edit) -> Baseline:
    """The adoption's lock covers it."""
    return Baseline.objects.get_or_create(adoption=edit.adoption)[0]


def follow_reads(resources: Sequence[int], **_: Any) -> None:
    current = snapshots.current().filter(resource__in=resources)
    latest = dict(current.values_list("resource", "pk"))
    rows = Adoption.objects.filter(resource__in=list(latest), state__in=WATCHED).order_by()
    seen = rows.values_list("pk", "resource", "baseline__compared")
    if not (ids := [pk for pk, resource, compared in seen if compared != latest[resource]]):
        return
    with editing_all(ids, Actor.system("scanner")) as edits:
        for edit in (edit for edit in edits.values() if edit.adoption.state in WATCHED):
            if has_unread_spec(edit.adoption, baseline := baseline_of(edit)):
                edit.needs_settings_read = True  # only the live CR tells whether this is drift
            else:
                compare(edit, baseline, current.get(resource=edit.adoption.resource_id))


def has_unread_spec(adoption: Adoption, baseline: Baseline) -> bool:
    cr = adoption.crs[-1]
    if adoption.mode != Mode.MANAGE or adoption.is_under_way or cr.observation is None:
        return False
    return (cr.uid, cr.observation.generation) != (baseline.uid, baseline.generation)


def take(baseline: Baseline, snapshot: Snapshot) -> None:
    save_fields(baseline, settings=snapshot.settings, unread=snapshot.unread, taken_at=snapshot.confirmed_at)


def compare(
    edit: Edit,
    baseline: Baseline,
    snapshot: Snapshot,
    *,
    is_in_spec: bool = False,
    follows_spec: bool = False,
) -> None:
    """The controller has just filled its spec from AWS (`is_in_spec`), or enforced it (`follows_spec`)."""
    if baseline.taken_at is None:
        take(baseline, snapshot)
    known = {tuple(drift.path): drift for drift in edit.adoption.drift.filter(fix="")}
    found = [
        difference
        for difference in baseline.configuration.differences_to(snapshot.configuration)
        if not _is_exempt(difference.path, baseline)
        # A change of the spec can move settings that no field stands for.
        and not (
            follows_spec and difference.path not in known and not touches(difference.path, baseline.enforced)
        )
    ]
    # So it takes in what is exempt, what was not read before, and digests under a new key.
    kept = snapshot.configuration.filled_from(baseline.configuration)
    for difference in found:
        kept = kept.with_value(difference.path, difference.before)
    save_fields(baseline, **Baseline.columns_of(kept), compared=snapshot.pk)

    news = [d.field for d in found if _store(edit, baseline, snapshot, d, known.pop(d.path, None))]
    if is_in_spec:
        edit.adoption.drift.update(is_enforced=False)
    if news:
        edit.audit("drift_found", {}, {"fields": news})  # never values: events cannot be deleted
    if ended := [drift for drift in known.values() if snapshot.configuration.knows(drift.path[0])]:
        edit.audit("drift_ended", {}, {"fields": [drift.field for drift in ended]})
        forget(edit, ended)


def forget(edit: Edit, settled: Sequence[Drift]) -> None:
    """Once all that a handover changed is put back or accepted, its adoption recovers."""
    Drift.objects.filter(pk__in=[drift.pk for drift in settled]).delete()
    edit.update(drifted=edit.adoption.drift.exists())
    if edit.adoption.changed_by_handover and not edit.adoption.drifted:
        edit.update(changed_by_handover="")
        reconcile_state(edit)


def _is_exempt(path: Sequence[str], baseline: Baseline) -> bool:
    tag = path[1] if path[0] == TAGS and path[1:] else ""
    return (
        tag.startswith(CONTROLLER_TAGS)
        or tag in baseline.controller_tags
        or ".".join(path) in baseline.ignored
        or lies_within(path, baseline.left)
        or touches(path, baseline.awaited)
    )


def _store(
    edit: Edit, baseline: Baseline, snapshot: Snapshot, found: Difference, known: Drift | None
) -> bool:
    """Whether it is news."""
    if known and known.after == found.after:
        return False
    values = {
        "before": found.before,
        "after": found.after,
        "is_enforced": touches(found.path, baseline.enforced),
    }
    if known:
        save_fields(known, **values)
    else:
        Drift.objects.create(adoption=edit.adoption, path=found.path, since=snapshot.read_at, **values)
    edit.update(drifted=True)
    return True
