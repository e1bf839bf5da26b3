"""The tour's steps for the map, a batch's dependencies and rules."""

import json

from tests.support.waiting import eventually


def draw_and_follow_rules(tour):
    call, wanted = tour.call, {"type": "sqs.Queue", "q": "ruled"}
    spare = call("POST rules/", name="spare", filter=wanted, action="adopt", **tour.place)["id"]
    rule = call("POST rules/", name="kept", filter=wanted, action="notify")["id"]
    call("PATCH rules/{id}/", rule, name="New queues")
    redrive = {"deadLetterTargetArn": tour.queues["free"]["arn"], "maxReceiveCount": 3}
    tour.sqs.create_queue(QueueName="ruled", Attributes={"RedrivePolicy": json.dumps(redrive)})
    tour.scan()
    (match,) = eventually(lambda: call("GET rules/{id}/matches/", rule)["results"], "the rule's match")
    (adopted,) = eventually(lambda: call("GET rules/{id}/matches/", spare)["results"], "the rule's batch")
    tour.until("GET batches/{id}/", adopted["batch"], state="done")
    call("DELETE rules/{id}/", spare)
    call("GET rules/{id}/", rule)
    call("GET rules/")

    queue, free = match["resource"], tour.queues["free"]["id"]
    arrow = {"user": str(queue), "used": str(free), "count": 1}
    assert call("GET resources/{id}/map/", queue)["edges"] == [arrow]
    assert call("GET resources/map/")["edges"] == [arrow]
    assert [row["id"] for row in call("GET resources/", query={"related_to": queue})["results"]] == [free]
    request = {"resources": [queue], "include_dependencies": True, **tour.place}
    assert [row["resource"] for row in call("POST batches/preview/", **request)["dependencies"]] == [free]
    assert call("POST batches/preview/", **request, leave_out=[free])["stays_behind"]
