"""Switches who writes an adoption's CR: adoptui, or Git."""

from uuid import UUID

from adoptui.adoptions.actions import check_permitted, drop_promotion, permitted
from adoptui.adoptions.edits import as_now, audit, make_due, move, update
from adoptui.adoptions.git_marks import DELIVERED_BY_GIT, last_applier, live_applier
from adoptui.adoptions.models import ENDED, Action, Adoption, Delivery, State, Step
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.status.evaluate import settle
from adoptui.audit.actors import Actor
from adoptui.core.problems import Conflict, Problem, Refused


def why_not_switch(adoption: Adoption) -> str | None:
    if adoption.state in ENDED:
        return f"This adoption is {adoption.state}."
    if adoption.state == State.AWAITING_APPROVAL:
        return "Its delivery is part of what awaits approval. Cancel it, and request it again."
    return None


def require_known(delivery: str) -> None:
    if delivery not in Delivery.values:
        raise Refused(Problem("invalid_value", "delivery", f"Use {' or '.join(Delivery.values)}."))


def switch(*, adoption_id: UUID, actor: Actor, delivery: str, live: bool = True) -> Adoption:
    """Without `live`, it asks no cluster, and so can be called in a transaction."""
    require_known(delivery)
    check_permitted(asked := as_now(adoption_id), actor, why_not_switch)
    is_leaving_git = asked.by_git and delivery == Delivery.APPLY
    if is_leaving_git and (tool := (live_applier if live else last_applier)(asked)):
        message = (
            f"{tool} still applies {asked.crs[-1]}. Take it out of Git without pruning it, and remove that "
            "tool's labels, annotations and managedFields entries from it."
        )
        raise Conflict(Problem(DELIVERED_BY_GIT, "delivery", message))
    with permitted(adoption_id, actor, why_not_switch) as adoption:
        if adoption.delivery != delivery:
            audit(
                adoption, actor, "delivery_changed", {"delivery": adoption.delivery}, {"delivery": delivery}
            )
            _switch(adoption, actor, delivery)
    return adoption


def _switch(adoption: Adoption, actor: Actor, delivery: str) -> None:
    # Git's manifest may be the one in charge, and a retry creates the CR from what is stored.
    update(adoption, delivery=delivery, manifest=adoption.control.observing(), withheld=False)
    if adoption.pending_action == Action.DEMOTE or adoption.pending_step == Step.HAND_OVER:
        promotion.take_back(adoption, actor)
    elif adoption.pending_action == Action.PROMOTE:
        drop_promotion(adoption, actor, "promotion_cancelled", "It was planned for another delivery.")
    elif adoption.pending_action:
        pending.withdraw(adoption)
        settle(adoption, actor)
    elif adoption.state == State.WAITING and not adoption.by_git and not adoption.crs[0].observation:
        move(adoption, actor, State.QUEUED)  # Git never delivered it
    elif adoption.state == State.FAILED and not adoption.may_exist:
        update(adoption, withheld=adoption.by_git)  # until a retry has looked for a rival again
    if adoption.state in (State.QUEUED, State.RELEASING):
        make_due(adoption)
