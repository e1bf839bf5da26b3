"""OpenID Connect's code flow with PKCE. Authlib speaks the protocol; this names each way it can fail."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import requests
from authlib.integrations.base_client import MismatchingStateError, OAuthError
from authlib.integrations.base_client.errors import (
    InvalidIDTokenError,
    InvalidUserInfoError,
    MismatchingIssuerError,
)
from authlib.integrations.django_client import OAuth
from django.http import HttpRequest
from joserfc.errors import JoseError

from adoptui.access.identities import SignInFailed
from adoptui.access.provider import Provider

TIMEOUT_SECONDS = 10
ASK_AN_ADMIN = "If it happens again, ask an admin to"

logger = logging.getLogger(__name__)


def begin(request: HttpRequest, provider: Provider, *, callback_url: str, next_url: str) -> str:
    """The provider's page to send the browser to. The session keeps the state, nonce and verifier."""
    client = _client(provider)
    with _failures_named():
        attempt = client.create_authorization_url(callback_url)
    client.save_authorize_data(request, redirect_uri=callback_url, next_url=next_url, **attempt)
    return str(attempt["url"])


def finish(request: HttpRequest, provider: Provider) -> tuple[dict[str, Any], str]:
    """The verified claims, and the page at which the sign-in began."""
    client, state = _client(provider), request.GET.get("state")
    if not (attempt := client.framework.get_state_data(request.session, state)):
        raise _expired()
    try:
        if "error" in request.GET:
            message = f"It answered: {request.GET['error'][:80]}. You may have cancelled, or lack access."
            raise SignInFailed("denied", "The provider did not sign you in", message)
        with _failures_named():
            token = client.authorize_access_token(request)
            if "id_token" not in token or not isinstance(subject := token["userinfo"]["sub"], str):
                raise InvalidIDTokenError(description="There is no ID token with a subject.")
            claims = dict(token["userinfo"])
            if provider.groups_in(claims) is None and client.server_metadata.get("userinfo_endpoint"):
                claims = {**client.userinfo(token=token), **claims}  # Authlib checks that the subjects agree
    finally:
        client.framework.clear_state_data(request.session, state)
    if not (0 < len(subject) <= 255 and subject.isprintable()):
        raise _unverified()
    return claims, attempt["next_url"]


def _client(provider: Provider) -> Any:
    """Made anew for each request, so that a key which the provider withdrew is trusted no longer."""
    return OAuth().register(
        "sso",
        client_id=provider.client_id,
        client_secret=provider.client_secret or None,
        issuer=provider.issuer,
        server_metadata_url=f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={
            "scope": " ".join(provider.scopes),
            "code_challenge_method": "S256",
            "default_timeout": TIMEOUT_SECONDS,
        },
    )


@contextmanager
def _failures_named() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a malformed reply escapes from Authlib as whatever it causes
        logger.warning("Single sign-on failed: %s: %s", type(error).__name__, error)
        raise _named(error) from error


def _named(error: Exception) -> SignInFailed:
    match error:
        case MismatchingStateError():
            return _expired()
        case MismatchingIssuerError():
            message = "An admin must set ADOPTUI_OIDC_ISSUER to exactly its issuer, which the log names."
            return _faulty("wrong_issuer", "The provider goes by another name", message)
        case JoseError() | InvalidIDTokenError() | InvalidUserInfoError():
            return _unverified()
        case OAuthError():
            message = f"It answered: {str(error.error)[:80]}. {ASK_AN_ADMIN} check the client ID and secret."
            return _faulty("client_refused", "The provider refused adoptui's request", message)
        case requests.ConnectionError() | requests.Timeout():
            message = f"{ASK_AN_ADMIN} check ADOPTUI_OIDC_ISSUER, the network and the provider's certificate."
            return _faulty("unreachable", "The provider cannot be reached", message)
    message = f"{ASK_AN_ADMIN} check ADOPTUI_OIDC_ISSUER and the provider's status."
    return _faulty("bad_reply", "The provider's answer cannot be read", message)


def _faulty(code: str, heading: str, message: str) -> SignInFailed:
    return SignInFailed(code, heading, message, HTTPStatus.BAD_GATEWAY)


def _unverified() -> SignInFailed:
    message = f"{ASK_AN_ADMIN} check the client ID and the server's clock. The log has the cause."
    return _faulty("invalid_token", "The provider's answer cannot be verified", message)


def _expired() -> SignInFailed:
    message = "It took over an hour, was used already, or began in another browser. It also needs cookies."
    return SignInFailed("expired", "This sign-in has expired", message, HTTPStatus.BAD_REQUEST)
