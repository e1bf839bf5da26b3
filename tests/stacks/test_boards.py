from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from adoptui.adoptions.models import Adoption, Evidence
from adoptui.aws.stacks import StackContents, StackResource
from adoptui.batches.models import SkippedItem
from adoptui.inventory import exclusions
from adoptui.inventory.models import Resource
from adoptui.inventory.store import mark_gone
from adoptui.owners import cloudformation
from adoptui.owners.checks import promotion_warnings
from adoptui.owners.models import Claim, Stack, TerraformState
from adoptui.repositories.models import PullRequest, Repository
from adoptui.stacks.boards import batch_board, stack_board, state_board
from tests.owners.rows import (
    REAL_STATE,
    SHOP,
    account_of,
    addresses,
    adopt,
    block,
    found,
    role,
    row,
    scan_estate,
    state_of,
    upload,
)
from tests.web.rows import make_adoption, make_batch

pytestmark = pytest.mark.django_db


def of_role(resource, **fields):
    return block("aws_iam_role", {"arn": resource.arn}, **{"name": resource.name, **fields})


def stages(board):
    return {row.address.removeprefix("aws_iam_role."): row.standing.stage for row in board.rows}


def steps(board):
    return [step.step for step in board.next_steps]


def promote(resource, verdict):
    Adoption.objects.filter(resource=resource).update(mode="manage")
    Evidence.objects.create(adoption=resource.adoptions.get(), handed_over_at=timezone.now(), verdict=verdict)


def test_every_instance_has_one_row_and_says_why_it_cannot_move(api, actor):
    free, marked, gone = role("free"), role("marked"), role("gone")
    exclusions.mark(actor=actor, resources=Resource.objects.filter(pk=marked.pk), reason="Legacy")
    mark_gone(Resource.objects.filter(pk=gone.pk), timezone.now())
    replaced = block("aws_iam_role", {"arn": f"arn:aws:iam::{SHOP}:role/unscanned"}, name="new")
    replaced["instances"].append({"deposed": "00a1", "attributes": {"arn": f"arn:aws:iam::{SHOP}:role/old"}})
    state = upload(
        state_of(
            *map(of_role, (free, marked, gone)),
            replaced,
            block("aws_s3_object", {"id": "terms"}),
            block("aws_iam_policy_attachment", {"id": "to-nobody", "roles": []}),
            block("aws_acmpca_certificate", {"id": "a"}),
            block("aws_keyspaces_keyspace", {"id": "k", "region": "us-east-1"}),
            block("aws_lambda_function", {"id": "where"}, provider="other"),
            block("aws_iam_user", {"id": "read"}, mode="data"),
            block("random_id", {"id": "x"}),
        )
    )
    expected = {
        "aws_acmpca_certificate.this": ("unsupported", "no call that lists"),
        "aws_iam_policy_attachment.this": ("unsupported", "Keep it in Terraform"),
        "aws_iam_role.free": ("found", ""),
        "aws_iam_role.gone": ("not_found", "no longer found"),
        "aws_iam_role.marked": ("found", "(Legacy)"),
        "aws_iam_role.new": ("not_found", "Scan its account"),
        "aws_iam_role.new (deposed)": ("not_found", "Scan its account"),
        "aws_keyspaces_keyspace.this": ("not_found", "names the type keyspaces.Keyspace"),
        "aws_lambda_function.this": ("not_found", "account or region"),
        "aws_s3_object.this": ("unsupported", "the type aws_s3_object"),
    }
    rows = api.get(f"terraform-states/{state.pk}/addresses/").json()["results"]
    assert [(r["address"], r["stage"]) for r in rows] == [(a, stage) for a, (stage, _) in expected.items()]
    assert [r for r in rows if expected[r["address"]][1] not in r["reason"]] == []
    assert [r["resource"] for r in rows if r["resource"]] == [free.pk, gone.pk, marked.pk]
    board = api.get(f"terraform-states/{state.pk}/board/").json()
    assert sum(board["counts"].values()) == state.instances == 10
    assert (board["next_steps"][0]["step"], board["next_steps"][0]["count"]) == ("adopt", 1)
    assert api.get(f"terraform-states/{state.pk}/addresses/?stage=found").json()["count"] == 2
    assert api.get(f"terraform-states/{state.pk}/addresses/?stage=done").status_code == 400


@pytest.mark.parametrize("order", [(scan_estate, upload), (upload, scan_estate)])
def test_a_part_moves_with_the_cr_that_holds_it(order, django_assert_num_queries):
    for step in order:
        step()
    adopt(row("iam.Role", "tf-worker"))
    adopt(row("s3.Bucket", "tf-assets"), mechanism="crossplane")
    state = TerraformState.objects.get()
    with django_assert_num_queries(5):
        board = state_board(state)
    assert len(board.rows) == 22
    assert [row.address for row in board.rows if row.standing.stage != "found"] == [
        "aws_iam_role.worker",
        "aws_iam_role_policy.inline",
        "aws_iam_role_policy_attachment.read",
        "aws_s3_bucket.assets",
    ]
    upload(state_of(lineage=state.lineage, serial=state.serial + 1))
    assert state_board(state).counts["let_go"] == 4


