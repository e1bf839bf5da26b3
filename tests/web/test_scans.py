from adoptui.inventory.models import Scan
from tests.web.rows import denial, make_account, make_scan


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
