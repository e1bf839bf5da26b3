"""Records each sign-in, failed sign-in and sign-out."""

from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out, user_login_failed
from django.dispatch import receiver
from django.http import HttpRequest

from adoptui.access.models import User
from adoptui.audit.actors import Actor
from adoptui.audit.services import record

NOBODY = "(anonymous)"  # no username can hold a bracket


@receiver(user_logged_in)
def signed_in(request: HttpRequest, user: User, **signal: Any) -> None:
    _record(request, user.username, "user.signed_in", user.audit_target)


@receiver(user_logged_out)
def signed_out(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user:
        _record(request, user.username, "user.signed_out", user.audit_target)


@receiver(user_login_failed)
def sign_in_failed(request: HttpRequest | None, credentials: dict[str, Any], **signal: Any) -> None:
    # A name that is nobody's is never stored: it may be a password, typed into the wrong field.
    user = User.objects.filter(username=credentials.get("username", "")).first()
    target = user.audit_target if user else "an unknown user"
    _record(request or HttpRequest(), NOBODY, "user.sign_in_failed", target)


def _record(request: HttpRequest, actor_name: str, action: str, target: str) -> None:
    record(Actor.of(request, actor_name), action, target, after={"address": request.META.get("REMOTE_ADDR")})
