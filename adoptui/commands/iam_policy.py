"""Print the least IAM policy that scans and lookups need. It allows only reads."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from adoptui.catalog import all_types, find_type
from adoptui.permissions.iam import policy
from adoptui.problems import did_you_mean


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--without",
        type=_type_name,
        action="append",
        default=[],
        metavar="TYPE",
        help="leave out what only this type needs, such as lambda.Function; may be repeated",
    )


def run(options: Namespace) -> None:
    print(json.dumps(policy(rtype for rtype in all_types() if rtype.name not in options.without), indent=2))


def _type_name(text: str) -> str:
    if rtype := find_type(text):
        return rtype.name
    fix = did_you_mean(text, (known.name for known in all_types())) or " Write it like lambda.Function."
    raise ArgumentTypeError(f'no type is named "{text}".{fix}')
