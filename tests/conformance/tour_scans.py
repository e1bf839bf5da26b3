"""The tour's step for cancelling a scan."""


def cancel_a_scan(tour):
    """Of the second of two, which has to wait for the first."""
    first, second = (tour.call("POST scans/", account="shop", types=["sqs.Queue"])["id"] for _ in range(2))
    assert tour.call("POST scans/{id}/cancel/", second)["state"] == "cancelled"
    tour.until("GET scans/{id}/", first, state="done")
