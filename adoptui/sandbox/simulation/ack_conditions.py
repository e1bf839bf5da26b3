"""The conditions that ACK writes for each outcome."""

from adoptui.sandbox.kube import Json
from adoptui.sandbox.simulation.ack_reading import CallFailed
from adoptui.sandbox.simulation.live_object import condition

SYNCED = "ACK.ResourceSynced"
RECOVERABLE = "ACK.Recoverable"
UNKNOWN = "Unable to determine if desired resource state matches latest observed state"


def synced() -> list[Json]:
    return [
        condition(name, "True", message="Resource synced successfully", reason="")
        for name in (SYNCED, "Ready")
    ]


def late_initializing() -> list[Json]:
    message = "Late initialization did not complete, requeuing with delay of 5 seconds"
    return [
        condition("ACK.LateInitialized", "False", message=message, reason="Delayed Late Initialization"),
        condition(SYNCED, "False"),
        condition("Ready", "False"),
    ]


def terminal(message: str) -> list[Json]:
    return [condition("ACK.Terminal", "True", message=message)]


def recoverable(error: CallFailed) -> list[Json]:
    return [
        {"type": RECOVERABLE, "status": "True", "message": error.cause},
        condition(SYNCED, "Unknown", message=UNKNOWN, reason=str(error)),
        condition("Ready", "False", message=error.cause, reason=RECOVERABLE),
    ]


def unknown(error: str) -> list[Json]:
    return [condition(SYNCED, "Unknown", message=UNKNOWN, reason=error)]


def no_role(account_id: str) -> list[Json]:
    reason = (
        f'retrieving role ARN for account/team ID "{account_id}" from "ack-role-account-map" configmap: '
        "CARM configmap not found"
    )
    return [condition(SYNCED, "False", message="IAM Role is not available", reason=reason)]
