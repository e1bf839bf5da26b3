import json

import pytest
from django.db import connection

from adoptui.audit.models import Event
from adoptui.catalog import all_types
from adoptui.core.problems import Refused
from adoptui.inventory.models import Resource
from adoptui.owners.checks import problems_for, promotion_warnings
from adoptui.owners.models import Claim, Ownership, TerraformState
from adoptui.owners.terraform import claims
from adoptui.owners.terraform.parts import parts
from adoptui.owners.terraform.state_file import read_state
from adoptui.owners.terraform.states import remove_state, upload_state, with_matches
from tests.owners.rows import (
    OTHER,
    REAL_STATE,
    SHOP,
    addresses,
    block,
    file_of,
    found,
    role,
    row,
    scan_estate,
    state_of,
    upload,
)

pytestmark = pytest.mark.django_db

HELD = {
    ("cloudwatchlogs.LogGroup", "/tf/blue"): 'module.app["blue"].aws_cloudwatch_log_group.this',
    ("elbv2.TargetGroup", "tf-web"): "aws_alb_target_group.web",
    ("iam.RolePolicy", "tf-worker:inline"): "aws_iam_role_policy.inline",
    ("iam.RolePolicyAttachment", "tf-worker/tf-read"): "aws_iam_role_policy_attachment.read",
    ("route53.RecordSet", "www.tf.example"): "aws_route53_record.www",
    ("s3.Bucket", "tf-assets"): "aws_s3_bucket.assets",
    ("s3.BucketVersioning", "tf-assets"): "aws_s3_bucket_versioning.assets",
    ("sns.Topic", "tf-sent"): 'aws_sns_topic.events["sent \\"late\\""]',
}
INLINE = {"id": "app:inline", "role": "app", "name": "inline"}


def inline_policy(account_id):
    return found("iam.RolePolicy", "inline", account_id, "global", role="app")


@pytest.mark.parametrize("steps", [(scan_estate, upload), (upload, scan_estate)])
def test_each_instance_that_opentofu_wrote_matches_one_resource_whichever_comes_first(steps):
    for step in steps:
        step()
    state = with_matches().get()
    assert (state.name, state.instances, state.matched, state.unplaced) == ("terraform", 22, 22, 0)
    assert len(set(Ownership.objects.values_list("address"))) == Ownership.objects.count() == 22
    for resource, address in HELD.items():
        assert addresses(row(*resource)) == [address]
    assert addresses(Resource.objects.get(type="ec2.Route")) == ["aws_route.out"]
    assert addresses(row("iam.User", "tf-outside")) == []  # a data source


def test_no_value_of_the_state_is_stored():
    assert b"never-keep-this-value" in REAL_STATE
    upload()
    with connection.cursor() as cursor:
        # A virtual table's content is in ordinary ones.
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0")
        for (table,) in cursor.fetchall():
            cursor.execute(f'SELECT * FROM "{table}"')
            stored = str(cursor.fetchall())
            assert "never-keep" not in stored
            assert "10.9.0.0" not in stored


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_state_that_windows_saved_reads_the_same(encoding):
    text = json.dumps(json.loads(REAL_STATE), indent=2).replace("\n", "\r\n")
    assert read_state(text.encode(encoding)) == read_state(REAL_STATE)


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (b" ", "invalid_file", "empty"),
        (b"PK\x03\x04hunter2", "invalid_file", "saved plan"),
        (b'{"password": "hunter2', "invalid_file", "line 1, column 14"),
        (b'{"a": "hunter2\xff"}', "invalid_file", "Unicode"),
        pytest.param(b"[" * 100_000, "invalid_file", "nested", id="deep"),
        (b'["hunter2"]', "invalid_file", "not a Terraform state"),
        (b'{"encrypted_data": "hunter2", "lineage": "a"}', "encrypted_state", "tofu state pull"),
        (b'{"version": 1, "modules": []}', "unsupported_state", "0.6"),
        (b'{"version": 3, "modules": [{"resources": {"a.b.hunter2": {}}}]}', "invalid_file", "at modules"),
        (b'{"version": 5, "lineage": "a"}', "unsupported_state", "newer"),
        (b'{"version": 3, "backend": {}}', "invalid_file", ".terraform/"),
        (b'{"format_version": "1.0"}', "invalid_file", "show -json"),
        (state_of(serial="hunter2"), "invalid_file", "at serial"),
        (state_of("hunter2"), "invalid_file", "at resources[0]"),
        (state_of(block("aws_vpc", {}, name="hunter2\n}")), "invalid_file", "resources[0].name"),
        (state_of(block("aws_vpc", {}, module="module.a }")), "invalid_file", "resources[0].module"),
        (state_of(block("aws_vpc", "hunter2")), "invalid_file", "resources[0].instances"),
    ],
)
def test_a_wrong_file_is_explained_and_never_quoted(content, code, words):
    with pytest.raises(Refused) as refusal:
        upload(content)
    (error,) = refusal.value.errors
    assert (error.code, error.field) == (code, "file")
    assert words in error.message
    assert "hunter2" not in error.message
    assert refusal.value.__context__ is None
    assert not TerraformState.objects.exists()


