"""An account's scan interval, and what each scan changed."""

import pytest

from tests.api.replies import faults, listed
from tests.api.rows import an_account


def test_the_interval_is_set_and_turned_off(api, sandbox):
    added = api.post(
        "accounts/", {"name": "shop", "regions": ["us-east-1"], "scan_interval_hours": 24}
    ).json()
    assert (added["scan_interval_hours"], added["next_scan_at"]) == (24, None)
    assert api.patch("accounts/shop/", {"regions": ["eu-west-1"]}).json()["scan_interval_hours"] == 24
    assert api.patch("accounts/shop/", {"scan_interval_hours": 0}).json()["scan_interval_hours"] == 0


@pytest.mark.parametrize("hours", [-1, 721, 10**30, 1.5, "6", True, []])
def test_a_bad_interval_names_its_field(api, hours):
    refused = api.patch(f"accounts/{an_account().name}/", {"scan_interval_hours": hours})
    assert faults(refused, 400) == [("invalid_value", "scan_interval_hours")]


def test_each_scan_goes_on_listing_its_own_changes(api, scan, aws, namespace):
    def changes(of):
        reply = api.get(f"scans/{of.pk}/").json()
        urls = (reply[link].removeprefix("http://testserver") for link in ("appeared_url", "disappeared_url"))
        return [listed(api.get(url), "name") for url in urls]

    scan("sqs.Queue")
    url = aws("sqs").create_queue(QueueName=namespace)["QueueUrl"]
    came, stayed = scan("sqs.Queue"), scan("sqs.Queue")
    aws("sqs").delete_queue(QueueUrl=url)
    went = scan("sqs.Queue")
    assert [changes(came), changes(stayed), changes(went)] == [[[namespace], []], [[], []], [[], [namespace]]]
    aws("sqs").create_queue(QueueName=namespace)
    returned = scan("sqs.Queue")
    aws("sqs").delete_queue(QueueUrl=url)
    assert [changes(went), changes(returned)] == [[[], [namespace]], [[namespace], []]]


@pytest.mark.parametrize("scan_id", ["latest", "1.5", "9" * 30, "-" + "9" * 30])
def test_a_bad_scan_id_names_its_filter(api, scan_id):
    assert faults(api.get(f"resources/?appeared_in={scan_id}"), 400) == [("invalid_value", "appeared_in")]
