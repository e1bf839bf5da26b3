"""A rule's job. Each scan makes it due in the transaction that ends the scan, so a crash only delays it."""

import logging
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.core.outages import is_database_away
from adoptui.core.problems import Problem, Refused
from adoptui.jobs.app import RUN_RULE, wake
from adoptui.jobs.leases import MAX_ATTEMPTS, claim
from adoptui.notifications.models import Topic
from adoptui.notifications.news import of_rule
from adoptui.rules.models import Rule
from adoptui.rules.triggering import MustStop, Outdated, trigger

CRASHED = Problem("internal_error", "", "Its job crashed. Look for the rule's id in adoptui's log.")

logger = logging.getLogger(__name__)


def make_all_due(**_: Any) -> None:
    for pk in list(Rule.objects.filter(enabled=True).order_by("pk").values_list("pk", flat=True)):
        make_due(pk)


def make_due(rule_id: UUID) -> None:
    """Always a new time, by which a running job knows that there is more to do."""
    Rule.objects.filter(pk=rule_id).update(due_at=timezone.now())
    wake(RUN_RULE, rule_id)


def run(rule_id: UUID | str) -> None:
    with claim(Rule.objects.all(), rule_id) as rule:
        if rule:
            _attempt(rule)


def _attempt(rule: Rule) -> None:
    if not rule.enabled:
        _rest(rule, None)
    elif rule.attempts > MAX_ATTEMPTS:  # every earlier claim died with its process
        _postpone(rule, CRASHED)
    else:
        _trigger(rule)


def _trigger(rule: Rule) -> None:
    try:
        has_more = trigger(rule)
    except Outdated:
        _rest(rule, timezone.now())
    except MustStop as refusal:
        _stop(rule, refusal.errors[0])
    except Refused as refusal:
        _postpone(rule, refusal.errors[0])
    except Exception as error:
        if is_database_away(error):
            raise
        logger.exception("The job for rule %s crashed", rule.pk)
        _postpone(rule, CRASHED)
    else:
        _as_read(rule).update(problem=None, checked_at=timezone.now())
        _rest(rule, timezone.now() if has_more else None)


def _as_read(rule: Rule) -> QuerySet[Rule]:
    """Nothing, if somebody has changed it since."""
    return Rule.objects.filter(pk=rule.pk, revision=rule.revision)


def _rest(rule: Rule, until: datetime | None) -> None:
    Rule.objects.filter(pk=rule.pk).update(attempts=0)
    Rule.objects.filter(pk=rule.pk, due_at=rule.due_at).update(due_at=until)


@transaction.atomic
def _stop(rule: Rule, cause: Problem) -> None:
    stopped = {"enabled": False, "problem": cause.as_dict(), "due_at": None, "attempts": 0}
    if _as_read(rule).update(**stopped, revision=F("revision") + 1):
        after = {"enabled": False, "message": cause.message}
        record(Actor.system("rules"), "rule.stopped", str(rule), before={"enabled": True}, after=after)
        of_rule(Topic.RULE_STOPPED, f"The {rule} has stopped. {cause.message}", rule.pk)


@transaction.atomic
def _postpone(rule: Rule, cause: Problem) -> None:
    """Its matches stay new, so none is lost."""
    _as_read(rule).update(problem=cause.as_dict())
    if rule.attempts < MAX_ATTEMPTS:
        Rule.objects.filter(pk=rule.pk, due_at=rule.due_at).update(due_at=rule.next_attempt_at())
        return
    _rest(rule, None)
    of_rule(Topic.RULE_STOPPED, f"The {rule} waits for the next scan. {cause.message}", rule.pk)
