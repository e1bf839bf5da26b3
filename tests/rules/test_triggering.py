"""What a rule does after a scan, and that it does so exactly once."""

from dataclasses import replace

import pytest
from django.utils import timezone

from adoptui.access.limits import add_limit
from adoptui.access.models import Identity, User
from adoptui.access.users import remove_user
from adoptui.adoptions import actions
from adoptui.adoptions.models import Adoption
from adoptui.audit.models import Event
from adoptui.batches.models import Batch
from adoptui.clusters.models import Cluster
from adoptui.inventory import scans
from adoptui.inventory.accounts import add_account
from adoptui.inventory.models import Scan
from adoptui.inventory.store import store_one
from adoptui.jobs.leases import MAX_ATTEMPTS
from adoptui.mechanisms import ack
from adoptui.rules import triggering, worker
from adoptui.rules.models import Match, Rule
from adoptui.sandbox.seed.storage import create_bucket
from tests.rules.driver import WANTED, history, news
from tests.web.rows import make_adoption, make_cluster


class Killed(BaseException):
    """No handler catches it, as none would the end of the process."""


def die(*args, **kwargs):
    raise Killed


def retag(row, tags):
    return store_one(row.account, replace(row.as_aws(), tags=tags))


def adopted():
    return sorted(Adoption.objects.filter(batch_id__isnull=False).values_list("resource", flat=True))


def test_a_bucket_made_in_aws_is_adopted_observe_only_and_never_promoted(ruler, batcher, aws, scan):
    name = f"{batcher.namespace}-made-later"
    rule = ruler.add(filter={"q": name}, labels={})
    create_bucket(aws("s3"), name)
    try:
        scan("s3.Bucket")
        ruler.work()
        batch = batcher.until(Batch.objects.get(), lambda batch: batch.state == "done")
        scan("s3.Bucket")
        ruler.work()
        batcher.work(batch)
    finally:
        aws("s3").delete_bucket(Bucket=name)
    adoption = Adoption.objects.get()
    assert (adoption.resource.name, adoption.state, adoption.mode) == (name, "adopted", "observe")
    assert (adoption.pending_action, batch.operations.count()) == ("", 0)
    assert ack.GUARDS.items() <= adoption.crs[0].fetch()["metadata"]["annotations"].items()
    assert (batch.source, batch.requested_by) == ("rule Production", "operator")
    assert ruler.outcomes(rule) == {adoption.resource_id: ("batched",)}
    assert history() == [("operator", "rule.added"), ("operator", "rule.triggered")]
    assert Event.objects.get(action="adoption.requested").actor == "operator"
    assert ruler.change(rule, action="promote").json()["errors"][0]["field"] == "action"


def test_only_a_new_match_is_news_and_only_once(ruler):
    old, untagged = ruler.bucket(), ruler.bucket(tags={})
    rule = ruler.add("notify")
    ruler.scan()
    assert news("rule.matched") == []
    new, _ = ruler.bucket(), ruler.bucket(tags={"env": "test"})
    retag(untagged, WANTED)
    ruler.work()
    assert ruler.outcomes(rule) == {}  # until a scan ends
    ruler.scan()
    for tags in ({}, WANTED):
        retag(new, tags)
        ruler.scan()
    assert ruler.outcomes(rule) == {new.pk: ("notified",), untagged.pk: ("notified",)}
    (text,) = news("rule.matched")
    assert (new.name in text, untagged.name in text, old.name in text) == (True, True, False)
    assert not Adoption.objects.exists()


def test_a_wider_filter_takes_nothing_old_and_loses_nothing_new(ruler):
    ruler.bucket(tags={})
    rule = ruler.add()
    new = ruler.bucket()
    ruler.end_a_scan()
    ruler.change(rule, filter={"type": "s3.Bucket"})
    ruler.work()
    assert adopted() == [new.pk]


def test_it_waits_for_approval_and_its_author_cannot_give_it(ruler, api):
    Cluster.objects.update(adoption_needs_approval=True)
    ruler.add()
    ruler.bucket()
    ruler.scan()
    batch = Batch.objects.get()
    assert (batch.state, Adoption.objects.get().state) == ("awaiting_approval",) * 2
    assert ruler.api.post(f"batches/{batch.pk}/approve/").status_code in (403, 409)
    assert api.post(f"batches/{batch.pk}/approve/").status_code == 202
    assert Adoption.objects.get().approved_by == "admin"


def test_it_keeps_to_its_delivery_and_pacing(ruler, batcher):
    ruler.add(delivery="gitops", max_in_flight=3, name_template="r-{name}")
    row = ruler.bucket()
    ruler.scan()
    batch, adoption = batcher.work(Batch.objects.get()), Adoption.objects.get()
    assert (adoption.delivery, adoption.name, batch.max_in_flight) == ("gitops", f"r-{row.name}", 3)
    assert batcher.live_names() == set()


