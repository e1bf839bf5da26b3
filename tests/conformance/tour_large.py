"""The tour's steps for large batches. On its server, more than three resources are large."""

from tests.support.waiting import eventually

SMALL_BATCH_SIZE = 3


def take_large_steps(tour, promoted):
    """`promoted` is a batch that has a promotion plan."""
    call, wanted = tour.call, {"type": "sqs.Queue", "q": "many-"}
    for number in range(SMALL_BATCH_SIZE + 1):
        tour.sqs.create_queue(QueueName=f"many-{number}")
    tour.scan()
    arns = [row["arn"] for row in call("GET resources/", query=wanted)["results"]]
    file = "\n".join([*arns, "no ARN"]).encode()
    plan = call("POST imports/", file=file, dry_run="true", **tour.place)["id"]
    tour.until("GET plans/{id}/", plan, ready=True)
    for name in ("items", "skipped", "rows", "related", "dependencies", "stays-behind"):
        call(f"GET plans/{{id}}/{name}/", plan)
    assert not call("POST batches/preview/", filter=wanted, **tour.place)["ready"]

    batch = call("POST batches/", filter=wanted, delivery="gitops", **tour.place)["id"]
    tour.until("GET batches/{id}/", batch, accepting=None, total=len(arns))
    call("POST batches/{id}/plain/", batch, names=["LEVEL"])
    eventually(lambda: call("GET batches/{id}/", batch)["last_action"]["finished_at"], "the marking")
    call("PATCH batches/{id}/", batch, delivery="apply")
    tour.until("GET batches/{id}/", batch, state="done")
    call("POST batches/{id}/release/", batch)
    for name in ("skipped", "left", "promotion/items", "promotion/left"):
        call(f"GET batches/{{id}}/{name}/", promoted)
