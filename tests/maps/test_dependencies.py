"""Adopting with dependencies: on an application in moto, and on rows that stand for the rarer cases."""

import re

import pytest

from adoptui.adoptions.models import Adoption
from adoptui.audit.models import Event
from adoptui.configuration.models import Snapshot
from adoptui.inventory.exclusions import mark
from adoptui.inventory.models import Account, Resource
from adoptui.inventory.scans import run_scan, start_scan
from adoptui.kube.client import path_of
from adoptui.mechanisms import ack
from adoptui.sandbox import UNATTENDED_LABEL
from adoptui.sandbox.seed.application import TYPES, create_application
from tests.batches.driver import BUCKETS
from tests.maps.rows import one, uses
from tests.web.rows import make_adoption

REGION = "sa-east-1"  # which no other test scans
NETWORK = {"VPC returns-vpc", "Subnet returns-a", "Subnet returns-b", "SecurityGroup returns-app"}


def named(entries):
    return {f"{entry.resource.rtype.kind} {entry.name}" for entry in entries}


def behind(plan):
    return {entry.name: (entry.stays["code"], entry.can_be_ticked) for entry in plan.stays_behind}


def planned(plan):
    return [item.resource for item in plan.items]


def test_a_function_queue_database_load_balancer_and_vpc_each_get_their_dependencies(batcher, aws, actor):
    create_application(aws, REGION)
    types = [*TYPES, "iam.Role", "iam.Policy", "iam.RolePolicyAttachment"]
    run_scan(start_scan(actor=actor, account=batcher.account, regions=[REGION], types=types), lambda _: None)

    def plan_of(type_name, name, **fields):
        row = Resource.objects.get(type=type_name, name=name)
        plan = batcher.plan([row], include_dependencies=True, **fields)
        assert (plan.errors, list(plan.skipped)) == ([], [])
        assert "dependencies_unknown" not in [warning.code for warning in plan.warnings]
        assert set(planned(plan)) == {row, *(entry.resource for entry in plan.dependencies)}
        return plan

    of_queue = {"Queue returns-failed", "Key returns"}
    assert named(plan_of("sqs.Queue", "returns").dependencies) == of_queue

    function = plan_of("lambda.Function", "refund")
    own = {
        "EventSourceMapping returns to refund",
        "Queue returns",
        "Role shop-functions",
        "Policy read-orders",
    }
    assert named(function.dependencies) == own | of_queue | NETWORK
    assert named(entry for entry in function.dependencies if entry.is_shared) == NETWORK | {"Key returns"}
    with_parts = named(plan_of("lambda.Function", "refund", mechanism="crossplane").dependencies)
    assert any(name.startswith("RolePolicyAttachment") for name in with_parts)

    database = plan_of("rds.DBInstance", "returns-db")
    assert named(database.dependencies) == NETWORK | {"DBSubnetGroup returns-db-subnets", "Key returns"}

    balancer = plan_of("elbv2.LoadBalancer", "returns-lb")
    listener = Resource.objects.get(type="elbv2.Listener")
    assert named(balancer.dependencies) == NETWORK | {f"Listener {listener.name}", "TargetGroup returns-web"}

    vpc = plan_of("ec2.VPC", "returns-vpc")
    assert named(vpc.dependencies) == NETWORK - {"VPC returns-vpc"} | {"InternetGateway returns-gateway"}
    assert behind(vpc)["default"] == ("aws_owned", True)


def test_it_goes_to_any_depth_through_a_cycle_and_never_to_what_only_uses(batcher):
    *chain, user = batcher.buckets(6)
    for row, used in zip(chain, [*chain[1:], chain[0]], strict=True):
        uses([row], used)
    uses([user], chain[0])
    assert planned(batcher.plan(chain[:1], include_dependencies=True)) == chain
    assert planned(batcher.plan(chain[:1])) == chain[:1]


def test_it_stops_at_what_aws_owns_or_a_cr_holds_and_says_why(batcher, actor):
    start, ours, theirs, marked, beyond = batcher.buckets(5)
    default = batcher.bucket(aws_owned=True)
    other = Account.objects.create(name="other", account_id="210987654321", partition="aws", regions=[])
    foreign = one("sqs.Queue", "foreign", account=other)
    make_adoption(ours)
    mark(actor=actor, resources=Resource.objects.filter(pk=marked.pk), reason="Retired")
    annotations = {ack.ADOPTION_POLICY: "adopt", ack.ADOPTION_FIELDS: f'{{"name": "{theirs.name}"}}'}
    metadata = {"name": "theirs", "labels": {UNATTENDED_LABEL: ""}, "annotations": annotations | ack.GUARDS}
    body = {"apiVersion": BUCKETS.api_version, "kind": BUCKETS.kind, "metadata": metadata}
    batcher.kube.create(path_of(BUCKETS, batcher.namespace), body)  # which the inventory has not seen
    stops, managed = [ours, theirs, marked, default, foreign], "arn:aws:iam::aws:policy/ReadOnlyAccess"
    uses([start], settings={"Uses": [managed, *(row.arn for row in stops)]})
    uses(stops, beyond)

    plan = batcher.plan([start], include_dependencies=True)
    assert planned(plan) == [start]
    assert behind(plan) == {
        ours.name: ("already_adopted", False),
        theirs.name: ("already_adopted", False),
        marked.name: ("will_not_adopt", False),
        default.name: ("aws_owned", True),
        "foreign": ("other_account", True),
        managed: ("not_in_inventory", False),
    }
    asked = [row.pk for row in (ours, theirs, marked, default)]
    assert planned(batcher.plan([start], include_dependencies=True, take_along=asked)) == [
        start,
        default,
        beyond,
    ]


