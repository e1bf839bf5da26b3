"""What each action on a whole batch does to one adoption. That is the action for a single one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from uuid import UUID

from django.db.models import Max

from adoptui.adoptions import actions, approvals
from adoptui.adoptions.delivery import delivery_of, switching
from adoptui.adoptions.diagnoses import AWAITING_TURN
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.plain import mark_locked
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.promotion.pending import operation_of
from adoptui.adoptions.promotion.plan import why_not_promote
from adoptui.adoptions.states import State, Step
from adoptui.batches.models import ItemState, Operation, OperationItem, Verb
from adoptui.core.problems import Conflict, Problem
from adoptui.mechanisms import Diagnosis

UNREAD = Problem("plan_changed", "digest", "This promotion was requested after you read the batch.")
UNSHOWN = Problem(
    "plan_changed",
    "digest",
    "The batch's latest plan does not show this promotion as it was requested. Plan again, or reject it.",
)

# By id, the adoptions for which other owners have been looked for, and what was found.
Rivals = Mapping[UUID, Diagnosis | None]


@dataclass
class Acts:
    """For the items of one step. Each act raises Refused before it changes anything.

    It sets its item's state, unless that is `done`.
    """

    operation: Operation
    items: Sequence[OperationItem]
    rivals: Rivals

    def carry_out(self, edit: Edit, item: OperationItem) -> None:
        acts: dict[str, Callable[[Edit, OperationItem], None]] = {
            Verb.APPROVE: self._approve,
            Verb.REJECT: self._reject,
            Verb.CANCEL: lambda edit, _: actions.cancel_locked(edit),
            Verb.RETRY: self._retry,
            # A batch does not ask the cluster about each CR. Each job still does, before it writes.
            Verb.RELEASE: lambda edit, _: actions.release_locked(edit, edit.adoption.applier),
            Verb.DEMOTE: lambda edit, _: promotion.demote_locked(edit, edit.adoption.applier),
            Verb.PLAN_PROMOTION: self._plan_promotion,
            Verb.PROMOTE: self._promote,
            Verb.SWITCH: lambda edit, _: switch(edit, self.operation.arguments["delivery"]),
            Verb.MARK_PLAIN: self._mark_plain,
        }
        item.state = ItemState.DONE
        acts[self.operation.action](edit, item)

    def _approve(self, edit: Edit, item: OperationItem) -> None:
        adoption = edit.adoption
        if adoption.pending_action:
            approvals.require_approvable(edit, self._as_read(adoption, item), adoption.applier)
            planned = self._planned.get(adoption.pk)
            if not planned or planned.digest != operation_of(adoption).digest:
                raise Conflict(UNSHOWN)
            item.state = ItemState.PENDING
        elif adoption.pk in self.rivals:
            approvals.approve_adoption_locked(edit, "", self.rivals[adoption.pk])
            _await_turn(edit)
        else:
            item.state = ItemState.UNREACHED  # the next step looks for them first

    def _reject(self, edit: Edit, item: OperationItem) -> None:
        approvals.reject_locked(edit, self.operation.arguments["reason"], self._as_read(edit.adoption, item))

    def _retry(self, edit: Edit, item: OperationItem) -> None:
        actions.retry_locked(edit, edit.adoption.applier)
        edit.update(batch_position=next(self._end_of_queue))
        _await_turn(edit)

    def _plan_promotion(self, edit: Edit, item: OperationItem) -> None:
        actions.require_allowed(edit, _why_not_plan, edit.adoption.applier)
        item.state = ItemState.PENDING

    def _promote(self, edit: Edit, item: OperationItem) -> None:
        planned = self._planned[edit.adoption.pk]
        if planned.errors:
            raise Conflict(*(Problem(**error) for error in planned.errors))
        actions.require_allowed(edit, why_not_promote, edit.adoption.applier)
        item.state, item.digest = ItemState.PENDING, planned.digest

    def _mark_plain(self, edit: Edit, item: OperationItem) -> None:
        mark_locked(edit, **self.operation.arguments)

    def _as_read(self, adoption: Adoption, item: OperationItem) -> str:
        """The batch was read before the lock, so each promotion is held to its own digest once more."""
        if self.operation.arguments["was_read"] and adoption.pending_action and not item.digest:
            raise Conflict(UNREAD)
        return item.digest

    @cached_property
    def _planned(self) -> dict[UUID, OperationItem]:
        """In the promotion plan that was the latest when the action was asked for."""
        # Filtered here, or the database would go through the whole plan by its other index.
        found = OperationItem.objects.filter(
            adoption__in=[item.adoption_id for item in self.items]
        ).order_by()
        rows = found.only("operation", "adoption", "digest", "errors")
        return {row.adoption_id: row for row in rows if row.operation_id == self.operation.arguments["plan"]}

    @cached_property
    def _end_of_queue(self) -> Iterator[int]:
        last = self.operation.batch.adoptions.aggregate(last=Max("batch_position"))["last"]
        return count((last or 0) + 1)


def switch(edit: Edit, delivery: str) -> None:
    switching.switch_locked(edit, edit.adoption.applier, delivery)
    _await_turn(edit)


def _await_turn(edit: Edit) -> None:
    if edit.adoption.state == State.QUEUED and delivery_of(edit.adoption).is_direct:
        edit.update(due_at=None, diagnosis=vars(AWAITING_TURN))


def _why_not_plan(adoption: Adoption) -> str | None:
    return None if adoption.pending_step == Step.APPROVAL else why_not_promote(adoption)
