"""Issuing credentials. A token or password is shown once; only its hash is kept."""

import hashlib
import secrets
from datetime import datetime

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.core.exceptions import ValidationError
from django.db import transaction

from adoptui.access.models import ApiToken, Role, User
from adoptui.access.users import add_user, change_user
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.core.problems import Problem, Refused

TOKEN_PREFIX = "adoptui_"
HINT_LENGTH = len(TOKEN_PREFIX) + 4
MAX_TOKEN_NAME_LENGTH = 100
FIRST_ADMIN = "admin"


@transaction.atomic
def ensure_user(*, actor: Actor, username: str, role: Role | None = None, anywhere: bool = True) -> User:
    """A new user is an admin unless `role` says otherwise. An existing one changes only its role."""
    user = User.objects.filter(username=username).first()
    if user is None:
        user = User(username=username, role=role or Role.ADMIN)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise Refused(Problem("invalid_value", "username", " ".join(error.messages))) from error
        add_user(actor=actor, user=user, anywhere=anywhere)
    elif role and role != user.role:
        change_user(actor=actor, user=user, role=role, is_active=user.is_active)
        user.refresh_from_db()
    return user


def issue_token(*, actor: Actor, user: User, name: str = "", expires_at: datetime | None = None) -> str:
    return create_token(actor=actor, user=user, name=name, expires_at=expires_at)[1]


@transaction.atomic
def create_token(*, actor: Actor, user: User, name: str, expires_at: datetime | None) -> tuple[ApiToken, str]:
    if len(name := name.strip()) > MAX_TOKEN_NAME_LENGTH or not name.isprintable():
        message = f"Use at most {MAX_TOKEN_NAME_LENGTH} printable characters."
        raise Refused(Problem("invalid_value", "name", message))
    if not user.is_active:
        raise Refused(Problem("invalid_value", "username", f"{user} is deactivated. An admin can undo that."))
    secret = TOKEN_PREFIX + secrets.token_urlsafe(32)
    token = ApiToken.objects.create(
        user=user, digest=_digest(secret), hint=secret[:HINT_LENGTH], name=name, expires_at=expires_at
    )
    stated = {"name": name or None, "expires_at": expires_at.isoformat() if expires_at else None}
    record(actor, "token.issued", str(token), after=stated)
    return token, secret


@transaction.atomic
def revoke_token(*, actor: Actor, token: ApiToken) -> None:
    deleted, _ = ApiToken.objects.filter(pk=token.pk).delete()
    if deleted:
        record(actor, "token.revoked", str(token))


def find_token(secret: str) -> ApiToken | None:
    """It may have expired."""
    usable = ApiToken.objects.filter(user__is_active=True).exclude(user__identity__is_suspended=True)
    return usable.select_related("user").filter(digest=_digest(secret)).first()


@transaction.atomic
def ensure_first_admin(*, actor: Actor) -> tuple[str, str] | None:
    """If no admin has ever had a password, make one, and return its username and random password."""
    if User.objects.filter(role=Role.ADMIN).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists():
        return None
    # A restart must not promote a lesser user of that name, nor give a password to one of the provider's.
    namesakes = User.objects.filter(username=FIRST_ADMIN)
    is_taken = namesakes.exclude(role=Role.ADMIN, is_active=True, identity=None).exists()
    username = f"{FIRST_ADMIN}-{secrets.token_hex(2)}" if is_taken else FIRST_ADMIN
    user = ensure_user(actor=actor, username=username)
    password = secrets.token_urlsafe(15)
    User.objects.filter(pk=user.pk).update(password=make_password(password))
    record(actor, "user.password_changed", user.audit_target)
    return username, password


def _digest(secret: str) -> str:
    # A token is random and long, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
