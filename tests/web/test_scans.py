import re

from adoptui.inventory.models import Account, Scan, ScanChange
from tests.web.rows import denial, make_account, make_resource, make_scan


def test_a_scan_can_be_narrowed_and_is_live_until_it_ends(operator):
    make_account()
    scope = {"account": "shop", "regions": "eu-west-1, us-east-1", "types": ["sqs.Queue"]}
    assert "data-live" in operator.post("/scans/new/", scope, follow=True).text
    assert list(Scan.objects.values_list("regions", "types")) == [(["eu-west-1", "us-east-1"], ["sqs.Queue"])]
    assert "data-live" not in operator.get(f"/scans/{make_scan().pk}/").text


def test_a_mistyped_region_is_marked(operator):
    make_account()
    form = operator.post("/scans/new/", {"account": "shop", "regions": "eu-wets-1"}).context["form"]
    assert "Did you mean eu-west-1?" in form.errors["regions"][0]
    assert not Scan.objects.exists()


def test_a_partial_scan_lists_each_missing_permission_once(viewer):
    errors = [denial("kms:ListKeys"), denial("kms:ListKeys"), denial("sqs:ListQueues", "sqs.Queue")]
    page = viewer.get(f"/scans/{make_scan('partial', errors=errors).pk}/").text
    assert "<code>kms:ListKeys, sqs:ListQueues</code>" in page


def test_a_scan_names_its_first_changes_and_links_to_the_rest(viewer):
    scan = make_scan(appeared=12, disappeared=1, requested_by="system:scheduler")
    make_resource("unchanged")
    for number in range(12):
        ScanChange.objects.create(scan=scan, resource=make_resource(f"new-{number:02}"), kind="appeared")
    ScanChange.objects.create(scan=scan, resource=make_resource("deleted"), kind="disappeared")
    page = viewer.get(f"/scans/{scan.pk}/").text
    assert [name in page for name in ("new-09", "deleted", "new-10", "unchanged")] == [
        True,
        True,
        False,
        False,
    ]
    assert "on schedule" in page
    (link,) = re.findall(r'href="([^"]+)">See all 12 in the inventory', page)
    inventory = viewer.get(link)
    assert inventory.context["listing"].page.paginator.count == 12
    assert f'<input type="hidden" name="appeared_in" value="{scan.pk}">' in inventory.text


def test_the_account_form_shows_and_changes_the_interval(admin):
    make_account()
    assert '<option value="6" selected>' in admin.get("/accounts/new/").text
    Account.objects.update(scan_interval_hours=5)
    assert '<option value="5" selected>Every 5 hours' in admin.get("/accounts/shop/edit/").text
    assert "every 5 hours, after the first full scan" in admin.get("/connections/").text
    saved = admin.post(
        "/accounts/shop/edit/", {"regions": "us-east-1", "scan_interval_hours": "0"}, follow=True
    )
    assert "Scanned only on request" in saved.text
    assert '<option value="0" selected>' in admin.get("/accounts/shop/edit/").text


def test_a_waiting_scan_says_why_and_an_operator_can_cancel_it(operator, viewer):
    first, second = (operator.post("/scans/new/", {"account": make_account().name}).url for _ in range(2))
    assert f'<a href="{first}">Open scan' in operator.get(second).text
    assert "It waits for a worker, and is next." in viewer.get("/scans/").text
    assert ["Cancel the scan" in user.get(first).text for user in (operator, viewer)] == [True, False]
    page = operator.post(f"{first}cancel/", follow=True).text
    assert ("Cancelled" in page, "Cancel the scan" in page, "data-live" in page) == (True, False, False)
    assert "is already cancelled" in operator.post(f"{first}cancel/", follow=True).text
