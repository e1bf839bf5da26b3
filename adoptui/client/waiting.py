"""Waits for a batch or a cluster to come to rest, and says meanwhile what it waits for."""

from dataclasses import asdict

from adoptui.client.findings import commonest, show_findings
from adoptui.client.polling import Poller
from adoptui.client.scope import Scope
from adoptui.client.server import Json
from adoptui.client.standing import Standing, standing_of
from adoptui.client.terminal import Terminal


def wait(scope: Scope, terminal: Terminal, poller: Poller) -> Json:
    """Its `outcome` is `done`, `failed` or `timed_out`."""
    announced = set()
    with terminal.working():
        for standing in poller.answers(lambda: standing_of(scope, may_be_brief=True)):
            if not standing.awaited:
                break
            for pull in standing.pull_requests:
                if pull["state"] == "open" and (line := _pull_request_line(pull)) not in announced:
                    announced.add(line)
                    terminal.note(line)
            main = commonest(standing.awaited)
            total = len(standing.adoptions) if main.adoption else 0
            terminal.progress(f"Waiting: {main.message}", max(total - len(standing.awaited), 0), total)
    return _report(standing_of(scope) if standing.is_brief else standing, terminal)


def _report(standing: Standing, terminal: Terminal) -> Json:
    show_findings(terminal, "Problems", standing.problems)
    show_findings(terminal, "Still awaited", standing.awaited)
    for pull in standing.pull_requests:
        terminal.say(_pull_request_line(pull))
    outcome = "timed_out" if standing.awaited else "failed" if standing.problems else "done"
    counts = ", ".join(f"{count:,} {state}" for state, count in sorted(standing.counts.items()))
    summary = f"{outcome.capitalize()}: {counts or 'no adoptions'}.".replace("_", " ")
    if standing.awaited:
        summary += " The server carries on, and you can wait again."
    terminal.say(summary, "green" if outcome == "done" else "red")
    return {
        "outcome": outcome,
        "counts": standing.counts,
        "problems": [asdict(finding) for finding in standing.problems],
        "awaited": [asdict(finding) for finding in standing.awaited],
        "pull_requests": standing.pull_requests,
    }


def _pull_request_line(pull: Json) -> str:
    stale = ", and stale, so do not merge it yet" if pull["stale"] and pull["state"] == "open" else ""
    return f"Pull request {pull['number']} is {pull['state']}{stale}: {pull['url']}"
