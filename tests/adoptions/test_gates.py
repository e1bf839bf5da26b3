import pytest

from adoptui.adoptions import actions
from adoptui.clusters.services import update_cluster
from adoptui.sandbox.deployments import DEPLOYMENTS, Gates, create_deployments, write_gates
from tests.adoptions.driver import codes, standing

KEY = {"type": "kms.Key", "region": "us-east-1"}


@pytest.fixture
def set_gates(sandbox):
    yield lambda **gates: write_gates(sandbox.kube, "s3", Gates(**gates))
    write_gates(sandbox.kube, "s3", Gates())


@pytest.fixture
def unseen_controllers(sandbox):
    for service in ("kms", "s3"):
        sandbox.kube.delete(f"{DEPLOYMENTS}/ack-{service}-controller")
    yield
    create_deployments(sandbox.kube, ("kms", "s3"), replicas=1)


def test_gates_that_are_seen_to_be_on_need_no_word(adopter):
    plan = adopter.preview("alias/shop-data", **KEY)
    assert (plan.errors, plan.warnings) == ([], [])


@pytest.mark.parametrize(
    ("gate", "named"), [("adoption", "ResourceAdoption"), ("read_only", "ReadOnlyResources")]
)
def test_a_gate_that_is_off_refuses_whatever_an_admin_confirmed(adopter, cluster, set_gates, gate, named):
    update_cluster(actor=adopter.actor, cluster=cluster, ack_gates_confirmed=True)
    set_gates(**{gate: False})
    (error,) = adopter.preview(mechanism="ack").errors
    assert error.code == "gates_off"
    assert f"ack-system/ack-s3-controller has {named} turned off" in error.message


def test_without_the_adoption_gate_the_default_is_the_adopted_resource(adopter, set_gates):
    set_gates(adoption=False)
    plan = adopter.preview()
    assert (plan.errors, plan.manifest["kind"]) == ([], "AdoptedResource")


def test_without_the_read_only_gate_no_ack_mechanism_is_safe(adopter, set_gates):
    set_gates(read_only=False)
    assert codes(adopter.preview().errors) == ["gates_off"]
    assert codes(adopter.preview(mechanism="ack-adopted-resource").errors) == ["gates_off"]
    assert adopter.preview(mechanism="crossplane").errors == []


@pytest.mark.usefixtures("unseen_controllers")
def test_unseen_gates_warn_but_refuse_a_kind_that_an_empty_cr_would_create(adopter, cluster):
    bucket = adopter.preview()
    assert (bucket.errors, codes(bucket.warnings)) == ([], ["gates_unconfirmed", "controller_unseen"])
    assert codes(adopter.preview("alias/shop-data", **KEY).errors) == ["gates_unconfirmed"]
    update_cluster(actor=adopter.actor, cluster=cluster, ack_gates_confirmed=True)
    assert adopter.preview("alias/shop-data", **KEY).errors == []


def test_a_gate_turned_off_after_the_request_stops_the_job(adopter, set_gates):
    adoption = adopter.queued()
    set_gates(adoption=False)
    assert standing(adopter.work(adoption)) == ("failed", "gates_off")
    assert adopter.live(adoption) is None
    set_gates()
    actions.retry(adoption_id=adoption.pk, actor=adopter.actor)
    assert adopter.work(adoption).state == "waiting"
