"""Issuing credentials. A token or password is shown once; only its hash is kept."""

import hashlib
import secrets

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.core.exceptions import ValidationError
from django.db import transaction

from adoptui.access.models import ApiToken, Role, User
from adoptui.access.users import add_user, change_user
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.problems import Problem, Refused

TOKEN_PREFIX = "adoptui_"
HINT_LENGTH = len(TOKEN_PREFIX) + 4
FIRST_ADMIN = "admin"


@transaction.atomic
def ensure_user(*, actor: Actor, username: str, role: Role | None = None) -> User:
    """A new user is an admin unless `role` says otherwise. An existing one changes only if it is given."""
    user = User.objects.filter(username=username).first()
    if user is None:
        user = User(username=username, role=role or Role.ADMIN)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise Refused(Problem("invalid_value", "username", " ".join(error.messages))) from error
        add_user(actor=actor, user=user)
    elif role and role != user.role:
        change_user(actor=actor, user=user, role=role, is_active=user.is_active)
        user.refresh_from_db()
    return user


@transaction.atomic
def issue_token(*, actor: Actor, user: User) -> str:
    if not user.is_active:
        raise Refused(Problem("invalid_value", "username", f"{user} is deactivated. An admin can undo that."))
    secret = TOKEN_PREFIX + secrets.token_urlsafe(32)
    token = ApiToken.objects.create(user=user, digest=_digest(secret), hint=secret[:HINT_LENGTH])
    record(actor, "token.issued", str(token))
    return secret


@transaction.atomic
def revoke_token(*, actor: Actor, token: ApiToken) -> None:
    deleted, _ = ApiToken.objects.filter(pk=token.pk).delete()
    if deleted:
        record(actor, "token.revoked", str(token))


def user_for_token(secret: str) -> User | None:
    return User.objects.filter(is_active=True, tokens__digest=_digest(secret)).first()


@transaction.atomic
def ensure_first_admin(*, actor: Actor) -> tuple[str, str] | None:
    """If no admin has ever had a password, make one, and return its username and random password."""
    if User.objects.filter(role=Role.ADMIN).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists():
        return None
    # An existing lesser user of that name must not be promoted by a restart.
    is_taken = User.objects.filter(username=FIRST_ADMIN).exclude(role=Role.ADMIN, is_active=True).exists()
    username = f"{FIRST_ADMIN}-{secrets.token_hex(2)}" if is_taken else FIRST_ADMIN
    user = ensure_user(actor=actor, username=username)
    password = secrets.token_urlsafe(15)
    User.objects.filter(pk=user.pk).update(password=make_password(password))
    record(actor, "user.password_changed", user.audit_target)
    return username, password


def _digest(secret: str) -> str:
    # A token is random and long, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
