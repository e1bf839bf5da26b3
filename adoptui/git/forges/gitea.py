"""Gitea, and its fork Forgejo."""

from collections.abc import Iterator

from adoptui.git.forges.base import Proposal, web_url
from adoptui.git.forges.pulls import PullsForge, is_from_a_fork


class Gitea(PullsForge):
    title = "Gitea"
    git_user = "adoptui"  # any name will do beside a token
    max_body = 250_000
    page_size = {"limit": 50}
    status_state_key = "status"

    @classmethod
    def default_api_url(cls, url: str) -> str:
        return f"{web_url(url).rsplit('/', 2)[0]}/api/v1"

    def _proposals_from(self, branch: str, *, only_open: bool) -> Iterator[Proposal]:
        # The list cannot be narrowed to a branch.
        for page in self._http.pages("/pulls", state="open" if only_open else "all", **self.page_size):
            for pull in page:
                # Once the branch is deleted, only the label still names it.
                if pull["head"]["label"] == branch and not is_from_a_fork(pull):
                    yield self._listed(pull)
