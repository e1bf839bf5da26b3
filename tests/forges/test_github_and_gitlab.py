"""The gateway against simulations of GitHub and GitLab. Neither is the real service."""

import time
import traceback
from datetime import datetime

import pytest
from jsonschema import ValidationError

from adoptui.git.errors import GitError
from adoptui.git.forges import FORGES, STATUS_CONTEXT, Proposal
from tests.forges import descriptions
from tests.forges.simulated import FORK, HEAD, MERGE_COMMIT, MERGED_AT, TOKEN, GitHub, GitLab
from tests.support.stand_in import Reply, Request, StandIn

BRANCH = "adoptui/promote-1"
SERVICES = {
    "github.com": lambda: GitHub(descriptions.github("api.github.com")),
    "github-enterprise": lambda: GitHub(descriptions.github("ghes-3.17")),
    "gitlab": lambda: GitLab(descriptions.gitlab()),
}
on_gitlab = pytest.mark.parametrize("service", ["gitlab"], indirect=True)


@pytest.fixture(params=SERVICES)
def service(request):
    with SERVICES[request.param]() as running:
        yield running
    assert running.breaches == []


@pytest.fixture
def forge(service):
    return FORGES[service.forge](service.clone_url, "", TOKEN)


def failure_of(call, *arguments):
    with pytest.raises(GitError) as caught:
        call(*arguments)
    error = caught.value
    assert TOKEN not in "".join([*traceback.format_exception(error), repr(error), error.fix])
    return error


def test_a_pull_request_is_opened_once_renewed_and_followed_to_its_merge(service, forge):
    assert forge.find(BRANCH) is None
    opened = forge.open(BRANCH, "main", "Promote", "The plan")
    assert opened == forge.open(BRANCH, "main", "Again", "") == Proposal(1, f"{service.url}/1", "open", HEAD)

    forge.update(1, "Promote 2", "Another plan")
    [pull] = service.pulls
    assert (pull.title, pull.body) == ("Promote 2", "Another plan")

    pull.state = "merged"
    merged = Proposal(
        1, opened.url, "merged", HEAD, MERGE_COMMIT, datetime.fromisoformat(MERGED_AT), "reviewer"
    )
    assert forge.get(1) == forge.find(BRANCH) == forge.close(1) == merged


def test_a_closed_pull_request_is_followed_by_a_new_one(service, forge):
    forge.open(BRANCH, "main", "Promote", "")
    assert forge.close(1).state == service.pulls[0].state == "closed"
    assert forge.open(BRANCH, "main", "Promote", "").number == forge.find(BRANCH).number == 2


def test_two_workers_that_race_end_with_one_pull_request(service, forge):
    service.add(BRANCH)
    service.queued.append(Reply(200, []))  # the rival's is not there yet
    assert forge.open(BRANCH, "main", "Promote", "").number == len(service.pulls) == 1
    assert "POST" in [request.method for request in service.requests]


def test_paging_passes_over_forks_and_stays_on_the_forge(service, forge):
    own = service.add(BRANCH, state="closed")
    for _ in range(4):
        service.add(BRANCH, repository=FORK)
    with StandIn() as other:
        service.next_link = other.url
        assert forge.find(BRANCH).number == own.number
    assert [request.query["page"] for request in service.requests] == ["1", "2", "3"]
    assert other.requests == []


def test_polling_is_conditional_and_still_sees_a_change(service, forge):
    pull = service.add(BRANCH)
    before = [FORGES[service.forge](service.clone_url, "", TOKEN).get(1).state for _ in range(2)]
    pull.state = "merged"
    assert (before, forge.get(1).state) == (["open", "open"], "merged")
    assert service.answered[1:] == [304, 200]


def test_a_status_is_sent_only_when_it_changes(service, forge):
    for state in ("pending", "pending", "success", "success", "failure", "failure"):
        forge.set_status(HEAD, state, "Read from AWS " * 20, "https://adoptui.example.com/")
    assert [sent["state"][:4] for sent in service.statuses] == ["pend", "succ", "fail"]
    assert {sent.get("context") or sent["name"] for sent in service.statuses} == {STATUS_CONTEXT}
    assert len(service.statuses[0]["description"]) == 140

    for words in ("Reading", "Still reading"):
        forge.set_status(HEAD, "pending", words)
    assert service.statuses[-1]["state"] == "pending"


def test_the_check_asks_whether_the_token_may_push(service, forge):
    forge.check()
    service.may_push = False
    assert failure_of(forge.check).code == "git_forbidden"


def test_an_overlong_description_is_cut_to_what_the_forge_takes(service, forge):
    forge.open(BRANCH, "main", "Promote", "/\n" * forge.max_body)
    assert len(service.pulls[0].body) == forge.max_body


