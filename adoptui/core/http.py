"""What every HTTP client that carries a token must get right."""

import re
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from adoptui.core.loopback import is_loopback


def is_confidential(url: str) -> bool:
    """Whether nobody on the network can read what is sent there. The host is the one that requests calls."""
    try:
        parts = urlsplit(requests.Request("GET", url).prepare().url or "")
    except ValueError:
        return False
    return parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname or ""))


def fits_a_header(token: str) -> bool:
    """If it does not, requests raises an error that quotes it."""
    return re.fullmatch(r"[!-~]+", token) is not None


def bearer_session(url: str, token: str) -> requests.Session:
    """Callers pass `allow_redirects=False`."""

    def authorize(request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {token}"
        return request

    session = requests.Session()
    session.auth = authorize  # a mere header would give way to ~/.netrc
    session.headers["User-Agent"] = "adoptui"
    session.trust_env = urlsplit(url).scheme == "https"  # a proxy could read plain HTTP
    return session


def retry_after(reply: requests.Response) -> float | None:
    try:
        return Retry().parse_retry_after(reply.headers.get("Retry-After", ""))
    except InvalidHeader:
        return None
