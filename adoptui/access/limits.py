"""Where each user may act, and the groups through which users share that.

A user may act in the places of their own limits and of their groups', so no removal can widen that.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from django.contrib.auth.models import Group
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from adoptui.access.models import ANYWHERE, Limit, Role, User
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.audit.registration import Registered
from adoptui.audit.services import record
from adoptui.core.problems import Conflict, Forbidden, Problem, Refused, did_you_mean

FORBIDDEN = "forbidden"
NAMESPACE_PATTERN = re.compile(r"[a-z0-9*]([a-z0-9*-]{0,61}[a-z0-9*])?")


@dataclass(frozen=True)
class Permissions:
    """Read once, it judges any number of places."""

    name: str
    limits: tuple[Limit, ...]

    @classmethod
    def of(cls, actor: Actor | None) -> "Permissions":
        """Limits bind users, and not adoptui's own parts."""
        if actor and ((limits := _limits_of(actor.name)) or _is_or_was_a_user(actor.name)):
            return cls(actor.name, tuple(limits))
        return cls("", (Limit(cluster=ANYWHERE),))

    @property
    def is_anywhere(self) -> bool:
        return any(limit.is_anywhere for limit in self.limits)

    def errors(self, cluster: str, namespace: str | None) -> list[Problem]:
        """An empty namespace is that of a cluster-scoped kind. None asks about the cluster alone."""
        here = [limit for limit in self.limits if limit.cluster == cluster]
        if self.is_anywhere or any(_admits(one, namespace) for one in here):
            return []
        if not self.limits:
            message = f"{self.name} may not act in any cluster. An admin can change that, under Limits."
            return [Problem(FORBIDDEN, "cluster", message)]
        places = "; ".join(limit.place for limit in self.limits)
        message = f"{self.name} may act only in: {places}. An admin can change that."
        if here and not namespace:
            message = f"A cluster-scoped kind takes access to the whole cluster. {message}"
        return [Problem(FORBIDDEN, "namespace" if here else "cluster", message)]

    def allow(self, cluster: str, namespace: str) -> bool:
        return not self.errors(cluster, namespace)

    def require(self, cluster: str, namespace: str) -> None:
        if errors := self.errors(cluster, namespace):
            raise Forbidden(*errors)


def may_operate(user_id: int) -> bool:
    return _operators().filter(pk=user_id).exists()


def _operators() -> QuerySet[User]:
    active = User.objects.filter(is_active=True, role__in=[Role.OPERATOR, Role.ADMIN])
    return active.exclude(identity__is_suspended=True)


def _limits_of(username: str) -> QuerySet[Limit]:
    """Work in the background goes on under its requester's name, who may have lost the role since."""
    user = _operators().filter(username=username)
    return Limit.objects.filter(Q(user__in=user) | Q(group__user__in=user)).distinct()


def _is_or_was_a_user(name: str) -> bool:
    removals = Event.objects.filter(action="user.removed", target=User(username=name).audit_target)
    return User.objects.filter(username=name).exists() or removals.exists()


def _admits(limit: Limit, namespace: str | None) -> bool:
    if namespace is None or not limit.namespaces:
        return True
    return bool(namespace) and any(fnmatchcase(namespace, pattern) for pattern in limit.namespaces)


@transaction.atomic
def add_limit(
    *,
    actor: Actor,
    cluster: Registered | None,
    user: str = "",
    group: str = "",
    namespaces: Sequence[str] = (),
) -> Limit:
    """With no cluster, it is the right to act anywhere. Any other limit takes the place of that right."""
    if bool(user) == bool(group):
        raise Refused(Problem("invalid_value", "user", "Give either a user or a group."))
    if namespaces and cluster is None:
        raise Refused(Problem("invalid_value", "namespaces", "Name a cluster, or leave the namespaces out."))
    for pattern in namespaces:
        if not NAMESPACE_PATTERN.fullmatch(pattern):
            message = (
                f'"{pattern}" is no namespace. Use lowercase letters, digits, "-", and "*" for any text.'
            )
            raise Refused(Problem("invalid_value", "namespaces", message))
    holder: dict[str, Any] = {"user": users_named([user], "user")[0]} if user else {"group": _group(group)}
    if cluster is None:
        if granted := Limit.objects.filter(**holder, cluster=ANYWHERE).first():
            return granted
    else:
        _end_anywhere(actor, Q(**holder))
        if group and not _has_places(holder["group"]):
            _end_anywhere(actor, Q(user__groups=holder["group"]))
    name = cluster.name if cluster else ANYWHERE
    limit = Limit.objects.create(**holder, cluster=name, namespaces=sorted(set(namespaces)))
    record(actor, "limit.added", limit.holder, after=_audited(limit))
    return limit


