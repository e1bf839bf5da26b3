"""GitHub and GitLab, as far as adoptui uses them. Each request and reply is held against the description."""

import base64
import hashlib
import json
from dataclasses import dataclass

from tests.support.stand_in import Reply, StandIn

TOKEN = "forge-s3cret"
HEAD, MERGE_COMMIT, MERGED_AT = "a" * 40, "b" * 40, "2026-03-01T10:00:00Z"
OWN, FORK = 1, 2
PAGE_SIZE = 2  # a forge may give less than it is asked for


@dataclass
class Pull:
    number: int
    branch: str
    repository: int = OWN
    state: str = "open"
    title: str = ""
    body: str = ""


class SimulatedForge(StandIn):
    def __init__(self, description):
        super().__init__()
        self.description, self.pulls, self.statuses = description, [], []
        self.breaches, self.answered = [], []
        self.may_push, self.next_link = True, self.url
        self.clone_url = f"{self.url}/{self.project}.git"

    def add(self, branch, **fields):
        self.pulls.append(Pull(len(self.pulls) + 1, branch, **fields))
        return self.pulls[-1]

    def answer(self, request):
        try:
            reply = self._git(request) if request.path.endswith("/info/refs") else self._api(request)
        except Exception as breach:
            self.breaches.append(breach)
            reply = Reply(500)
        self.answered.append(reply.status)
        return reply

    def _git(self, request):
        assert (request.path, request.query) == (
            f"/{self.project}.git/info/refs",
            {"service": "git-receive-pack"},
        )
        assert (
            base64.b64decode(request.headers["Authorization"].split()[1]).decode() == f"{self.user}:{TOKEN}"
        )
        return Reply(200 if self.may_push else 403)

    def _api(self, request):
        assert request.headers["Authorization"] == f"Bearer {TOKEN}"
        assert request.path.startswith(self.prefix)
        name, parameters = self.description.operation_of(request, request.path.removeprefix(self.prefix))
        status, values = self.serve(name, parameters, request.query, request.body)
        headers = {}
        if isinstance(values, list):
            start = (int(request.query.get("page", 1)) - 1) * PAGE_SIZE
            if len(values) > start + PAGE_SIZE:
                headers["Link"] = f'<{self.next_link}/more>; rel="next", <{self.next_link}/end>; rel="last"'
            values = values[start : start + PAGE_SIZE]
        body = self.description.reply(name, status, values)
        headers["ETag"] = f'W/"{hashlib.sha256(json.dumps(body).encode()).hexdigest()}"'
        if request.headers["If-None-Match"] == headers["ETag"]:
            return Reply(304)
        return Reply(status, body, headers)

    def _from(self, branch):
        return [pull for pull in reversed(self.pulls) if pull.branch == branch]

    def _is_taken(self, branch):
        return any(pull.state == "open" and pull.repository == OWN for pull in self._from(branch))


class GitHub(SimulatedForge):
    forge, project, prefix, user = "github", "acme/fleet", "/api/v3", "x-access-token"

    def serve(self, name, parameters, query, body):
        assert "/".join(parameters[:2]) == self.project
        match name.replace("/repos/{owner}/{repo}", "").strip():
            case "GET":
                return 200, {"archived": False}
            case "GET /pulls":
                assert (query["sort"], query["direction"]) == ("created", "desc")
                pulls = self._from(query["head"].removeprefix("acme:"))
                return 200, [self._listed(pull) for pull in pulls if query["state"] in ("all", pull.state)]
            case "POST /pulls" if self._is_taken(body["head"]):
                errors = [{"code": "custom", "message": "A pull request already exists."}]
                return 422, {"message": "Validation Failed", "documentation_url": "", "errors": errors}
            case "POST /pulls":
                return 201, self._whole(self.add(body["head"], title=body["title"], body=body["body"]))
            case "GET /pulls/{pull_number}" | "PATCH /pulls/{pull_number}":
                vars(pull := self.pulls[int(parameters[2]) - 1]).update(body or {})
                return 200, self._whole(pull)
            case "GET /commits/{ref}/status":
                return 200, {"statuses": [{"context": "ci", "state": "success"}, *self.statuses[-1:]]}
            case "POST /statuses/{sha}":
                self.statuses.append(body)
                return 201, {"state": body["state"]}

    def _listed(self, pull):
        is_merged = pull.state == "merged"
        return {
            "number": pull.number,
            "html_url": f"{self.url}/{pull.number}",
            "state": "closed" if is_merged else pull.state,
            "head": {"ref": pull.branch, "sha": HEAD, "repo": {"id": pull.repository}},
            "base": {"repo": {"id": OWN}},
            "merged_at": MERGED_AT if is_merged else None,
            "merge_commit_sha": MERGE_COMMIT if is_merged else "c" * 40,
        }

    def _whole(self, pull):
        return self._listed(pull) | {"merged_by": {"login": "reviewer"} if pull.state == "merged" else None}


class GitLab(SimulatedForge):
    forge, project, prefix, user = "gitlab", "acme/platform/fleet", "/api/v4", "oauth2"
    merge_commits = {"merge_commit_sha": MERGE_COMMIT}

    def serve(self, name, parameters, query, body):
        assert parameters[0] == "acme%2Fplatform%2Ffleet"
        match name.replace("/projects/{id}", "").strip():
            case "GET":
                return 200, {"archived": False}
            case "GET /merge_requests":
                assert (query["state"], query["order_by"], query["sort"]) == ("all", "created_at", "desc")
                return 200, [self._whole(pull) for pull in self._from(query["source_branch"])]
            case "POST /merge_requests" if self._is_taken(body["source_branch"]):
                return 409, {"message": ["Another open merge request already exists for this source branch"]}
            case "POST /merge_requests":
                pull = self.add(body["source_branch"], title=body["title"], body=body["description"])
                return 201, self._whole(pull)
            case "GET /merge_requests/{merge_request_iid}" | "PUT /merge_requests/{merge_request_iid}":
                return 200, self._whole(self._edited(self.pulls[int(parameters[1]) - 1], body or {}))
            case "GET /repository/commits/{sha}/statuses":
                return 200, [
                    self._status(sent) for sent in self.statuses[-1:] if sent["name"] == query["name"]
                ]
            case "POST /statuses/{sha}":
                if self.statuses and body["state"] == self.statuses[-1]["state"] == "pending":
                    return 400, {"message": "Cannot transition status via :enqueue from :pending"}
                self.statuses.append(body)
                return 200, self._status(body)

    def _edited(self, pull, body):
        pull.title, pull.body = body.get("title", pull.title), body.get("description", pull.body)
        pull.state = "closed" if body.get("state_event") == "close" else pull.state
        return pull

    def _status(self, sent):
        shown = {key: sent.get(key) for key in ("name", "description", "target_url")}
        return {"id": len(self.statuses), "status": sent["state"], **shown}

    def _whole(self, pull):
        merge = {"merged_at": MERGED_AT, "merge_user": {"username": "reviewer"}, **self.merge_commits}
        return {
            "iid": pull.number,
            "web_url": f"{self.url}/{pull.number}",
            "state": "opened" if pull.state == "open" else pull.state,
            "sha": HEAD,
            "source_project_id": pull.repository,
            "target_project_id": OWN,
            **dict.fromkeys(("merge_commit_sha", "squash_commit_sha", "merged_at", "merge_user")),
            **(merge if pull.state == "merged" else {}),
        }
