"""Which of a batch's adoptions each action is about, and how many a user could change with it."""

from collections.abc import Iterable

from django.db.models import Count, Q, QuerySet

from adoptui.access.limits import Permissions
from adoptui.adoptions.models import AWAITS_APPROVAL, Adoption
from adoptui.adoptions.states import ENDED, NEEDS_ATTENTION, Action, Mode, Presence, State, Step
from adoptui.audit.actors import Actor
from adoptui.batches.models import OPEN, Batch, BatchState, OperationItem, Verb
from adoptui.core.problems import Problem

CURRENT = ~Q(state__in=ENDED)
ACTIVE = ~Q(state__in=[*ENDED, State.RELEASING])
CONCERNS = {
    Verb.APPROVE: AWAITS_APPROVAL,
    Verb.REJECT: AWAITS_APPROVAL,
    Verb.CANCEL: ACTIVE,
    Verb.RETRY: Q(state__in=NEEDS_ATTENTION),
    Verb.RELEASE: ACTIVE,
    Verb.PLAN_PROMOTION: ACTIVE & Q(mode=Mode.OBSERVE),
    Verb.DEMOTE: ACTIVE & (Q(mode=Mode.MANAGE) | Q(pending_action=Action.PROMOTE)),
    Verb.SWITCH: CURRENT,
    Verb.MARK_PLAIN: CURRENT,
}
PROMOTABLE = Q(state=State.ADOPTED, mode=Mode.OBSERVE, pending_action="")
FITS = CONCERNS | {
    Verb.CANCEL: ACTIVE & (Q(presence=Presence.ABSENT) | Q(pending_action=Action.PROMOTE)),
    Verb.RELEASE: ACTIVE & ~Q(state=State.AWAITING_APPROVAL),
    Verb.PLAN_PROMOTION: PROMOTABLE,
    Verb.PROMOTE: PROMOTABLE,
}
# These also stop any other action that has yet to reach some adoptions. Nothing stops them.
STOPPING = (Verb.CANCEL, Verb.REJECT, Verb.RELEASE, Verb.DEMOTE, Verb.SWITCH)


def changeable(batch: Batch, adoptions: QuerySet[Adoption], actor: Actor) -> dict[str, int]:
    """For each action, how many adoptions it would change as they stand, within the user's limits."""
    name = actor.name
    own = Q(state=State.AWAITING_APPROVAL, requested_by=name) | Q(pending_step=Step.APPROVAL, pending_by=name)
    fits = FITS | {Verb.APPROVE: AWAITS_APPROVAL & ~own}
    allowed = adoptions.filter(_within_limits(batch, actor, "namespace"))
    return allowed.aggregate(**{str(verb): Count("pk", filter=fit) for verb, fit in fits.items()})


def available(batch: Batch, actor: Actor) -> dict[str, int]:
    """What to offer the user, and for how many: each action, and `resume`."""
    if batch.plan_id:
        return {Verb.CANCEL: 0 if why_not_stop_accepting(batch, actor) else batch.total}
    counts, waiting = changeable(batch, batch.adoptions, actor), stoppable(batch, actor)
    counts[Verb.CANCEL] += waiting.filter(adoption__presence=Presence.SENT).count()
    counts[Verb.DEMOTE] += waiting.filter(operation__action=Verb.PROMOTE).count()
    if batch.adoptions.filter(CURRENT).exclude(_within_limits(batch, actor, "namespace")).exists():
        counts[Verb.SWITCH] = counts[Verb.MARK_PLAIN] = 0  # these take all or none
    if busy := verbs_taking_steps(batch):
        return {verb: counts[verb] for verb in STOPPING if verb not in (*busy, Verb.SWITCH)}
    can_resume = batch.state == BatchState.PAUSED and not limits_against(batch, batch.held_back, actor)
    return counts | {"resume": batch.held_back.count() if can_resume else 0}


def verbs_taking_steps(batch: Batch) -> set[str]:
    return {op.action for op in batch.operations.filter(finished_at=None) if op.unreached.exists()}


def stoppable(batch: Batch, actor: Actor) -> QuerySet[OperationItem]:
    items = batch.items_in(*OPEN).exclude(operation__action__in=[*STOPPING, Verb.MARK_PLAIN])
    return items.filter(_within_limits(batch, actor, "adoption__namespace"))


def limits_against(batch: Batch, adoptions: QuerySet[Adoption], actor: Actor) -> list[Problem]:
    """Why the user may not act on them all."""
    barred = adoptions.exclude(_within_limits(batch, actor, "namespace")).values_list("namespace", flat=True)
    return [
        e for namespace in barred[:1] for e in Permissions.of(actor).errors(batch.cluster.name, namespace)
    ]


def why_not_stop_accepting(batch: Batch, actor: Actor) -> list[Problem]:
    """Where the rest would go is not known yet, so it takes the whole cluster, or the request's own user."""
    return [] if actor.name == batch.requested_by else Permissions.of(actor).errors(batch.cluster.name, "")


def _within_limits(batch: Batch, actor: Actor, column: str) -> Q:
    permissions, cluster = Permissions.of(actor), batch.cluster.name
    if not permissions.errors(cluster, ""):  # the whole cluster
        return Q(pk__isnull=False)
    namespaces: Iterable[str] = batch.adoptions.values_list("namespace", flat=True).distinct()
    return Q((f"{column}__in", [name for name in namespaces if not permissions.errors(cluster, name)]))
