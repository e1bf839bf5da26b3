"""Limits attempts to sign in. Each is counted before it is tried, so a burst gets no more than its share."""

import math
from time import time

from django.db import transaction
from django.db.models import F, Q
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from adoptui.access import counters, sign_ins
from adoptui.access.addresses import client_network
from adoptui.access.models import Counter, User
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.core.problems import counted
from adoptui.core.rows import one_turn

WINDOW_SECONDS = 15 * 60
MAX_FOR_A_NAME_FROM_AN_ADDRESS = 10
MAX_FROM_AN_ADDRESS = 50
MAX_FOR_A_NAME = 100
MAX_SINGLE_SIGN_ONS_FROM_AN_ADDRESS = 600


class TooManyAttempts(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        wait = counted(math.ceil(seconds / 60), "minute")
        super().__init__(f"There were too many attempts to sign in. Try again in {wait}.")


def count_password(request: HttpRequest, username: str) -> None:
    """A name counts whether or not it is a user's, so the answer tells nothing about that."""
    _count(request, _password_limits(request, username), username)


def forgive_password(request: HttpRequest, username: str) -> None:
    """The password was right. The wider counts keep earlier failures, which may be somebody else's."""
    own, *wider = _password_limits(request, username)
    with one_turn():
        Counter.objects.filter(name=own).delete()
        Counter.objects.filter(name__in=wider, hits__gt=0).update(hits=F("hits") - 1)


def is_locked_out(user: User) -> bool:
    return bool(_spent(user))


@transaction.atomic
def unlock(*, actor: Actor, user: User) -> bool:
    """Whether the user was locked out."""
    if spent := _spent(user):
        own = Q(name__startswith=_key("name", user.username))
        Counter.objects.filter(own | Q(name__in=spent)).delete()
        record(actor, "user.unlocked", user.audit_target)
    return bool(spent)


def count_single_sign_on(request: HttpRequest) -> None:
    _count(request, {_key("sso", client_network(request)): MAX_SINGLE_SIGN_ONS_FROM_AN_ADDRESS}, "")


def _password_limits(request: HttpRequest, username: str) -> dict[str, int]:
    return _limits(_key("name", username), _key("address", client_network(request)))


def _limits(name: str, address: str) -> dict[str, int]:
    # Narrowest first: what one refuses does not count further, so one address cannot lock a user out.
    return {
        name + address: MAX_FOR_A_NAME_FROM_AN_ADDRESS,
        address: MAX_FROM_AN_ADDRESS,
        name: MAX_FOR_A_NAME,
    }


def _spent(user: User) -> list[str]:
    """The counts that would refuse this user's next attempt, from an address where the name was tried."""
    name, counts = _key("name", user.username), Counter.objects.filter(ends_at__gt=time())
    limits = {name: MAX_FOR_A_NAME}
    for pair in counts.filter(name__startswith=name).exclude(name=name):
        limits |= _limits(name, pair.name.removeprefix(name))
    return [count.name for count in counts.filter(name__in=limits) if count.hits >= limits[count.name]]


def _count(request: HttpRequest, limits: dict[str, int], username: str) -> None:
    now = time()
    with one_turn():
        for name, most in limits.items():
            hits, ends_at = counters.count(name, now=now, ends_at=now + WINDOW_SECONDS)
            if hits == most + 1:
                sign_ins.record_failure(request, "user.sign_in_limited", username)
            if hits > most:
                break
    if hits > most:  # out here, or the count would be rolled back
        raise TooManyAttempts(ends_at - now)


def _key(*parts: str) -> str:
    # Keyed, since a typed name may be a password. Two of them fit a counter's name.
    return salted_hmac("adoptui.access.attempts", ascii(parts), algorithm="sha256").hexdigest()[:32]
