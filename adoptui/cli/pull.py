"""Write a cluster's manifests into a checkout, as a pull request would. It commits nothing."""

from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from pathlib import Path

from adoptui.cli.remote import Context, add_format, add_scope, remote_command
from adoptui.client.scope import Scope
from adoptui.core.problems import Problem
from adoptui.manifests.checkout import pull


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=_folder, metavar="DIR", help="the cluster's folder in the checkout")
    add_scope(parser)
    add_format(parser)


@remote_command
def run(context: Context) -> int:
    found = context.scope.read()
    cluster = Scope(context.server, cluster=found["cluster" if context.options.batch else "name"])
    outcomes = pull(context.options.folder, context.server.get(f"{cluster.path}files/"))

    files = [{"path": it.path, "result": it.result, "message": it.message} for it in outcomes]
    changed = ((it.result, it.path, it.message) for it in outcomes if it.result != "unchanged")
    context.terminal.table("Files", ("Result", "Path", "Message"), changed)
    counts = Counter(outcome.result for outcome in outcomes)
    summary = ", ".join(f"{count:,} {result}" for result, count in sorted(counts.items()))
    context.terminal.say(f"Pulled {cluster.cluster}: {summary or 'no files'}.")
    conflicts = [Problem("conflict", it.path, it.message) for it in outcomes if it.result == "conflict"]
    return context.finish({"cluster": cluster.cluster, "files": files}, errors=conflicts)


def _folder(text: str) -> Path:
    if not text:  # as from a variable that is not set
        raise ArgumentTypeError("It is empty. Name the folder, or write . for this one.")
    return Path(text)
