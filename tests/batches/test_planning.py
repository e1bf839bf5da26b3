import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from adoptui.adoptions.preflight.plan import preview
from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.adoptions.submit import submit
from adoptui.batches.selection import Choice, Selection
from adoptui.batches.services import BatchRequest, plan_batch, start_batch
from adoptui.core.problems import Conflict, Problem
from adoptui.inventory.models import Resource
from adoptui.kube.transport import Transport
from adoptui.mechanisms.names import default_name
from tests.adoptions.driver import codes
from tests.batches.driver import adoption_count, reasons


def test_a_batch_plans_what_the_single_form_would(batcher):
    rows = batcher.buckets(3)

    items = batcher.plan(rows).items

    singles = [preview(AdoptionRequest(resource=row.pk, **batcher.destination)) for row in rows]
    assert [item.reviewed_manifest for item in items] == [single.manifest for single in singles]
    assert [item.warnings for item in items] == [single.warnings for single in singles]
    assert (adoption_count(), batcher.live_names()) == (0, set())


def test_checks_cost_the_same_for_thirty_as_for_three(batcher, monkeypatch):
    calls, send = [], Transport.request
    monkeypatch.setattr(Transport, "request", lambda *a, **k: calls.append(a[1]) or send(*a, **k))
    costs = []
    for rows in (batcher.buckets(3), batcher.buckets(3), batcher.buckets(30)):
        calls.clear()
        with CaptureQueriesContext(connection) as queries:
            assert len(batcher.plan(rows).items) == len(rows)
        costs.append((len(queries), calls.count("POST")))

    assert costs[1] == costs[2]
    assert costs[2][1] == 1


def test_each_bad_item_is_skipped_with_its_reason(batcher):
    first_taken, good, held, later_taken, unwanted, gone = batcher.buckets(6)
    submit(request=AdoptionRequest(resource=held.pk, **batcher.destination), actor=batcher.actor)
    for row in (first_taken, later_taken):
        batcher.occupy(default_name(row.as_aws()))
    Resource.objects.filter(pk=unwanted.pk).update(will_not_adopt="Legacy")
    Resource.objects.filter(pk=gone.pk).update(gone_at=gone.appeared_at)

    plan = batcher.plan([first_taken, good, good, held, later_taken, unwanted, gone, Resource(pk=10**25)])

    assert [item.resource for item in plan.items] == [good]
    assert reasons(plan.skipped) == {
        first_taken.name: ["name_taken"],
        later_taken.name: ["name_taken"],
        held.name: ["already_adopted"],
        unwanted.name: ["will_not_adopt"],
        gone.name: ["not_found"],
        "": ["not_found"],
    }
    assert start_batch(plan).skipped.count() == 6


def test_the_namespace_follows_a_template(batcher, sandbox):
    sandbox.create_namespace(wanted := f"{batcher.namespace}-web-shop-us-east-1")
    teams = [{"team": "Web"}, {"Team": "web"}, {"team": "a b"}, {"team": "other"}]
    good, untagged, spaced, homeless = (batcher.bucket(tags=tags) for tags in teams)

    plan = batcher.plan(
        [good, untagged, spaced, homeless], namespace=batcher.namespace + "-{tag:team}-{account}-{region}"
    )

    assert [item.destination["namespace"] for item in plan.items] == [wanted]
    assert reasons(plan.skipped) == {
        untagged.name: ["missing_tag"],
        spaced.name: ["invalid_name"],
        homeless.name: ["namespace_missing"],
    }
    assert "Did you mean Team?" in plan.skipped[0].errors[0].message


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"namespace": "{regoin}"}, "invalid_template"),
        ({"namespace": "{tag:team"}, "invalid_template"),
        ({"namespace": "{account.__class__}"}, "invalid_template"),
        ({"namespace": "Team_{region}"}, "invalid_name"),
        ({"namespace": ""}, "required"),
        ({"cluster": "nowhere"}, "not_found"),
        ({"labels": {"adoptui/adoption-id": "x"}}, "invalid_value"),
    ],
)
def test_a_bad_destination_refuses_the_whole(batcher, fields, code):
    assert codes(batcher.plan(batcher.buckets(2), **fields).errors) == [code]