def test_a_bare_name_matches_only_in_its_providers_account():
    ours, theirs = inline_policy(SHOP), inline_policy(OTHER)
    upload(
        state_of(
            block("aws_iam_role_policy", INLINE),
            block("aws_iam_role", {"id": "x", "arn": f"arn:aws:iam::{SHOP}:role/x"}),
            block("aws_iam_role", {"id": "y", "arn": f"arn:aws:iam::{OTHER}:role/y"}, name="y", provider="b"),
        )
    )
    assert (addresses(ours), addresses(theirs)) == (["aws_iam_role_policy.this"], [])


def test_a_name_in_no_known_account_matches_only_once_the_account_is_given():
    ours, theirs = inline_policy(SHOP), inline_policy(OTHER)
    content = state_of(block("aws_iam_role_policy", INLINE))
    state = upload(content)
    assert (state.matched, state.unplaced) == (0, 1)
    assert problems_for([ours.as_aws()]) == {ours.fingerprint: ([], [])}
    assert upload(content, account="other").unplaced == 0
    assert (addresses(ours), addresses(theirs)) == ([], ["aws_iam_role_policy.this"])


def test_a_name_matches_only_in_its_region_and_under_its_parent():
    places = [("us-east-1", "pay"), ("eu-west-1", "pay"), ("us-east-1", "ship")]
    rows = [found("lambda.Permission", "s3", region=region, functionName=name) for region, name in places]
    function = f"arn:aws:lambda:us-east-1:{SHOP}:function:pay"
    attributes = {"id": "s3", "function_name": function, "region": "us-east-1"}
    upload(state_of(block("aws_lambda_permission", attributes)), account="shop")
    assert [bool(addresses(resource)) for resource in rows] == [True, False, False]


def test_generated_ids_aliases_and_other_hosts_match():
    policy = "arn:aws:iam::aws:policy/ReadOnlyAccess"
    rows = [
        found("iam.RolePolicyAttachment", policy, region="global", role="app"),
        found("ec2.VPC", "vpc-0123abcd"),
        found("sqs.QueuePolicy", f"https://sqs.us-east-1.amazonaws.com/{SHOP}/orders"),
        found("rds.DBSnapshot", "old", arn=f"arn:aws:rds:us-east-1:{SHOP}:snapshot:old"),
        found("documentdb.DBCluster", "docs", arn=f"arn:aws:rds:us-east-1:{SHOP}:cluster:docs"),
    ]
    state = state_of(
        block(
            "aws_iam_role_policy_attachment", {"id": "app-2024010100001", "role": "app", "policy_arn": policy}
        ),
        block("aws_default_vpc", {"id": "vpc-0123abcd"}),
        block("aws_sqs_queue_policy", {"id": f"https://queue.amazonaws.com/{SHOP}/orders"}),
        block("aws_db_snapshot", {"db_snapshot_arn": rows[3].arn}),
        block("aws_rds_cluster", {"id": "docs", "arn": rows[4].arn}),
    )
    assert upload(state).matched == len(rows)


def test_every_alias_and_part_names_a_type_of_the_catalog():
    known = {rtype.crossplane.terraform for rtype in all_types() if rtype.crossplane}
    assert set(claims.ALIASES.values()) <= known
    assert not known & set(claims.ALIASES)
    assert not any(part.parent.part_of for found in parts().values() for part in found)


def test_a_later_file_replaces_its_state_and_an_older_one_is_refused():
    kept, dropped = role("kept"), role("dropped")
    blocks = [block("aws_iam_role", {"id": r.name, "arn": r.arn}, name=r.name) for r in (dropped, kept)]
    first = upload(state_of(*blocks))
    assert upload(state_of(blocks[1], serial=2)).pk == first.pk
    assert (addresses(kept), addresses(dropped)) == (["aws_iam_role.kept"], [])
    with pytest.raises(Refused, match="older than the state terraform"):
        upload(state_of(*blocks))
    assert upload(state_of(*blocks), replacing=first).matched == 2


