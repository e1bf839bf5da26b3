"""What Git should hold for one adoption."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import cast

from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion.review import filled_state
from adoptui.adoptions.states import Mode, State, Step
from adoptui.core.problems import Conflict, Problem
from adoptui.manifests.rendering import with_indented_policies
from adoptui.mechanisms import KubeObject, fields
from adoptui.mechanisms.applied import applied_fields
from adoptui.mechanisms.appliers import applier_of
from adoptui.mechanisms.guards import is_safe, require_safe
from adoptui.mechanisms.kinds import HANDOVER_ANNOTATION, REDACTED_ANNOTATION, annotations_of, with_value

# Flux's postBuild would blank each ${…}, such as an IAM policy's variables.
NO_SUBSTITUTION = {"kustomize.toolkit.fluxcd.io/substitute": "disabled"}


@dataclass(frozen=True)
class Entry:
    objects: list[KubeObject]
    is_filled: bool = False  # it holds the resource's settings, and not only its name
    note: str = ""
    kept: Problem | None = None  # why Git's own copy of the last object must stay as it is


def offered(obj: KubeObject) -> KubeObject:
    """Every exported object passes through here."""
    obj = with_indented_policies(deepcopy(require_safe(obj)))
    obj["metadata"]["annotations"] = annotations_of(obj) | NO_SUBSTITUTION
    return obj


def takes_live_state(adoption: Adoption) -> bool:
    """Only the live CR tells whether Git holds more than its name."""
    return not is_stored_step(adoption) and bool(adoption.crs[-1].uid)


def entry_for(adoption: Adoption, obj: KubeObject | None, *, full: bool) -> Entry:
    """`obj` is the live CR. Raises Refused or KubeError."""
    if is_stored_step(adoption):
        entry = _stored_step(adoption)
    elif obj is None:
        entry = _gone(adoption)
    else:
        entry = _from_live(adoption, _as_git_wants(adoption, obj), full=full)
    return replace(entry, objects=[offered(obj) for obj in entry.objects])


def shown_manifest(adoption: Adoption, *, with_state: bool) -> KubeObject:
    """For pages and the API. The manifest of a step is filled, and is stale once that step is over."""
    if HANDOVER_ANNOTATION not in annotations_of({"metadata": {}, **adoption.manifest}):
        return cast(KubeObject, adoption.manifest)
    step = _stored_step(adoption) if is_stored_step(adoption) else None
    return step.objects[0] if step and (with_state or not step.is_filled) else adoption.control.observing()


def is_stored_step(adoption: Adoption) -> bool:
    return not delivery_of(adoption).is_direct and adoption.pending_step in (Step.OBSERVE, Step.HAND_OVER)


def _is_leaving(adoption: Adoption) -> bool:
    """Whether somebody has asked for what the next commit does."""
    is_changing_mode = adoption.is_under_way and adoption.pending_step != Step.UPDATE
    return is_changing_mode or adoption.state in (State.QUEUED, State.RELEASING)


def _is_managing(adoption: Adoption) -> bool:
    return adoption.mode == Mode.MANAGE and not _is_leaving(adoption)


def _stored_step(adoption: Adoption) -> Entry:
    control, manifest = adoption.control, adoption.manifest
    if manifest["kind"] != adoption.crs[-1].kind:  # an AdoptedResource
        return Entry([manifest])
    state = control.stated(manifest)
    if fields.secret_paths(state, control.marks):
        return _redacted(adoption, state)
    if not is_safe(manifest):
        return Entry([control.observing()])
    return Entry([manifest], is_filled=bool(state.keys() - _identity_fields(adoption)))


def _gone(adoption: Adoption) -> Entry:
    entry = Entry([adoption.control.observing()])
    if delivery_of(adoption).is_direct or not _is_managing(adoption):
        return entry
    message = f"{adoption.crs[-1]} is gone from the cluster, so only Git has its settings. If not, retry it."
    return replace(entry, kept=Problem("wrong_state", "state", message))


def _as_git_wants(adoption: Adoption, obj: KubeObject) -> KubeObject:
    """With the drift that was accepted, and without the fields that were removed in Git."""
    for change in adoption.pending.changes if adoption.pending else ():
        obj = with_value(obj, change.path, change.to)
    for leftover in adoption.drift.exclude(fix="") if adoption.drifted else ():
        obj = with_value(obj, leftover.path, None)
    return obj


def _from_live(adoption: Adoption, obj: KubeObject, *, full: bool) -> Entry:
    control, is_managing = adoption.control, _is_managing(adoption)
    # A shorter manifest would take these fields away from the live CR.
    is_applied = bool(applied_fields(obj) - _identity_fields(adoption))
    if full and adoption.state == State.ADOPTED and not (is_managing or adoption.is_under_way):
        state = filled_state(adoption, obj)
    elif is_managing or is_applied:
        state = fields.without_system_tags(control.stated(obj))
    else:
        return Entry([control.observing()])
    if fields.secret_paths(state, control.marks) or fields.has_redactions(state):
        entry = _with_secrets(adoption, obj, state, is_applied=is_applied, full=full)
    elif is_managing and not state:
        note = f"{adoption.crs[-1]} has no spec, so this makes it observe-only."
        entry = Entry([control.manifest()], note=note)
    else:
        entry = Entry([control.manifest(state, manage=is_managing, left=control.left_in(obj))], True)
    if kept := {name: obj["spec"][name] for name in control.kept_fields if name in obj["spec"]}:
        entry.objects[0]["spec"] |= kept
    if is_managing and is_applied and (mark := annotations_of(obj).get(HANDOVER_ANNOTATION)):
        entry.objects[0]["metadata"]["annotations"][HANDOVER_ANNOTATION] = mark  # as it was committed
    adopted_resource = [adoption.manifest] if len(adoption.crs) > 1 else []
    return replace(entry, objects=[*adopted_resource, *entry.objects])


def _with_secrets(
    adoption: Adoption, obj: KubeObject, state: KubeObject, *, is_applied: bool, full: bool
) -> Entry:
    """A redacted manifest only observes, so it must not take the place of one that is complete or manages."""
    entry, cr = _redacted(adoption, state), adoption.crs[-1]
    if _is_leaving(adoption) and not is_applied:
        return entry
    demoting = replace(entry, note=f"{cr} is managed. This copy only observes, so applying it demotes that.")
    is_managing = _is_managing(adoption)
    if fields.has_redactions(state) or REDACTED_ANNOTATION in annotations_of(obj):
        return demoting if is_managing else entry
    paths = ", ".join(fields.secret_paths(state, adoption.control.marks))
    cause = f"{cr} has values in {paths}, which adoptui never exports."
    if _is_leaving(adoption):
        cause += " Make that copy observe-only yourself, or let `adoptui pull` do it."
    if is_applied or (is_managing and (not delivery_of(adoption).is_direct or applier_of(obj))):
        return replace(entry, kept=Problem("redacted_spec", "spec", cause))
    if is_managing and not full:
        fix = "Demote it, or ask for a full export (full=true), which gives a copy that only observes."
        raise Conflict(Problem("redacted_spec", "full", f"{cause} {fix}"))
    return demoting if is_managing else entry


def _redacted(adoption: Adoption, state: KubeObject) -> Entry:
    control = adoption.control
    manifest = control.manifest(fields.redacted(state, control.marks))  # observe-only
    paths = fields.secret_paths(state, control.marks)
    manifest["metadata"]["annotations"][REDACTED_ANNOTATION] = ", ".join(paths)
    return Entry([manifest], is_filled=True)


def _identity_fields(adoption: Adoption) -> set[str]:
    return set(adoption.control.stated(adoption.control.manifest()))
