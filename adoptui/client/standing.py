"""Whether a batch or a cluster has come to rest, and whether it came out as was asked."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from adoptui.client.findings import Finding, broken, unproven, words_of
from adoptui.client.scope import Scope
from adoptui.client.server import Json, NotFound

MOVING = {
    "queued": "adoptui has yet to send the custom resource.",
    "waiting": "The controller has yet to confirm the custom resource.",
    "releasing": "The custom resource has yet to be removed.",
}
PENDING = {"promote": "promotion", "demote": "demotion"}
MAX_FOLLOWED = 10_000  # adoptions of a running batch that are read again at each look


@dataclass
class Standing:
    adoptions: list[Json]
    awaited: list[Finding] = field(default_factory=list)
    problems: list[Finding] = field(default_factory=list)
    is_brief: bool = False  # it goes by the batches alone
    open_pulls: list[Json] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        """By state, with the adopted ones by mode."""
        modes = {"observe": "observed", "manage": "managed"}
        return Counter(
            modes[it["mode"]] if it["state"] == "adopted" else it["state"] for it in self.adoptions
        )

    @property
    def pull_requests(self) -> list[Json]:
        linked = filter(None, (adoption.get("pull_request") for adoption in self.adoptions))
        return list({pull["url"]: pull for pull in (*linked, *self.open_pulls)}.values())


def standing_of(scope: Scope, *, may_be_brief: bool = False) -> Standing:
    # Batches first: once one is done, its adoptions show how it ended.
    batches = [scope.read()] if scope.batch else scope.server.all("batches/", **scope.query)
    if accepting := [_working(batch) for batch in batches if batch.get("accepting")]:
        return Standing([], accepting)
    paused = [_paused(batch) for batch in batches if batch["state"] == "paused"]
    large = [batch for batch in batches if batch["state"] != "done" and batch["total"] > MAX_FOLLOWED]
    if may_be_brief and large and not paused:
        pulls = scope.server.all("pull-requests/", state="open", **scope.query)
        return Standing([], [_counted(batch) for batch in large], is_brief=True, open_pulls=pulls)
    adoptions = scope.adoptions()
    if paused:
        return Standing(adoptions, problems=[*paused, *broken(adoptions)])
    awaited = [finding for adoption in adoptions if (finding := _awaited(adoption))]
    awaited = awaited or [_working(batch) for batch in batches if batch["state"] != "done"]
    if awaited:
        return Standing(adoptions, awaited, broken(adoptions))

    handovers = scope.handovers([adoption for adoption in adoptions if adoption["mode"] == "manage"])
    problems = broken(adoptions)
    if scope.batch:
        problems += [Finding(error["code"], error["message"]) for error in batches[0].get("refusal", ())]
        problems += _not_as_asked(scope, batches[0]["last_action"], adoptions)
    named = {problem.adoption for problem in problems}
    return Standing(
        adoptions, [it for it in unproven(handovers, "pending") if it.adoption not in named], problems
    )


def _paused(batch: Json) -> Finding:
    diagnosis = batch["diagnosis"]
    return Finding(diagnosis["code"], f"Batch {batch['id']} is paused. {words_of(diagnosis)}")


def _working(batch: Json) -> Finding:
    if diagnosis := batch["diagnosis"]:
        return Finding(diagnosis["code"], words_of(diagnosis))
    return Finding(batch["state"], f"adoptui is working through batch {batch['id']}.")


def _counted(batch: Json) -> Finding:
    working = _working(batch)
    counts = ", ".join(f"{count:,} {state}" for state, count in batch["counts"].items() if count)
    return Finding(working.code, f"{working.message} It has {counts.replace('_', ' ')}.")


def _awaited(adoption: Json) -> Finding | None:
    state, action = adoption["state"], adoption["pending_action"]
    if adoption["awaits_approval"]:
        return Finding.about(
            adoption, "awaiting_approval", "A second person has yet to approve it in adoptui."
        )
    if state in MOVING:
        return Finding.diagnosed(adoption, state, MOVING[state])
    if action and state == "adopted":
        return Finding.diagnosed(adoption, action, f"The {PENDING.get(action, action)} is under way.")
    return None


def _not_as_asked(scope: Scope, action: Json | None, adoptions: list[Json]) -> list[Finding]:
    """A step that was withdrawn or refused leaves an adoption that looks healthy."""
    verb = action["action"] if action else "adopt"
    if action and verb in ("reject", "cancel"):
        return [Finding("withdrawn", f"{action['requested_by']} chose to {verb} what the batch was to do.")]
    to_manage = _promoted(scope, action) if action else set()
    left = scope.whole(action["left"], action["counts"]["left"], "left/") if action else []
    refusals = {item["adoption"]: item["errors"] for item in left}
    found = []
    for adoption in adoptions:
        stopped = [warning for warning in adoption["warnings"] if warning["code"] == "promotion_stopped"]
        reason = " ".join(problem["message"] for problem in refusals.get(adoption["id"], stopped))
        if adoption["state"] == "cancelled" and verb in ("adopt", "approve", "retry"):
            found.append(Finding.diagnosed(adoption, "cancelled", "It was cancelled."))
        elif adoption["state"] != "adopted":
            continue
        elif verb == "release":
            found.append(Finding.about(adoption, "not_released", reason or "It is still adopted."))
        elif verb == "demote" and adoption["mode"] == "manage":
            found.append(Finding.about(adoption, "not_demoted", reason or "It is still managed."))
        elif adoption["id"] in to_manage and adoption["mode"] != "manage":
            found.append(Finding.about(adoption, "not_promoted", reason or "It is observe-only."))
    return found


def _promoted(scope: Scope, action: Json) -> set[str]:
    """Those that the batch's last action was to promote. What its plan left out was never asked for."""
    if action["action"] not in ("promote", "approve"):
        return set()
    try:
        plan = scope.server.get(f"{scope.path}promotion/")
    except NotFound:
        return set()
    is_older = datetime.fromisoformat(plan["created_at"]) < datetime.fromisoformat(action["created_at"])
    if is_older or action["action"] == "promote":  # a newer plan lists what that promotion failed to do
        return {item["adoption"] for item in scope.whole_plan(plan)["items"]}
    return set()