def test_a_stack_is_done_only_once_it_has_let_go_and_all_is_proven(viewer):
    app = role("app")
    leftover = block("aws_s3_object", {"id": "terms"})
    upload(state_of(of_role(app), leftover))

    def standing():
        board = state_board(TerraformState.objects.get())
        is_left = (
            "stack=terraform" in viewer.get("/").text.partition('id="left"')[2].partition("</section>")[0]
        )
        return stages(board)["app"], steps(board), board.is_done, is_left

    assert standing() == ("found", ["adopt"], False, True)
    adopt(app)
    assert standing() == ("observed", ["let_go"], False, True)
    promote(app, "unchanged")
    assert standing() == ("managed", ["let_go"], False, True)
    upload(state_of(leftover, serial=2))
    assert standing() == ("proven", ["read_evidence"], True, False)
    promote(app, "incomplete")
    assert standing() == ("managed", ["read_evidence"], False, False)


@pytest.mark.parametrize(
    ("fields", "stage", "step"),
    [
        ({"state": "awaiting_approval"}, "found", "approve"),
        ({"state": "queued"}, "found", "wait"),
        ({"state": "failed", "reason": "Denied"}, "found", "fix"),
        ({"state": "degraded", "mode": "manage"}, "found", "fix"),
        ({"state": "released"}, "found", "adopt"),
        ({"pending_action": "promote", "pending_step": "approval"}, "observed", "approve"),
    ],
)
def test_a_stage_claims_no_more_than_its_adoption_shows(fields, stage, step):
    make_adoption(app := role("app"), **fields)
    board = state_board(upload(state_of(of_role(app))))
    assert (stages(board), steps(board)) == ({"app": stage}, [step])


def test_merging_leads_to_the_open_pull_request_or_else_to_the_downloads(viewer):
    batch = make_batch()
    adoption = make_adoption(app := role("app"), "waiting", delivery="gitops", batch_id=batch.pk)
    Adoption.objects.update(diagnosis={"code": "awaiting_git", "message": "Commit it.", "fix": ""})
    upload(state_of(of_role(app)))

    def url():
        return viewer.get("/owners/board/?owner=terraform&stack=terraform").context["buttons"][0].url

    place = {"repository": Repository.objects.create(name="gitops"), "cluster": adoption.cluster}
    pull = PullRequest.objects.create(subject=batch.pk, url="https://git.example/7", state="open", **place)
    pull.adoptions.add(adoption)
    assert url() == "https://git.example/7"
    PullRequest.objects.update(state="closed")
    assert url() == f"/batches/{batch.pk}/#export"


def test_only_a_newer_state_without_the_address_lets_go():
    gone, moved, handed, dropped = role("gone"), role("moved"), role("handed"), role("dropped")
    adopt(gone, moved, handed)
    first = state_of(*map(of_role, (gone, moved, handed, dropped)), serial=5)
    state = upload(first)
    for other in (state_of(serial=5), state_of(serial=4), state_of(serial=6, lineage="other")):
        assert state_board(upload(other, replacing=state)).rows == []
        upload(first, replacing=state)

    upload(state_of(of_role(handed), lineage="neighbour"), name="neighbour")
    for serial in (6, 6, 7):
        board = state_board(upload(state_of(of_role(moved, name="renamed"), serial=serial)))
        assert stages(board) == {
            "gone": "let_go",
            "renamed": "observed",
            "handed": "observed",
            "dropped": "found",
        }
    assert "Terraform state neighbour still holds" in board.rows[2].explanation
    assert addresses(gone) == []

    assert stages(state_board(upload(state_of(of_role(gone), serial=8))))["gone"] == "observed"


def test_what_terraform_destroyed_is_never_shown_as_let_go():
    watched, other = role("watched"), role("other")
    adopt(watched)
    upload(state_of(of_role(watched), of_role(other)))
    state = upload(state_of(serial=2))
    mark_gone(Resource.objects.all(), timezone.now())
    assert (stages(state_board(state)), steps(state_board(state))) == ({"watched": "not_found"}, ["fix"])


