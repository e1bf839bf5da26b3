"""Whether AWS is as it was: the evidence of each handover, and drift since."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial

from adoptui.client.findings import Finding, broken, show_findings, unproven
from adoptui.client.scope import Scope
from adoptui.client.server import Json, Server
from adoptui.client.terminal import Terminal, as_value
from adoptui.core.problems import Forbidden, Refused, counted

GRAVEST_FIRST = ("changed", "incomplete", "pending", "unchanged")
READS_AT_ONCE = 4


def verify(scope: Scope, terminal: Terminal, *, read_aws: bool, drift_only: bool) -> Json:
    is_partial = scope.read().get("accepting")
    unread: list[Finding] = []
    if read_aws:
        try:
            unread = _read_aws(scope, terminal)
        except Forbidden as refusal:
            terminal.note(
                f"AWS was not read again, so drift is as the server last saw it. {refusal}", "yellow"
            )
            read_aws = False
    adoptions = scope.adoptions()
    drift = scope.server.all("drift/", **scope.query)
    handovers = [] if drift_only else scope.handovers(adoptions)
    problems = [*broken(adoptions), *unproven(handovers, *GRAVEST_FIRST[:-1]), *unread]
    if is_partial:
        problems.append(Finding("pending", "This batch is still being planned or accepted. Wait for it."))
    elif scope.batch and not handovers and not drift_only:
        message = "Nothing in this batch has been promoted, so it has no evidence. --drift-only needs none."
        problems.append(Finding("pending", message))

    _show_differences(terminal, handovers, drift)
    show_findings(terminal, "Problems", problems)
    verdicts = Counter(evidence["verdict"] for evidence in handovers)
    compared = sum(evidence["compared"] for evidence in handovers)
    is_verified = not problems and not drift
    parts = [counted(len(adoptions), "adoption"), counted(len(drift), "drifted setting")]
    if handovers:
        parts += [f"{counted(verdicts[name], 'handover')} {name}" for name in GRAVEST_FIRST if verdicts[name]]
        parts.append(f"{counted(compared, 'field')} compared")
    heading, style = ("Verified", "green") if is_verified else ("Not verified", "red")
    terminal.say(f"{heading}: {', '.join(parts)}.", style)
    return {
        "verified": is_verified,
        "verdict": min(verdicts, key=GRAVEST_FIRST.index, default=None),
        "compared": compared,
        "read_aws": read_aws,
        "evidence": handovers,
        "drift": drift,
        "problems": [asdict(problem) for problem in problems],
    }


def _read_aws(scope: Scope, terminal: Terminal) -> list[Finding]:
    """Drift is otherwise only as fresh as the last scan. Returns what could not be read."""
    adopted = [adoption for adoption in scope.adoptions() if adoption["state"] in ("adopted", "degraded")]
    unread = []
    with terminal.working(), ThreadPoolExecutor(READS_AT_ONCE) as pool:
        for done, findings in enumerate(pool.map(partial(_read_one, scope.server), adopted), 1):
            unread += findings
            terminal.progress("Reading AWS", done, len(adopted))
    return unread


def _read_one(server: Server, adoption: Json) -> list[Finding]:
    try:
        unread = server.post(f"resources/{adoption['resource']}/configuration/")["unread"]
    except Forbidden:
        raise
    except Refused as refusal:
        unread = [error.as_dict() for error in refusal.errors]
    return [Finding.about(adoption, entry["code"], entry["message"]) for entry in unread]


def _show_differences(terminal: Terminal, handovers: list[Json], drift: list[Json]) -> None:
    def row(subject: Json, change: Json) -> list[str]:
        return [
            subject["type"],
            subject["name"],
            change["field"],
            *map(as_value, (change["before"], change["after"])),
        ]

    headings = ("Type", "Name", "Setting", "Before", "After")
    changed = (row(evidence, change) for evidence in handovers for change in evidence["unexpected"])
    terminal.table("Changed by a handover", headings, changed)
    drifted = ([*row(entry, entry), "yes" if entry["will_revert"] else "no"] for entry in drift)
    terminal.table("Drift", (*headings, "Will be reverted"), drifted)
