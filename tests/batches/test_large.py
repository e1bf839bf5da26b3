"""Batches that jobs plan, accept and act on. Here, three resources are large, and a step takes two."""

import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from adoptui.access.limits import add_limit
from adoptui.adoptions import actions as single
from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.adoptions.submit import submit
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.batches import accepting, actions, reaching, steps, tally
from adoptui.batches.approvals import BatchApproval
from adoptui.batches.models import Batch, BatchPlan, PlanEntry, PlanSelection
from adoptui.batches.plans import job, making
from adoptui.batches.services import start_batch
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Conflict, Forbidden
from adoptui.inventory.models import Resource
from tests.api.replies import faults
from tests.batches.driver import adoption_count, reasons
from tests.batches.test_handover import COLLEAGUE, confirm, modes, planned, proven, queues  # noqa: F401
from tests.rules.driver import RuleDriver
from tests.rules.test_triggering import Killed

# ruff: noqa: F811


@pytest.fixture(autouse=True)
def _large(settings, monkeypatch):
    settings.SMALL_BATCH_SIZE = 2
    monkeypatch.setattr(steps, "STEP", 2)
    monkeypatch.setattr("adoptui.core.rows.PAUSE_SECONDS", 0)
    monkeypatch.setattr(making, "SLICE", 2)


def run_plans():
    for pk in list(BatchPlan.objects.values_list("pk", flat=True)):
        job.advance(pk)


def accepted(batcher, rows, **fields):
    """With nothing sent yet."""
    batch = batcher.start(rows, **fields)
    run_plans()
    while batch.plan_id:
        accepting.step(batch)
        batch.refresh_from_db()
    return batch


def dying(monkeypatch, target, name, *, at_call):
    """The process is killed inside that call's transaction, after the call's own writes."""
    real, calls = getattr(target, name), []

    def call(*args, **kwargs):
        result = real(*args, **kwargs)
        calls.append(result)
        if len(calls) == at_call:
            raise Killed
        return result

    monkeypatch.setattr(target, name, call)
    return pytest.raises(Killed)


def events(action):
    return Event.objects.filter(action=action).count()


def test_a_large_preview_is_polled_and_paged_and_equals_the_small_one(batcher, api, api_as, settings):
    rows = [*batcher.buckets(4), *(batcher.bucket(aws_owned=True) for _ in range(3))]
    body = {"filter": {}, **batcher.destination, "name": "same"}
    started = api.post("batches/preview/", body)
    path = f"plans/{started.json()['id']}/"
    assert (started.status_code, started["Location"]) == (202, f"/api/v1/{path}")
    assert (started.json()["counts"]["pending"], started.json()["digest"]) == (7, None)
    assert faults(api.get(f"{path}items/"), 409) == [("wrong_state", "ready")]

    run_plans()

    settings.SMALL_BATCH_SIZE = 7
    large, small = api.get(path).json(), api.post("batches/preview/", body).json()
    assert (large["ready"], large["counts"]) == (True, {"items": 4, "skipped": 3, "pending": 0})
    assert (large["digest"], large["warnings"]) == (small["digest"], small["warnings"])
    assert api.get(f"{path}items/").json()["results"] == small["items"]
    last = api.get(f"{path}skipped/", {"page_size": 2, "page": 2}).json()
    assert (last["count"], [entry["resource"] for entry in last["results"]]) == (3, [rows[-1].pk])
    assert api_as("viewer").get(path).status_code == 404
    assert adoption_count() == 0


def test_a_bad_destination_is_refused_at_once(batcher, api):
    batcher.buckets(3)
    body = {"filter": {}, "cluster": "nowhere"}
    assert api.post("batches/preview/", body).json()["errors"][0]["code"] == "not_found"
    assert faults(api.post("batches/", body), 400) == [("not_found", "cluster")]


