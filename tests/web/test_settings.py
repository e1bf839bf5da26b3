from adoptui.catalog.configuration import Unread
from adoptui.inventory.models import Scan
from tests.api.rows import a_read
from tests.web.rows import make_account, make_resource, make_scan

DENIED = Unread("Policy", "s3:GetBucketPolicy", "access_denied", "AWS denied it.")


def test_a_resource_shows_its_settings_their_history_and_what_is_unread(viewer):
    bucket = make_resource("assets")
    assert "have not been read yet" in viewer.get(f"/resources/{bucket.pk}/").text
    for status in ("Enabled", "Suspended"):
        a_read(bucket, DENIED, Versioning={"Status": status})

    page = viewer.get(f"/resources/{bucket.pk}/").text

    for text in (
        "<dt>Status</dt>",
        "<del>Enabled</del>",
        "<ins>Suspended</ins>",
        "allow <code>s3:GetBucketPolicy",
    ):
        assert text in page


def test_what_uses_a_resource_is_paged_in_a_few_queries(viewer, django_assert_num_queries):
    logs = make_resource("logs")
    for number in range(12):
        a_read(user := make_resource(f"user-{number:02}"), Logging={"Target": logs.arn})

    with django_assert_num_queries(19):
        page = viewer.get(f"/resources/{logs.pk}/").text

    assert "1\N{EN DASH}10 of 12" in page
    second_page = viewer.get(f"/resources/{logs.pk}/?used-by=2").text
    assert [user.name in text.partition('id="used-by"')[2] for text in (page, second_page)] == [False, True]
    assert f'href="/resources/{logs.pk}/"' in viewer.get(f"/resources/{user.pk}/").text


def test_a_scan_reads_all_settings_unless_it_is_told_otherwise(operator):
    make_account()
    for more in ({}, {"configuration": "adopted"}, {"configuration": "none"}):
        operator.post("/scans/new/", {"account": "shop", **more})
    assert list(Scan.objects.values_list("configuration", flat=True)) == ["adopted", "all"]


def test_a_scan_groups_its_unread_settings_and_names_the_actions(viewer):
    gap = vars(DENIED) | {"type": "s3.Bucket", "count": 2}
    unread = [gap | {"region": r, "field": f} for r in ("eu-west-1", "us-east-1") for f in ("Acl", "Policy")]

    page = viewer.get(f"/scans/{make_scan(unread=unread, settings_total=9, settings_done=9).pk}/").text

    for text in (
        "9 of 9 resources",
        "Allow this action",
        "Acl, Policy, of 4 resources in eu-west-1, us-east-1",
    ):
        assert text in page
