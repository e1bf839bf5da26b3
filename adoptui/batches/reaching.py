"""An action on a whole batch lists the adoptions that it concerns, and then reaches them step by step."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from adoptui.access.limits import FORBIDDEN
from adoptui.adoptions.edits import editing_all
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight.conflicts import conflicts_at_approval
from adoptui.adoptions.states import Step
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.batches import accepting, concerns, operations, progress, steps
from adoptui.batches.acts import Acts, Rivals
from adoptui.batches.concerns import CONCERNS, STOPPING
from adoptui.batches.models import OPEN, Batch, ItemState, Operation, OperationItem, Verb
from adoptui.core.problems import Conflict, Forbidden, Problem, Refused
from adoptui.core.rows import chunks, larger_cache, save_all, save_fields

MAX_REASONS = 5
STILL_ACCEPTING = Problem(
    "wrong_state", "state", "This batch is still being planned or accepted. Wait for that, or cancel it."
)


def request(
    batch_id: UUID,
    actor: Actor,
    verb: Verb,
    arguments: Mapping[str, Any] = {},
    *,
    among: Q | None = None,
    digests: Mapping[UUID, str] = {},
    **notes: Any,
) -> Operation:
    """Reaches all of a small batch, and the first step of a large one. Raises Refused if it can do nothing.

    `digests` are those of the promotions that the user read, and `notes` go into the audit event.
    """
    batch = Batch.objects.get(pk=batch_id)
    concerned = batch.adoptions.filter(CONCERNS[verb] if among is None else among)
    first = concerned.order_by("batch_position").values_list("pk", flat=True)[: settings.SMALL_BATCH_SIZE]
    rivals = _rivals(verb, first)
    with transaction.atomic():
        is_accepting = accepting.locked_plan(batch) is not None
        _require_turn(batch, actor, verb)
        # First: this waits for any item that is being concluded, so that the list has its promotion.
        has_stopped = verb in STOPPING and stop_others(batch, actor)
        operation = batch.operations.create(
            action=verb,
            requested_by=actor.name,
            request_id=actor.request_id,
            arguments=arguments,
            acknowledged=notes.get("acknowledged", []),
        )
        save_fields(operation, total=_enlist(operation, concerned, digests))
        is_large = steps.is_large(operation.total)
        items = _reach(operation, _next_items(operation, steps.STEP if is_large else operation.total), rivals)
        left = [item for item in items if item.state == ItemState.LEFT]
        is_futile = len(left) == len(items) and not (is_large and _can_change_any(operation))
        if is_accepting:
            message = f"{actor.name} cancelled this batch before all of it was accepted."
            accepting.give_up(batch, actor, Problem("stopped", "", message))
        elif is_futile and not has_stopped:
            raise _refusal(verb, left)
        _begin(operation, {"total": operation.total, "left": len(left), **notes})
    return operation


def step(batch: Batch) -> None:
    """For the batch's job: the next step of the oldest action that has one."""
    for operation in batch.operations.filter(finished_at=None).order_by("pk"):
        if ids := list(operation.unreached.values_list("adoption", flat=True)[: steps.STEP]):
            rivals = _rivals(operation.action, ids)
            with transaction.atomic():
                _reach(operation, _next_items(operation, steps.STEP), rivals)
                operations.finish_if_done(operation)
            return


def stop_others(batch: Batch, actor: Actor) -> bool:
    """Whether there was anything to stop."""
    cause = Problem("stopped", "", f"{actor.name} stopped this before its turn came.")
    stopped = operations.leave(concerns.stoppable(batch, actor), [cause])
    for operation in batch.operations.filter(finished_at=None):
        operations.finish_if_done(operation)
    return stopped > 0


def require_accepted(batch: Batch) -> None:
    if batch.plan_id:
        raise Conflict(STILL_ACCEPTING)


def under_way(verb: str) -> Conflict:
    fix = "Wait for it." if verb in STOPPING else "Wait for it, or cancel it."
    return Conflict(Problem("wrong_state", "state", f'The batch\'s "{verb}" is still under way. {fix}'))


