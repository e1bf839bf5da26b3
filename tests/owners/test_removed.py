import re

import pytest

from adoptui.inventory.models import Resource
from adoptui.owners.terraform.removed import removed_blocks
from tests.owners.rows import SHOP, block, role, row, scan_estate, state_of, upload

pytestmark = pytest.mark.django_db


def let_go(text):
    whole = r"^removed \{\n  from = (\S+)\n\n  lifecycle \{\n    destroy = false\n  \}\n\}$"
    rest = re.sub(whole, "", text, flags=re.MULTILINE)
    assert all(line.startswith("#") for line in rest.splitlines() if line)
    return re.findall(whole, text, re.MULTILINE)


@pytest.mark.parametrize("parts_were_scanned", [True, False])
def test_a_wholes_blocks_cover_its_parts(parts_were_scanned):
    scan_estate()
    if not parts_were_scanned:
        Resource.objects.exclude(part_of="").delete()
    upload()
    assert let_go(removed_blocks([row("iam.Role", "tf-worker")])) == [
        "aws_iam_role.worker",
        "aws_iam_role_policy.inline",
        "aws_iam_role_policy_attachment.read",
    ]
    assert let_go(removed_blocks([row("ec2.SecurityGroup", "tf-web")])) == [
        "aws_security_group.web",
        "aws_security_group_rule.admin",
        "aws_vpc_security_group_ingress_rule.https",
    ]
    assert removed_blocks([row("iam.User", "tf-outside")]) == ""


def test_one_instance_of_several_gets_no_block():
    scan_estate()
    upload()
    one = removed_blocks([row("cloudwatchlogs.LogGroup", "/tf/blue")])
    assert let_go(one) == []
    assert """tofu state rm 'module.app["blue"].aws_cloudwatch_log_group.this'""" in one
    assert 'module.app["green"]' in one
    both = removed_blocks(Resource.objects.filter(type="cloudwatchlogs.LogGroup"))
    assert let_go(both) == ["module.app.aws_cloudwatch_log_group.this"]


def test_an_instance_that_the_inventory_lacks_holds_the_block_back():
    known = role("known")
    upload(state_of(block("aws_iam_role", {"arn": known.arn}, {})))
    assert let_go(removed_blocks([known])) == []


def test_an_attachment_that_other_roles_share_is_never_let_go_for_one():
    roles = [role("a"), role("b")]
    shared = {"id": "x", "roles": ["a", "b"], "policy_arn": f"arn:aws:iam::{SHOP}:policy/p"}
    upload(state_of(block("aws_iam_policy_attachment", shared)), account="shop")
    one = removed_blocks(roles[:1])
    assert let_go(one) == []
    assert "state rm" not in one
    assert let_go(removed_blocks(roles)) == ["aws_iam_policy_attachment.this"]


def test_a_key_cannot_break_out_of_its_comment():
    chosen = role("chosen")
    entry = block("aws_iam_role", {"arn": chosen.arn}, {})
    entry["instances"][0]["index_key"] = "a\n}\u2028'${b}\ud800"
    upload(state_of(entry))
    assert let_go(removed_blocks([chosen])) == []


def test_each_state_has_its_own_section():
    rows = [role("a"), role("b")]
    states = [upload(state_of(block("aws_iam_role", {"arn": r.arn})), name=r.name) for r in rows]
    assert re.findall("# State: (.*)", removed_blocks(rows)) == ["a", "b"]
    assert re.findall("# State: (.*)", removed_blocks(rows, states[1])) == ["b"]