def test_a_state_of_an_earlier_release_opens_and_says_what_it_lacks(viewer):
    scan_estate()
    state = upload()
    adopt(row("iam.Role", "tf-worker"))
    whole = stages(state_board(state))
    Claim.objects.update(fingerprint="")
    TerraformState.objects.update(dependents=None, instances=24)
    import_module("adoptui.owners.migrations.0007_point_claims").point_claims(apps, None)

    board = state_board(TerraformState.objects.get())
    assert (stages(board), board.unlisted) == (whole, 2)
    for page in ("", "let-go/"):
        text = viewer.get(f"/owners/board/{page}?owner=terraform&stack=terraform").text
        assert "did not keep what depends on what" in text
        assert "the addresses of 2 instances" in text
    assert state_board(upload(REAL_STATE)).gaps == []


def test_a_cloudformation_stack_lets_go_though_its_tags_stay(viewer, api):
    tags = {"aws:cloudformation:stack-name": "core", "aws:cloudformation:logical-id": "Assets"}
    bucket, worker = adopt(found("s3.Bucket", "assets", tags=tags), role("worker"))
    assert stages(stack_board("core")) == {"Assets": "observed"}
    assert "only from the tags" in stack_board("core").gaps[0]

    def read(*resources):
        stacks = [StackContents("core", f"v{len(resources)}", [StackResource(*r) for r in resources])]
        cloudformation._store(account_of(), "us-east-1", stacks if resources else [])
        return stages(stack_board("core"))

    held = [("AWS::IAM::Role", "Worker", "worker"), ("Custom::Seed", "Seed", "x")]
    everything = read(("AWS::S3::Bucket", "Assets", "assets"), *held)
    assert everything == {"Assets": "observed", "Seed": "unsupported", "Worker": "observed"}
    assert (
        viewer.get("/owners/board/let-go/?owner=cloudformation&stack=core").text.count("<li><div><code>") == 2
    )
    assert read(*held) == {"Assets": "let_go", "Seed": "unsupported", "Worker": "observed"}
    assert addresses(found("s3.Bucket", "assets", tags={**tags, "new": "tag"})) == addresses(bucket) == []
    assert promotion_warnings(bucket.as_aws()) == []
    assert read() == {"Assets": "let_go", "Worker": "let_go"}
    assert api.get("cloudformation-stacks/core/board/").json()["next_steps"][0]["step"] == "promote"

    mark_gone(Resource.objects.filter(pk__in=[bucket.pk, worker.pk]), timezone.now())
    Adoption.objects.all().delete()
    Resource.objects.update(state="gone")
    cloudformation._store(account_of(), "us-east-1", [])
    assert not Stack.objects.exists()


def test_a_stacks_part_moves_with_its_parents_ack_cr():
    bucket, _ = (found(name, "assets") for name in ("s3.Bucket", "s3.BucketPolicy"))
    policy = StackResource("AWS::S3::BucketPolicy", "Policy", "assets")
    cloudformation._store(account_of(), "us-east-1", [StackContents("core", "v1", [policy])])
    assert stages(stack_board("core")) == {"Policy": "found"}
    adopt(bucket)
    assert stages(stack_board("core")) == {"Policy": "observed"}


def test_a_batchs_board_has_what_it_skipped_and_leads_to_the_state(operator):
    batch, held, plain, refused = make_batch(), role("held"), role("plain"), role("refused")
    part = found("iam.RolePolicy", "inline", region="global", role="plain")
    for resource in (held, plain):
        make_adoption(resource, batch_id=batch.pk)
    for pk, name in ((refused.pk, "refused"), (part.pk, "inline"), (None, "<b>typo")):
        SkippedItem.objects.create(batch=batch, resource=pk, name=name, errors=[{"message": f"No {name}."}])
    upload(state_of(of_role(held)))

    board = batch_board(batch)
    assert stages(board) == {
        "<b>typo": "not_found",
        "held": "observed",
        "inline": "observed",
        "plain": "observed",
        "refused": "found",
    }
    assert steps(board) == ["let_go", "promote", "adopt_skipped"]
    assert (board.next_steps[1].batch, board.next_steps[1].adoption) == (None, plain.adoptions.get().pk)
    page = operator.get(f"/owners/board/?batch={batch.pk}").text
    assert "/owners/board/let-go/?owner=terraform&amp;stack=terraform" in page
    assert "A batch skipped it: No refused." in page
    assert "<b>typo" not in page
    assert operator.get(f"/owners/board/map/?batch={batch.pk}").context["drawing"].graph.count == 4


@pytest.mark.parametrize(
    "query", ["", "batch=1", "owner=terraform&stack=%00", "owner=cloudformation&stack=x"]
)
def test_a_board_that_does_not_exist_is_not_found(viewer, query):
    assert viewer.get(f"/owners/board/?{query}").status_code == 404


def test_a_viewer_sees_the_next_step_but_no_button_that_changes_anything(viewer, operator):
    upload(state_of(of_role(role("app"))))
    url = "/owners/board/?owner=terraform&stack=terraform"
    assert "/batches/new/" in operator.get(url).text
    assert "/batches/new/" not in viewer.get(url).text
    assert "observe 1 address" in viewer.get(url).text
