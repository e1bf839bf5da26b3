"""Plays the scans and the rules' worker. The buckets are in the inventory only."""

from django.utils import timezone

from adoptui.audit.models import Event
from adoptui.inventory.scans import run_scan, start_scan
from adoptui.jobs.leases import due
from adoptui.notifications.models import Notification
from adoptui.rules import worker
from adoptui.rules.models import Rule

WANTED = {"env": "prod"}


class RuleDriver:
    def __init__(self, batcher, api):
        self.batcher, self.api = batcher, api

    def body(self, action="adopt", **fields):
        rule = {"name": "Production", "filter": {"type": "s3.Bucket", "tag": "env=prod"}, "action": action}
        return rule | self.batcher.destination | fields

    def add(self, action="adopt", **fields):
        reply = self.api.post("rules/", self.body(action, **fields), format="json")
        assert reply.status_code == 201, reply.json()
        return Rule.objects.get(pk=reply.json()["id"])

    def change(self, rule, api=None, **fields):
        return (api or self.api).patch(f"rules/{rule.pk}/", fields, format="json")

    def bucket(self, **fields):
        return self.batcher.bucket(**{"tags": WANTED, **fields})

    def end_a_scan(self):
        """A real one, of a type that is quick and leaves the buckets alone."""
        scope = {"account": self.batcher.account, "regions": ["eu-west-1"], "types": ["ecr.Repository"]}
        run_scan(start_scan(actor=self.batcher.actor, **scope), lambda rows: None)

    def work(self):
        while ids := list(due(Rule.objects.all()).values_list("pk", flat=True)):
            worker.run(ids[0])

    def scan(self):
        self.end_a_scan()
        self.work()

    def hurry(self):
        """As when a back-off or a dead worker's lease has run out."""
        Rule.objects.exclude(due_at=None).update(due_at=timezone.now(), lease_until=None)
        self.work()

    def outcomes(self, rule):
        matches = self.api.get(f"rules/{rule.pk}/matches/").json()["results"]
        return {m["resource"]: (m["outcome"], *(error["code"] for error in m["errors"])) for m in matches}

    def read(self, rule):
        return self.api.get(f"rules/{rule.pk}/").json()


def news(topic):
    return [item["text"] for sent in Notification.objects.filter(event=topic) for item in sent.items]


def history():
    return list(
        Event.objects.filter(action__startswith="rule.").order_by("id").values_list("actor", "action")
    )
