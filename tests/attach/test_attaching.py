"""CRs that a team wrote become adoptions as they stand."""

import pytest

from adoptui.access.limits import add_limit
from adoptui.adoptions import actions
from adoptui.adoptions.attach import job, recording
from adoptui.adoptions.drift import job as baselines
from adoptui.adoptions.models import Adoption, Attachment, Baseline
from adoptui.adoptions.promotion.services import demote
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.catalog import get_type
from adoptui.clusters.models import Cluster
from adoptui.configuration import snapshots
from adoptui.core import rows
from adoptui.inventory.models import Resource
from adoptui.kube import KubeClient, KubeError, Unreachable
from adoptui.mechanisms import ADOPTION_LABEL
from adoptui.owners.kubernetes.readings import read_cluster
from adoptui.sandbox import UNATTENDED_LABEL
from tests.adoptions.driver import codes
from tests.api.replies import faults
from tests.attach.crs import FLUX, READ_ONLY, RETAIN, ack_queue, path_of, without_label
from tests.handover.driver import Queue

EVERYTHING_BUT_DELETE = ["Observe", "Create", "Update", "LateInitialize"]


def test_each_is_attached_in_its_mode_and_gets_only_the_label(attacher, promoter):
    shapes = {
        "read-only": (lambda q, name: attacher.ack(q, name=name), "observe", False),
        "retained": (lambda q, name: attacher.ack(q, name=name, annotations=RETAIN), "manage", False),
        "plain": (lambda q, name: attacher.ack(q, name=name, annotations={}), "manage", True),
        "observing": (lambda q, name: attacher.crossplane(q, ["Observe"], name=name), "observe", False),
        "orphaning": (
            lambda q, name: attacher.crossplane(q, EVERYTHING_BUT_DELETE, name=name),
            "manage",
            False,
        ),
        "deleting": (
            lambda q, name: attacher.crossplane(q, ["Observe", "Delete"], name=name),
            "manage",
            True,
        ),
    }
    before = {name: write(promoter.make(Queue, name), name) for name, (write, *_) in shapes.items()}

    attachment = attacher.run()

    assert attachment.counts == {"attached": 6, "updated": 0, "skipped": 0, "unprotected": 2}
    for name, (_, mode, unprotected) in shapes.items():
        adoption = Adoption.objects.get(name=name)
        assert (adoption.state, adoption.mode, adoption.unprotected) == ("adopted", mode, unprotected), name
        assert adoption.resource.name.endswith(name)
        adoption = promoter.until(adoption, state="adopted", mode=mode, due_at=None)
        live = attacher.live(before[name])
        assert live["metadata"]["labels"] == {ADOPTION_LABEL: str(adoption.pk)}
        assert without_label(live) == without_label(before[name])
        assert promoter.adopter.history(adoption) == ["attached", "adopted"]
    again = attacher.run()
    assert (again.tracked, again.total) == (6, 0)


def test_it_gets_settings_and_drift(attacher, promoter):
    attacher.ack(queue := promoter.make(Queue), annotations=RETAIN)
    adoption = attacher.one()
    baselines.advance(adoption.pk)
    assert Baseline.objects.get(adoption=adoption).taken_at

    queue.set(Queue.unusual)
    snapshots.read_on_request(adoption.resource)

    (drift,) = adoption.drift.all()
    assert (drift.field, drift.after, drift.is_enforced) == ("VisibilityTimeout", "99", True)


def test_an_unprotected_one_says_so_until_it_retains_and_then_may_not_stop(attacher, promoter, api, operator):
    obj = attacher.ack(promoter.make(Queue), annotations={})
    adoption = attacher.one()
    assert [row["id"] for row in api.get("adoptions/?unprotected=true").json()["results"]] == [
        str(adoption.pk)
    ]
    page = operator.get(f"/adoptions/{adoption.pk}/").text
    assert "can delete the AWS resource" in page
    assert "retains the resource on delete" not in page

    attacher.kube.patch(path_of(obj), {"metadata": {"annotations": RETAIN}})
    promoter.until(adoption, state="adopted", unprotected=False)
    attacher.kube.patch(path_of(obj), {"metadata": {"annotations": dict.fromkeys(RETAIN)}})
    promoter.until(adoption, state="degraded", diagnosis_code="guards_removed", unprotected=True)


