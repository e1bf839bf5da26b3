"""GitLab, where a pull request is a merge request."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from adoptui.git.errors import GitError
from adoptui.git.forges.base import STATUS_CONTEXT, WORD_JOINER, Forge, Proposal, Status, web_url
from adoptui.git.forges.transport import WAIT

API_PATH = "/api/v4"
PAGE_SIZE = 100
LOCK_SECONDS = 10
# GitLab runs a line such as `/merge` or `/approve` as a command of the token's owner.
QUICK_ACTION = re.compile(r"^([ \t\r]*)(?=/)", re.MULTILINE)


class GitLab(Forge):
    title = "GitLab"
    git_user = "oauth2"
    max_body = 250_000  # within its 1 MiB, whichever the characters

    @classmethod
    def default_api_url(cls, url: str) -> str:
        parts = urlsplit(web_url(url))
        return f"{parts.scheme}://{parts.netloc}{API_PATH}"

    def commit_url(self, commit: str) -> str:
        return f"{self.web_url}/-/commit/{commit}"

    def _plain_body(self, body: str) -> str:
        return super()._plain_body(QUICK_ACTION.sub(rf"\1{WORD_JOINER}", body))

    def _repository_path(self) -> str:
        # Only the API's address tells the folder that GitLab is installed under from a group.
        root = urlsplit(self.api_url).path.removesuffix(API_PATH)
        project = urlsplit(self.web_url).path.removeprefix(f"{root}/").strip("/")
        return f"/projects/{quote(unquote(project), safe='')}"

    def _proposal_path(self, number: int) -> str:
        return f"/merge_requests/{number}"

    def _proposal(self, reply: Any) -> Proposal:
        number, url, head = reply["iid"], reply["web_url"], reply["sha"] or ""
        if reply["state"] != "merged":  # it is `locked` while a merge is tried
            return Proposal(number, url, "closed" if reply["state"] == "closed" else "open", head)
        commit = reply["merge_commit_sha"] or reply["squash_commit_sha"] or head  # the last: a fast-forward
        merged_at = datetime.fromisoformat(reply["merged_at"]) if reply["merged_at"] else None
        merged_by = (reply["merge_user"] or {}).get("username", "")
        return Proposal(number, url, "merged", head, commit, merged_at, merged_by)

    def _proposals_from(self, branch: str, *, only_open: bool) -> Iterator[Proposal]:
        for page in self._http.pages(
            "/merge_requests",
            source_branch=branch,
            state="all",
            order_by="created_at",
            sort="desc",
            per_page=PAGE_SIZE,
        ):
            own = (found for found in page if found["source_project_id"] == found["target_project_id"])
            proposals = map(self._proposal, own)
            yield from (proposal for proposal in proposals if proposal.state == "open" or not only_open)

    def _create(self, branch: str, base: str, title: str, body: str) -> Any:
        return self._http.send(
            "POST", "/merge_requests", source_branch=branch, target_branch=base, title=title, description=body
        )

    def _edit(self, number: int, title: str, body: str) -> Any:
        return self._http.send("PUT", self._proposal_path(number), title=title, description=body)

    def _close(self, number: int) -> Any:
        return self._http.send("PUT", self._proposal_path(number), state_event="close")

    def _status(self, commit: str) -> Status | None:
        pages = self._http.pages(
            f"/repository/commits/{commit}/statuses", name=STATUS_CONTEXT, per_page=PAGE_SIZE
        )
        found = max((status for page in pages for status in page), key=lambda it: it["id"], default=None)
        if found is None:
            return None
        state = "failure" if found["status"] == "failed" else found["status"]
        return Status(state, found["description"] or "", found["target_url"] or "")

    def _post_status(self, commit: str, status: Status) -> None:
        try:
            self._http.send(
                "POST",
                f"/statuses/{commit}",
                name=STATUS_CONTEXT,
                state="failed" if status.state == "failure" else status.state,
                description=status.description,
                **({"target_url": status.link} if status.link else {}),
            )
        except GitError as error:
            if "Another update to this commit status" in error.message:
                raise GitError("forge_rate_limited", error.message, WAIT, LOCK_SECONDS) from None
            # A pending status cannot become pending again, even with other words.
            if not (status.state == "pending" and "Cannot transition status" in error.message):
                raise