def test_limits_bind_each_match_and_a_skipped_one_is_tried_again(ruler, batcher, actor):
    add_limit(actor=actor, cluster=batcher.cluster, user="operator", namespaces=[batcher.namespace])
    rule = ruler.add(namespace="{tag:team}")
    untagged, foreign = ruler.bucket(), ruler.bucket(tags=WANTED | {"team": "default"})
    default = ruler.bucket(tags=WANTED | {"team": batcher.namespace}, aws_owned=True)
    ruler.scan()
    ruler.scan()
    assert ruler.outcomes(rule) == {
        untagged.pk: ("skipped", "missing_tag"),
        foreign.pk: ("skipped", "forbidden"),
        default.pk: ("passed_over", "aws_owned"),
    }
    assert (len(news("rule.matched")), Batch.objects.count()) == (1, 0)
    retag(untagged, WANTED | {"team": batcher.namespace})
    ruler.scan()
    assert (adopted(), ruler.outcomes(rule)[untagged.pk]) == ([untagged.pk], ("batched",))


def remove_and_add_a_namesake(user, actor):
    remove_user(actor=actor, user=user)
    User.objects.create_user(user.username, role="operator")


LOSSES = {
    "role": lambda user, actor: User.objects.filter(pk=user.pk).update(role="viewer"),
    "deactivated": lambda user, actor: User.objects.filter(pk=user.pk).update(is_active=False),
    "suspended": lambda user, actor: Identity.objects.create(user=user, subject="s", is_suspended=True),
    "removed": remove_and_add_a_namesake,
    "cluster": lambda user, actor: add_limit(actor=actor, cluster=make_cluster("other"), user=user.username),
    "namespace": lambda user, actor: add_limit(
        actor=actor, cluster=Cluster.objects.get(), user=user.username, namespaces=["elsewhere"]
    ),
}


@pytest.mark.parametrize(("loss", "action"), [*((loss, "adopt") for loss in LOSSES), ("role", "notify")])
def test_it_stops_when_its_author_loses_the_right_until_somebody_resumes_it(
    ruler, users, actor, api, loss, action
):
    rule = ruler.add(action)
    LOSSES[loss](users["operator"], actor)
    Cluster.objects.filter(name="other").delete()
    missed = ruler.bucket()
    ruler.scan()
    ruler.scan()
    stopped = api.get(f"rules/{rule.pk}/").json()
    assert (stopped["state"], stopped["problem"]["code"]) == ("stopped", "forbidden")
    assert (Match.objects.count(), adopted(), len(news("rule.stopped"))) == (0, [], 1)
    assert history()[-1] == ("system:rules", "rule.stopped")

    assert ruler.change(rule, api, enabled=True).json()["author"] == "admin"
    ruler.work()
    assert (Match.objects.get().resource, history()[-1]) == (missed.pk, ("admin", "rule.triggered"))


@pytest.mark.parametrize("state", ["released", "cancelled"])
@pytest.mark.parametrize("forgotten", ["nothing", "cluster", "account"])
def test_it_never_adopts_what_somebody_gave_up(ruler, batcher, actor, state, forgotten):
    row = ruler.bucket(tags={})
    found = replace(row.as_aws(), tags=WANTED)
    make_adoption(row, state)
    if forgotten == "cluster":
        make_cluster().unregister(actor)
    if forgotten == "account":
        batcher.account.unregister(actor)
        batcher.account = add_account(actor=actor, name="again", regions=["eu-west-1"])
    assert Adoption.objects.exists() == (forgotten == "nothing")
    rule = ruler.add()
    row = store_one(batcher.account, found)
    ruler.scan()
    assert (ruler.outcomes(rule), adopted()) == ({row.pk: ("passed_over", "released")}, [])


def test_what_one_rule_adopted_and_a_person_released_no_rule_takes_again(ruler, actor):
    ruler.add()
    row = ruler.bucket()
    ruler.scan()
    second = ruler.add(name="Whatever is left", filter={"state": "unadopted", "type": "s3.Bucket"})
    actions.release(adoption_id=Adoption.objects.get().pk, actor=actor)
    ruler.batcher.until(Batch.objects.get(), lambda batch: batch.counts["released"])
    ruler.scan()
    assert (Adoption.objects.get().state, ruler.outcomes(second)) == (
        "released",
        {row.pk: ("passed_over", "released")},
    )


def test_two_rules_and_two_registrations_make_one_adoption(ruler, batcher, actor):
    rules = [ruler.add(), ruler.add(name="Another")]
    twin = add_account(actor=actor, name="twin", regions=["us-east-1"])
    store_one(twin, ruler.bucket().as_aws())
    ruler.scan()
    outcomes = sorted(outcome for rule in rules for outcome in ruler.outcomes(rule).values())
    assert (outcomes, len(adopted())) == ([("batched",), ("passed_over", "already_adopted")], 1)