def test_a_part_follows_its_whole_across_slices(batcher, scan):
    batcher.stock(scan, "iam.Role", "iam.RolePolicyAttachment")
    role = Resource.objects.get(type="iam.Role", name="shop-functions")
    (part,) = role.parts()
    plan = batcher.plan([role, *batcher.buckets(3), part], mechanism="crossplane")
    run_plans()
    plan.refresh_from_db()
    assert plan.items.filter(resource__in=[role, part]).count() == 2
    assert "has_parts" not in [warning.code for warning in plan.warnings]


def test_a_large_plan_counts_every_warning_and_keeps_few_messages(batcher, monkeypatch):
    monkeypatch.setattr(tally, "MAX_MESSAGES", 1)
    plan = batcher.plan([batcher.bucket(aws_owned=True) for _ in range(4)])
    run_plans()
    plan.refresh_from_db()
    assert [count for warning, count in plan.warnings.items() if warning.code == "aws_owned"] == [1, 3]


def test_a_crash_while_planning_accepting_or_cancelling_does_nothing_twice(batcher, monkeypatch):
    Cluster.objects.update(adoption_needs_approval=True)
    batch = batcher.start([*batcher.buckets(5), Resource(pk=10**9)])
    with dying(monkeypatch, PlanEntry.objects, "bulk_create", at_call=2):
        run_plans()
    assert (PlanEntry.objects.count(), batcher.work(batch).state) == (2, "running")
    run_plans()
    with dying(monkeypatch, accepting, "take", at_call=3):
        batcher.work(batch)
    assert (adoption_count(), events("adoption.requested"), bool(BatchApproval.of(batch))) == (2, 2, False)

    batch = batcher.work(batch)

    assert (batch.state, batch.total, batch.skipped.count(), batch.skipped_count) == (
        "awaiting_approval",
        5,
        1,
        1,
    )
    actions.cancel(batch_id=batch.pk, actor=batcher.actor)
    with dying(monkeypatch, reaching, "_reach", at_call=1):
        batcher.work(batch)
    assert batch.last_action.counts == {"done": 2, "pending": 3, "left": 0}
    assert batcher.states(batcher.work(batch)) == ["cancelled"] * 5
    assert (events("adoption.requested"), events("adoption.cancelled")) == (5, 5)
    assert batcher.history(batch) == [
        *("requested", "accepted", "awaiting_approval", "cancel_requested", "action_finished", "finished")
    ]


def test_a_plan_that_has_changed_adopts_nothing_and_says_so(batcher, api, viewer):
    batcher.buckets(3)
    batch = api.post("batches/", {"filter": {}, **batcher.destination, "digest": "stale"}).json()
    assert (batch["state"], batch["accepting"]) == ("running", {"size": 3, "checked": 0, "taken": 0})
    assert "Checking 3 resources" in viewer.get(f"/batches/{batch['id']}/").text
    run_plans()
    batcher.work(Batch.objects.get())
    batch = api.get(f"batches/{batch['id']}/").json()
    assert (batch["state"], batch["total"], batch["refusal"][0]["code"]) == ("done", 0, "plan_changed")
    page = viewer.get(f"/batches/{batch['id']}/").text
    assert [text in page for text in ("did not start", "0 of 0", "Downloads")] == [True, False, False]
    assert adoption_count() == 0


def test_a_job_that_always_crashes_explains_the_batch(batcher, monkeypatch):
    batch = batcher.start(batcher.buckets(3))
    monkeypatch.setattr(job, "work_out", lambda *_: 1 / 0)
    run_plans()
    batch = batcher.work(batch)
    assert (batch.state, [error.code for error in batch.errors]) == ("done", ["internal_error"])


