"""Have the server scan AWS, and wait for the result."""

from argparse import ArgumentParser

from adoptui.cli.remote import Context, add_format, add_timeout, name, remote_command
from adoptui.client.scanning import follow_scans, show_scans, start_scans
from adoptui.core.problems import Problem


def add_arguments(parser: ArgumentParser) -> None:
    for option in ("--account", "--region", "--type"):
        parser.add_argument(option, type=name, action="append", help="may be repeated; default: all")
    parser.add_argument("--configuration", choices=["all", "adopted"], help="whose settings to read")
    parser.add_argument("--no-wait", action="store_true", help="only start it")
    add_timeout(parser)
    add_format(parser)


@remote_command
def run(context: Context) -> int:
    options, server, terminal = context.options, context.server, context.terminal
    request = {"regions": options.region, "types": options.type, "configuration": options.configuration}
    scans = start_scans(server, options.account or [], request)
    errors = []
    if not options.no_wait:
        scans = follow_scans(server, terminal, context.poller(), scans)
        errors = [
            Problem(scan["state"], "", f"The scan of {scan['account']} did not read everything.")
            if scan["finished_at"]
            else Problem("timed_out", "--timeout", f"The server is still scanning {scan['account']}.")
            for scan in scans
            if scan["state"] != "done"
        ]
    show_scans(terminal, scans)
    return context.finish({"scans": scans}, errors=errors)