@transaction.atomic
def remove_limit(*, actor: Actor, limit: Limit) -> None:
    if Limit.objects.filter(pk=limit.pk).delete()[0]:
        record(actor, "limit.removed", limit.holder, before=_audited(limit))


def add_group(*, actor: Actor, name: str, members: Sequence[str] = ()) -> Group:
    if errors := Registered.name_errors(name):
        raise Refused(*errors)
    try:
        with transaction.atomic():
            group = Group.objects.create(name=name)
            group.user_set.set(users_named(members, "members"))
            record(actor, "group.added", f"group {name}", after={"members": members_of(group)})
    except IntegrityError as error:
        message = f'Another group is named "{name}". Change that one, or choose a different name.'
        raise Conflict(Problem("name_taken", "name", message)) from error
    return group


@transaction.atomic
def set_members(*, actor: Actor, group: Group, members: Sequence[str]) -> None:
    before = {"members": members_of(group)}
    group.user_set.set(users_named(members, "members"))
    if (after := {"members": members_of(group)}) != before:
        record(actor, "group.changed", f"group {group}", before=before, after=after)
        _limit_newcomers(actor, group, set(after["members"]) - set(before["members"]))


@transaction.atomic
def set_membership(*, actor: Actor, group: Group, user: User, is_member: bool) -> None:
    """Writes only this user's row, so that people who sign in together undo nothing of each other's."""
    if (user.username in (before := members_of(group))) != is_member:
        (group.user_set.add if is_member else group.user_set.remove)(user)
        after = sorted(set(before) ^ {user.username})
        record(actor, "group.changed", f"group {group}", before={"members": before}, after={"members": after})
        _limit_newcomers(actor, group, [user.username] if is_member else [])


@transaction.atomic
def remove_group(*, actor: Actor, group: Group) -> None:
    if Limit.objects.filter(group=group).exists():
        message = f"The members of {group} would lose the places that it gives. Remove its limits first."
        raise Conflict(Problem("in_use", "name", message))
    record(actor, "group.removed", f"group {group}", before={"members": members_of(group)})
    group.delete()


def members_of(group: Group) -> list[str]:
    return sorted(user.get_username() for user in group.user_set.all())


def _has_places(group: Group) -> bool:
    return Limit.objects.filter(group=group).exclude(cluster=ANYWHERE).exists()


def _limit_newcomers(actor: Actor, group: Group, names: Iterable[str]) -> None:
    if _has_places(group):
        _end_anywhere(actor, Q(user__username__in=names))


def _end_anywhere(actor: Actor, holders: Q) -> None:
    """Whoever gives somebody a limit means it to bind. Removing it later does not bring this right back."""
    for limit in Limit.objects.filter(holders, cluster=ANYWHERE):
        remove_limit(actor=actor, limit=limit)


def users_named(names: Iterable[str], field: str) -> list[User]:
    found = {user.username: user for user in User.objects.filter(username__in=names)}
    for name in names:
        if name not in found:
            hint = (
                did_you_mean(name, User.objects.values_list("username", flat=True)) or " Add the user first."
            )
            raise Refused(Problem("not_found", field, f'No user is named "{name}".{hint}'))
    return list(found.values())


def _group(name: str) -> Group:
    if group := Group.objects.filter(name=name).first():
        return group
    hint = did_you_mean(name, Group.objects.values_list("name", flat=True)) or " Add the group first."
    raise Refused(Problem("not_found", "group", f'No group is named "{name}".{hint}'))


def _audited(limit: Limit) -> dict[str, object]:
    return {"cluster": limit.cluster, "namespaces": limit.namespaces}