def test_what_changes_between_planning_and_accepting_is_skipped(batcher, users, sandbox):
    sandbox.create_namespace(other := f"{batcher.namespace}-other")
    homes = [batcher.namespace] * 5 + [other]
    good, taken, given_up, marked, gone, barred = rows = [batcher.bucket(tags={"home": h}) for h in homes]
    admin, batcher.actor = batcher.actor, Actor("operator")
    batch = batcher.start(rows, namespace="{tag:home}")
    run_plans()
    _, ended = (
        submit(request=AdoptionRequest(resource=row.pk, **batcher.destination), actor=admin)
        for row in (taken, given_up)
    )
    single.cancel(adoption_id=ended.pk, actor=admin)
    Resource.objects.filter(pk=marked.pk).update(will_not_adopt="Legacy")
    Resource.objects.filter(pk=gone.pk).update(gone_at=timezone.now())
    add_limit(actor=admin, cluster=batcher.cluster, user="operator", namespaces=[batcher.namespace])

    batch = batcher.work(batch)

    assert ([adoption.resource for adoption in batcher.items(batch)], batch.total) == ([good], 1)
    assert reasons(batch.skipped.all()) == {
        taken.name: ["already_adopted"],
        given_up.name: ["released"],
        marked.name: ["will_not_adopt"],
        gone.name: ["not_found"],
        barred.name: ["forbidden"],
    }


def test_only_cancel_is_taken_while_it_is_accepted(batcher, users):
    batch = batcher.start(batcher.buckets(5))
    run_plans()
    accepting.step(batch)
    for action in (actions.approve, actions.release):
        with pytest.raises(Conflict, match="still being planned or accepted"):
            action(batch_id=batch.pk, actor=COLLEAGUE)
    add_limit(actor=batcher.actor, cluster=batcher.cluster, user="operator", namespaces=["elsewhere"])
    with pytest.raises(Forbidden):
        actions.cancel(batch_id=batch.pk, actor=Actor("operator"))

    actions.cancel(batch_id=batch.pk, actor=COLLEAGUE)

    batch = batcher.work(batch)
    assert (batch.state, batcher.states(batch), batch.total) == ("done", ["cancelled"] * 2, 2)
    assert ([error.code for error in batch.errors], batcher.live_names()) == (["stopped"], set())


@pytest.mark.parametrize("route", ["export", "removed"])
def test_no_file_holds_only_the_part_that_is_accepted_so_far(batcher, api, viewer, route):
    batch = batcher.start(batcher.buckets(3))
    run_plans()
    accepting.step(batch)
    reply = api.get(f"batches/{batch.pk}/{route}/")
    assert (reply.status_code, reply.json()["errors"][0]["code"]) == (409, "wrong_state")
    assert "Downloads" not in viewer.get(f"/batches/{batch.pk}/").text

    batcher.work(batch)

    assert api.get(f"batches/{batch.pk}/{route}/").status_code == 200
    assert "Downloads" in viewer.get(f"/batches/{batch.pk}/").text


def test_a_reply_that_says_an_action_has_finished_has_its_final_counts(batcher, api):
    batch = accepted(batcher, batcher.buckets(3))
    actions.cancel(batch_id=batch.pk, actor=batcher.actor)
    is_counted, has_stepped = [], []

    def take_the_last_step_after_the_count(execute, sql, *rest):
        if is_counted and not has_stepped:
            has_stepped.append(True)
            reaching.step(batch)
        is_counted.extend(["COUNT"] * ("COUNT" in sql and 'FROM "adoptions_adoption"' in sql))
        return execute(sql, *rest)

    with connection.execute_wrapper(take_the_last_step_after_the_count):
        during = api.get(f"batches/{batch.pk}/").json()
    after = api.get(f"batches/{batch.pk}/").json()

    seen = [(r["counts"]["cancelled"], bool(r["last_action"]["finished_at"])) for r in (during, after)]
    assert seen == [(2, False), (3, True)]


def test_a_switch_is_not_offered_while_it_would_be_refused(batcher, operator):
    batch = accepted(batcher, batcher.buckets(5))
    assert "Switch to Git" in operator.get(f"/batches/{batch.pk}/").text
    actions.cancel(batch_id=batch.pk, actor=batcher.actor)
    with pytest.raises(Conflict, match="still under way"):
        actions.switch(batch_id=batch.pk, actor=batcher.actor, delivery="gitops")
    assert "Switch to Git" not in operator.get(f"/batches/{batch.pk}/").text


