"""Other people work in the repository too, and the forge and the worker can fail."""

import logging
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from adoptui.batches import actions
from adoptui.git.clone import Clone
from adoptui.git.errors import GitError
from adoptui.git.forges import Forge
from adoptui.repositories import descriptions, job
from adoptui.repositories.models import Folder
from adoptui.repositories.services import configure_cluster
from tests.handover.driver import Queue
from tests.repositories.driver import TOKEN


class Killed(BaseException):
    pass


def waiting(team, count=1):
    return team.batcher.start(team.batcher.buckets(count), delivery="gitops")


def with_a_label(text):
    return text.replace("  labels:\n", "  labels:\n    team: shop  # ask us first\n")


def test_a_persons_edits_are_kept_and_their_own_spec_is_a_conflict(team):
    batch = team.adopted(team.promoter.make(Queue))
    path = team.only(batch).crs[0].file
    team.edit(path, lambda text: with_a_label(text) + "spec: {queueName: theirs}\n")
    team.promote(batch)
    team.until(batch, lambda _: team.only(batch).diagnosis_code == "git_conflict")
    assert (path in team.only(batch).diagnosis["message"], len(team.steps())) == (True, 1)

    team.edit(path, lambda text: text.replace("spec: {queueName: theirs}\n", ""))
    promoted = team.read(path, team.pull(batch, "promote").branch)
    assert ("    team: shop  # ask us first\n" in promoted, "visibilityTimeout" in promoted) == (True, True)


def test_a_base_branch_that_moves_is_followed_only_where_it_matters(team):
    first, second = waiting(team), waiting(team)
    pull, other = team.pull(first, "adopt"), team.pull(second, "adopt")
    team.edit("zz-settings.yaml", lambda text: text + "data: {a: b}\n")
    assert team.pull(first, "adopt").head == pull.head

    team.gitea.merge(team.name, other.number)
    renewed = team.pull(first, "adopt")
    assert (renewed.number, renewed.head != pull.head) == (pull.number, True)
    team.gitea.merge(team.name, pull.number, "fast-forward-only")
    assert all(team.only(batch).crs[0].file in team.read("kustomization.yaml") for batch in (first, second))


def test_a_persons_commit_on_the_branch_is_kept_and_one_that_alters_the_spec_fails_the_status(team):
    queue = team.promoter.make(Queue)
    team.promote(batch := team.adopted(queue))
    pull, path = team.pull(batch, "promote"), team.only(batch).crs[0].file
    theirs = team.edit(path, with_a_label, pull.branch)
    queue.set(99)
    team.look_at_aws(batch)
    renewed = team.pull(batch, "promote")
    assert theirs in [commit["sha"] for commit in team.api("GET", f"commits?sha={pull.branch}")]
    text = team.read(path, pull.branch)
    assert ("ask us first" in text, 'Timeout: "99"' in text, team.status(renewed.head)) == (
        True,
        True,
        "success",
    )

    theirs = team.edit(path, lambda text: text.replace('Timeout: "99"', 'Timeout: "5"'), pull.branch)
    for timeout in (99, 100):
        queue.set(timeout)
        team.look_at_aws(batch)
        now = team.pull(batch, "promote")
        assert (now.head, now.stale, team.status(theirs)) == (theirs, True, "failure")
        assert team.only(batch).diagnosis_code == "git_conflict"


def test_a_promotion_that_is_no_longer_checked_does_not_pass(team, monkeypatch):
    team.promote(batch := team.adopted(team.promoter.make(Queue)))
    pull = team.pull(batch, "promote")
    later = timezone.now() + timedelta(minutes=5)
    monkeypatch.setattr(timezone, "now", lambda: later)
    team.poll()
    assert team.status(pull.head) == "pending"


@pytest.mark.parametrize(("owner", "name"), [(Clone, "commit"), (Clone, "push"), (Forge, "open")])
def test_a_worker_that_is_killed_after_any_step_leaves_one_pull_request(team, monkeypatch, owner, name):
    def dying(*arguments, real=getattr(owner, name), **options):  # noqa: B008
        real(*arguments, **options)
        raise Killed

    batch = waiting(team, 2)
    with monkeypatch.context() as patched, pytest.raises(Killed):  # noqa: PT012
        patched.setattr(owner, name, dying)
        team.poll()
    pull = team.pull(batch, "adopt")
    assert [found["number"] for found in team.api("GET", "pulls?state=all")] == [pull.number]
    assert (pull.adoptions.count(), len(team.api("GET", "branches"))) == (2, 2)


