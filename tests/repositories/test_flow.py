"""Each step of a batch is one pull request on a real Gitea."""

import io
from zipfile import ZipFile

import pytest
import yaml

from adoptui.adoptions.delivery.exports import export_files
from adoptui.adoptions.drift import services as drift
from adoptui.adoptions.models import Drift, Evidence
from adoptui.audit.models import Event
from adoptui.batches import actions
from adoptui.clusters.models import Cluster
from adoptui.configuration.snapshots import read_on_request
from adoptui.manifests import checkout
from adoptui.repositories.models import Placement
from tests.exports.files import zip_of
from tests.handover.driver import READ_ONLY, Queue, Role
from tests.handover.test_gitops import next_second, no_writes  # noqa: F401
from tests.repositories.driver import INDEX


def act(team, service, batch):
    service(batch_id=batch.pk, actor=team.batcher.actor)


def verdicts():
    return list(Evidence.objects.values_list("verdict", flat=True))


def assert_same_files_everywhere(team, batch, folder):
    files = list(export_files(team.batcher.cluster))
    checkout.pull(folder, {"files": [file.model_dump(mode="json") for file in files]})
    archive = ZipFile(io.BytesIO(zip_of(team.batcher.items(batch))))
    for path in (file.path for file in files):
        assert team.read(path) == (folder / path).read_text() == archive.read(f"sandbox/{path}").decode()


@pytest.mark.parametrize("mechanism", ["ack", "crossplane"])
def test_a_batch_is_adopted_promoted_demoted_and_released_by_one_pull_request_each(
    team, api, tmp_path, mechanism
):
    queue, role = team.promoter.make(Queue), team.promoter.make(Role)
    batch = team.adopted(queue, role, mechanism=mechanism)
    first, _ = team.batcher.items(batch)
    path = f"{team.name}/sqs/queue-{team.name}.yaml"
    assert team.read("kustomization.yaml").count(f"  - {path}\n") == 1
    assert_same_files_everywhere(team, batch, tmp_path / "pulled")

    team.promote(batch)
    pull = team.pull(batch, "promote")
    assert (team.status(pull.head), pull.stale, pull.adoptions.count()) == ("success", False, 2)
    assert Queue.fields[mechanism] in team.read(path, pull.branch)
    assert "The controller adds these tags" in team.api("GET", f"pulls/{pull.number}")["body"]
    assert api.get(f"adoptions/{first.pk}/").json()["pull_request"]["url"] == pull.url
    assert pull.url in team.batcher.items(batch)[0].diagnosis["fix"]

    queue.set(99)
    team.look_at_aws(batch)
    renewed = team.pull(batch, "promote")
    assert (renewed.pk, team.status(pull.head), team.status(renewed.head)) == (pull.pk, "failure", "success")
    assert "changed in AWS since the plan" in team.api("GET", f"pulls/{pull.number}")["body"]
    next_second()
    team.merge(renewed, "squash")
    team.until(batch, lambda _: verdicts() == ["unchanged"] * 2)
    assert queue.get() == 99
    assert_same_files_everywhere(team, batch, tmp_path / "pulled-anew")

    queue.set(120)
    read_on_request(first.resource)
    team.until(batch, lambda _: first.drift.exists())
    drift.accept(drift=Drift.objects.get(), actor=team.batcher.actor)
    next_second()
    team.merge(team.pull(batch, "update"), "rebase")
    team.until(batch, lambda now: not now.adoptions.exclude(pending_action="", drifted=False).exists())
    assert (queue.get(), team.batcher.items(batch)[0].mode) == (120, "manage")

    act(team, actions.demote, batch)
    team.merge(team.pull(batch, "demote"))
    team.until(batch, lambda now: not now.adoptions.filter(mode="manage").exists())
    act(team, actions.release, batch)
    team.merge(team.pull(batch, "release"))
    team.until(batch, lambda now: now.counts["released"] == 2 and not Placement.objects.exists())

    assert team.steps() == [(step, "merged") for step in ("adopt", "promote", "update", "demote", "release")]
    assert (team.read("kustomization.yaml"), queue.get()) == (INDEX, 120)
    assert [entry["name"] for entry in team.api("GET", "contents/clusters/prod")] == [
        "kustomization.yaml",
        "zz-settings.yaml",
    ]
    merges = Event.objects.filter(adoption_id=first.pk, action="adoption.pull_request_merged")
    assert merges.first().changes["commit"][1] == team.api("GET", "branches/main")["commit"]["id"]
    listed = api.get(f"pull-requests/?adoption={first.pk}&batch={batch.pk}&state=merged").json()["results"]
    assert [(row["number"], len(row["adoptions"])) for row in listed] == [
        (5, 2),
        (4, 2),
        (3, 1),
        (2, 2),
        (1, 2),
    ]


