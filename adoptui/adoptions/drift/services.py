"""What an operator can do about drift."""

from uuid import UUID

from adoptui.adoptions.actions import live_applier, require_allowed
from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.drift.compare import baseline_of, forget
from adoptui.adoptions.edits import Edit, editing
from adoptui.adoptions.models import Adoption, Baseline, Drift
from adoptui.adoptions.promotion.services import take_back, update
from adoptui.adoptions.queries import load_adoption
from adoptui.adoptions.states import Action
from adoptui.audit.actors import Actor
from adoptui.configuration import snapshots
from adoptui.core.problems import Conflict, Problem
from adoptui.core.rows import save_fields
from adoptui.kube import KubeError
from adoptui.manifests.files import Change, changes_between
from adoptui.manifests.rendering import with_indented_policies
from adoptui.mechanisms import fields
from adoptui.mechanisms.control.catching_up import with_setting
from adoptui.mechanisms.kinds import value_at, with_value


def accept(*, drift: Drift, actor: Actor) -> None:
    """Where the controller would revert it, the spec must follow.

    Through Git that is one commit, if the new value can be written into it. Otherwise the controller reads
    AWS again while observe-only, and then manages again.
    """
    adoption, applier, changes = load_adoption(drift.adoption_id), "", None
    if drift.will_revert:
        applier = live_applier(adoption, actor)
        snapshots.read_on_request(adoption.resource)  # it may have been reverted since
        changes = None if delivery_of(adoption).is_direct else _changes_for(adoption, drift)
    with editing(adoption.pk, actor) as edit:
        current = _as_shown(edit, drift, applier)
        edit.audit("drift_accepted", {}, {"fields": [current.field]})
        if changes and current.will_revert and edit.adoption.pending_action in ("", Action.UPDATE):
            update(edit, changes)  # it is drift until that is merged
            return
        if not current.fix:
            baseline = baseline_of(edit)
            accepted = baseline.configuration.with_value(tuple(current.path), current.after)
            save_fields(baseline, **Baseline.columns_of(accepted))
        if current.will_revert and edit.adoption.pending_action in ("", Action.UPDATE):
            take_back(edit, resumes=True)
        forget(edit, [current])


def ignore(*, drift: Drift, actor: Actor) -> None:
    """Changes to the field are no longer reported. A controller that manages it still reverts them."""
    with editing(drift.adoption_id, actor) as edit:
        current, baseline = _as_shown(edit, drift), baseline_of(edit)
        save_fields(baseline, ignored=sorted({*baseline.ignored, current.field}), compared=None)
        edit.audit("drift_ignored", {}, {"fields": [current.field]})
        forget(edit, [current])


def stop_ignoring(*, adoption_id: UUID, actor: Actor, field: str) -> None:
    """From the value that the last scan gave it."""
    with editing(adoption_id, actor) as edit:
        edit.require_permission()
        baseline = Baseline.objects.filter(adoption=edit.adoption).first()
        if baseline is None or field not in baseline.ignored:
            raise Conflict(Problem("wrong_state", "field", "This field is not ignored."))
        save_fields(baseline, ignored=[name for name in baseline.ignored if name != field])
        edit.audit("drift_watched_again", {}, {"fields": [field]})


def _changes_for(adoption: Adoption, drift: Drift) -> list[Change] | None:
    control, root = adoption.control, adoption.control.state_paths[0]
    try:
        state = value_at(adoption.crs[-1].fetch(), root)
    except KubeError as error:
        raise Conflict(Problem(error.code, "cluster", error.message)) from error
    if not state or not (new := with_setting(control, state, tuple(drift.path), drift.after, [drift.before])):
        return None
    old_cr, new_cr = (with_indented_policies(with_value({}, root, side)) for side in (state, new))
    changes = list(changes_between(old_cr, new_cr, ()))
    before, after = (set(fields.secrets_in(side, control.marks)) for side in (state, new))
    return changes if before == after else None  # a secret goes neither into the database nor into Git


def _as_shown(edit: Edit, shown: Drift, applier: str = "") -> Drift:
    require_allowed(edit, lambda _: None, applier)
    current = edit.adoption.drift.filter(pk=shown.pk).first()
    if current is None or current.after != shown.after:
        message = (
            f"{shown.field} has changed again in AWS, or was settled meanwhile. Look at its drift again."
        )
        raise Conflict(Problem("drift_changed", "", message))
    return current
