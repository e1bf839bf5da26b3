"""Imports as automation sends them, against `serve`."""

import json

import pytest

from tests.e2e.conftest import SETTINGS
from tests.e2e.user import User, codes, set_up
from tests.notifications.receiver import Receiver
from tests.support.served import Served
from tests.support.waiting import eventually

ACCOUNT = "123456789012"
SERVICE = f"arn:aws:ecs:us-east-1:{ACCOUNT}:service/blue/web"


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(scope="module")
def api(sandbox, receiver, tmp_path_factory):
    # A slow controller must not end the batch with a failure.
    own = {"ADOPTUI_NOTIFY_URL": receiver.url, "ADOPTUI_SILENCE_SECONDS": "120"}
    environment = sandbox.child_environment() | SETTINGS | own
    with Served(tmp_path_factory.mktemp("imports"), environment) as served:
        yield set_up(served.api(), "s3.Bucket", "ecs.Service", "applicationautoscaling.ScalingPolicy")
    assert "Traceback" not in served.log.read_text()


@pytest.fixture
def send(api, namespace):
    def send(content, expect=200, **fields):
        data = {"cluster": "sandbox", "namespace": namespace, "dry_run": "true", **fields}
        reply = api.request("POST", "imports/", data=data, files={"file": ("wave.csv", content)})
        assert reply.status_code == expect, reply.text
        return reply.json()

    return send


def test_every_way_of_naming_a_resource_finds_the_same_one(api, send):
    [web] = [row["id"] for row in api.get("resources/", q=SERVICE)["results"]]
    files = [
        SERVICE,
        "Type;Identifier;Cluster\necs.service;web;blue",
        f"account,region,type,identifier\n{ACCOUNT},US-EAST-1,ecs.Service,blue/web",
        "account,type,name,cluster\n1234-5678-9012,AWS::ECS::Service,web,blue",
        "Identifier,Service,Type,Region\nblue/web,ECS,Service,us-east-1",
        f"Identifier,ARN,Resource type,Region,AWS Account\nweb,{SERVICE},ecs:service,us-east-1,{ACCOUNT}",
        json.dumps([{"type": "ecs.Service", "identifier": "web", "additional_keys": {"cluster": "blue"}}]),
    ]
    assert [(row["resource"], row["errors"]) for file in files for row in send(file)["rows"]] == [
        (web, [])
    ] * 7
    assert api.get("batches/")["count"] == api.get("adoptions/")["count"] == 0


def test_a_dry_run_asked_for_in_the_query_starts_nothing(api, namespace):
    data, files = {"cluster": "sandbox", "namespace": namespace}, {"file": ("wave.csv", SERVICE)}
    reply = api.request("POST", "imports/?dry_run=true", data=data, files=files)
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (400, "dry_run")


def test_the_inventorys_export_reads_back(api, send):
    listed = api.get("resources/")["results"]
    rows = send(api.request("GET", "resources/export/").content)["rows"]
    assert [(row["resource"], row["errors"]) for row in rows] == [(resource["id"], []) for resource in listed]


def test_each_bad_row_says_its_row_its_column_and_the_fix(send):
    lines = [
        "Account,Type,Identifier,Service namespace",
        "shop,ecs.Service,web,",
        "1.23457E+11,s3.Bucket,shop-assets,",
        "99999999999,s3.Bucket,shop-assets,",
        "shop,s3.Buket,shop-assets,",
        "shop,sqs.Queue,no-such-queue,",
        "shop,applicationautoscaling.ScalableTarget,table/x,dynamo",
        "shop,s3.Bucket,,",
        "shop,s3.Bucket,shop-assets,",
        "shop,s3.Bucket,s3://shop-assets,",
    ]
    rows = send("\n".join(lines))["rows"]
    assert [(e["code"], e["message"].partition(":")[0]) for row in rows for e in row["errors"]] == [
        ("ambiguous", 'Row 2, column "Identifier"'),
        ("ambiguous", 'Row 3, column "Account"'),
        ("not_found", 'Row 4, column "Account"'),
        ("invalid_value", 'Row 5, column "Type"'),
        ("not_found", 'Row 6, column "Identifier"'),
        ("invalid_value", 'Row 7, column "Service namespace"'),
        ("required", "Row 8"),
        ("duplicate", 'Row 10, column "Identifier"'),
    ]
    assert len(rows[0]["errors"][0]["candidates"]) == 2


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"dry_run": "maybe"}, "dry_run"),
        ({"labels": "a=b"}, "labels"),
        ({"max_in_flight": "many"}, "max_in_flight"),
        ({"account": "nobody"}, "account"),
        ({"cluster": "nowhere"}, "cluster"),
        ({"namespce": "x"}, "namespce"),
    ],
)
def test_a_bad_field_is_named(send, fields, field):
    assert [error["field"] for error in send(SERVICE, 400, **fields)["errors"]] == [field]


def test_a_request_without_a_file_or_with_too_much_is_refused(api, send):
    assert api.request("POST", "imports/", json={}).status_code == 415
    reply = api.request("POST", "imports/", files={"cluster": (None, "sandbox"), "file": (None, SERVICE)})
    assert [error["field"] for error in reply.json()["errors"]] == ["file"]
    assert codes(send(b"x" * (50 * 10**6 + 1), 400)["errors"]) == ["too_large"]


def test_a_file_becomes_a_batch_that_skips_its_bad_rows_and_tells_of_its_end(
    api, send, receiver, sandbox, namespace
):
    file = f"arn:aws:s3:::shop-assets\nnonsense\narn:aws:sqs:us-east-1:{ACCOUNT}:orders\n"
    labels = json.dumps({"wave": "1"})
    digest = send(file, labels=labels)["digest"]
    assert codes(send(SERVICE, 409, dry_run="", digest=digest)["errors"]) == ["plan_changed"]
    batch = send(file, 202, dry_run="false", digest=digest, labels=labels)
    assert [(entry["row"], entry["name"], codes(entry["errors"])) for entry in batch["skipped"]] == [
        (2, "nonsense", ["invalid_value"])
    ]

    [message] = eventually(lambda: receiver.messages, "the notification")
    assert message["event"] == "batch.finished"
    assert "(The file wave.csv) has ended: 2 adopted, 1 skipped." in message["text"]
    adoptions = api.get("adoptions/", batch=batch["id"])["results"]
    assert [adoption["manifest"]["metadata"]["labels"]["wave"] for adoption in adoptions] == ["1", "1"]
    assert codes(send(file)["rows"][0]["errors"]) == ["already_adopted"]
    api.post(f"batches/{batch['id']}/release/", expect=202)
    for adoption in adoptions:
        User(api, sandbox, namespace).wait_for(adoption, "released")