def test_a_cancel_stops_an_approval_that_is_under_way_and_nothing_is_sent(batcher):
    Cluster.objects.update(adoption_needs_approval=True)
    batch = accepted(batcher, batcher.buckets(5))
    with pytest.raises(Conflict, match="their own request"):
        actions.approve(batch_id=batch.pk, actor=batcher.actor)
    approval = actions.approve(batch_id=batch.pk, actor=COLLEAGUE, digest=BatchApproval.of(batch).digest)
    assert batcher.states(batch) == ["queued"] * 2 + ["awaiting_approval"] * 3

    actions.cancel(batch_id=batch.pk, actor=batcher.actor)

    with pytest.raises(Conflict, match="still under way"):
        actions.cancel(batch_id=batch.pk, actor=batcher.actor)
    assert (batcher.states(batcher.work(batch)), batcher.live_names()) == (["cancelled"] * 5, set())
    assert list(reasons(approval.left).values()) == [["stopped"]] * 3


def test_limits_hold_in_every_step_and_all_that_was_left_can_be_read(batcher, users, sandbox, api):
    sandbox.create_namespace(other := f"{batcher.namespace}-other")
    rows = [batcher.bucket(tags={"home": home}) for home in [other] * 3 + [batcher.namespace]]
    batch = accepted(batcher, rows, namespace="{tag:home}", delivery="gitops")
    add_limit(actor=batcher.actor, cluster=batcher.cluster, user="operator", namespaces=[batcher.namespace])

    actions.release(batch_id=batch.pk, actor=Actor("operator"))

    assert batcher.states(batcher.work(batch))[:3] == ["waiting"] * 3
    assert batcher.states(batch)[3] in ("releasing", "released")
    assert len(api.get(f"batches/{batch.pk}/").json()["last_action"]["left"]) == 2
    left = api.get(f"batches/{batch.pk}/left/").json()["results"]
    assert [item["errors"][0]["code"] for item in left] == ["forbidden"] * 3
    with pytest.raises(Forbidden):
        actions.release(batch_id=batch.pk, actor=Actor("operator"))


def test_retrying_switching_and_marking_reach_every_adoption(batcher, api):
    batch = accepted(batcher, batcher.buckets(3), max_in_flight=1)
    batch.adoptions.update(state="failed")
    path = f"batches/{batch.pk}/"
    assert api.post(f"{path}retry/").json()["last_action"]["counts"]["pending"] == 1
    assert batcher.states(batcher.work(batch)) == ["waiting", "queued", "queued"]

    assert api.patch(path, {"delivery": "gitops"}, format="json").status_code == 202
    assert faults(api.post(f"{path}plain/", {"names": ["LEVEL"]}), 409) == [("wrong_state", "state")]
    batcher.work(batch)
    assert api.post(f"{path}plain/", {"names": ["LEVEL"]}).status_code == 202

    assert {(a.delivery, *a.plain) for a in batcher.items(batcher.work(batch))} == {("gitops", "LEVEL")}


def test_promotions_are_planned_approved_and_taken_back_in_steps(batcher, queues, proven):
    batch = accepted(batcher, [queue.row for queue in queues], labels={})
    batcher.until(batch, lambda now: now.state == "done")
    Cluster.objects.update(promotion_needs_approval=True)
    confirm(batcher, batch, planned(batcher, batch))
    assert batcher.work(batch).state == "awaiting_approval"
    read = BatchApproval.of(batch).digest
    with pytest.raises(Conflict, match="Read its plan"):
        actions.approve(batch_id=batch.pk, actor=COLLEAGUE)
    actions.approve(batch_id=batch.pk, actor=COLLEAGUE, digest=read)
    assert modes(batcher, batcher.until(batch, lambda now: now.state == "done")) == ["manage"] * 3

    actions.demote(batch_id=batch.pk, actor=batcher.actor)

    assert modes(batcher, batcher.until(batch, lambda now: now.state == "done")) == ["observe"] * 3


