"""Wait until a batch or a cluster has come to rest, and tell how it came out."""

from argparse import ArgumentParser

from adoptui.cli.remote import Context, add_format, add_scope, add_timeout, remote_command
from adoptui.client.waiting import wait


def add_arguments(parser: ArgumentParser) -> None:
    add_scope(parser)
    add_timeout(parser)
    add_format(parser)


@remote_command
def run(context: Context) -> int:
    context.scope.read()  # a wrong address or name is not worth waiting for
    waited = wait(context.scope, context.terminal, context.poller())
    return context.finish(waited, as_wanted=waited["outcome"] == "done")
