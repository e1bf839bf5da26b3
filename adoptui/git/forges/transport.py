"""HTTP to one forge. The token goes only to addresses built here, never to one that a reply names."""

import threading
import time
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode, urlsplit

import requests
from cachetools import LRUCache

from adoptui.core.http import bearer_session, fits_a_header, is_confidential, retry_after
from adoptui.git.errors import GitError

TIMEOUT_SECONDS = (5, 30)
DEFAULT_WAIT_SECONDS = 60.0
MAX_PAGES = 1000
QUOTED_CHARACTERS = 300
REMEMBERED_BYTES = 16 * 2**20
WAIT = "Wait a while: it passes by itself."
CHECK_ADDRESSES = "Check the repository's url, api_url and forge."
RENEW_TOKEN = "Put a valid token in the repository's ADOPTUI_GIT_TOKEN_ variable, and restart adoptui."
GRANT_ACCESS = "Let the token write to the repository's contents, pull requests and commit statuses."

# Replies by URL, for conditional requests: GitHub does not count a 304 against the rate limit.
_remembered: LRUCache[str, requests.Response] = LRUCache(REMEMBERED_BYTES, lambda reply: len(reply.content))
_remembered_lock = threading.Lock()


class Transport:
    def __init__(self, forge: str, api_url: str, token: str, headers: Mapping[str, str]) -> None:
        self._forge = forge
        self._api_url = api_url
        self._token = token.strip()
        self._headers = headers

    def get(self, path: str) -> Any:
        return self._json(self._get(self._api_url + path))

    def send(self, method: str, path: str, **body: Any) -> Any:
        return self._json(self._accepted(self._request(method, self._api_url + path, json=body)))

    def pages(self, path: str, **query: str | int) -> Iterator[Any]:
        """Pages are asked for by number. A reply's links only tell whether there is another."""
        for page in range(1, MAX_PAGES + 1):
            reply = self._get(f"{self._api_url}{path}?{urlencode({**query, 'page': page})}")
            yield self._json(reply)
            if "next" not in reply.links:
                return
        raise GitError(
            "forge_refused", f"{self._forge}'s list has over {MAX_PAGES:,} pages.", CHECK_ADDRESSES
        )

    def check_push(self, git_url: str, user: str) -> None:
        """Ask as `git push` first does. The APIs tell what the account may do, and not what the token may."""
        url = f"{git_url}/info/refs?service=git-receive-pack"
        reply = self._request("GET", url, {"Accept": "*/*"}, auth=(user, self._token))
        try:
            self._accepted(reply)
        except GitError as error:
            if error.code not in ("git_token_rejected", "git_forbidden"):
                raise
            message = f"The token can read the repository, but not push to it. {self._quote(reply)}"
            raise GitError("git_forbidden", message, GRANT_ACCESS) from None

    def not_understood(self) -> GitError:
        message = f"{self._api_url} did not answer as {self._forge}'s API does."
        return GitError("forge_refused", message, CHECK_ADDRESSES)

    def _get(self, url: str) -> requests.Response:
        with _remembered_lock:
            known = _remembered.get(url)
        reply = self._request("GET", url, {} if known is None else {"If-None-Match": known.headers["ETag"]})
        if known is not None and reply.status_code == HTTPStatus.NOT_MODIFIED:
            return known
        self._accepted(reply)
        if "ETag" in reply.headers and len(reply.content) < REMEMBERED_BYTES:
            with _remembered_lock:
                _remembered[url] = reply
        return reply

    def _request(
        self, method: str, url: str, headers: Mapping[str, str] = {}, **options: Any
    ) -> requests.Response:
        if not self._token:
            raise GitError("git_token_missing", "The repository has no token.", RENEW_TOKEN)
        if not fits_a_header(self._token):
            message = "The token holds a space, or a character that no token has."
            raise GitError("git_token_rejected", message, RENEW_TOKEN)
        if not is_confidential(url):
            raise GitError("forge_refused", "The token is sent only over HTTPS.", CHECK_ADDRESSES)
        try:
            with bearer_session(url, self._token) as session:
                return session.request(
                    method,
                    url,
                    headers={**self._headers, **headers},
                    timeout=TIMEOUT_SECONDS,
                    allow_redirects=False,
                    **options,
                )
        except OSError as error:
            fix = "Check that it is up, and that adoptui's network reaches it."
            if isinstance(error, requests.exceptions.SSLError):
                fix = "If a private authority signed its certificate, name that in REQUESTS_CA_BUNDLE."
            message = f"{self._forge} at {urlsplit(url).netloc} did not answer ({type(error).__name__})."
            raise GitError("forge_unreachable", message, fix) from None

    def _accepted(self, reply: requests.Response) -> requests.Response:
        status = reply.status_code
        if status < HTTPStatus.MULTIPLE_CHOICES:
            return reply
        said = self._quote(reply)
        if (wait := _rate_limit_wait(reply)) is not None:
            message = f"{self._forge} limits how often it is asked. {said}"
            raise GitError("forge_rate_limited", message, WAIT, wait)
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.REQUEST_TIMEOUT:
            raise GitError("forge_unreachable", said, "Check that it is up.", retry_after(reply))
        if status < HTTPStatus.BAD_REQUEST:
            message = f"{self._forge} redirects elsewhere, as for a repository that was renamed or moved."
            raise GitError("repository_not_found", message, CHECK_ADDRESSES)
        if status == HTTPStatus.UNAUTHORIZED:
            message = f"The token has expired, was revoked or is mistyped. {said}"
            raise GitError("git_token_rejected", message, RENEW_TOKEN)
        if status == HTTPStatus.FORBIDDEN:
            raise GitError("git_forbidden", said, GRANT_ACCESS)
        if status == HTTPStatus.NOT_FOUND:
            fix = f"{CHECK_ADDRESSES} A repository that the token may not see is not found either."
            raise GitError("repository_not_found", said, fix)
        raise GitError("forge_refused", said, f"Look at the repository and its settings on {self._forge}.")

    def _quote(self, reply: requests.Response) -> str:
        """The forge's own words, less the token, which some repeat."""
        try:
            body = reply.json()
            words = " ".join(
                str(body[key]) for key in ("message", "errors", "error", "error_description") if body.get(key)
            )
        except (ValueError, AttributeError):
            words = reply.text if reply.headers.get("Content-Type", "").startswith("text/plain") else ""
        words = " ".join(words.replace(self._token, "[token]").split())[:QUOTED_CHARACTERS]
        return f"{self._forge} answered {reply.status_code}" + (f": {words}" if words else ".")

    def _json(self, reply: requests.Response) -> Any:
        try:
            return reply.json()
        except ValueError:
            raise self.not_understood() from None


def _rate_limit_wait(reply: requests.Response) -> float | None:
    """None if this is no rate limit. GitHub says so with 403 as well as with 429."""
    headers = reply.headers
    spent = "0" in (headers.get("X-RateLimit-Remaining"), headers.get("RateLimit-Remaining"))
    limited = reply.status_code == HTTPStatus.TOO_MANY_REQUESTS or (
        reply.status_code == HTTPStatus.FORBIDDEN
        and (spent or "Retry-After" in headers or "rate limit" in reply.text.lower())
    )
    if not limited:
        return None
    if (asked := retry_after(reply)) is not None:
        return max(asked, 1.0)
    reset = headers.get("X-RateLimit-Reset") or headers.get("RateLimit-Reset", "")
    if spent and reset.isdecimal():
        return max(int(reset) - time.time(), 1.0)
    return DEFAULT_WAIT_SECONDS