def test_a_kind_that_the_cluster_lacks_stays_behind_but_what_it_uses_comes(batcher):
    start, beyond = batcher.buckets(2)
    uses([start], one("kinesis.Stream", "stream", beyond, account=batcher.account))
    plan = batcher.plan([start], include_dependencies=True)
    assert (planned(plan), behind(plan)) == ([start, beyond], {"stream": ("kind_not_installed", False)})


def test_a_policys_principal_is_no_dependency_unless_something_uses_it(batcher):
    start, admin, both, between = batcher.buckets(4)
    policy = {"Statement": [{"Principal": {"AWS": [admin.arn, both.arn]}}]}
    uses([start], settings={"Policy": policy, "Uses": between.arn})
    uses([between], both)
    plan = batcher.plan([start], include_dependencies=True)
    assert (planned(plan), behind(plan)) == ([start, between, both], {admin.name: ("granted_access", True)})
    assert admin in planned(batcher.plan([start], include_dependencies=True, take_along=[admin.pk]))


def test_unread_settings_are_not_passed_off_as_no_dependencies(batcher):
    def codes():
        return [warning.code for warning in batcher.plan([row], include_dependencies=True).warnings]

    row = batcher.bucket()
    assert codes() == ["dependencies_unknown"]
    uses([row])
    assert codes() == []
    Snapshot.objects.update(
        unread=[{"field": "Policy", "action": "", "code": "access_denied", "message": ""}]
    )
    assert codes() == ["dependencies_unknown"]


@pytest.fixture
def app(batcher):
    """`start` uses `own`, `default` and `shared`. That uses `beneath`, and `stranger` uses it too."""
    rows = dict(zip(["start", "own", "shared", "beneath", "stranger"], batcher.buckets(5), strict=True))
    rows["default"] = batcher.bucket(aws_owned=True)
    uses([rows["start"]], rows["own"], rows["shared"], rows["default"])
    uses([rows["shared"]], rows["beneath"])
    uses([rows["stranger"]], rows["shared"])
    return {name: row.pk for name, row in rows.items()}


def test_the_api_shows_what_is_shared_and_takes_the_ticks(batcher, api, app):
    body = {"resources": [app["start"]], "include_dependencies": True, **batcher.destination}
    plan = api.post("batches/preview/", body, format="json").json()
    sharers = {d["resource"]: [other["resource"] for other in d["shared_with"]] for d in plan["dependencies"]}
    assert sharers == {app["own"]: [], app["shared"]: [app["stranger"]], app["beneath"]: [app["stranger"]]}

    body |= {"leave_out": [app["shared"]], "take_along": [app["default"]]}
    assert api.post("batches/", body | {"digest": plan["digest"]}, format="json").status_code == 409
    started = api.post("batches/", body, format="json").json()
    assert [(d["resource"], d["reason"]["code"]) for d in started["stays_behind"]] == [
        (app["shared"], "left_out")
    ]
    assert set(Adoption.objects.values_list("resource", flat=True)) == {
        app["start"],
        app["own"],
        app["default"],
    }
    changes = Event.objects.get(action="batch.requested").changes
    assert (changes["include_dependencies"][1], changes["leave_out"][1]) == (True, [app["shared"]])


def test_the_page_keeps_the_ticks_through_a_mistake_in_the_form(batcher, operator, app):
    def sent_by(page):
        inputs = re.findall(r'<input type="(\w+)"[^>]* name="(\w+)" value="([^"]*)"( checked)?', page.text)
        fields = {"keep": [], "take_along": []}
        for kind, name, value, checked in inputs:
            if name in ("listed", "keep", "take_along", "digest") and (kind == "hidden" or checked):
                fields.setdefault(name, []).append(value)
        return fields

    url = f"/batches/new/?resource={app['start']}"
    form = {"cluster": "sandbox", "namespace": batcher.namespace, "include_dependencies": "on"}
    ticks = sent_by(operator.post(url, form))
    ticks["keep"].remove(str(app["shared"]))
    ticks["take_along"].append(str(app["default"]))
    mistaken = operator.post(url, form | ticks | {"namespace": "Not Valid"})
    assert mistaken.context["plan"].errors
    corrected = operator.post(url, form | sent_by(mistaken))
    assert operator.post(url, form | sent_by(corrected) | {"adopt": ""}).status_code == 302
    assert set(Adoption.objects.values_list("resource", flat=True)) == {
        app["start"],
        app["own"],
        app["default"],
    }