def test_releasing_an_unprotected_one_keeps_the_resource(attacher, promoter):
    attacher.ack(queue := promoter.make(Queue), annotations={})
    promoter.until(promoter.act(actions.release, attacher.one()), state="released", unprotected=False)
    assert queue.get() == Queue.initial


def test_one_without_our_guards_gets_them_before_it_is_promoted_and_no_old_value_is_written(
    attacher, promoter
):
    attacher.ack(queue := promoter.make(Queue))
    adoption = attacher.one()
    assert codes(promoter.plan(adoption).errors) == ["wrong_state"]
    promoter.until(promoter.act(demote, adoption), pending_action="", lacks_guards=False)
    queue.set(Queue.unusual)

    promoter.promote(adoption)

    assert queue.get() == Queue.unusual
    assert adoption.evidence.get().verdict == "unchanged"


def test_a_dry_run_writes_nothing_and_its_confirmation_takes_only_what_it_showed(attacher, promoter):
    shown = attacher.ack(promoter.make(Queue, "a"), name="shown")
    changed = attacher.ack(promoter.make(Queue, "b"), name="changed")
    events = Event.objects.count()

    preview = attacher.run(dry_run=True)

    assert attacher.outcomes(preview) == {"shown": "attached", "changed": "attached"}
    assert (Adoption.objects.count(), Resource.objects.count(), Event.objects.count()) == (0, 0, events)
    assert attacher.live(shown) == shown
    attacher.ack(promoter.make(Queue, "c"), name="new")
    attacher.kube.patch(path_of(changed), {"metadata": {"annotations": dict.fromkeys(READ_ONLY)}})
    outcomes = attacher.outcomes(attacher.run(preview=preview.pk))
    assert outcomes == {"shown": "attached", "changed": "plan_changed", "new": "plan_changed"}


def test_two_crs_for_one_resource_are_reported_and_neither_is_attached(attacher, promoter):
    attacher.ack(queue := promoter.make(Queue), name="first")
    attacher.crossplane(queue, ["Observe"], name="second")
    for selection in ({}, {"resources": [attacher.scanned(queue).pk]}):
        attachment = attacher.run(**selection)
        assert attacher.outcomes(attachment) == {"first": "duplicate_crs", "second": "duplicate_crs"}
        assert f"{attacher.namespace}/second" in attachment.results.get(name="first").error["message"]
    assert not Adoption.objects.exists()


def test_a_second_cr_counts_before_its_controller_has_answered(attacher, promoter):
    attacher.ack(queue := promoter.make(Queue), name="first")
    second = ack_queue(queue.identifier, attacher.namespace, "second", labels={UNATTENDED_LABEL: ""})
    attacher.kube.create(path_of(second).rpartition("/")[0], second)
    assert attacher.outcomes(attacher.run())["first"] == "duplicate_crs"


def test_a_cr_in_another_cluster_counts_and_a_second_registration_of_this_one_does_not(attacher, promoter):
    attacher.ack(promoter.make(Queue))
    twin = Cluster.objects.create(
        name="twin", context=promoter.cluster.context, server=promoter.cluster.server
    )
    assert attacher.outcomes(attacher.run(dry_run=True)) == {"theirs": "attached"}
    Cluster.objects.filter(pk=twin.pk).update(server="https://elsewhere.example")
    assert attacher.outcomes(attacher.run(dry_run=True)) == {"theirs": "duplicate_crs"}


