"""Which commit an adoption waits for, and what that does to a file that Git already holds."""

from collections.abc import Iterator

from django.db.models import Q, TextChoices

from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.states import ENDED, ExportHold, Mode, State, Step
from adoptui.manifests.files import Change, Place
from adoptui.mechanisms import ADOPTION_LABEL, KubeObject
from adoptui.mechanisms.kinds import HANDOVER_ANNOTATION, REDACTED_ANNOTATION, annotations_of, value_at

ANNOTATIONS = ("metadata", "annotations")
LEAVING = (State.QUEUED, State.RELEASING)
# Those for which `awaited_commit` may say something.
MAY_AWAIT_COMMIT = Q(state__in=[*LEAVING, State.WAITING, State.DEGRADED]) | ~Q(pending_step="")


class Commit(TextChoices):
    ADOPT = "adopt"
    UNLIST = "unlist"  # so that a new CR reads AWS afresh
    OBSERVE = "observe"
    PROMOTE = "promote"
    UPDATE = "update"
    DEMOTE = "demote"
    RETAIN = "retain"
    RELEASE = "release"


OF_STEPS: dict[str, Commit] = {
    Step.OBSERVE: Commit.OBSERVE,
    Step.HAND_OVER: Commit.PROMOTE,
    Step.TAKE_BACK: Commit.DEMOTE,
    Step.UPDATE: Commit.UPDATE,
}


def awaited_commit(adoption: Adoption) -> Commit | None:
    """Until the cluster shows it. None also while adoptui or the controller prepares the next one."""
    if delivery_of(adoption).is_direct or adoption.state in (State.AWAITING_APPROVAL, *ENDED):
        return None
    if adoption.export_hold == ExportHold.PRUNING:
        if adoption.crs[1:] and adoption.crs[0].observed is None:
            return None  # Git does not hold what its controller derived
        return Commit.RELEASE if adoption.state == State.RELEASING else Commit.UNLIST
    if adoption.state in LEAVING:
        seen = adoption.crs[-1].observation
        return Commit.RETAIN if seen and not seen.retained and len(adoption.crs) == 1 else None
    if adoption.is_under_way:
        return _of_step(adoption)
    first = adoption.crs[0]
    is_due = first.is_removal_asked if first.lost else adoption.state == State.WAITING
    return Commit.ADOPT if is_due and first.observed is None else None


def is_being_prepared(adoption: Adoption) -> bool:
    """Whether its next commit is a moment away."""
    if adoption.state in LEAVING or adoption.pending_step == Step.REMOVE:
        return not (adoption.export_hold or awaited_commit(adoption)) and adoption.due_at is not None
    is_preparing = adoption.pending_step in (Step.PREPARE, Step.OBSERVE) and adoption.state == State.ADOPTED
    return is_preparing and awaited_commit(adoption) is None


def place_of(adoption: Adoption) -> Place:
    if adoption.state in ENDED or (adoption.export_hold and adoption.state == State.RELEASING):
        return Place.ABSENT
    return Place.UNLISTED if adoption.export_hold else Place.LISTED


def changes_for(adoption: Adoption, commit: Commit | None, target: KubeObject) -> Iterator[Change]:
    """`target` is the kind's own CR, as it is offered."""
    control, first = adoption.control, adoption.control.manifest()
    if adoption.is_foreign:
        label = ("metadata", "labels", ADOPTION_LABEL)
        yield Change(path=label, to=str(adoption.pk), is_forced=bool(commit))
    if commit == Commit.UPDATE:
        yield from pending.operation_of(adoption).changes
    elif commit or adoption.mode == Mode.OBSERVE:
        # Without a commit, this only takes back what was pulled for a promotion that has since ended.
        marks = [(*ANNOTATIONS, HANDOVER_ANNOTATION)] if commit else []
        for path in (*control.guard_paths, *marks):
            yield Change(path=path, to=value_at(target, path), is_forced=bool(commit))
    if commit in (Commit.ADOPT, Commit.OBSERVE, Commit.PROMOTE):
        names = {*annotations_of(target), REDACTED_ANNOTATION} - {HANDOVER_ANNOTATION}
        paths = {*control.state_paths, *((*ANNOTATIONS, name) for name in names)} - {*control.guard_paths}
        for path in sorted(paths):
            yield Change(path=path, to=value_at(target, path), was=value_at(first, path))


def _of_step(adoption: Adoption) -> Commit | None:
    mark = annotations_of(adoption.manifest).get(HANDOVER_ANNOTATION)
    is_on_offer = adoption.pending_step == Step.UPDATE or mark == pending.operation_of(adoption).mark
    is_awaited = is_on_offer and not pending.is_sent(adoption)
    return OF_STEPS.get(adoption.pending_step) if is_awaited else None
