"""A batch promotes one resource of each kind first, and the others only once that one is proven."""

from django.db.models import Min, Q, QuerySet

from adoptui.adoptions.models import Adoption, Evidence, Verdict
from adoptui.adoptions.states import Action, Mode, State
from adoptui.batches.models import Batch, ItemState, Operation, OperationItem
from adoptui.mechanisms import Diagnosis

MAX_TOGETHER_THROUGH_GIT = 50  # a trial costs a further round of commits
PROOF_FAILED = "proof_failed"
FIX = "Read its evidence. Resume to go on with the rest, or cancel."


def next_items(batch: Batch, operation: Operation, most: int) -> list[OperationItem]:
    pending = operation.items.filter(state=ItemState.PENDING)
    if not batch.is_paced and operation.total <= MAX_TOGETHER_THROUGH_GIT:
        return list(pending[:most])
    unproven = _evidence(operation).filter(verdict=Verdict.PENDING).values("adoption")
    is_on_trial = Q(pending_action=Action.PROMOTE) | Q(pk__in=unproven)
    on_trial = _types(_promoted(operation).filter(is_on_trial).exclude(state=State.DEGRADED))
    proven = _proven_types(operation)
    untried = pending.exclude(adoption__resource__type__in=proven | on_trial).order_by()
    firsts = untried.values("adoption__resource__type").annotate(first=Min("pk")).values("first")
    return list(pending.filter(Q(adoption__resource__type__in=proven) | Q(pk__in=firsts))[:most])


def cause_to_pause(batch: Batch, operation: Operation) -> Diagnosis | None:
    """What came before the batch was last resumed is forgiven."""
    since = batch.resumed_at or operation.created_at
    failed = _evidence(operation).filter(
        verdict__in=[Verdict.CHANGED, Verdict.INCOMPLETE], concluded_at__gt=since
    )
    if evidence := failed.select_related("adoption__resource").first():
        what = "changed it in AWS" if evidence.verdict == Verdict.CHANGED else "could not be checked in full"
        return Diagnosis(
            PROOF_FAILED, f"Paused, since the handover of {evidence.adoption.resource} {what}.", FIX
        )
    degraded = _promoted(operation).filter(state=State.DEGRADED, state_since__gt=since)
    if trial := degraded.exclude(resource__type__in=_proven_types(operation)).first():
        message = f"Paused, since {trial.resource} went first of its kind, and is degraded."
        return Diagnosis(PROOF_FAILED, message, FIX)
    return None


def _promoted(operation: Operation) -> QuerySet[Adoption]:
    return Adoption.objects.filter(pk__in=operation.items.filter(state=ItemState.DONE).values("adoption"))


def _evidence(operation: Operation) -> QuerySet[Evidence]:
    done = operation.items.filter(state=ItemState.DONE).values("adoption")
    return Evidence.objects.filter(adoption__in=done, handed_over_at__gt=operation.created_at)


def _proven_types(operation: Operation) -> set[str]:
    proven = _evidence(operation).filter(verdict=Verdict.UNCHANGED).values("adoption")
    return _types(Adoption.objects.filter(pk__in=proven, mode=Mode.MANAGE))


def _types(adoptions: QuerySet[Adoption]) -> set[str]:
    return set(adoptions.order_by().values_list("resource__type", flat=True).distinct())