def test_what_cannot_be_attached_is_explained(attacher, promoter):
    kube, namespace = attacher.kube, attacher.namespace

    def unanswered(name, url, **options):
        obj = ack_queue(url, namespace, name, labels={UNATTENDED_LABEL: ""}, **options)
        return kube.create(path_of(obj).rpartition("/")[0], obj)

    queues = {name: promoter.make(Queue, name) for name in ("held", "made", "silent", "marked", "abroad")}
    rows_ = {name: attacher.scanned(queue) for name, queue in queues.items()}
    promoter.adopt(queues["held"], name="ours")
    attacher.ack(queues["held"], name="held")
    parent = {"apiVersion": "kro.run/v1alpha1", "kind": "App", "name": "shop", "uid": "1", "controller": True}
    attacher.ack(queues["made"], name="made", ownerReferences=[parent])
    unanswered("silent", queues["silent"].identifier, annotations={})
    unanswered("nowhere", queues["silent"].identifier + "-typo")
    attacher.ack(queues["marked"], name="marked")
    Resource.objects.filter(pk=rows_["marked"].pk).update(will_not_adopt="It is being retired")
    bound = {
        "arn": rows_["abroad"].arn.replace("123456789012", "210987654321"),
        "ownerAccountID": "210987654321",
    }
    status = {"ackResourceMetadata": bound | {"region": "us-east-1"}}
    kube.patch(f"{path_of(unanswered('abroad', queues['abroad'].identifier))}/status", {"status": status})

    attachment = attacher.run()

    assert attacher.outcomes(attachment) == {
        "held": "already_adopted",
        "made": "other_owner",
        "silent": "identity_unreported",
        "nowhere": "not_found",
        "marked": "will_not_adopt",
        "abroad": "not_found",
    }
    assert "Add that account" in attachment.results.get(name="abroad").error["message"]
    assert (attachment.tracked, Adoption.objects.count()) == (1, 1)


def test_a_stack_that_holds_the_resource_too_is_named(attacher, promoter):
    attacher.ack(queue := promoter.make(Queue), annotations=RETAIN)
    Resource.objects.filter(pk=attacher.scanned(queue).pk).update(
        tags={"aws:cloudformation:stack-name": "desk"}
    )
    (warning,) = attacher.one().warnings
    assert (warning["code"], "stack desk" in warning["message"]) == ("other_owner", True)


def test_read_only_is_not_believed_while_its_gate_is_off(attacher, promoter, sandbox):
    attacher.ack(promoter.make(Queue))
    sandbox.controller.set_gates("sqs", read_only=False)
    try:
        assert attacher.outcomes(attacher.run()) == {"theirs": "gates_off"}
    finally:
        sandbox.controller.set_gates("sqs")


def test_nothing_of_a_spec_or_an_annotation_is_stored(attacher, promoter):
    secret = {"kubectl.kubernetes.io/last-applied-configuration": '{"spec": "hunter2"}', "hook": "hunter2"}
    attacher.ack(promoter.make(Queue), annotations=secret, labels={"team": "shop", **FLUX})
    adoption = attacher.one()
    stored = [Adoption.objects.values(), adoption.custom_resources.values(), Event.objects.values()]
    assert "hunter2" not in repr([list(rows_) for rows_ in stored])
    assert adoption.destination["labels"] == {"team": "shop", ADOPTION_LABEL: str(adoption.pk)}


def test_a_cluster_that_refuses_the_label_is_followed_without_it(attacher, promoter, monkeypatch):
    def refuse(*_, **__):
        raise KubeError("queues is forbidden: User adoptui cannot patch", status=403)

    attacher.ack(promoter.make(Queue))
    monkeypatch.setattr(KubeClient, "patch", refuse)
    assert not attacher.one().crs[0].is_labelled


def test_detaching_leaves_the_cr_and_it_can_be_attached_again(attacher, promoter, api):
    obj = attacher.ack(promoter.make(Queue), annotations={})
    first = attacher.one()
    assert first.resource.owner_kinds == 0

    assert api.post(f"adoptions/{first.pk}/detach/").json()["state"] == "cancelled"

    assert without_label(attacher.live(obj)) == without_label(obj)
    read_cluster(promoter.cluster, [get_type(Queue.type)])
    assert api.get(f"resources/{first.resource_id}/").json()["owners"][0]["kind"] == "cluster"
    second = attacher.one()
    assert (
        attacher.live(obj)["metadata"]["labels"]
        == {ADOPTION_LABEL: str(second.pk)}
        != {ADOPTION_LABEL: str(first.pk)}
    )
    assert [owner["adoption"] for owner in api.get(f"resources/{first.resource_id}/").json()["owners"]] == [
        str(second.pk)
    ]
    own = promoter.adopt(promoter.make(Queue, "own"))
    assert faults(api.post(f"adoptions/{own.pk}/detach/"), 409) == [("wrong_state", "state")]


