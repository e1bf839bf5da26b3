"""One word, icon and colour for each state, wherever it is shown."""

from dataclasses import dataclass

from adoptui.adoptions.states import State

IN_PROGRESS = (State.QUEUED, State.WAITING, State.RELEASING)


@dataclass(frozen=True)
class Look:
    label: str
    icon: str
    tone: str


LOOKS = {
    "unadopted": Look("Not adopted", "circle-dashed", "neutral"),
    "gone": Look("Gone from AWS", "circle-off", "neutral"),
    "awaiting_approval": Look("Awaiting approval", "user-check", "warning"),
    "queued": Look("Queued", "clock", "info"),
    "waiting": Look("Waiting", "hourglass", "info"),
    "adopted": Look("Adopted", "circle-check", "success"),
    "degraded": Look("Degraded", "triangle-alert", "warning"),
    "failed": Look("Failed", "circle-x", "danger"),
    "cancelled": Look("Cancelled", "ban", "neutral"),
    "releasing": Look("Releasing", "unlink", "info"),
    "released": Look("Released", "unlink", "neutral"),
    "running": Look("Running", "loader-circle", "info"),
    "done": Look("Done", "circle-check", "success"),
    "partial": Look("Partial", "triangle-alert", "warning"),
    "drifted": Look("Drifted", "git-compare-arrows", "warning"),
    "unprotected": Look("Unprotected", "shield-off", "danger"),
    # What an attachment makes of a custom resource.
    "attachable": Look("To attach", "paperclip", "info"),
    "attached": Look("Attached", "paperclip", "success"),
    "updated": Look("Updated", "paperclip", "success"),
    "detached": Look("Detached", "unplug", "neutral"),
    # The stages of a migration.
    "unsupported": Look("Unsupported", "circle-minus", "neutral"),
    "not_found": Look("Not found", "search-x", "neutral"),
    "found": Look("Found", "circle-dashed", "neutral"),
    "observed": Look("Observed", "eye", "info"),
    "let_go": Look("Let go", "log-out", "warning"),
    "managed": Look("Managed", "settings", "accent"),
    "proven": Look("Proven", "shield-check", "success"),
    "stays": Look("Stays as it is", "circle-minus", "neutral"),
    # Rules, and what they did with a match.
    "active": Look("Active", "zap", "success"),
    "paused": Look("Paused", "pause", "neutral"),
    "stopped": Look("Stopped", "circle-x", "danger"),
    "notified": Look("Notified", "bell", "info"),
    "batched": Look("In a batch", "layers", "success"),
    "passed_over": Look("Passed over", "circle-minus", "neutral"),
    "skipped": Look("Skipped", "triangle-alert", "warning"),
    # The verdicts of evidence.
    "pending": Look("Pending", "hourglass", "info"),
    "unchanged": Look("Unchanged", "shield-check", "success"),
    "changed": Look("Changed", "shield-x", "danger"),
    "incomplete": Look("Incomplete", "shield-alert", "warning"),
}


def look_of(state: str) -> Look:
    return LOOKS.get(state) or Look(state.replace("_", " ").capitalize(), "circle", "neutral")