def test_names_that_collide_get_a_suffix(batcher):
    rows = batcher.buckets(3)

    batch = batcher.work(batcher.start(rows, name="bucket"))

    assert batcher.live_names() == {"bucket", *(f"bucket-{row.fingerprint[:8]}" for row in rows[1:])}
    assert ["renamed" in [w["code"] for w in a.warnings] for a in batcher.items(batch)] == [False, True, True]


def test_only_the_reviewed_plan_starts(batcher):
    rows = batcher.buckets(3)
    reviewed = batcher.plan(rows[:2]).digest

    for other in (
        batcher.plan(rows),
        batcher.plan(rows[:2], delivery="gitops"),
        batcher.plan(rows[:2], name="x"),
    ):
        with pytest.raises(Conflict, match="not the one that was reviewed"):
            start_batch(other, digest=reviewed)

    assert adoption_count() == 0
    assert start_batch(batcher.plan(rows[:2]), digest=reviewed).total == 2


def test_losing_a_race_skips_only_that_item(batcher):
    rows = batcher.buckets(5)
    bad_row = Choice(row=2, errors=[Problem("not_found", "arn", "No such thing.")])
    chosen = Selection([bad_row, *(Choice(row.pk, number) for number, row in enumerate(rows, 4))])
    plan = plan_batch(chosen, BatchRequest(**batcher.destination), actor=batcher.actor)
    submit(request=AdoptionRequest(resource=rows[3].pk, **batcher.destination), actor=batcher.actor)

    batch = start_batch(plan)

    assert (batch.total, batch.counts["queued"], batch.skipped_count) == (4, 4, 2)
    assert [(s.row, s.errors[0]["code"]) for s in batch.skipped.all()] == [
        (2, "not_found"),
        (7, "already_adopted"),
    ]
    mirrored = Resource.objects.filter(adoption_id__in=batch.adoptions.values("pk"), state="queued")
    assert mirrored.count() == 4


def offered(plan):
    return sorted((r.relation, r.resource.type, r.resource.name) for r in plan.related)


def test_a_policy_comes_with_its_target_and_a_service_with_its_cluster(batcher, scan):
    batcher.stock(
        scan,
        "applicationautoscaling.ScalableTarget",
        "applicationautoscaling.ScalingPolicy",
        "ecs.Cluster",
        "ecs.Service",
    )
    policy = Resource.objects.get(name="DynamoDBReadCapacityUtilization:table/mytable")
    service = Resource.objects.get(type="ecs.Service", name="web", identity__cluster="green")

    plan = batcher.plan([policy, service])

    assert offered(plan) == [
        ("parent", "applicationautoscaling.ScalableTarget", "table/mytable"),
        ("parent", "ecs.Cluster", "green"),
    ]
    target = next(r.resource for r in plan.related if r.of == policy.pk)
    assert target.identity["scalableDimension"] == "dynamodb:table:ReadCapacityUnits"
    assert [r.resource for r in batcher.plan([target]).related] == [policy]
    together = batcher.plan([policy, service], include_related=True)
    assert (len(together.items), list(together.related)) == (4, [])


def test_parts_are_offered_for_crossplane_and_belong_to_their_whole_with_ack(batcher, scan):
    batcher.stock(scan, "iam.Role", "iam.RolePolicyAttachment")
    role = Resource.objects.get(type="iam.Role", name="shop-functions")
    (part,) = role.parts()

    alone = batcher.plan([role], mechanism="crossplane")
    together = batcher.plan([role], mechanism="crossplane", include_related=True)
    with_ack = batcher.plan([part, role])

    assert offered(alone) == [("part", part.type, part.name)]
    assert "has_parts" in codes(alone.warnings)
    assert [item.resource for item in together.items] == [role, part]
    assert "has_parts" not in codes(together.warnings)
    assert reasons(with_ack.skipped) == {part.name: ["part_of_whole"]}
    assert with_ack.skipped[0].errors[0].message.endswith("Nothing to do.")
    assert not batcher.plan([role]).related
