"""The option that `webhook` and `webhook-config` must agree on."""

import re
from argparse import ArgumentParser, ArgumentTypeError

from adoptui.webhook.reviews import CONTROLLER_USERS


def add_controller_users_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--controller-users",
        type=_pattern,
        default=CONTROLLER_USERS,
        metavar="REGEX",
        help="usernames whose writes are never judged; default: %(default)s",
    )


def _pattern(text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text)
    except re.error as error:
        raise ArgumentTypeError(f"this is not a regular expression: {error}.") from error
    if pattern.search(""):
        raise ArgumentTypeError("this matches every user, so nothing would be judged.")
    return pattern
