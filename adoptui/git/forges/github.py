"""GitHub: github.com, Enterprise Cloud and Enterprise Server."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from adoptui.git.forges.base import Proposal, web_url
from adoptui.git.forges.pulls import PullsForge, is_from_a_fork


class GitHub(PullsForge):
    title = "GitHub"
    git_user = "x-access-token"
    max_body = 65_536
    headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
    page_size = {"per_page": 100}
    status_state_key = "state"

    @classmethod
    def default_api_url(cls, url: str) -> str:
        parts = urlsplit(web_url(url))
        host = parts.hostname or ""
        if host in ("github.com", "www.github.com") or host.endswith(".ghe.com"):
            return f"https://api.{host.removeprefix('www.')}"
        return f"{parts.scheme}://{parts.netloc}/api/v3"

    def _proposals_from(self, branch: str, *, only_open: bool) -> Iterator[Proposal]:
        for page in self._http.pages(
            "/pulls",
            head=f"{self._full_name.partition('/')[0]}:{branch}",
            state="open" if only_open else "all",
            sort="created",
            direction="desc",
            **self.page_size,
        ):
            for pull in page:
                if pull["head"]["ref"] == branch and not is_from_a_fork(pull):
                    yield self._listed(pull)
