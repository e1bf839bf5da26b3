"""Print the least IAM policy that adoptui needs. It allows only reads, and if asked one role."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from adoptui.catalog import all_types, find_type, get_type, scanned_types
from adoptui.core.problems import did_you_mean
from adoptui.permissions.iam import policy, split, without
from adoptui.permissions.organizations import organization_statements, role_name_fault


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--without",
        type=_type_name,
        action="append",
        default=[],
        metavar="TYPE",
        help="leave out what only this type needs, such as lambda.Function; may be repeated",
    )
    parser.add_argument(
        "--with",
        dest="also",
        type=_type_name,
        action="append",
        default=[],
        metavar="TYPE",
        help="add a type that is read only on request, such as keyspaces.Table; may be repeated",
    )
    parser.add_argument(
        "--part",
        type=int,
        metavar="N",
        help="print only the Nth of the policies that each fit IAM's size limit",
    )
    parser.add_argument(
        "--organization-role",
        type=_role_name,
        metavar="NAME",
        help="also allow listing the organization's accounts, and assuming the role of this name in them",
    )


def run(options: Namespace) -> None:
    types = [*scanned_types(), *map(get_type, getattr(options, "also", ()))]
    role_name = getattr(options, "organization_role", None)
    document = policy(
        without(types, options.without), organization_statements(role_name) if role_name else ()
    )
    parts, number = split(document), getattr(options, "part", None)
    if number is not None and not 1 <= number <= len(parts):
        sys.exit(f"--part: the policy has {len(parts)} parts. Give a number from 1 to {len(parts)}.")
    print(json.dumps(parts[number - 1] if number else document, indent=2))
    if len(parts) > 1 and number is None:
        advice = f"Print it as {len(parts)} policies, with --part 1 to --part {len(parts)}, and attach each."
        print(f"This is longer than IAM allows one policy to be. {advice}", file=sys.stderr)


def _role_name(text: str) -> str:
    if fault := role_name_fault(text):
        raise ArgumentTypeError(fault)
    return text


def _type_name(text: str) -> str:
    if rtype := find_type(text):
        return rtype.name
    fix = did_you_mean(text, (known.name for known in all_types())) or " Write it like lambda.Function."
    raise ArgumentTypeError(f'no type is named "{text}".{fix}')