@pytest.mark.parametrize("action", ["adopt", "notify"])
@pytest.mark.parametrize(
    ("module", "step"),
    [(scans, "record"), (triggering, "_act"), (triggering, "record"), (worker, "_rest")],
    ids=["before the scan ends", "after planning", "before the commit", "after the commit"],
)
def test_a_crash_at_any_step_neither_loses_nor_repeats_a_match(
    ruler, batcher, monkeypatch, module, step, action
):
    rule, row = ruler.add(action), ruler.bucket()
    scope = {"account": batcher.account, "regions": ["eu-west-1"], "types": ["ecr.Repository"]}
    scan = scans.start_scan(actor=batcher.actor, **scope)

    def carry_on():
        for unfinished in Scan.objects.filter(pk=scan.pk, finished_at=None):
            scans.run_scan(unfinished, lambda rows: None)
        ruler.hurry()

    with monkeypatch.context() as patch:
        patch.setattr(module, step, die)
        with pytest.raises(Killed):
            carry_on()
    carry_on()
    assert list(ruler.outcomes(rule)) == [row.pk]
    assert (Batch.objects.count(), len(news("rule.matched"))) == ((1, 0) if action == "adopt" else (0, 1))
    assert history().count(("operator", "rule.triggered")) == 1


@pytest.mark.parametrize("meanwhile", ["another worker", "paused", "right lost", "released"])
def test_what_happens_while_it_plans_is_not_overruled(ruler, monkeypatch, meanwhile):
    rule, row, act = ruler.add(), ruler.bucket(), triggering._act
    events = {
        "another worker": lambda: triggering.trigger(Rule.objects.get()),
        "paused": lambda: ruler.change(rule, enabled=False),
        "right lost": lambda: User.objects.filter(username="operator").update(role="viewer"),
        "released": lambda: make_adoption(row, "released"),
    }

    def interrupted(*args):
        monkeypatch.setattr(triggering, "_act", act)
        events[meanwhile]()
        act(*args)

    monkeypatch.setattr(triggering, "_act", interrupted)
    ruler.scan()
    assert Batch.objects.count() == (meanwhile == "another worker")
    assert (Rule.objects.get().problem or {}).get("code") == (
        "forbidden" if meanwhile == "right lost" else None
    )


def test_it_leaves_an_account_alone_while_a_scan_of_it_runs(ruler, batcher):
    ruler.add()
    ruler.end_a_scan()
    running = Scan.objects.create(account=batcher.account, regions=[], types=[], state="running")
    row = ruler.bucket()
    ruler.work()
    assert adopted() == []
    scans.fail_scan(running, "internal_error", "It crashed.")
    ruler.work()
    assert adopted() == [row.pk]


def test_what_a_cancelled_scan_found_waits_until_a_scan_has_read_its_owners(ruler, batcher):
    ruler.add()
    scope = {"account": batcher.account, "regions": ["eu-west-1"], "types": []}
    running = Scan.objects.create(**scope, state="running", started_at=timezone.now(), appeared=1)
    running.changes.create(resource=(row := ruler.bucket()), kind="appeared")
    scans.cancel_scan(actor=batcher.actor, scan=running)
    ruler.work()
    assert adopted() == []
    ruler.scan()
    assert adopted() == [row.pk]


def test_a_cluster_that_is_away_only_delays_it(ruler):
    rule, row, context = ruler.add(), ruler.bucket(), Cluster.objects.get().context
    Cluster.objects.update(context="no-such-context")
    ruler.scan()
    assert (ruler.read(rule)["state"], adopted()) == ("active", [])
    Cluster.objects.update(context=context)
    ruler.scan()
    assert (ruler.read(rule)["problem"], adopted()) == (None, [row.pk])


def test_a_job_that_always_crashes_says_so_and_waits_for_the_next_scan(ruler, monkeypatch):
    rule, row = ruler.add(), ruler.bucket()
    with monkeypatch.context() as patch:
        patch.setattr(triggering, "_act", lambda *args: 1 / 0)
        ruler.end_a_scan()
        for _ in range(MAX_ATTEMPTS + 2):
            ruler.hurry()
    assert (ruler.read(rule)["problem"]["code"], len(news("rule.stopped"))) == ("internal_error", 1)
    ruler.scan()
    assert (ruler.read(rule)["problem"], adopted()) == (None, [row.pk])


def test_more_matches_than_one_turn_takes_all_get_theirs(ruler, monkeypatch):
    monkeypatch.setattr(triggering, "MOST_AT_ONCE", 2)
    ruler.add()
    rows = [ruler.bucket() for _ in range(5)]
    ruler.scan()
    assert (adopted(), Batch.objects.count()) == ([row.pk for row in rows], 3)