def test_a_job_that_crashes_between_chunks_goes_on_and_attaches_nothing_twice(
    attacher, promoter, monkeypatch
):
    for name in "abc":
        attacher.ack(promoter.make(Queue, name), name=name)
    calls = []

    def record(*arguments):
        calls.append(recording.record(*arguments))
        if len(calls) == 1:
            raise RuntimeError

    monkeypatch.setattr(rows, "CHUNK", 2)
    monkeypatch.setattr(job, "record", record)
    attachment = attacher.run()
    assert (attachment.state, Adoption.objects.count()) == ("running", 2)

    job.advance(attachment.pk)

    attachment = Attachment.objects.get()
    assert attacher.outcomes(attachment) == dict.fromkeys("abc", "attached")
    assert (attachment.total, attachment.tracked) == (3, 0)
    assert Event.objects.filter(action="adoption.attached").count() == 3


def test_an_unreachable_cluster_fails_it_with_the_cause(attacher, monkeypatch):
    def away(_):
        raise Unreachable("No answer.")

    monkeypatch.setattr(KubeClient, "groups", away)
    attachment = attacher.run()
    assert (attachment.state, attachment.diagnosis["code"]) == ("failed", "cluster_unreachable")


def test_limits_hold_and_a_cluster_that_needs_approvals_takes_an_admin(attacher, promoter, api_as, actor):
    attacher.ack(promoter.make(Queue))
    operator, admin = api_as("operator"), api_as("admin")
    add_limit(actor=actor, user="operator", cluster=promoter.cluster, namespaces=["other"])
    assert attacher.outcomes(attacher.run(Actor("operator"))) == {"theirs": "forbidden"}

    Cluster.objects.update(promotion_needs_approval=True)
    route = "clusters/sandbox/attach/"
    assert faults(operator.post(route), 403) == [("forbidden", "cluster")]
    assert operator.post(route, {"dry_run": True}, format="json").status_code == 202
    assert admin.post(route).status_code == 202


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ({"resources": [1], "filter": {}}, ("invalid_value", "resources")),
        ({"resources": []}, ("invalid_value", "resources")),
        ({"resources": [404]}, ("not_found", "resources")),
        ({"filter": {"typo": "x"}}, ("unknown_key", "filter.typo")),
        ({"dry_run": "yes"}, ("invalid_value", "dry_run")),
        ({"preview": "00000000-0000-0000-0000-000000000000"}, ("not_found", "preview")),
    ],
)
def test_a_bad_request_names_its_field(cluster, api, body, fault):
    assert faults(api.post("clusters/sandbox/attach/", body, format="json"), 400) == [fault]
    assert not Attachment.objects.exists()


def test_the_pages_preview_one_resource_and_attach_it(attacher, promoter, operator):
    attacher.ack(queue := promoter.make(Queue, "a"), name="chosen", annotations={})
    attacher.ack(promoter.make(Queue, "b"), name="other")
    row = attacher.scanned(queue)
    read_cluster(promoter.cluster, [get_type(Queue.type)])
    assert "/attachments/new/" in operator.get(f"/resources/{row.pk}/").text

    preview = operator.post("/attachments/new/", {"cluster": "sandbox", "resource": row.pk}).url
    assert "Waiting for a worker" in operator.get(preview).text
    job.advance(Attachment.objects.get().pk)
    page = operator.get(preview).text
    assert ("Attach 1" in page, "Unprotected</span>" in page, "/other" in page) == (True, True, False)

    result = operator.post(f"{preview}confirm/").url
    job.advance(Attachment.objects.get(dry_run=False).pk)
    assert f"/adoptions/{Adoption.objects.get(name='chosen').pk}/" in operator.get(result).text
    assert "Attach 1" not in operator.get(preview).text
