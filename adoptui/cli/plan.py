"""Show what `adopt` would do or, with --batch, what `promote` would. It changes nothing."""

from argparse import ArgumentParser

from adoptui.cli.batch_options import add_batch_options, batch_request, stated_options
from adoptui.cli.remote import Context, add_allow_skips, add_format, add_timeout, batch_id, remote_command
from adoptui.client.plans import plan_adoption, plan_promotion
from adoptui.client.server import CouldNotAsk


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--batch", type=batch_id, metavar="ID", help="plan this batch's promotion")
    add_batch_options(parser)
    add_allow_skips(parser)
    add_timeout(parser)
    add_format(parser)


@remote_command
def run(context: Context) -> int:
    options = context.options
    if not options.batch:
        plan = plan_adoption(context.server, context.terminal, context.poller(), batch_request(options))
    elif stated_options(options):
        message = "A whole batch is promoted where it is. Leave out the filters and the destination."
        raise CouldNotAsk("invalid_value", "--batch", message)
    else:
        plan = plan_promotion(context.scope, context.terminal, context.poller())
    return context.finish(plan.reply, errors=plan.objections(allow_skips=options.allow_skips))
