import io
import json
import re
import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from adoptui.batches.models import Batch
from adoptui.core.problems import Refused
from adoptui.imports import matching
from adoptui.imports.services import match_file
from tests.web.rows import make_account, make_resource


def test_a_file_is_reviewed_and_then_adopted(client, users, account, cluster, scan, namespace):
    scan("s3.Bucket")
    client.force_login(users["operator"])
    file = SimpleUploadedFile("<b>wave.txt", b"arn:aws:s3:::shop-assets\n<script>\n")
    review = client.post("/imports/new/", {"file": file}).url
    destination = {"cluster": cluster.name, "namespace": namespace}
    page = client.post(review, destination).text
    assert "1 to adopt</strong>, 1 skipped" in page
    assert "Row 2: &lt;script&gt;" in page
    assert not Batch.objects.exists()

    digest = re.search(r'name="digest" value="(\w+)"', page)[1]
    client.post(review, {**destination, "digest": digest, "adopt": ""})
    batch = Batch.objects.get()
    assert (batch.source, batch.total, batch.skipped.get().row) == ("the file <b>wave.txt", 1, 2)


def test_a_bad_file_and_a_lost_upload_say_what_to_do(client, users, account, cluster):
    client.force_login(users["operator"])
    assert (
        "lists no resource" in client.post("/imports/new/", {"file": SimpleUploadedFile("a.csv", b"")}).text
    )
    assert "Choose the file" in client.post("/imports/new/", {}).text
    for lost in (uuid.uuid4(), "nonsense"):
        assert "Import the file again" in client.get(f"/batches/new/?upload={lost}", follow=True).text


def test_an_account_id_that_lost_its_leading_zero_is_found_without_asking_aws(db):
    account = make_account()
    account.account_id = "012345678901"
    account.save()
    resource = make_resource("assets")
    [match] = match_file(io.BytesIO(b"account,type,identifier\n12345678901,s3.Bucket,assets"))
    assert (match.resource, match.errors) == (resource.pk, [])


IN_CONFIG = {"resourceType": "AWS::S3::Bucket", "resourceId": "assets", "awsRegion": "us-east-1"}


@pytest.mark.parametrize(
    "text",
    [
        "Bucket ARN,Team\narn:aws:s3:::assets,web",
        "Wave 1\nTeam;Type;Which\nweb;storage;arn:aws:s3:::assets",
        json.dumps([{"BucketArn": "arn:aws:s3:::assets"}]),
        "accountId,awsRegion,resourceId,resourceType\n123456789012,us-east-1,assets,AWS::S3::Bucket",
        json.dumps({"resourceIdentifiers": [IN_CONFIG | {"resourceId": "X1", "resourceName": "assets"}]}),
        json.dumps({"Results": [json.dumps(IN_CONFIG)], "QueryInfo": {"SelectFields": []}}),
    ],
)
def test_any_column_of_arns_and_the_exports_of_aws_config_are_read(db, text):
    resource = make_resource("assets")
    [match] = match_file(io.BytesIO(text.encode()))
    assert (match.resource, match.errors) == (resource.pk, [])


def test_two_columns_of_arns_are_not_guessed_between(db):
    make_resource("assets")
    with pytest.raises(Refused, match="'Bucket' and 'Logs' both hold ARNs"):
        match_file(io.BytesIO(b"Bucket,Logs\narn:aws:s3:::assets,\n,arn:aws:s3:::logs"))
    _, blank = match_file(io.BytesIO(b"arn,Logs\narn:aws:s3:::assets,\n,arn:aws:s3:::logs"))
    assert [error.code for error in blank.errors] == ["required"]


def test_the_page_shows_what_was_corrected(client, users, account, cluster, namespace, transactional_db):
    client.force_login(users["operator"])
    file = SimpleUploadedFile("wave.csv", b"arn,region\narn:aws:s3:::shop-assets,eu-west-1")
    review = client.post("/imports/new/", {"file": file}).url
    page = client.post(review, {"cluster": cluster.name, "namespace": namespace}).text
    assert ("1 to adopt" in page, "Row 2, column &quot;region&quot;" in page) == (True, True)


def test_rows_beyond_the_limit_of_lookups_ask_for_a_scan(db, monkeypatch):
    make_resource("assets")
    monkeypatch.setattr(matching, "MAX_LOOKUPS", 0)
    matches = match_file(io.BytesIO(b"type,identifier\ns3.Bucket,unseen\ns3.Bucket,assets"))
    assert [[error.code for error in match.errors] for match in matches] == [["not_scanned"], []]


def test_a_message_about_a_heading_or_a_key_can_be_stored(account):
    entries = [{"arn\ud800": "x"}, {"type": "sqs.Queue", "identifier": "a", "additional_keys": {"b\0": "c"}}]
    matches = match_file(io.BytesIO(json.dumps(entries).encode()))
    errors = [error for match in matches for error in match.errors]
    assert [(error.field + error.message).isprintable() for error in errors] == [True, True]