@pytest.mark.parametrize(
    ("status", "headers", "body", "seconds"),
    [
        pytest.param(403, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": "soon"}, None, 900, id="github"),
        pytest.param(429, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 5}, None, 1, id="already reset"),
        pytest.param(403, {"retry-after": 120}, None, 120, id="github, secondary"),
        pytest.param(
            403, {}, {"message": "You have exceeded a secondary rate limit."}, 60, id="no time given"
        ),
        pytest.param(
            429, {"RateLimit-Remaining": 0, "RateLimit-Reset": "soon"}, b"Retry later", 900, id="gitlab"
        ),
        pytest.param(
            429, {"Retry-After": 30, "RateLimit-Remaining": 0}, b"Retry later", 30, id="gitlab, told"
        ),
        pytest.param(429, {"Retry-After": "whenever"}, None, 60, id="a proxy"),
    ],
)
@on_gitlab
def test_a_rate_limit_says_how_long_to_wait(service, forge, status, headers, body, seconds):
    headers = {name: int(time.time()) + 900 if value == "soon" else value for name, value in headers.items()}
    service.queued.append(Reply(status, body, headers))
    error = failure_of(forge.get, 1)
    assert (error.code, error.retry_after) == ("forge_rate_limited", pytest.approx(seconds, rel=0.1))


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (
            Reply(401, {"error": "invalid_token", "error_description": f"{TOKEN} expired"}),
            "git_token_rejected",
        ),
        (Reply(403, {"message": "Not accessible"}, {"x-ratelimit-remaining": 10}), "git_forbidden"),
        (Reply(404, {"message": "Not Found"}), "repository_not_found"),
        (Reply(422, ["odd"]), "forge_refused"),
        (Reply(502, b"<html>Bad gateway</html>"), "forge_unreachable"),
        (Reply(200, b"<html>Sign in</html>"), "forge_refused"),
        (Reply(200, {"other": "program"}), "forge_refused"),
    ],
)
def test_each_failure_has_its_code_and_a_fix(service, forge, reply, code):
    service.queued.append(reply)
    error = failure_of(forge.get, 1)
    assert (error.code, bool(error.fix)) == (code, True)


def test_no_redirect_proxy_or_netrc_touches_the_token(service, forge, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login somebody password else\n")
    with StandIn() as other:
        for name, value in {
            "NETRC": str(tmp_path / "netrc"),
            "http_proxy": other.url,
            "no_proxy": "",
        }.items():
            monkeypatch.setenv(name, value)
        forge.check()
        service.queued.append(Reply(307, None, {"Location": other.url}))
        assert failure_of(forge.get, 1).code == "repository_not_found"
    assert other.requests == []
    assert TOKEN not in repr(vars(forge))


def test_a_token_that_no_header_can_hold_is_not_quoted(service):
    forge = FORGES[service.forge](service.clone_url, "", f"{TOKEN}\nmore")
    assert (failure_of(forge.check).code, service.requests) == ("git_token_rejected", [])


@on_gitlab
def test_gitlab_is_given_no_command_and_no_draft(service, forge):
    body = "/merge\ntag: a/b\n\r/approve\r\n  /close"
    forge.open(BRANCH, "main", " Draft: queues", body)
    [pull] = service.pulls
    assert not any(line.strip().startswith("/") for line in pull.body.splitlines())
    assert (pull.title, pull.body.replace("\u2060", "")) == ("\u2060Draft: queues", body)


@on_gitlab
@pytest.mark.parametrize(("commits", "commit"), [({"squash_commit_sha": "d" * 40}, "d" * 40), ({}, HEAD)])
def test_gitlab_can_merge_without_a_merge_commit(service, forge, commits, commit):
    service.merge_commits = commits
    pull = service.add(BRANCH, state="locked")
    assert forge.get(1).state == "open"
    pull.state = "merged"
    assert forge.get(1).merge_commit == commit


@on_gitlab
def test_gitlab_is_asked_again_while_another_sets_a_status(service, forge):
    service.queued += [
        Reply(200, []),
        Reply(409, {"message": "Another update to this commit status is in progress"}),
    ]
    assert failure_of(forge.set_status, HEAD, "success", "").code == "forge_rate_limited"


@on_gitlab
def test_gitlab_may_be_installed_in_a_folder(service):
    service.prefix = "/code/api/v4"
    forge = FORGES["gitlab"](f"{service.url}/code/{service.project}", f"{service.url}/code/api/v4/", TOKEN)
    assert forge.open(BRANCH, "main", "Promote", "").state == "open"
    assert forge.commit_url(HEAD) == f"{service.url}/code/{service.project}/-/commit/{HEAD}"


@pytest.mark.parametrize(
    ("forge", "url", "api_url"),
    [
        ("github", "https://git@GitHub.com/acme/fleet.git", "https://api.github.com"),
        ("github", "https://acme.ghe.com/acme/fleet", "https://api.acme.ghe.com"),
        ("github", "https://git.example.com:8443/acme/fleet.git/", "https://git.example.com:8443/api/v3"),
        ("gitlab", "https://gitlab.com/acme/platform/fleet.git", "https://gitlab.com/api/v4"),
        ("gitea", "https://example.com/forgejo/acme/fleet.git", "https://example.com/forgejo/api/v1"),
    ],
)
def test_the_api_is_found_from_the_clone_url(forge, url, api_url):
    assert FORGES[forge].default_api_url(url) == api_url


def test_the_description_refuses_what_it_does_not_describe():
    github, path = descriptions.github("api.github.com"), "/repos/acme/fleet/statuses/abc"
    for body in ({"state": "failed"}, {"state": "failure", "name": STATUS_CONTEXT}):
        with pytest.raises(ValidationError):
            github.operation_of(Request("POST", path, {}, {}, body), path)
    with pytest.raises(KeyError, match="merged_by"):
        github.reply("GET /repos/{owner}/{repo}/pulls", 200, [{"merged_by": None}])
