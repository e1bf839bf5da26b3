import re

import pytest

from adoptui.catalog.field_types import shape_of
from adoptui.inventory import exclusions
from adoptui.inventory.models import Resource
from adoptui.owners.terraform.parts import parts
from adoptui.owners.terraform.removed import removed_blocks, removed_blocks_of
from tests.owners.rows import SHOP, adopt, block, found, role, row, scan_estate, state_of, upload
from tests.web.rows import make_adoption

pytestmark = pytest.mark.django_db


def blocks_for(rows):
    return removed_blocks(Resource.objects.filter(pk__in=[row.pk for row in rows]))


def let_go(text):
    whole = r"^removed \{\n  from = (\S+)\n\n  lifecycle \{\n    destroy = false\n  \}\n\}$"
    rest = re.sub(whole, "", text, flags=re.MULTILINE)
    assert all(line.startswith("#") for line in rest.splitlines() if line)
    return re.findall(whole, text, re.MULTILINE)


def test_a_states_blocks_let_go_only_of_what_is_adopted(actor):
    rows = {name: role(name) for name in ("adopted", "untouched", "excluded", "waiting", "released")}
    state = upload(state_of(*(block("aws_iam_role", {"arn": r.arn}, name=name) for name, r in rows.items())))
    assert let_go(removed_blocks_of(state)) == []
    for name in ("adopted", "waiting", "released"):
        make_adoption(rows[name], name)
    exclusions.mark(actor=actor, resources=Resource.objects.filter(name="excluded"), reason="Legacy")

    for text in (removed_blocks_of(state), removed_blocks(Resource.objects.all())):
        assert let_go(text) == ["aws_iam_role.adopted"]
        assert dict(re.findall(r"#   aws_iam_role\.(\w+): (.*)", text)) == {
            "untouched": "not adopted",
            "excluded": 'marked "will not adopt" (Legacy)',
            "waiting": "its adoption is waiting",
            "released": "not adopted",
        }


def test_a_crossplane_buckets_parts_stay_until_each_is_adopted():
    bucket = found("s3.Bucket", "logs", arn="arn:aws:s3:::logs")
    policy, _ = (found(name, "logs") for name in ("s3.BucketPolicy", "s3.BucketVersioning"))
    its = {"id": "logs", "bucket": "logs", "region": "us-east-1"}
    blocks = [block(f"aws_s3_bucket_{part}", its) for part in ("policy", "versioning")]
    state = upload(state_of(block("aws_s3_bucket", {**its, "arn": bucket.arn}), *blocks), account="shop")

    adopt(bucket, mechanism="crossplane")
    assert let_go(removed_blocks_of(state)) == ["aws_s3_bucket.this"]
    adopt(policy, mechanism="crossplane")
    text = removed_blocks_of(state)
    assert let_go(text) == ["aws_s3_bucket.this", "aws_s3_bucket_policy.this"]
    assert "aws_s3_bucket_versioning.this: the custom resource of logs does not hold it" in text


@pytest.mark.parametrize(
    ("mechanism", "holds_targets"), [("ack", True), ("ack-adopted-resource", True), ("crossplane", False)]
)
def test_a_rules_targets_go_with_it_only_if_its_cr_holds_them(mechanism, holds_targets):
    arn = f"arn:aws:events:us-east-1:{SHOP}:rule/nightly"
    (rule,) = adopt(
        found("eventbridge.Rule", "nightly", arn=arn, eventBusName="default"), mechanism=mechanism
    )
    target = {"rule": "nightly", "event_bus_name": "default", "arn": f"arn:aws:sqs:us-east-1:{SHOP}:jobs"}
    upload(
        state_of(
            block("aws_cloudwatch_event_rule", {"arn": arn}), block("aws_cloudwatch_event_target", target)
        )
    )

    text = blocks_for([rule])

    assert let_go(text) == [
        "aws_cloudwatch_event_rule.this",
        *["aws_cloudwatch_event_target.this"] * holds_targets,
    ]
    assert ("#   aws_cloudwatch_event_target.this: " in text) is not holds_targets


@pytest.mark.parametrize("parts_were_scanned", [True, False])
def test_the_blocks_of_an_ack_cr_cover_its_parts(parts_were_scanned):
    scan_estate()
    adopt(row("iam.Role", "tf-worker"), row("ec2.SecurityGroup", "tf-web"))
    if not parts_were_scanned:
        Resource.objects.exclude(part_of="").delete()
    upload()
    assert let_go(blocks_for([row("iam.Role", "tf-worker")])) == [
        "aws_iam_role.worker",
        "aws_iam_role_policy.inline",
        "aws_iam_role_policy_attachment.read",
    ]
    assert let_go(blocks_for([row("ec2.SecurityGroup", "tf-web")])) == [
        "aws_security_group.web",
        "aws_security_group_rule.admin",
        "aws_vpc_security_group_ingress_rule.https",
    ]
    assert blocks_for([row("iam.User", "tf-outside")]) == ""


def test_one_instance_of_several_gets_no_block():
    scan_estate()
    upload()
    adopt(*Resource.objects.filter(type="cloudwatchlogs.LogGroup"))
    one = blocks_for([row("cloudwatchlogs.LogGroup", "/tf/blue")])
    assert let_go(one) == []
    assert """tofu state rm 'module.app["blue"].aws_cloudwatch_log_group.this'""" in one
    assert 'module.app["green"]' in one
    both = removed_blocks(Resource.objects.filter(type="cloudwatchlogs.LogGroup"))
    assert let_go(both) == ["module.app.aws_cloudwatch_log_group.this"]


def test_an_instance_that_the_inventory_lacks_holds_the_block_back():
    (known,) = adopt(role("known"))
    upload(state_of(block("aws_iam_role", {"arn": known.arn}, {})))
    assert let_go(blocks_for([known])) == []


def test_an_attachment_that_other_roles_share_is_never_let_go_for_one(monkeypatch):
    monkeypatch.setattr("adoptui.owners.terraform.letting_go.PART", 1)
    roles = adopt(role("a"), role("b"))
    shared = {"id": "x", "roles": ["a", "b"], "policy_arn": f"arn:aws:iam::{SHOP}:policy/p"}
    upload(state_of(block("aws_iam_policy_attachment", shared)), account="shop")
    one = blocks_for(roles[:1])
    assert let_go(one) == []
    assert "state rm" not in one
    assert let_go(blocks_for(roles)) == ["aws_iam_policy_attachment.this"]


def test_a_key_cannot_break_out_of_its_comment():
    (chosen,) = adopt(role("chosen"))
    entry = block("aws_iam_role", {"arn": chosen.arn}, {})
    entry["instances"][0]["index_key"] = "a\n}\u2028'${b}\ud800"
    upload(state_of(entry))
    assert let_go(blocks_for([chosen])) == []


def test_each_state_has_its_own_section():
    rows = adopt(role("a"), role("b"))
    states = [upload(state_of(block("aws_iam_role", {"arn": r.arn})), name=r.name) for r in rows]
    assert re.findall("# State: (.*)", blocks_for(rows)) == ["a", "b"]
    assert re.findall("# State: (.*)", removed_blocks_of(states[1])) == ["b"]


def test_every_field_that_is_said_to_hold_a_part_is_in_its_crd():
    stated = [
        (part.parent, *field) for found in parts().values() for part in found for field in part.fields.items()
    ]
    assert len(stated) > 100
    assert [
        (rtype.name, field) for rtype, controller, field in stated if field not in shape_of(rtype, controller)
    ] == []