def test_a_forge_that_is_down_and_a_token_that_has_expired_are_named_and_outlasted(team, monkeypatch, caplog):
    def failure():
        team.poll()
        assert team.poll().diagnosis == team.only(batch).diagnosis
        return team.only(batch).diagnosis_code

    caplog.set_level(logging.DEBUG)
    batch, expired = waiting(team), team.gitea.new_token()
    team.gitea.revoke_token(expired)
    team.gitea.stop()
    try:
        assert failure() == "forge_unreachable"
    finally:
        team.gitea.start()
    monkeypatch.setenv(TOKEN, expired)
    assert failure() == "git_token_rejected"
    monkeypatch.delenv(TOKEN)
    assert failure() == "git_token_missing"
    monkeypatch.setenv(TOKEN, team.gitea.token)
    assert team.pull(batch, "adopt").url in team.only(batch).diagnosis["fix"]

    stored = "".join(connection.connection.iterdump()) + caplog.text
    stored += "".join(
        p.read_text("latin-1") for p in job.settings.DATA_DIR.glob("clones/**/*") if p.is_file()
    )
    assert [token for token in (expired, team.gitea.token) if token in stored] == []


def test_a_rate_limit_is_sat_out_whatever_happens_meanwhile(team, monkeypatch):
    def limited(*_):
        raise GitError("forge_rate_limited", "Too many calls.", retry_after=900)

    monkeypatch.setattr(Forge, "open", limited)
    waiting(team)
    team.poll()
    waiting(team)
    assert Folder.objects.get().due_at > timezone.now() + timedelta(seconds=800)


def test_a_pull_request_that_is_refused_or_deleted_holds_up_no_other(team, monkeypatch):
    def refusing(forge, branch, base, title, body, real=Forge.open):
        if "2 resources" in title:
            raise GitError("forge_refused", "No.")
        return real(forge, branch, base, title, body)

    refused, other = waiting(team, 2), waiting(team)
    with monkeypatch.context() as patched:
        patched.setattr(Forge, "open", refusing)
        assert (team.poll().diagnosis["code"], team.steps()) == ("forge_refused", [("adopt", "open")])
    team.api("DELETE", "issues/1")
    team.pull(refused, "adopt")
    assert team.only(other).state == "cancelled"


def test_a_merge_is_looked_for_well_within_30_seconds(team):
    team.pull(waiting(team), "adopt")
    assert team.poll().due_at < timezone.now() + timedelta(seconds=15)


def test_a_cluster_that_leaves_its_repository_has_its_pull_requests_closed_and_goes_on_by_hand(team):
    team.pull(batch := waiting(team), "adopt")
    configure_cluster(actor=team.batcher.actor, cluster=team.batcher.cluster, repository="")
    adoption = team.only(batch)
    assert (team.api("GET", "pulls?state=open"), adoption.state) == ([], "waiting")
    assert "commit the manifest as it is" in adoption.diagnosis["fix"]
    actions.cancel(batch_id=batch.pk, actor=team.batcher.actor)


def test_names_stay_text_in_paths_files_and_the_description(team):
    name = "../../x `@platform` #1 <b>\n/close\u2028kind: Secret"
    row = team.batcher.bucket()
    type(row).objects.filter(pk=row.pk).update(name=name)
    pull = team.pull(batch := team.batcher.start([row], delivery="gitops"), "adopt")
    files = [changed["filename"] for changed in team.api("GET", f"pulls/{pull.number}/files")]
    assert files[1:] == [f"clusters/prod/{team.name}/s3/bucket-x-platform-1-b-closekind-secret.yaml"]
    assert "\nkind: Secret" not in team.read(team.only(batch).crs[0].file, pull.branch)
    body = team.api("GET", f"pulls/{pull.number}")["body"]
    assert "`` ../../x `@platform` #1 <b> /close kind: Secret ``" in body


def test_a_description_that_is_too_long_loses_whole_resources_and_says_so(batcher):
    adoptions = batcher.items(batcher.start(batcher.buckets(20), delivery="gitops"))
    body = descriptions.body_of("adopt", adoptions, [], limit=1500)
    shown = body.count("- S3 bucket")
    assert (len(body) <= 1500, 0 < shown < 20, body.count("`") % 2) == (True, True, 0)
    assert body.endswith(f"- and {20 - shown} more, which adoptui lists")
