"""Whatever write fails or is tampered with, a CR keeps its guards and AWS stays as it is."""

import itertools
import random

import pytest

from adoptui.adoptions import actions
from adoptui.adoptions.promotion import services as promotion
from adoptui.mechanisms.guards import is_safe
from tests.adoptions.driver import codes, standing
from tests.handover.driver import READ_ONLY, Key, Queue, Role, Target
from tests.handover.lifecycle import Lifecycle, refuse_once
from tests.support.admission import Refuse, admitting
from tests.support.waiting import eventually

DELETION_POLICY = "services.k8s.aws/deletion-policy"
MAX_WRITES = 22


@pytest.fixture
def admit(promoter, tmp_path):
    return lambda rule: admitting(promoter.kube, promoter.adopter.namespace, tmp_path, rule)


def annotations(write):
    return write.obj.get("metadata", {}).get("annotations", {})


def cases():
    """Each write of a key's life, and a seeded choice among those of the other kinds and mechanisms."""
    others = itertools.product([Queue, Target, Role], ["ack", "ack-adopted-resource"], range(MAX_WRITES))
    crossplane = itertools.product([Queue, Target], ["crossplane"], range(MAX_WRITES // 2))
    chance = random.Random(0)
    yield [(Key, "ack", nth) for nth in range(MAX_WRITES)]
    yield chance.sample(list(others), 12) + chance.sample(list(crossplane), 6)


@pytest.mark.parametrize("lives", list(cases()), ids=["key", "others"])
def test_with_any_one_write_refused_every_write_is_safe_and_tried_first_and_aws_stays(promoter, admit, lives):
    things = {f"cr-{n}": promoter.make(kind, f"-{n}") for n, (kind, _, _) in enumerate(lives)}
    for thing in things.values():
        thing.set(thing.unusual)
    refusing, writes = refuse_once({f"cr-{n}": nth for n, (_, _, nth) in enumerate(lives)}), []

    def rule(write):
        writes.append(write)
        refusing(write)

    with admit(rule):
        ways = zip(things.items(), lives, strict=True)
        life = Lifecycle(
            [promoter.request(t, name=name, mechanism=way[1]) for (name, t), way in ways], promoter.actor
        )
        life.adopt()
        life.promote()
        assert life.refused == {}
        promoter.restart(next(iter(things.values())).service)
        assert set(life.verdicts().values()) == {"unchanged"}
        life.demote()
        life.release()

    assert len(refusing.refused) > len(lives) / 2
    assert {name: t.get() for name, t in things.items()} == {name: t.unusual for name, t in things.items()}
    assert [write for write in writes if write.obj and not is_safe(write.obj)] == []
    tried = []
    for write in filter(lambda write: write.is_ours, writes):
        written = (write.name, annotations(write), write.obj.get("spec"))
        if write.is_dry_run:
            tried.append(written)
        else:
            assert written in tried
            tried.remove(written)


def test_a_controller_that_cannot_write_its_fresh_spec_is_asked_again(promoter, admit):
    key = promoter.make(Key)
    key.set(True)
    adoption, refused = promoter.adopt(key), []

    def rule(write):
        if not (write.is_ours or write.is_status or refused) and write.obj.get("spec"):
            refused.append(write)
            raise Refuse

    with admit(rule):
        promoter.promote(adoption)
        promoter.restart("kms", adoption)
    assert (len(refused), key.get(), promoter.live(adoption)["spec"]["enableKeyRotation"]) == (1, True, True)


def test_a_controller_that_never_writes_a_spec_is_never_promoted(promoter, admit):
    key = promoter.make(Key)
    key.set(True)
    adoption = promoter.adopt(key)

    def rule(write):
        if not (write.is_ours or write.is_status) and write.obj.get("spec"):
            raise Refuse

    with admit(rule):
        stopped = promoter.until(promoter.ask(adoption), pending_action="", state="adopted")
    assert (stopped.mode, stopped.warnings[-1]["code"], key.get()) == ("observe", "promotion_stopped", True)
    assert codes(promoter.plan(adoption).errors) == ["incomplete_spec"]


def test_a_managed_cr_without_a_spec_is_degraded_and_can_be_demoted(promoter):
    key = promoter.make(Key)
    key.set(True)
    adoption = promoter.promote(promoter.adopt(key))
    promoter.kube.patch(promoter.path(adoption), {"spec": None})
    eventually(lambda: key.get() is False, "the controller to enforce the empty spec")
    assert (
        "Demote" in promoter.until(adoption, state="degraded", diagnosis_code="empty_spec").diagnosis["fix"]
    )
    promoter.until(promoter.act(promotion.demote, adoption), mode="observe", state="adopted")


def test_guards_that_only_the_real_create_loses_are_put_back_at_once(promoter, admit):
    def rule(write):
        if write.operation == "CREATE" and not write.is_dry_run:
            del annotations(write)[READ_ONLY], annotations(write)[DELETION_POLICY]

    with admit(rule):
        adoption = promoter.adopter.waiting()
    live = promoter.live(adoption)["metadata"]["annotations"]
    assert (live[READ_ONLY], live[DELETION_POLICY], adoption.state) == ("true", "retain", "waiting")
    assert "guards_restored" in promoter.adopter.history(adoption)


def test_guards_that_cannot_be_put_back_are_reported(promoter, admit):
    def rule(write):
        if not write.is_dry_run:
            annotations(write).pop(READ_ONLY, None)

    with admit(rule):
        assert standing(promoter.adopter.waiting()) == ("failed", "guards_removed")


@pytest.mark.parametrize("in_dry_run_too", [False, True])
@pytest.mark.parametrize("loss", ["retention", "setting"])
def test_a_handover_that_a_webhook_alters_is_stopped(promoter, admit, loss, in_dry_run_too):
    adoption, managing = promoter.ask(promoter.adopt(promoter.make(Queue))), []

    def rule(write):
        if write.is_ours and READ_ONLY not in annotations(write) and (in_dry_run_too or not write.is_dry_run):
            managing.extend([] if write.is_dry_run else [write])
            if loss == "retention":
                del annotations(write)[DELETION_POLICY]
            else:
                write.obj["spec"]["delaySeconds"] = "7"

    with admit(rule):
        stopped = promoter.until(adoption, pending_action="", state="adopted")
    assert (stopped.mode, stopped.warnings[-1]["code"]) == ("observe", "promotion_stopped")
    assert (stopped.crs[0].observation.guarded, bool(managing)) == (True, not in_dry_run_too)
    # The webhook also sees a write that loses a race with the controller, so count the repairs.
    assert promoter.adopter.history(adoption).count("guards_restored") == (0 if in_dry_run_too else 1)


def test_a_job_leaves_a_cr_alone_once_flux_applies_it(promoter):
    adoption = promoter.act(actions.release, promoter.adopt(promoter.make(Queue)))
    promoter.adopter.edit(adoption, {"metadata": {"labels": {"kustomize.toolkit.fluxcd.io/name": "apps"}}})
    assert "Flux applies" in promoter.until(adoption, state="failed").diagnosis["message"]
    assert promoter.live(adoption)
