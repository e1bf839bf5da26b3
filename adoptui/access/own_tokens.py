"""The tokens that users make for themselves. These always expire."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from adoptui.access.models import ApiToken, User
from adoptui.access.services import create_token
from adoptui.audit.actors import Actor
from adoptui.core.problems import Conflict, Problem, Refused

USUAL_DAYS = 30
MAX_TOKENS = 50


def default_days() -> int:
    return min(USUAL_DAYS, settings.TOKEN_MAX_DAYS)


@transaction.atomic
def issue(
    *, actor: Actor, user: User, name: str, days: int | None = None, not_after: datetime | None = None
) -> tuple[ApiToken, str]:
    """`not_after` is the end of the token that asks, which must not be able to renew itself."""
    days = default_days() if days is None else days
    errors = []
    if not name.strip():
        errors.append(Problem("required", "name", "Name the token after what will use it."))
    if not 1 <= days <= settings.TOKEN_MAX_DAYS:
        errors.append(Problem("invalid_value", "days", f"Give 1 to {settings.TOKEN_MAX_DAYS} days."))
    if errors:
        raise Refused(*errors)
    if user.tokens.count() >= MAX_TOKENS:
        raise Conflict(Problem("too_many", "", f"A user may have {MAX_TOKENS} tokens. Revoke one first."))
    end = timezone.now() + timedelta(days=days)
    return create_token(actor=actor, user=user, name=name, expires_at=min(end, not_after or end))