def test_another_lineage_never_replaces_a_state_by_accident(actor):
    first = upload()
    assert upload(state_of(lineage="fedcba98-1")).name == "terraform-fedcba98"
    with pytest.raises(Refused, match="Another state is named"):
        upload(state_of(), name="terraform")
    remove_state(actor=actor, state=first)
    assert not Claim.objects.exists()
    actions = list(Event.objects.order_by("id").values_list("action", flat=True))
    assert actions == ["terraform_state.added", "terraform_state.added", "terraform_state.removed"]


def test_terraform_is_a_warning_and_its_parts_count_at_promotion():
    scan_estate()
    upload()
    worker = row("iam.Role", "tf-worker").as_aws()
    errors, (warning,) = problems_for([worker])[worker.fingerprint]
    assert (errors, warning.code) == ([], "other_owner")
    assert "Terraform state terraform, as aws_iam_role.worker" in warning.message
    whole, parts = promotion_warnings(worker)
    assert whole.code == parts.code == "other_owner"
    assert "aws_iam_role_policy_attachment.read" in parts.message


@pytest.mark.parametrize(("count", "queries"), [(1, 4), (1000, 5)])
def test_the_checks_take_one_more_query_for_each_chunk_of_resources(
    django_assert_num_queries, count, queries
):
    first = role("role-0")
    upload(state_of(block("aws_iam_role", {"arn": first.arn})))
    others = [
        type(first.as_aws())("iam.Role", SHOP, "global", f"{first.arn}{n}", str(n), {"name": str(n)})
        for n in range(count - 1)
    ]
    resources = [first.as_aws(), *others]
    with django_assert_num_queries(queries):
        problems = problems_for(resources)
    assert [key for key, (_, warnings) in problems.items() if warnings] == [first.fingerprint]


def test_the_lineage_decides_which_state_a_file_replaces(actor):
    def uploaded(name, *blocks, **fields):
        return upload_state(actor=actor, file=file_of(state_of(*blocks, **fields), name)).name

    one, other = block("aws_vpc", {"id": "vpc-1"}), block("aws_subnet", {"id": "subnet-1"})
    assert uploaded("shop.tfstate", one) == uploaded("copy.tfstate", one) == "shop"
    assert uploaded("generated.tfstate", other) == "generated"  # one serial, and yet other resources
    remove_state(actor=actor, state=TerraformState.objects.get(name="generated"))
    assert uploaded("shop (1).tfstate", other, serial=2) == "shop"


def test_a_later_file_keeps_the_account_that_was_given():
    ours = inline_policy(SHOP)
    upload(state_of(block("aws_iam_role_policy", INLINE)), account="shop")
    assert upload(state_of(block("aws_iam_role_policy", INLINE), serial=2)).unplaced == 0
    assert addresses(ours) == ["aws_iam_role_policy.this"]


def test_format_3_is_read():
    bucket, app = found("s3.Bucket", "assets", arn="arn:aws:s3:::assets"), role("app")
    attached = {"roles.#": "1", "roles.1234": "app", "policy_arn": f"arn:aws:iam::{SHOP}:policy/p"}
    modules = [
        {"path": ["root"], "resources": {"aws_s3_bucket.tfer--assets": {"primary": {"id": "assets"}}}},
        {
            "path": ["root", "iam"],
            "resources": {
                "aws_iam_role.this.0": {"primary": {"id": "app", "attributes": {"arn": app.arn}}},
                "aws_iam_policy_attachment.all": {
                    "primary": {"id": "x", "attributes": attached},
                    "depends_on": ["aws_iam_role.this.*"],
                },
                "data.aws_iam_role.read": {"primary": {"id": "other"}},
            },
        },
    ]
    state = upload(json.dumps({"version": 3, "lineage": "a", "serial": 1, "modules": modules}).encode())
    assert (state.instances, state.matched) == (3, 2)
    assert addresses(bucket) + addresses(app) == [
        "aws_s3_bucket.tfer--assets",
        "module.iam.aws_iam_role.this[0]",
    ]
    assert state.dependents == {"module.iam.aws_iam_role.this": ["module.iam.aws_iam_policy_attachment.all"]}
    assert Claim.objects.get(is_part=True).fingerprint == app.fingerprint
