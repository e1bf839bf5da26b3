import uuid

import pytest
from django.utils import timezone

from adoptui.audit.models import Event
from adoptui.owners.models import TerraformState
from adoptui.permissions.iam import reading_one_object
from adoptui.sandbox.denying_endpoint import DenyingEndpoint
from adoptui.stacks import backends
from adoptui.stacks.boards import state_board
from adoptui.stacks.models import StateBackend
from tests.owners.rows import adopt, block, role, state_of, upload

pytestmark = pytest.mark.django_db
KEY = "env:/prod/shop/terraform.tfstate"


@pytest.fixture
def bucket(aws):
    name = f"states-{uuid.uuid4().hex[:8]}"
    aws("s3").create_bucket(Bucket=name)
    yield name
    aws("s3").delete_object(Bucket=name, Key=KEY)
    aws("s3").delete_bucket(Bucket=name)


@pytest.fixture
def put(aws, bucket, account):
    return lambda content: aws("s3").put_object(Bucket=bucket, Key=KEY, Body=content)


@pytest.fixture
def follow(api, account, bucket):
    return lambda **more: api.post(
        "state-backends/", {"account": account.name, "bucket": bucket, "key": KEY} | more
    )


def check_when_due():
    StateBackend.objects.update(due_at=timezone.now())
    backends.check_if_due(StateBackend.objects.get().pk)
    return StateBackend.objects.get()


def test_a_followed_state_lets_go_by_itself(put, follow, api, bucket):
    (app,) = adopt(role("app"))
    first = state_of(block("aws_iam_role", {"arn": app.arn, "password": "never-keep"}))
    uploaded = upload(first, name="uploaded")
    put(first)
    followed = follow().json()
    assert followed["state"] == uploaded.pk
    assert followed["iam_statement"]["Resource"] == f"arn:aws:s3:::{bucket}/{KEY}"
    assert follow().status_code == 409

    assert check_when_due().error == ""
    put(state_of(serial=2))
    backend = check_when_due()
    assert [row.standing.stage for row in state_board(backend.state).rows] == ["let_go"]
    assert backend.due_at > timezone.now()

    assert api.delete(f"state-backends/{backend.pk}/").status_code == 204
    events = Event.objects.filter(action__startswith="terraform_state.").order_by("id")
    assert [(e.action.partition(".")[2], e.actor) for e in events][2:] == [
        ("followed", "admin"),
        ("replaced", "system:state-follower"),
        ("unfollowed", "admin"),
    ]
    assert "never-keep" not in str([event.changes for event in events])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (state_of(serial=4), "older"),
        (state_of(serial=9, lineage="other"), "another lineage"),
        (b'{"password": "hunter2', "not valid JSON"),
    ],
)
def test_a_wrong_object_leaves_the_state_and_is_reported_until_it_is_mended(
    put, follow, viewer, content, words
):
    put(state_of(serial=5))
    follow()
    put(content)
    for _ in range(2):
        assert words in check_when_due().error
    state = TerraformState.objects.get()
    assert (state.name, state.serial) == ("prod-shop", 5)
    page = viewer.get("/owners/board/?owner=terraform&stack=prod-shop").text
    assert words in page
    assert "hunter2" not in page
    put(state_of(serial=5))
    assert check_when_due().error == ""


@pytest.mark.parametrize(
    ("stated", "code", "field"),
    [
        ({"bucket": "s3://states"}, "invalid_value", "bucket"),
        ({"bucket": "no-such-bucket"}, "not_found", "bucket"),
        ({"key": ""}, "invalid_value", "key"),
        ({"key": "other"}, "not_found", "key"),
        ({"region": "mars"}, "invalid_value", "region"),
        ({}, "too_large", "key"),
    ],
)
def test_a_wrong_place_is_refused(put, follow, monkeypatch, stated, code, field):
    for module in ("adoptui.stacks.backends", "adoptui.owners.terraform.state_file"):
        monkeypatch.setattr(f"{module}.MAX_BYTES", 20)
    put(state_of())
    assert [(error["code"], error["field"]) for error in follow(**stated).json()["errors"]] == [(code, field)]
    assert not TerraformState.objects.exists()


def test_a_denial_gives_the_statement_to_grant(follow, bucket, monkeypatch):
    with DenyingEndpoint() as denying:
        monkeypatch.setenv("AWS_ENDPOINT_URL", denying.url)
        (error,) = follow().json()["errors"]
    assert error["code"] == "access_denied"
    assert f'"Action": "s3:GetObject", "Resource": "arn:aws:s3:::{bucket}/{KEY}"' in error["message"]


def test_the_statement_grants_one_object_whatever_its_key():
    statement = reading_one_object("aws-cn", "states", "a*b?${c}")
    assert statement["Resource"] == "arn:aws-cn:s3:::states/a${*}b${?}${$}{c}"
