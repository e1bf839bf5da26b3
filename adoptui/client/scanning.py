"""Scans accounts, and follows the scans to their end."""

from adoptui.client.polling import Poller
from adoptui.client.server import Json, Server
from adoptui.client.terminal import Terminal
from adoptui.core.problems import Problem, Refused

COUNTS = ("found", "appeared", "disappeared")


def start_scans(server: Server, accounts: list[str], request: Json) -> list[Json]:
    """Of every account, if none is named."""
    known = [account["name"] for account in server.all("accounts/")]
    if not known:
        raise Refused(Problem("not_found", "", "The server has no account yet. An admin can add one."))
    if unknown := [name for name in accounts if name not in known]:
        message = f'There is no account "{unknown[0]}". Choose from: {", ".join(known)}.'
        raise Refused(Problem("not_found", "--account", message))
    return [server.post("scans/", {**request, "account": name}) for name in dict.fromkeys(accounts or known)]


def follow_scans(server: Server, terminal: Terminal, poller: Poller, scans: list[Json]) -> list[Json]:
    def read_again() -> list[Json]:
        return [scan if scan["finished_at"] else server.get(f"scans/{scan['id']}/") for scan in scans]

    with terminal.working():
        for scans in poller.answers(read_again):
            if all(scan["finished_at"] for scan in scans):
                break
            done, total = (
                sum(scan[f"steps_{part}"] + scan[f"settings_{part}"] for scan in scans)
                for part in ("done", "total")
            )
            terminal.progress("Scanning", done, total)
    return scans


def show_scans(terminal: Terminal, scans: list[Json]) -> None:
    for key, title in (("errors", "Errors"), ("unread", "Settings that could not be read")):
        rows = (
            (scan["account"], entry["type"], entry["region"], entry["code"], entry["message"])
            for scan in scans
            for entry in scan[key]
        )
        terminal.table(title, ("Account", "Type", "Region", "Code", "Message"), rows)
    columns = ("id", "account", "state", *COUNTS)
    summaries = ([scan[column] for column in columns] for scan in scans)
    terminal.table("Scans", [column.capitalize() for column in columns], summaries)
