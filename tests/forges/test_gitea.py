"""The gateway against a real Gitea."""

import base64
import uuid
from datetime import UTC, datetime, timedelta

import pytest
import requests

from adoptui.git.errors import GitError
from adoptui.git.forges import FORGES, STATUS_CONTEXT


class Repository:
    def __init__(self, gitea):
        self.gitea, self.name = gitea, f"fleet-{uuid.uuid4().hex[:8]}"
        self.url = gitea.create_repository(self.name, {"clusters/README.md": "Ours\n"})
        self.path = f"repos/{gitea.user}/{self.name}"
        self.forge = self.forge_with(gitea.token)

    def forge_with(self, token):
        return FORGES["gitea"](self.url, "", token)

    def api(self, method, path, **body):
        return self.gitea.api(method, self.path + path, **body)

    def push(self, branch, repository=None):
        """A new branch with one commit, which is returned."""
        path = f"{repository or self.path}/contents/{uuid.uuid4().hex}.yaml"
        content = base64.b64encode(b"kind: Queue\n").decode()
        return self.gitea.api("POST", path, content=content, new_branch=branch)["commit"]["sha"]


@pytest.fixture(scope="module")
def repository(gitea):
    return Repository(gitea)


def failure_of(call, *arguments):
    with pytest.raises(GitError) as caught:
        call(*arguments)
    return caught.value


@pytest.mark.parametrize("style", ["merge", "squash"])
def test_a_pull_request_is_opened_once_and_followed_to_its_merge(gitea, repository, style):
    forge, branch = repository.forge, f"adoptui/{style}"
    head = repository.push(branch)
    assert forge.find(branch) is None

    opened = forge.open(branch, "main", "Adopt", "The plan")
    assert (opened.state, opened.head, opened.merge_commit, opened.merged_at) == ("open", head, "", None)
    assert forge.open(branch, "main", "Again", "") == forge.find(branch) == opened

    gitea.merge(repository.name, opened.number, style)
    repository.api("DELETE", f"/branches/{branch}")
    merged = forge.get(opened.number)
    assert (merged.state, merged.head, merged.merged_by) == ("merged", head, gitea.user)
    assert merged.merge_commit == repository.api("GET", "/branches/main")["commit"]["id"]
    assert abs(merged.merged_at - datetime.now(UTC)) < timedelta(minutes=5)
    assert forge.find(branch) == forge.close(opened.number) == merged
    for page in (merged.url, forge.commit_url(merged.merge_commit)):
        assert requests.get(page, allow_redirects=False, timeout=30).status_code == 200


def test_a_closed_pull_request_is_followed_by_a_new_one(gitea, repository):
    forge = repository.forge
    repository.push("adoptui/twice")
    first = forge.open("adoptui/twice", "main", "First", "")
    assert forge.close(first.number).state == forge.close(first.number).state == "closed"

    second = forge.open("adoptui/twice", "main", "Second", "")
    gitea.close(repository.name, second.number)
    found = forge.find("adoptui/twice")
    assert (found.number, found.state) == (first.number + 1, "closed")


def test_a_title_does_not_make_a_draft(repository):
    repository.push("adoptui/wip")
    number = repository.forge.open("adoptui/wip", "main", "WIP: queues", "Old").number
    assert not repository.api("GET", f"/pulls/{number}")["draft"]

    repository.forge.update(number, "[wip] größe\n" + "x" * 300, "New ✓")
    pull = repository.api("GET", f"/pulls/{number}")
    assert (pull["draft"], pull["body"]) == (False, "New ✓")
    assert "[wip] größe xxx" in pull["title"]


def test_a_forks_branch_is_passed_over_on_the_way_to_a_later_page(gitea, repository, monkeypatch):
    repository.push("adoptui/shared")
    own = repository.forge.open("adoptui/shared", "main", "Ours", "")
    gitea.api("POST", "orgs", username=f"others-{repository.name}")
    fork = repository.api("POST", "/forks", organization=f"others-{repository.name}")
    head = f"{fork['owner']['login']}:adoptui/shared"
    assert repository.api("POST", "/pulls", head=head, base="main", title="Theirs")["number"] > own.number

    monkeypatch.setattr(FORGES["gitea"], "page_size", {"limit": 1})
    assert repository.forge.find("adoptui/shared") == own


def test_a_status_is_sent_only_when_it_changes(repository):
    commit = repository.push("adoptui/status")
    for state in ("pending", "pending", "success", "success", "failure"):
        repository.forge.set_status(commit, state, "Read from AWS " * 20, "https://adoptui.example.com/b/1/")

    statuses = sorted(repository.api("GET", f"/statuses/{commit}"), key=lambda status: status["id"])
    assert [status["status"] for status in statuses] == ["pending", "success", "failure"]
    assert {status["context"] for status in statuses} == {STATUS_CONTEXT}


def test_the_check_tells_what_is_wrong_with_a_token(gitea, repository):
    token = gitea.new_token()
    repository.forge_with(f"{token}\n").check()
    gitea.revoke_token(token)

    revoked = failure_of(repository.forge_with(token).check)
    assert revoked.code == "git_token_rejected"
    assert token not in revoked.message
    assert failure_of(repository.forge_with("").check).code == "git_token_missing"
    reader = repository.forge_with(gitea.new_token(["read:repository"]))
    assert failure_of(reader.check).code == "git_forbidden"
    assert failure_of(reader.open, "adoptui/none", "main", "Adopt", "").code == "git_forbidden"


def test_a_repository_that_is_archived_renamed_or_missing_is_named_as_such(gitea):
    repository = Repository(gitea)
    repository.api("PATCH", "", archived=True)
    assert "archived" in failure_of(repository.forge.check).message
    repository.api("PATCH", "", name=f"{repository.name}-2")
    assert "renamed" in failure_of(repository.forge.check).message
    missing = FORGES["gitea"](f"{gitea.url}/{gitea.user}/none.git", "", gitea.token)
    assert failure_of(missing.check).code == "repository_not_found"


def test_a_forge_that_was_down_still_has_its_pull_request(gitea, repository):
    repository.push("adoptui/outage")
    opened = repository.forge.open("adoptui/outage", "main", "Adopt", "")
    gitea.stop()
    try:
        assert failure_of(repository.forge.get, opened.number).code == "forge_unreachable"
    finally:
        gitea.start()
    gitea.merge(repository.name, opened.number)
    assert repository.forge.get(opened.number).state == "merged"
