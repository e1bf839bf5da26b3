"""CRs that Git applies are attached with no write, and changed in the team's own files."""

import base64
import io
from zipfile import ZipFile

import yaml

from adoptui.adoptions import actions
from adoptui.adoptions.delivery.exports import export_files
from adoptui.adoptions.promotion.services import demote
from adoptui.manifests import folders
from adoptui.mechanisms import ADOPTION_LABEL
from adoptui.repositories.models import opened
from tests.attach.crs import ACK, FLUX, READ_ONLY, RETAIN, ack_queue, path_of, synced
from tests.exports.files import zip_of
from tests.handover.driver import Queue
from tests.repositories.driver import PATH
from tests.support.waiting import eventually

COMMENT = "# The orders of the shop.\n"


def commit_by_hand(team, obj):
    content = base64.b64encode((COMMENT + yaml.safe_dump(obj)).encode()).decode()
    team.api("POST", f"contents/{PATH}/orders.yaml", content=content, branch="main")
    team.edit("kustomization.yaml", lambda text: text + "  - orders.yaml\n")
    team.flux.sync()
    return synced(team.promoter.kube, obj)


def open_pull(team, adoption, step):
    def found():
        team.promoter.adopter.work(team.promoter.adopter.look(adoption))
        assert team.poll().diagnosis is None
        return opened().filter(step=step, state="open").first()

    return eventually(found, lambda: f"a pull request: {team.promoter.adopter.reload(adoption).diagnosis}")


def test_a_teams_file_is_changed_only_by_a_commit_and_in_place(team, attacher, promoter):
    queue = promoter.make(Queue)
    obj = commit_by_hand(team, ack_queue(queue.identifier, attacher.namespace, annotations={}))
    # As for a resource that ACK has created itself.
    obj = attacher.kube.patch(path_of(obj), {"metadata": {"annotations": {f"{ACK}/adopted": None}}})

    adoption = attacher.one()

    assert (adoption.delivery, adoption.mode, adoption.unprotected) == ("gitops", "manage", True)
    assert attacher.live(obj) == obj
    team.poll()
    assert team.steps() == []

    promoter.act(demote, adoption)
    team.merge(open_pull(team, adoption, "demote"))
    promoter.until(adoption, mode="observe", pending_action="", unprotected=False, state="adopted")
    text = team.read("orders.yaml")
    assert text.startswith(COMMENT)
    assert (READ_ONLY | RETAIN).items() <= yaml.safe_load(text)["metadata"]["annotations"].items()
    assert attacher.live(obj)["metadata"]["labels"] == {ADOPTION_LABEL: str(adoption.pk)}
    assert [file["name"] for file in team.api("GET", f"contents/{PATH}") if file["type"] == "dir"] == []
    queue.set(Queue.unusual)
    assert "observes_afresh" in promoter.plan(adoption).warning_codes

    promoter.ask(adoption)
    team.merge(open_pull(team, adoption, "unlist"))
    for step in ("observe", "promote"):
        team.merge(open_pull(team, adoption, step))
    promoter.until(adoption, mode="manage", pending_action="", state="adopted")
    assert team.read("orders.yaml").startswith(COMMENT)
    assert (queue.get(), adoption.evidence.get().unexpected) == (Queue.unusual, [])


def test_an_unprotected_one_leaves_git_only_once_it_retains(team, attacher, promoter):
    queue = promoter.make(Queue)
    commit_by_hand(team, ack_queue(queue.identifier, attacher.namespace, annotations={}))
    adoption = promoter.act(actions.release, attacher.one())

    team.merge(open_pull(team, adoption, "retain"))
    promoter.until(adoption, export_hold="pruning")
    team.merge(open_pull(team, adoption, "release"))

    promoter.until(adoption, state="released")
    assert queue.get() == Queue.initial


def test_a_lost_adoption_finds_its_own_file_again(team, attacher, promoter):
    lost = team.only(team.adopted(promoter.make(Queue)))
    attacher.lose_the_database()

    found = attacher.one()

    assert (found.pk, found.delivery, found.is_foreign, found.crs[0].file) == (
        lost.pk,
        "gitops",
        False,
        lost.crs[0].file,
    )
    promoter.act(actions.detach, found)
    team.poll()
    assert (team.steps(), list(export_files(promoter.cluster))) == ([("adopt", "merged")], [])


def test_a_manifest_in_another_folder_is_never_written_a_second_time(attacher, promoter):
    obj = attacher.ack(promoter.make(Queue), annotations=RETAIN, labels=FLUX)
    adoption = attacher.one()
    base = yaml.safe_dump({**obj, "metadata": {"name": "theirs"}}).encode()  # it may serve other namespaces
    contents = {"base.yaml": base, "chart.yaml": b"name: theirs\n{{ if .Values.x }}: ["}

    update = folders.update(contents, export_files(promoter.cluster))
    assert (update.writes, [outcome.result for outcome in update.outcomes]) == ({}, ["unchanged"])
    with ZipFile(io.BytesIO(zip_of([adoption]))) as archive:
        index = archive.read("sandbox/kustomization.yaml").decode()
        assert (archive.namelist(), yaml.safe_load(index)["resources"]) == (
            ["sandbox/kustomization.yaml"],
            [],
        )
        assert "must stay listed" in index

    promoter.until(promoter.act(demote, adoption), diagnosis_code="awaiting_git")
    update = folders.update(contents, export_files(promoter.cluster))
    assert (update.writes, [outcome.result for outcome in update.outcomes]) == ({}, ["conflict"])


def test_a_rebuilt_cluster_brings_it_back_without_the_label(attacher, promoter):
    obj = attacher.ack(queue := promoter.make(Queue), annotations=READ_ONLY | RETAIN, labels=FLUX)
    adoption = attacher.one()
    attacher.kube.delete(path_of(obj))
    promoter.until(adoption, diagnosis_code="deleted_outside")
    eventually(lambda: adoption.crs[0].fetch() is None, "the deletion")

    attacher.ack(queue, annotations=READ_ONLY | RETAIN, labels=FLUX)

    promoter.until(adoption, state="adopted")
