"""What adoptui asks of a forge, and the part of it that is the same on all."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, Literal
from urllib.parse import urlsplit

from adoptui.git.errors import GitError
from adoptui.git.forges.transport import Transport

STATUS_CONTEXT = "adoptui/aws-unchanged"
MAX_TITLE = 255
MAX_STATUS_DESCRIPTION = 140
# Invisible. Before text that a forge would obey, it makes that text mere text.
WORD_JOINER = "\u2060"
DRAFT_MARK = re.compile(r"^(?=[\[(]?(draft|wip)\b)", re.IGNORECASE)

ProposalState = Literal["open", "merged", "closed"]
StatusState = Literal["pending", "success", "failure"]


@dataclass(frozen=True)
class Proposal:
    """A pull request, or GitLab's merge request. The last three fields are empty until it is merged."""

    number: int
    url: str
    state: ProposalState
    head: str
    merge_commit: str = ""
    merged_at: datetime | None = None
    merged_by: str = ""


@dataclass(frozen=True)
class Status:
    state: str
    description: str
    link: str


class Forge(ABC):
    """One repository on a forge. Whatever fails raises `GitError`."""

    title: ClassVar[str]
    git_user: ClassVar[str]
    max_body: ClassVar[int]
    headers: ClassVar[dict[str, str]] = {"Accept": "application/json"}

    def __init__(self, url: str, api_url: str, token: str) -> None:
        self.web_url = web_url(url)
        self.api_url = api_url.rstrip("/") or self.default_api_url(url)
        self._http = Transport(self.title, self.api_url + self._repository_path(), token, self.headers)

    @classmethod
    @abstractmethod
    def default_api_url(cls, url: str) -> str: ...

    def commit_url(self, commit: str) -> str:
        return f"{self.web_url}/commit/{commit}"

    def check(self) -> None:
        """Raises unless the token can read the repository and its pull requests, and push."""
        with self._reading():
            if self._http.get("").get("archived"):
                message = "The repository is archived, so nothing can be pushed to it."
                raise GitError("git_forbidden", message, "Unarchive it, or choose another.")
            self._newest("adoptui", only_open=True)
        self._http.check_push(f"{self.web_url}.git", self.git_user)

    def find(self, branch: str) -> Proposal | None:
        """The newest from that branch, in any state. A fork's branch of the same name does not count."""
        with self._reading():
            return self._newest(branch, only_open=False)

    def open(self, branch: str, base: str, title: str, body: str) -> Proposal:
        """If one is open from that branch already, that is returned as it stands."""
        with self._reading():
            if existing := self._newest(branch, only_open=True):
                return existing
            try:
                return self._proposal(self._create(branch, base, _plain_title(title), self._plain_body(body)))
            except GitError as error:
                if error.code == "forge_refused" and (rival := self._newest(branch, only_open=True)):
                    return rival
                raise

    def get(self, number: int) -> Proposal:
        with self._reading():
            return self._proposal(self._http.get(self._proposal_path(number)))

    def update(self, number: int, title: str, body: str) -> Proposal:
        with self._reading():
            return self._proposal(self._edit(number, _plain_title(title), self._plain_body(body)))

    def close(self, number: int) -> Proposal:
        """Returns it as it now is, which is `merged` if somebody was quicker."""
        if (proposal := self.get(number)).state != "open":
            return proposal
        try:
            with self._reading():
                return self._proposal(self._close(number))
        except GitError as error:
            if error.code == "forge_refused" and (proposal := self.get(number)).state != "open":
                return proposal
            raise

    def set_status(self, commit: str, state: StatusState, description: str, link: str = "") -> None:
        """Nothing is sent if nothing would change: GitHub takes only 1,000 statuses for a commit."""
        status = Status(state, _shortened(" ".join(description.split()), MAX_STATUS_DESCRIPTION), link)
        with self._reading():
            if self._status(commit) != status:
                self._post_status(commit, status)

    def _plain_body(self, body: str) -> str:
        return _shortened(body, self.max_body)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """For code that picks a reply apart, which may have come from something else than this forge."""
        try:
            yield
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise self._http.not_understood() from error

    def _newest(self, branch: str, *, only_open: bool) -> Proposal | None:
        return next(self._proposals_from(branch, only_open=only_open), None)

    @abstractmethod
    def _repository_path(self) -> str:
        """Below the API's address. All other paths are below this one."""

    @abstractmethod
    def _proposal_path(self, number: int) -> str: ...

    @abstractmethod
    def _proposal(self, reply: Any) -> Proposal: ...

    @abstractmethod
    def _proposals_from(self, branch: str, *, only_open: bool) -> Iterator[Proposal]:
        """Newest first."""

    @abstractmethod
    def _create(self, branch: str, base: str, title: str, body: str) -> Any: ...

    @abstractmethod
    def _edit(self, number: int, title: str, body: str) -> Any: ...

    @abstractmethod
    def _close(self, number: int) -> Any: ...

    @abstractmethod
    def _status(self, commit: str) -> Status | None: ...

    @abstractmethod
    def _post_status(self, commit: str, status: Status) -> None: ...


def web_url(clone_url: str) -> str:
    """The repository's page: its clone URL without a user name or `.git`."""
    parts = urlsplit(clone_url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/').removesuffix('.git')}"


def _plain_title(title: str) -> str:
    return _shortened(DRAFT_MARK.sub(WORD_JOINER, " ".join(title.split())), MAX_TITLE)


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