def _require_turn(batch: Batch, actor: Actor, verb: Verb) -> None:
    if verb != Verb.CANCEL:
        require_accepted(batch)
    elif batch.plan_id and (errors := concerns.why_not_stop_accepting(batch, actor)):
        raise Forbidden(*errors)
    if verb in concerns.verbs_taking_steps(batch):
        raise under_way(verb)


def _rivals(verb: str, ids: Iterable[UUID]) -> Rivals:
    """This asks the clusters, so call it outside a transaction."""
    if verb != Verb.APPROVE:
        return {}
    checked = dict.fromkeys(ids)
    return checked | conflicts_at_approval(Adoption.objects.filter(pk__in=list(checked)))


def _enlist(operation: Operation, adoptions: QuerySet[Adoption], digests: Mapping[UUID, str]) -> int:
    """In one statement, which the ORM cannot say. What a controller is about to act on comes first."""
    chosen, parameters = adoptions.values("id", "batch_position", "pending_step").query.sql_with_params()
    with larger_cache(), connection.cursor() as cursor:
        cursor.execute(
            f"""INSERT INTO {OperationItem._meta.db_table}
                (operation_id, adoption_id, state, digest, errors, changes, warnings)
            SELECT %s, id, %s, '', '[]', '[]', '[]' FROM ({chosen}) AS chosen
            ORDER BY pending_step IN ('', %s), batch_position""",
            [operation.pk, ItemState.UNREACHED.value, *parameters, Step.APPROVAL.value],
        )
        total: int = cursor.rowcount
    if digests:
        listed = operation.items.values_list("pk", "adoption")
        save_all([OperationItem(pk=pk, digest=digests[a]) for pk, a in listed if a in digests], ["digest"])
    return total


def _next_items(operation: Operation, most: int) -> list[OperationItem]:
    return list(operation.unreached.select_for_update()[:most])


def _reach(operation: Operation, items: list[OperationItem], rivals: Rivals) -> list[OperationItem]:
    adoptions = Adoption.objects.filter(pk__in=[item.adoption_id for item in items])
    list(adoptions.order_by("pk").select_for_update().values_list("pk"))  # all of them before the batch
    for chunk in chunks(items):
        acts = Acts(operation, chunk, rivals)
        with editing_all([item.adoption_id for item in chunk], operation.actor) as edits:
            for item in chunk:
                try:
                    acts.carry_out(edits[item.adoption_id], item)
                except Refused as refusal:
                    item.state, item.errors = ItemState.LEFT, [error.as_dict() for error in refusal.errors]
        save_all(chunk, ["state", "digest", "errors"])
    return items


def _can_change_any(operation: Operation) -> bool:
    batch, adoptions = operation.batch, operation.batch.adoptions
    if operation.action == Verb.APPROVE and not operation.arguments["was_read"]:
        adoptions = adoptions.filter(pending_action="")  # a promotion takes the digest
    return concerns.changeable(batch, adoptions, operation.actor)[operation.action] > 0


def _begin(operation: Operation, facts: Mapping[str, Any]) -> None:
    actor = operation.actor
    with progress.locked(operation.batch_id) as batch:
        other = batch.operations.filter(finished_at=None).exclude(pk=operation.pk).first()
        if not operation.items.filter(state__in=OPEN).exists():
            save_fields(operation, finished_at=timezone.now())
        elif other and operation.action not in STOPPING:
            raise under_way(other.action)
        action = f"batch.{operation.action}_requested"
        record(actor, action, str(batch), after={"operation": operation.pk, **facts})
        if operation.action == Verb.PLAN_PROMOTION:
            progress.make_due(batch.pk)
        else:
            progress.reopen(batch, actor)


def _refusal(verb: Verb, left: Sequence[OperationItem]) -> Refused:
    reasons = list(dict.fromkeys(Problem(**error) for item in left for error in item.errors))
    if not reasons:
        what = "promote" if verb == Verb.PLAN_PROMOTION else verb
        return Conflict(Problem("wrong_state", "state", f"This batch has nothing to {what}."))
    is_barred = all(reason.code == FORBIDDEN for reason in reasons)
    return (Forbidden if is_barred else Conflict)(*reasons[:MAX_REASONS])
