"""The calls that GitHub and Gitea share, since Gitea's API was modelled on GitHub's."""

from datetime import datetime
from typing import Any, ClassVar
from urllib.parse import urlsplit

from adoptui.git.forges.base import STATUS_CONTEXT, Forge, Proposal, Status


class PullsForge(Forge):
    page_size: ClassVar[dict[str, int]]
    status_state_key: ClassVar[str]

    @property
    def _full_name(self) -> str:
        return "/".join(urlsplit(self.web_url).path.split("/")[-2:])

    def _repository_path(self) -> str:
        return f"/repos/{self._full_name}"

    def _proposal_path(self, number: int) -> str:
        return f"/pulls/{number}"

    def _proposal(self, reply: Any) -> Proposal:
        number, url, head = reply["number"], reply["html_url"], reply["head"]["sha"]
        if not reply["merged_at"]:  # until then, GitHub's merge_commit_sha is that of a trial merge
            return Proposal(number, url, "open" if reply["state"] == "open" else "closed", head)
        merged_at = datetime.fromisoformat(reply["merged_at"])
        merged_by = (reply["merged_by"] or {}).get("login", "")
        return Proposal(number, url, "merged", head, reply["merge_commit_sha"] or "", merged_at, merged_by)

    def _listed(self, pull: Any) -> Proposal:
        """A list does not say who merged."""
        return self.get(pull["number"]) if pull["merged_at"] else self._proposal(pull)

    def _create(self, branch: str, base: str, title: str, body: str) -> Any:
        return self._http.send("POST", "/pulls", head=branch, base=base, title=title, body=body)

    def _edit(self, number: int, title: str, body: str) -> Any:
        return self._http.send("PATCH", self._proposal_path(number), title=title, body=body)

    def _close(self, number: int) -> Any:
        return self._http.send("PATCH", self._proposal_path(number), state="closed")

    def _status(self, commit: str) -> Status | None:
        for page in self._http.pages(f"/commits/{commit}/status", **self.page_size):
            for found in page["statuses"] or []:
                if found["context"] == STATUS_CONTEXT:
                    state = found[self.status_state_key]
                    return Status(state, found["description"] or "", found["target_url"] or "")
        return None

    def _post_status(self, commit: str, status: Status) -> None:
        self._http.send(
            "POST",
            f"/statuses/{commit}",
            context=STATUS_CONTEXT,
            state=status.state,
            description=status.description,
            **({"target_url": status.link} if status.link else {}),
        )


def is_from_a_fork(pull: Any) -> bool:
    """A fork that was deleted leaves no repository at all."""
    return bool((pull["head"]["repo"] or {}).get("id") != pull["base"]["repo"]["id"])
