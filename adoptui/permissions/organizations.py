"""The role that each member of an organization offers, and the permissions to find and assume it."""

import re
from typing import Any

LIST_ACCOUNTS = "organizations:ListAccounts"
ASSUME_ROLE = "sts:AssumeRole"
MAX_PATH_LENGTH = 512

# IAM allows more in a path, but a policy would read "*", "?" and "$" as patterns.
_ROLE_NAME = re.compile(r"/?(?P<path>([\w+=,.@-]+/)*)[\w+=,.@-]{1,64}", re.ASCII)


def role_name_fault(role_name: str) -> str:
    """What to correct, or nothing."""
    if role_name.startswith("arn:"):
        return 'Give only what follows "role/" in the ARN, since each member has its own ARN.'
    match = _ROLE_NAME.fullmatch(role_name)
    if match and len(match["path"]) < MAX_PATH_LENGTH:
        return ""
    return (
        "Write the role's name like adoptui, or with its path like audit/adoptui. "
        "A name has 1 to 64 letters, digits and characters of _+=,.@-"
    )


def member_role_arn(partition: str, account_id: str, role_name: str) -> str:
    return f"arn:{partition}:iam::{account_id}:role/{role_name.removeprefix('/')}"


def organization_statements(role_name: str) -> list[dict[str, Any]]:
    roles = member_role_arn("*", "*", role_name)
    return [
        {"Sid": "AdoptuiListsMembers", "Effect": "Allow", "Action": [LIST_ACCOUNTS], "Resource": "*"},
        {"Sid": "AdoptuiAssumesMemberRole", "Effect": "Allow", "Action": [ASSUME_ROLE], "Resource": roles},
    ]
