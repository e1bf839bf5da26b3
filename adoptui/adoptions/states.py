"""The state machine of an adoption. The diagram in docs/concepts.md is drawn from TRANSITIONS."""

from datetime import datetime
from typing import Any

from django.db.models import TextChoices
from pydantic import BaseModel

from adoptui.manifests.files import Change


class State(TextChoices):
    AWAITING_APPROVAL = "awaiting_approval"
    QUEUED = "queued"
    WAITING = "waiting"
    ADOPTED = "adopted"
    DEGRADED = "degraded"
    FAILED = "failed"
    CANCELLED = "cancelled"
    RELEASING = "releasing"
    RELEASED = "released"


ENDED = (State.CANCELLED, State.RELEASED)
NEEDS_ATTENTION = (State.DEGRADED, State.FAILED)
TRACKED = (State.WAITING, State.ADOPTED, State.DEGRADED, State.FAILED)  # what the CR shows decides among them

# From each state, those that it may go to, and what causes that.
TRANSITIONS: dict[State, dict[State, str]] = {
    State.AWAITING_APPROVAL: {
        State.QUEUED: "approve",
        State.WAITING: "approve, through Git",
        State.FAILED: "another CR holds the resource",
        State.CANCELLED: "reject or cancel",
    },
    State.QUEUED: {
        State.WAITING: "the CR is sent",
        State.FAILED: "the cluster refuses it",
        State.CANCELLED: "cancel",
        State.RELEASING: "release",
    },
    State.WAITING: {
        State.ADOPTED: "identity verified",
        State.FAILED: "error or silence",
        State.DEGRADED: "a demotion stalls",
        State.QUEUED: "switch away from Git",
        State.CANCELLED: "cancel",
        State.RELEASING: "release",
    },
    State.ADOPTED: {
        State.DEGRADED: "something is wrong",
        State.CANCELLED: "detach",
        State.RELEASING: "release",
    },
    State.DEGRADED: {
        State.ADOPTED: "recovered",
        State.QUEUED: "retry",
        State.CANCELLED: "detach",
        State.RELEASING: "release",
    },
    State.FAILED: {
        State.QUEUED: "retry",
        State.WAITING: "the error clears",
        State.ADOPTED: "identity verified",
        State.DEGRADED: "a demotion stalls",
        State.CANCELLED: "cancel",
        State.RELEASING: "release",
    },
    State.RELEASING: {
        State.RELEASED: "the CR is gone",
        State.FAILED: "the cluster refuses it",
        State.ADOPTED: "its pull request is closed",
        State.WAITING: "likewise, if never adopted",
    },
    State.CANCELLED: {},
    State.RELEASED: {},
}


class IllegalTransition(Exception):
    """A fault in adoptui: each caller checks the state before it asks for a move."""


def require_transition(old: State, new: State) -> None:
    if new != old and new not in TRANSITIONS[old]:
        raise IllegalTransition(f"An adoption cannot go from {old} to {new}.")


class Mode(TextChoices):
    OBSERVE = "observe"
    MANAGE = "manage"


class Presence(TextChoices):
    """Whether the cluster may hold the adoption's CR."""

    ABSENT = "absent"
    SENT = "sent"  # set before a create goes out, since one that times out may still have been carried out
    STALE = "stale"  # a retry must remove it before it creates the next


class ExportHold(TextChoices):
    """Why exports leave an adoption out."""

    PRUNING = "pruning"  # Git is to drop the manifest, so that the CR is deleted
    CONFLICT = "conflict"  # another CR holds the resource, and Git would deliver a second


class Action(TextChoices):
    PROMOTE = "promote"
    DEMOTE = "demote"
    REFRESH = "refresh"
    UPDATE = "update"  # accepted drift goes into the spec that Git holds


class Step(TextChoices):
    APPROVAL = "approval"
    PREPARE = "prepare"  # through Git: whether what the controller observed still stands for AWS
    REMOVE = "remove"  # where no change can wake the controller, a new CR does
    OBSERVE = "observe"  # the controller reads AWS again, and may not yet write
    HAND_OVER = "hand_over"
    TAKE_BACK = "take_back"
    UPDATE = "update"


STEPS: dict[Action, tuple[Step, ...]] = {
    Action.PROMOTE: (Step.APPROVAL, Step.PREPARE, Step.REMOVE, Step.OBSERVE, Step.HAND_OVER),
    Action.REFRESH: (Step.REMOVE, Step.OBSERVE),
    Action.DEMOTE: (Step.TAKE_BACK,),
    Action.UPDATE: (Step.UPDATE,),
}


class PlanSummary(BaseModel, frozen=True):
    """What was confirmed of a promotion, for its pull request. It holds no secret value."""

    compared: int = 0
    changes: list[tuple[str, Any, Any]] = []  # field, before, after
    warnings: list[str] = []


class PendingOperation(BaseModel, frozen=True):
    """A promotion, demotion or refresh that has not finished, with what its present step must remember."""

    action: Action
    step: Step
    requested_by: str
    approved_by: str = ""
    resumes: bool = False  # drift was accepted, so the controller is to read AWS and then manage again

    digest: str = ""  # of the plan that awaits approval
    request: str = ""  # tells that request from an earlier one whose plan looks the same
    plan: PlanSummary = PlanSummary()

    mark: str = ""  # written to the CR together with the step's change, so that the change is recognised
    generation: int = 0  # the CR's, before that change
    stamp: str = ""  # the date of the CR's conditions, before that change
    sent_at: datetime | None = None  # when the change was first seen on the CR
    stale_uid: str | None = None  # a CR whose spec is too old to be enforced

    tries: int = 0  # how often the fresh observation has been started over
    troubled_at: datetime | None = None  # since when the controller has failed to make it
    before: dict[str, str] | None = None  # a keyed digest of each field that it replaces
    observed_at: datetime | None = None  # when it was checked

    read: int | None = None  # the snapshot that adoptui last read, before the controller's next move
    read_at: datetime | None = None
    tags: list[str] = []  # the keys that the controller will add
    left: list[str] = []  # the settings that other writers keep

    origin: int | None = None  # a snapshot that the controller's observation is known to agree with
    followed: list[str] = []  # the fields that have changed in the manifest on offer
    withdrawn: "PendingOperation | None" = None  # a handover that was on offer, and may yet be merged
    changes: list[Change] = []  # of an update
