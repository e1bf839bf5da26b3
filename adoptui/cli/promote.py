"""Show a batch's promotion plan, and let the controller manage its resources."""

from argparse import ArgumentParser

from adoptui.cli.remote import Context, add_format, add_going_ahead, batch_id, remote_command
from adoptui.client.plans import Plan, plan_promotion
from adoptui.core.problems import Problem, counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--batch", type=batch_id, metavar="ID", required=True)
    parser.add_argument(
        "--acknowledge",
        type=lambda codes: [code.strip() for code in codes.split(",")],
        action="extend",
        default=[],
        metavar="CODE",
        help="accept the plan's warnings with this code; may be repeated, or a list with commas",
    )
    parser.add_argument("--yes", action="store_true", help="do not ask on a terminal; it accepts no warning")
    add_going_ahead(parser)
    add_format(parser)


@remote_command
def run(context: Context) -> int:
    options, scope = context.options, context.scope
    plan = plan_promotion(scope, context.terminal, context.poller())
    objections = plan.objections(allow_skips=options.allow_skips, digest=options.digest)
    if objections := objections or _lack_of_consent(context, plan):
        return context.finish({"plan": plan.reply}, errors=objections)
    confirmation = {"digest": plan.reply["digest"], "acknowledge": plan.warning_codes}
    batch = context.server.post(f"{scope.path}promote/", confirmation)
    context.terminal.say(f"Asked to promote {counted(plan.size, 'resource')}.")
    return context.finish_with_batch(batch, plan=plan.reply)


def _lack_of_consent(context: Context, plan: Plan) -> list[Problem]:
    unaccepted = ",".join(code for code in plan.warning_codes if code not in context.options.acknowledge)
    if context.terminal.can_ask and not context.options.yes:
        question = f"Let the controller manage {counted(plan.size, 'resource')}"
        if context.terminal.agrees(f"{question}, and accept {unaccepted}?" if unaccepted else f"{question}?"):
            return []
        return [Problem("declined", "", "Nothing was promoted.")]
    if unaccepted:
        message = f"Nothing was promoted. Read the warnings, and accept them with --acknowledge {unaccepted}"
        return [Problem("unacknowledged", "", message)]
    return []
