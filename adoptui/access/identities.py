"""Turns what the provider says of a person into a user, a role and groups."""

import hashlib
import re
import unicodedata
from http import HTTPStatus
from typing import Any

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from django.db import IntegrityError, transaction

from adoptui.access import limits, users
from adoptui.access.models import Identity, Role, User
from adoptui.access.provider import Provider
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.audit.services import record

NAME_CLAIMS = ("preferred_username", "email", "sub")
MAX_NAME_LENGTH = 100
OVERAGE = (
    "Entra ID leaves the groups out for somebody who is in more than 200, so adoptui cannot tell your role. "
    'It has changed nothing. An admin can limit the claim to "Groups assigned to the application", or use '
    "app roles with ADOPTUI_OIDC_GROUPS_CLAIM=roles."
)


class SignInFailed(Exception):
    def __init__(
        self,
        code: str,
        heading: str,
        message: str,
        status: int = HTTPStatus.FORBIDDEN,
        user: User | None = None,
    ) -> None:
        super().__init__(message)
        self.code, self.heading, self.status, self.user = code, heading, status, user


def admit(*, actor: Actor, provider: Provider, claims: dict[str, Any]) -> User:
    """Only the issuer and the subject find a user: people can often choose their name and e-mail address."""
    known = User.objects.filter(identity__issuer=provider.issuer, identity__subject=claims["sub"])
    user = known.first()
    if provider.needs_groups and provider.withholds_groups(claims):
        # Nothing is known of their standing, so their role, sessions and tokens stay as they are.
        raise SignInFailed("groups_withheld", "The provider did not list your groups", OVERAGE, user=user)
    try:
        role, groups = _standing(provider, claims)
        if user and not user.is_active:
            raise SignInFailed("deactivated", "Your user is deactivated", "An admin can undo that.")
    except SignInFailed as failure:
        if user:
            failure.user = user
            _suspend(actor, user, is_suspended=True)
        raise
    with transaction.atomic():
        if user is None:
            try:
                user = _add(actor, provider, claims, role)
            except IntegrityError:  # another tab, or a namesake, was quicker
                user = known.first() or _add(actor, provider, claims, role)
        users.store_change(actor=actor, user=user, role=role)
        _suspend(actor, user, is_suspended=False)
        for group in Group.objects.filter(name__in=[ours for _, ours in provider.group_map]):
            limits.set_membership(actor=actor, group=group, user=user, is_member=group.name in groups)
    return known.get()


def _standing(provider: Provider, claims: dict[str, Any]) -> tuple[str, set[str]]:
    """The role and adoptui's groups. Doubt never makes an operator."""
    theirs = provider.groups_in(claims)
    if (role := provider.role_for(theirs or set())) is None:
        message = "None of your groups has a role in adoptui. Ask an admin which group to join."
        if theirs is None:
            message = (
                f'The provider sent no "{provider.groups_claim}" claim. Either you are in no group, or an '
                "admin must check ADOPTUI_OIDC_GROUPS_CLAIM and ADOPTUI_OIDC_SCOPES."
            )
        raise SignInFailed("no_role", "You have no role here", message)
    ours = provider.own_groups_for(theirs or set())
    if role != Role.OPERATOR:
        return role, ours
    if missing := ours - set(Group.objects.values_list("name", flat=True)):
        message = (
            f'ADOPTUI_OIDC_GROUP_MAP puts you in the group "{min(missing)}", which does not exist. '
            "An admin can add it, with its limits, under Limits."
        )
        raise SignInFailed("group_missing", "Your group is not set up", message)
    return (Role.VIEWER if provider.group_map and not ours else role), ours


@transaction.atomic
def _add(actor: Actor, provider: Provider, claims: dict[str, Any], role: str) -> User:
    user = User(username=_free_name(provider, claims), role=role)
    user.set_unusable_password()
    # With a group map, the groups say where an operator may act. Somebody whose user was deleted may
    # have had limits, which that deletion must not lift.
    is_back = Event.objects.filter(action="user.linked", changes__subject__1=claims["sub"]).exists()
    anywhere = (role == Role.ADMIN or not provider.group_map) and not is_back
    users.add_user(actor=actor, user=user, anywhere=anywhere)
    identity = {"issuer": provider.issuer, "subject": claims["sub"]}
    Identity.objects.create(user=user, **identity)
    record(actor, "user.linked", user.audit_target, after=identity)
    return user


def _free_name(provider: Provider, claims: dict[str, Any]) -> str:
    stated = next(claims[name] for name in NAME_CLAIMS if claims.get(name) and isinstance(claims[name], str))
    name = (
        re.sub(r"[^\w.@+-]+", "-", unicodedata.normalize("NFKC", stated)).strip("-")[:MAX_NAME_LENGTH]
        or "user"
    )
    mark = hashlib.sha256(f"{provider.issuer} {claims['sub']}".encode()).hexdigest()
    for candidate in (name, f"{name}-{mark[:6]}"):
        if not User.objects.filter(username__iexact=candidate).exists():
            return candidate
    return f"{name}-{mark[:32]}"


@transaction.atomic
def _suspend(actor: Actor, user: User, *, is_suspended: bool) -> None:
    if Identity.objects.filter(user=user, is_suspended=not is_suspended).update(is_suspended=is_suspended):
        record(actor, "user.suspended" if is_suspended else "user.resumed", user.audit_target)
        if is_suspended:  # a session holds a digest of this field, so a new value ends them all
            User.objects.filter(pk=user.pk).update(password=make_password(None))
