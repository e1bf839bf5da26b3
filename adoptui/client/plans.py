"""The plan of a new batch, and the plan of its promotion."""

from collections.abc import Callable
from dataclasses import dataclass

from adoptui.client.findings import Finding, show_findings
from adoptui.client.polling import Poller
from adoptui.client.scope import ENDED, Scope
from adoptui.client.server import Json, Server, problems_in
from adoptui.client.terminal import Terminal, as_value
from adoptui.core.problems import Problem, Refused, counted

# Skipping these is what whoever gave the filter wanted.
NOTHING_TO_FIX = {"already_adopted", "aws_owned", "duplicate", "part_of_whole", "will_not_adopt"}
LISTS = ("items", "skipped", "related", "dependencies", "stays_behind")


@dataclass(frozen=True)
class Plan:
    verb: str
    reply: Json
    refused: list[Json]  # left out, although they were asked for

    @property
    def size(self) -> int:
        return len(self.reply["items"])

    @property
    def warning_codes(self) -> list[str]:
        return list(dict.fromkeys(warning["code"] for warning in self.reply["warnings"]))

    def objections(self, *, allow_skips: bool, digest: str | None = None) -> list[Problem]:
        """Why it should not be carried out."""
        if errors := problems_in(self.reply.get("errors")):
            return errors
        if not self.size:
            return [Problem("nothing_to_do", "", f"The plan has nothing to {self.verb}.")]
        if digest is not None and digest != self.reply["digest"]:
            return [Problem("plan_changed", "--digest", "The plan is no longer that one. Read it again.")]
        if self.refused and not allow_skips:
            message = (
                f"The plan refuses {counted(len(self.refused), 'resource')}. "
                "Fix that, or go on with the rest by adding --allow-skips."
            )
            return [Problem("skipped", "", message)]
        return []


def plan_adoption(server: Server, terminal: Terminal, poller: Poller, request: Json) -> Plan:
    with terminal.working():
        terminal.progress("Planning", 0, 0)
        reply = server.post("batches/preview/", request)
        if "items" not in reply:  # a large plan
            path = f"plans/{reply['id']}/"
            reply = _once_ready(lambda: server.get(path), "Planning", terminal, poller)
            reply |= {name: server.all(f"{path}{name.replace('_', '-')}/") for name in LISTS}
    columns = ("type", "name", "namespace", "mechanism")
    rows = ([item[column] for column in columns] for item in reply["items"])
    terminal.table("To adopt, observe-only", ("Type", "Custom resource", "Namespace", "Mechanism"), rows)
    related = ((other["type"], other["name"], other["relation"]) for other in reply["related"])
    terminal.table("Related, and taken only with --include-related", ("Type", "Name", "Relation"), related)
    refused = [
        it for it in reply["skipped"] if not NOTHING_TO_FIX & {error["code"] for error in it["errors"]}
    ]
    return _shown(Plan("adopt", reply, refused), reply["skipped"], terminal)


def once_accepted(server: Server, terminal: Terminal, poller: Poller, batch: Json) -> Json:
    """The server plans a large batch again in the background, and may yet refuse it."""
    if not batch["accepting"]:
        return batch
    with terminal.working():
        for now in poller.answers(lambda: server.get(f"batches/{batch['id']}/")):
            if not (steps := now["accepting"]):
                return batch | now
            terminal.progress("Checking and accepting", steps["checked"] + steps["taken"], 2 * steps["size"])
    raise Refused(
        Problem("timed_out", "--timeout", "The batch was not accepted in time. The server carries on.")
    )


def plan_promotion(scope: Scope, terminal: Terminal, poller: Poller) -> Plan:
    scope.read()
    path = f"{scope.path}promotion/"
    scope.server.post(path)
    with terminal.working():
        reply = _once_ready(lambda: scope.server.get(path), "Reading AWS for the plan", terminal, poller)
        reply = scope.whole_plan(reply)
    rows = (
        [item["type"], item["name"], *cells]
        for item in reply["items"]
        for cells in [_change(change) for change in item["changes"]] or [("(as it is)", "", "")]
    )
    terminal.table("To promote", ("Type", "Name", "Field", "In the custom resource", "From AWS"), rows)
    settled = {
        adoption["id"]
        for adoption in (scope.adoptions() if reply["left"] else [])
        if adoption["mode"] == "manage"
        or adoption["pending_action"] == "promote"
        or adoption["state"] in ENDED
    }
    refused = [left for left in reply["left"] if left["adoption"] not in settled]
    return _shown(Plan("promote", reply, refused), reply["left"], terminal)


def _once_ready(ask: Callable[[], Json], words: str, terminal: Terminal, poller: Poller) -> Json:
    for reply in poller.answers(ask):
        if reply["ready"]:
            return reply
        total = sum(reply["counts"].values())
        terminal.progress(words, total - reply["counts"]["pending"], total)
    raise Refused(Problem("timed_out", "--timeout", "The plan was not ready in time. Allow longer."))


def _change(change: Json) -> tuple[str, str, str]:
    return change["field"], as_value(change["before"]), as_value(change["after"])


def _shown(plan: Plan, skipped: list[Json], terminal: Terminal) -> Plan:
    reasons = (
        Finding(
            error["code"],
            error["message"],
            None,
            item["type"] or "",
            item["name"] or str(item.get("resource")),
        )
        for item in plan.refused
        for error in item["errors"]
    )
    show_findings(terminal, "Refused", reasons)
    warnings = ((it["code"], it["count"], it["message"]) for it in plan.reply["warnings"])
    terminal.table("Warnings", ("Code", "Resources", "Message"), warnings)
    if plan.size or skipped:
        counts = f"{len(plan.refused):,} refused, {len(skipped) - len(plan.refused):,} needing nothing"
        terminal.say(f"Plan: {plan.size:,} to {plan.verb}, {counts}.", "bold")
    if plan.size:
        terminal.say(f"Digest: {plan.reply['digest']}")
    return plan
