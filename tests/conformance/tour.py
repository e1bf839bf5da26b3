"""Brings every operation to succeed once, on queues in a region that is the tour's alone."""

import json

import boto3

from tests.conformance.boards import read_boards
from tests.conformance.tour_attach import attach_and_detach
from tests.conformance.tour_git import deliver_through_git
from tests.conformance.tour_large import take_large_steps
from tests.conformance.tour_rules import draw_and_follow_rules
from tests.conformance.tour_scans import cancel_a_scan
from tests.support.waiting import eventually

QUEUE = "sqs.Queue"
NAMES = ("single", "batched", "imported", "free", "proposed", "theirs", "gone-1", "gone-2", "gone-3")


class Tour:
    def __init__(self, client, approver, region, namespace, repository):
        self.call, self.approver, self.region = client.call, approver, region
        self.place = {"cluster": "sandbox", "namespace": namespace}
        self.repository = repository
        self.sqs = boto3.client("sqs", region)

    def run(self):
        self.connect()
        self.manage_access()
        self.take_stock()
        cancel_a_scan(self)
        draw_and_follow_rules(self)
        self.upload_states()
        self.adopt_one()
        attach_and_detach(self)
        self.adopt_a_batch()
        deliver_through_git(self, self.repository)
        self.fail_and_retry()
        self.turn_down()
        read_boards(self)
        self.read_the_rest()

    def connect(self):
        for name in ("spare", "shop"):
            self.call("POST accounts/", name=name, regions=[self.region])
        for name in ("spare", "sandbox"):
            self.call("POST clusters/", name=name)
        for noun in ("accounts", "clusters"):
            self.call(f"DELETE {noun}/{{name}}/", "spare")
        self.call("GET accounts/{name}/", "shop")
        self.call("PATCH accounts/{name}/", "shop", scan_interval_hours=0)
        self.call("POST accounts/{name}/organization/preview/", "shop", role_name="adoptui")
        self.call("POST accounts/{name}/organization/", "shop", role_name="adoptui")
        self.call("POST clusters/{name}/check/", "sandbox")
        self.call("GET clusters/{name}/", "sandbox")

    def manage_access(self):
        for name in ("spare", "kept"):
            token = self.call("POST tokens/", name=name, days=1)["id"]
            self.call("GET tokens/{id}/", token)
            self.call("POST groups/", name=name)
            self.call("PATCH groups/{name}/", name, members=["approver"])
            self.call("GET groups/{name}/", name)
            limit = self.call("POST limits/", group=name, cluster="sandbox", namespaces=["*"])["id"]
            self.call("GET limits/{id}/", limit)
            if name == "spare":
                self.call("DELETE tokens/{id}/", token)
                self.call("DELETE limits/{id}/", limit)
                self.call("DELETE groups/{name}/", name)

    def take_stock(self):
        self.urls = {name: self.sqs.create_queue(QueueName=name)["QueueUrl"] for name in NAMES}
        self.scan()
        self.queues = {row["name"]: row for row in self.call("GET resources/")["results"]}
        free = self.queues["free"]["id"]
        self.call("PUT resources/{id}/will-not-adopt/", free, reason="Short-lived")
        self.call("POST resources/mark/", resources=[free], reason="Short-lived")
        self.call("GET resources/{id}/", free)
        self.call("DELETE resources/{id}/will-not-adopt/", free)
        self.call("POST resources/unmark/", resources=[free])

    def upload_states(self):
        instance = {"attributes": {"id": self.urls["free"], "arn": self.queues["free"]["arn"]}}
        block = {"mode": "managed", "type": "aws_sqs_queue", "name": "free", "provider": "aws"}
        state = {"version": 4, "serial": 1, "lineage": "a", "resources": [block | {"instances": [instance]}]}
        file = json.dumps(state).encode()
        self.call("DELETE terraform-states/{id}/", self.call("POST terraform-states/", file=file)["id"])
        kept = self.call("POST terraform-states/", file=file, name="kept")["id"]
        self.call("PUT terraform-states/{id}/", kept, file=file)
        self.call("GET terraform-states/{id}/", kept)
        self.call("GET terraform-states/{id}/removed-blocks/", kept)
        self.call("GET resources/{id}/removed-blocks/", self.queues["free"]["id"])

    def adopt_one(self):
        request = {"account": "shop", "type": QUEUE, "identifier": self.queues["single"]["arn"], **self.place}
        self.call("POST adoptions/preview/", **request)
        key = self.call("POST adoptions/", **request)["id"]
        self.at_rest(key, "observe")
        self.settle_drift(key)
        plan = self.call("GET adoptions/{id}/promotion/", key)
        self.call("POST adoptions/{id}/promote/", key, **confirming(plan))
        self.at_rest(key, "manage")
        for kind in ("html", "json"):
            self.call("GET adoptions/{id}/evidence/", key, query={"format": kind})
        self.call("POST adoptions/{id}/demote/", key)
        self.at_rest(key, "observe")
        self.call("POST adoptions/{id}/refresh/", key)
        self.at_rest(key, "observe")
        for layout in ("kustomize", "yaml"):
            self.call("GET adoptions/{id}/export/", key, query={"layout": layout})
        for delivery in ("gitops", "apply"):
            self.call("PATCH adoptions/{id}/", key, delivery=delivery)
        self.call("POST adoptions/{id}/release/", key)

    def settle_drift(self, adoption):
        queue = self.queues["single"]["id"]
        self.call("POST resources/{id}/configuration/", queue)  # so that the baseline is taken by now
        changes = {"VisibilityTimeout": "99", "DelaySeconds": "9", "MessageRetentionPeriod": "999"}
        self.sqs.set_queue_attributes(QueueUrl=self.urls["single"], Attributes=changes)
        self.call("POST resources/{id}/configuration/", queue)
        for part in ("configuration", "changes", "relations"):
            self.call(f"GET resources/{{id}}/{part}/", queue)
        accepted, ignored, _ = self.call("GET drift/", query={"q": "single", "will_revert": "false"})[
            "results"
        ]
        assert self.call("GET drift/", query={"field": accepted["field"]})["results"] == [accepted]
        self.call("GET drift/{id}/", accepted["id"])
        self.call("POST drift/{id}/accept/", accepted["id"])
        self.call("POST drift/{id}/ignore/", ignored["id"])
        (field,) = self.call("GET adoptions/{id}/ignored/", adoption)["ignored"]
        self.call("POST adoptions/{id}/unignore/", adoption, field=field)

    def adopt_a_batch(self):
        key = self.call("POST batches/", resources=[self.queues["batched"]["id"], 10**6], **self.place)["id"]
        (adoption,) = self.adoptions_of(key)
        self.at_rest(adoption, "observe")
        self.call("POST batches/{id}/promotion/", key)
        plan = self.until("GET batches/{id}/promotion/", key, ready=True)
        self.call("POST batches/{id}/promote/", key, **confirming(plan))
        self.at_rest(adoption, "manage")
        for kind in ("html", "json"):
            self.call("GET batches/{id}/evidence/", key, query={"format": kind})
        self.call("POST batches/{id}/demote/", key)
        self.at_rest(adoption, "observe")
        for layout in ("kustomize", "yaml"):
            self.call("GET batches/{id}/export/", key, query={"layout": layout})
        self.call("GET batches/{id}/removed/", key)
        for delivery in ("gitops", "apply"):
            self.call("PATCH batches/{id}/", key, delivery=delivery)
        self.call("POST batches/{id}/release/", key)
        take_large_steps(self, key)

    def fail_and_retry(self):
        """The queues vanish while their batch awaits approval."""
        self.call("PATCH clusters/{name}/", "sandbox", adoption_needs_approval=True)
        names = [name for name in NAMES if name.startswith("gone")]
        request = {"resources": [self.queues[name]["id"] for name in names], **self.place}
        key = self.call("POST batches/", **request, max_in_flight=1, pause_after_failures=1)["id"]
        for name in names:
            self.sqs.delete_queue(QueueUrl=self.urls[name])
        self.scan()
        self.call("POST batches/{id}/approve/", key, token=self.approver)
        self.until("GET batches/{id}/", key, state="paused")
        self.call("POST batches/{id}/resume/", key)
        failed = eventually(
            lambda: len(failed := self.adoptions_of(key, state="failed")) > 1 and failed, "two failures"
        )
        self.call("POST adoptions/{id}/retry/", failed[0])
        self.call("POST batches/{id}/retry/", key)

    def turn_down(self):
        free = self.queues["free"]["id"]
        for verb, token in [("cancel", None), ("reject", self.approver)]:
            key = self.call("POST adoptions/", resource=free, **self.place)["id"]
            self.call(f"POST adoptions/{{id}}/{verb}/", key, token=token)
            key = self.call("POST batches/", resources=[free], **self.place)["id"]
            self.call(f"POST batches/{{id}}/{verb}/", key, token=token)
        self.call("POST adoptions/preview/", resource=free, **self.place)
        self.call("POST batches/preview/", filter={"type": QUEUE}, **self.place)
        key = self.call("POST adoptions/", resource=self.queues["imported"]["id"], **self.place)["id"]
        self.call("POST adoptions/{id}/approve/", key, token=self.approver)
        file = f"{self.queues['free']['arn']}\n{self.queues['imported']['arn']}\n".encode()
        key = self.call("POST imports/", file=file, **self.place)["id"]
        self.call("POST batches/{id}/cancel/", key)
        self.call("POST imports/", file=file, dry_run="true", **self.place)

    def read_the_rest(self):
        self.call("GET notifications/{id}/", self.call("POST notifications/test/")["id"])
        self.call("GET audit/{id}/", self.call("GET audit/")["results"][0]["id"])
        self.call("GET types/{type}/", QUEUE)
        for layout in ("kustomize", "yaml"):
            self.call("GET clusters/{name}/export/", self.place["cluster"], query={"layout": layout})
        lists = "accounts clusters types scans resources adoptions batches tokens groups limits notifications"
        more = "terraform-states owner-readings resources/left resources/export resources/removed-blocks"
        for name in f"{lists} {more}".split():
            self.call(f"GET {name}/")

    def scan(self):
        self.until(
            "GET scans/{id}/", self.call("POST scans/", account="shop", types=[QUEUE])["id"], state="done"
        )

    def adoptions_of(self, batch, **query):
        return [row["id"] for row in self.call("GET adoptions/", query={"batch": batch, **query})["results"]]

    def at_rest(self, adoption, mode):
        self.until("GET adoptions/{id}/", adoption, state="adopted", mode=mode, pending_action=None)

    def until(self, route, key, **wanted):
        def arrived():
            now = self.call(route, key)
            return all(now[name] == value for name, value in wanted.items()) and now

        return eventually(arrived, lambda: f"{wanted}, but it is {self.call(route, key)}")


def confirming(plan):
    return {"digest": plan["digest"], "acknowledge": [warning["code"] for warning in plan["warnings"]]}
