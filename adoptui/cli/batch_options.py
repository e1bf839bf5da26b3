"""The options with which `plan` and `adopt` describe a new batch."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from adoptui.cli.remote import name
from adoptui.client.server import CouldNotAsk, Json

FILTERS = {"account": "NAME", "region": "REGION", "type": "TYPE", "tag": "KEY[=VALUE]", "stack": "NAME"}
TEXTS = {
    "cluster": "where the custom resources go",
    "namespace": "a name, or a template such as {tag:team}",
    "name": "a template for the custom resources' names",
    "mechanism": "ack, ack-adopted-resource or crossplane; default: the first that the cluster offers",
    "delivery": "apply or gitops; default: apply",
    "provider_config": "for Crossplane",
    "scope": "for Crossplane: namespaced or cluster",
}
NUMBERS = {
    "max_in_flight": "custom resources that await the controller at once",
    "pause_after_failures": "failures in a row that pause the batch",
}
SWITCHES = {
    "include_related": "also take parents, children and parts",
    "include_dependencies": "also take what the resources use",
    "include_aws_owned": "also take the defaults that AWS made",
}


def add_batch_options(parser: ArgumentParser) -> None:
    chosen = parser.add_argument_group("which resources")
    for key, metavar in FILTERS.items():
        chosen.add_argument(f"--{key}", type=name, action="append", metavar=metavar)
    chosen.add_argument(
        "--filter", type=_pair, action="append", metavar="KEY=VALUE", help="any filter of the inventory"
    )
    chosen.add_argument("--resource", type=int, action="append", metavar="ID", help="in place of filters")
    chosen.add_argument("--all", action="store_true", help="the whole inventory")
    for key, words in SWITCHES.items():
        chosen.add_argument(_option(key), action="store_true", default=None, help=words)

    destination = parser.add_argument_group("where to")
    for key, words in TEXTS.items():
        destination.add_argument(_option(key), type=name, help=words)
    for key in ("label", "annotation"):
        destination.add_argument(_option(key), type=_pair, action="append", metavar="KEY=VALUE")
    for key, words in NUMBERS.items():
        destination.add_argument(_option(key), type=int, metavar="N", help=words)


def stated_options(options: Namespace) -> Json:
    """As the fields of the API's request."""
    query = {key: list(values) for key in FILTERS if (values := getattr(options, key))}
    for key, value in options.filter or []:
        query.setdefault(key, []).append(value)
    stated = {
        "filter": query if query or options.all else None,
        "resources": options.resource,
        "labels": options.label and dict(options.label),
        "annotations": options.annotation and dict(options.annotation),
        **{key: getattr(options, key) for key in (*TEXTS, *NUMBERS, *SWITCHES)},
    }
    return {key: value for key, value in stated.items() if value is not None}


def batch_request(options: Namespace) -> Json:
    request = stated_options(options)
    if not request.keys() & {"filter", "resources"}:
        message = (
            "Say which resources: with a filter such as --type or --tag, with --resource, or with --all."
        )
        raise CouldNotAsk("required", "", message)
    if "cluster" not in request:
        raise CouldNotAsk("required", "--cluster", "Name the cluster that is to adopt them.")
    return request


def _option(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key or not equals:
        raise ArgumentTypeError(f"Write {text!r} as KEY=VALUE.")
    return key, value