def test_a_large_file_has_every_row_and_keeps_no_other_column(batcher, api):
    rows = batcher.buckets(3)
    text = "\n".join(["arn,notes", *(f"{row.arn},hunter2" for row in rows), "nonsense,hunter2"])

    def send(**fields):
        form = {"cluster": "sandbox", "namespace": batcher.namespace, **fields}
        reply = api.post("imports/", form | {"file": SimpleUploadedFile("a.csv", text.encode())}, "multipart")
        assert reply.status_code == 202
        assert "hunter2" not in str(list(PlanSelection.objects.values_list("choices")))
        run_plans()
        return reply.json()["id"]

    path = f"plans/{send(dry_run='true')}/"
    listed = api.get(f"{path}rows/").json()["results"]
    assert [(row["row"], len(row["errors"])) for row in listed] == [(2, 0), (3, 0), (4, 0), (5, 1)]
    batch = batcher.work(Batch.objects.get(pk=send(digest=api.get(path).json()["digest"])))
    assert (batch.total, api.get(f"batches/{batch.pk}/skipped/").json()["results"][0]["row"]) == (3, 5)


def test_a_rule_starts_a_large_batch(batcher, api):
    ruler = RuleDriver(batcher, api)
    rule = ruler.add()
    rows = [ruler.bucket() for _ in range(4)]
    batcher.occupy(batcher.plan(rows[:1]).items[0].destination["name"])
    ruler.scan()
    assert list(ruler.outcomes(rule).values()).count(("batched",)) == 3
    batch = batcher.work(Batch.objects.get())
    assert (batcher.states(batch), batch.total, batch.skipped_count) == (["waiting"] * 3, 3, 0)


def test_plans_are_deleted_once_old_or_many_but_not_while_a_batch_needs_one(batcher, monkeypatch):
    monkeypatch.setattr(making, "MAX_KEPT", 1)
    rows = batcher.buckets(3)
    batch = batcher.start(rows)
    oldest, _, newest = (batcher.plan(rows[:1]) for _ in range(3))
    run_plans()
    assert BatchPlan.objects.count() == 3
    with pytest.raises(Conflict):
        start_batch(oldest)

    past = timezone.now() - timedelta(seconds=1)
    BatchPlan.objects.update(expires_at=past, due_at=past)
    run_plans()

    assert (newest.entries.count(), BatchPlan.objects.get().pk) == (0, batch.plan_id)
    assert batcher.work(batch).total == 3
    run_plans()
    assert (BatchPlan.objects.count(), PlanSelection.objects.count(), PlanEntry.objects.count()) == (0, 0, 0)


def test_the_form_waits_for_one_plan_and_drops_it_when_the_form_changes(batcher, operator):
    batcher.buckets(3)
    url, form = "/batches/new/?all=1", {"cluster": "sandbox", "namespace": "default"}

    def hidden(page, name):
        return re.search(rf'name="{name}" value="(\w+)"', page)[1]

    first = operator.post(url, form).text
    assert ("Checking 3 resources" in first, 'id="start"' in first) == (True, False)
    form |= {"namespace": batcher.namespace, "shown": hidden(first, "shown")}
    form["shown"] = hidden(operator.post(url, form).text, "shown")
    run_plans()
    ready = operator.post(url, form).text
    assert ("3 to adopt" in ready, BatchPlan.objects.count()) == (True, 1)

    operator.post(url, form | {"adopt": "", "digest": hidden(ready, "digest")})

    run_plans()
    assert batcher.work(Batch.objects.get()).total == 3
    assert "Checking 3 resources" in operator.post(url, form).text  # as after Back
