"""Adopt resources as one batch, observe-only."""

from argparse import ArgumentParser

from adoptui.cli.batch_options import add_batch_options, batch_request
from adoptui.cli.remote import Context, add_format, add_going_ahead, remote_command
from adoptui.client.plans import once_accepted, plan_adoption
from adoptui.client.server import problems_in


def add_arguments(parser: ArgumentParser) -> None:
    add_batch_options(parser)
    add_going_ahead(parser)
    add_format(parser)


@remote_command
def run(context: Context) -> int:
    options, request = context.options, batch_request(context.options)
    plan = plan_adoption(context.server, context.terminal, context.poller(), request)
    if objections := plan.objections(allow_skips=options.allow_skips, digest=options.digest):
        return context.finish({"plan": plan.reply}, errors=objections)
    batch = context.server.post("batches/", {**request, "digest": plan.reply["digest"]})
    context.terminal.say(f"Started batch {batch['id']}: {context.server.url}/batches/{batch['id']}/")
    batch = once_accepted(context.server, context.terminal, context.poller(), batch)
    if refusal := problems_in(batch["refusal"]):
        return context.finish(batch, errors=refusal)
    return context.finish_with_batch(batch)
