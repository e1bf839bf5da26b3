"""Check that no handover changed AWS, and that nothing has drifted."""

from argparse import ArgumentParser

from adoptui.cli.remote import Context, add_format, add_scope, remote_command
from adoptui.client.verifying import verify


def add_arguments(parser: ArgumentParser) -> None:
    add_scope(parser)
    parser.add_argument("--drift-only", action="store_true", help="ask for no evidence of handovers")
    parser.add_argument("--cached", action="store_true", help="do not have AWS read again first")
    add_format(parser)


@remote_command
def run(context: Context) -> int:
    options = context.options
    found = verify(
        context.scope, context.terminal, read_aws=not options.cached, drift_only=options.drift_only
    )
    return context.finish(found, as_wanted=found["verified"])
