"""Adding, changing and removing users, while always leaving an admin who can undo it."""

from typing import Any

from django.conf import settings
from django.db import transaction

from adoptui.access.limits import add_limit
from adoptui.access.models import Role, User
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.core.problems import Conflict, Problem


@transaction.atomic
def add_user(*, actor: Actor, user: User, anywhere: bool = False) -> None:
    user.save(force_insert=True)
    record(actor, "user.added", user.audit_target, after={"role": user.role})
    if anywhere:
        add_limit(actor=actor, cluster=None, user=user.username)


@transaction.atomic
def change_user(*, actor: Actor, user: User, role: str, is_active: bool) -> None:
    check_change(user=user, role=role, is_active=is_active)
    store_change(actor=actor, user=user, role=role, is_active=is_active)


@transaction.atomic
def store_change(*, actor: Actor, user: User, role: str, is_active: bool | None = None) -> None:
    """Unchecked, since the identity provider may demote even the last admin."""
    stored = User.objects.select_for_update().get(pk=user.pk)
    before = _audited(stored)
    stored.role, stored.is_active = role, stored.is_active if is_active is None else is_active
    if _audited(stored) != before:
        stored.save(update_fields=["role", "is_active"])
        record(actor, "user.changed", stored.audit_target, before=before, after=_audited(stored))


@transaction.atomic
def remove_user(*, actor: Actor, user: User) -> None:
    check_change(user=user, role=user.role, is_active=False)
    tokens = [token.hint for token in user.tokens.all()]
    record(actor, "user.removed", user.audit_target, before={**_audited(user), "tokens": tokens or None})
    user.delete()


def check_change(*, user: User, role: str, is_active: bool) -> None:
    if not (role == Role.ADMIN and is_active) and is_last_admin(user):
        message = f"{user} is the last active admin who can sign in. Make another such user an admin first."
        raise Conflict(Problem("last_admin", "role", message))


def check_password_removal(user: User) -> None:
    if not hasattr(user, "identity") and [admin.pk for admin in _admins() if _can_sign_in(admin)] == [
        user.pk
    ]:
        message = f"{user} is the last active admin who can sign in. Give another admin a password first."
        raise Conflict(Problem("last_admin", "usable_password", message))


def is_last_admin(user: User) -> bool:
    """An admin who has only tokens cannot manage users, and so cannot stand in for one who signs in."""
    admins = _admins()
    return [admin.pk for admin in list(filter(_can_sign_in, admins)) or admins] == [user.pk]


@transaction.atomic
def _admins() -> list[User]:
    # Locked, so that two admins cannot demote each other at the same moment.
    return list(User.objects.select_for_update().filter(role=Role.ADMIN, is_active=True).order_by("pk"))


def _can_sign_in(user: User) -> bool:
    if identity := getattr(user, "identity", None):
        provider = settings.OIDC
        return provider is not None and identity.issuer == provider.issuer and not identity.is_suspended
    return settings.PASSWORD_SIGN_IN and user.has_usable_password()


def _audited(user: User) -> dict[str, Any]:
    return {"role": user.role, "is_active": user.is_active}