def test_a_large_batch_sends_the_first_of_each_kind_ahead(team, monkeypatch):
    monkeypatch.setattr("adoptui.batches.trials.MAX_TOGETHER_THROUGH_GIT", 2)
    team.promote(batch := team.adopted(*(team.promoter.make(Queue, f"-{n}") for n in range(3))))
    first = team.pull(batch, "promote")
    next_second()
    team.merge(first)
    assert (first.adoptions.count(), team.pull(batch, "promote").adoptions.count()) == (1, 2)
    assert verdicts() == ["unchanged"]


def test_the_release_of_an_adopted_resource_says_what_git_cannot_remove(team):
    batch = team.adopted(team.promoter.make(Queue), mechanism="ack-adopted-resource")
    act(team, actions.release, batch)
    pull = team.pull(batch, "release")
    assert team.status(pull.head) == "success"
    team.merge(pull)
    team.until(batch, lambda _: "delete it with kubectl" in team.only(batch).diagnosis["fix"])


def test_nothing_is_opened_before_adoptuis_own_approval(team):
    Cluster.objects.update(adoption_needs_approval=True)
    team.request(team.promoter.make(Queue))
    team.poll()
    assert team.api("GET", "pulls?state=all") == []


def test_closing_a_pull_request_cancels_its_step(team):
    def close(step):
        team.gitea.close(team.name, (pull := team.pull(batch, step)).number)
        team.poll()
        now = team.only(batch)
        return pull, (now.state, now.mode, now.pending_action)

    queue = team.promoter.make(Queue)
    batch = team.request(queue)
    assert close("adopt")[1] == ("cancelled", "observe", "")
    team.promote(batch := team.adopted(queue))
    pull, standing = close("promote")
    assert (standing, team.status(pull.head)) == (("adopted", "observe", ""), "failure")
    team.promote(batch)
    team.merge(team.pull(batch, "promote"))
    team.until(batch, lambda _: team.only(batch).mode == "manage")
    for service, step in ((actions.demote, "demote"), (actions.release, "release")):
        act(team, service, batch)
        assert close(step)[1] == ("adopted", "manage", "")
    team.poll()
    assert team.api("GET", "pulls?state=open") == []


def test_what_is_cancelled_in_adoptui_is_closed_or_else_undone_in_git(team):
    queue = team.promoter.make(Queue)
    team.pull(batch := team.request(queue), "adopt")
    act(team, actions.cancel, batch)
    team.poll()
    team.gitea.merge(team.name, team.pull(batch := team.request(queue), "adopt").number)
    team.poll()
    assert "is merged, and the cluster does not show it" in team.only(batch).diagnosis["message"]
    act(team, actions.cancel, batch)
    team.merge(team.pull(batch, "release"))
    assert team.read("kustomization.yaml") == INDEX

    team.promote(batch := team.adopted(queue))
    team.gitea.merge(team.name, team.pull(batch, "promote").number)
    act(team, actions.cancel, batch)
    team.merge(team.pull(batch, "demote"))
    assert (
        yaml.safe_load(team.read(team.only(batch).crs[0].file))["metadata"]["annotations"][READ_ONLY]
        == "true"
    )
    assert team.steps()[0] == ("adopt", "closed")


def test_a_change_that_only_the_controller_can_read_in_takes_further_pull_requests(team):
    role = team.promoter.make(Role)
    role.add_policy("old")
    team.promote(batch := team.adopted(role))
    outdated = team.pull(batch, "promote")
    role.remove_policy("old")
    team.look_at_aws(batch)
    team.merge(team.pull(batch, "unlist"))
    assert team.status(outdated.head) == "failure"
    team.merge(team.pull(batch, "observe"))
    pull = team.pull(batch, "promote")
    next_second()
    team.merge(pull)
    team.until(batch, lambda _: verdicts() == ["unchanged"])
    assert (role.get(), team.steps()[1]) == ([], ("promote", "closed"))


def test_a_failed_proof_opens_the_demotion_at_once(team):
    queue = team.promoter.make(Queue)
    team.promote(batch := team.adopted(queue))
    team.gitea.merge(team.name, team.pull(batch, "promote").number)
    queue.set(99)
    team.look_at_aws(batch)
    next_second()
    team.flux.sync()
    pull = team.pull(batch, "demote")
    assert (verdicts(), "VisibilityTimeout" in team.api("GET", f"pulls/{pull.number}")["body"]) == (
        ["changed"],
        True,
    )
    team.until(batch, lambda _: pull.url in team.only(batch).diagnosis["fix"])
    assert team.only(batch).diagnosis_code == "changed_by_handover"
