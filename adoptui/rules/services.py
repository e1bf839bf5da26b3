"""Adding, changing and removing rules. Whoever last changed what a rule does is its author."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from adoptui.access.limits import FORBIDDEN
from adoptui.access.models import User
from adoptui.adoptions.preflight.dry_run import namespace_missing
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.batches.services import destination_errors, refuse_for
from adoptui.batches.templating import Template
from adoptui.clusters.models import Cluster
from adoptui.clusters.survey import read_namespace
from adoptui.core.problems import Conflict, Forbidden, Problem, Refused
from adoptui.core.rows import CHUNK
from adoptui.inventory.models import Resource
from adoptui.kube import KubeError
from adoptui.rules.models import DESTINATION, MAX_NAME_LENGTH, Match, Outcome, Rule, RuleAction
from adoptui.rules.worker import make_due

OF_ONE_SCAN = ("appeared_in", "disappeared_in")
CHANGEABLE = (
    *("name", "filter", "action", "destination", "enabled"),
    *("author", "author_name", "problem", "revision"),
)


def add_rule(*, actor: Actor, **stated: Any) -> Rule:
    """Takes `name`, `filter`, `action`, `enabled` and the fields of a destination. Raises Refused."""
    rule = Rule()
    _fill(rule, stated)
    _sign(rule, actor)
    with _saving(rule):
        rule.save(force_insert=True)
        _note_existing(rule, rule.resources)
        record(actor, "rule.added", str(rule), after=_audited(rule))
    return rule


def change_rule(*, actor: Actor, rule_id: UUID, **stated: Any) -> Rule:
    """What is not stated stays. Raises Refused."""
    old, rule = Rule.objects.get(pk=rule_id), Rule.objects.get(pk=rule_id)
    _require_say_over(old, actor)
    _fill(rule, stated)
    if stated not in ({}, {"enabled": False}):  # pausing needs no right to the destination
        _sign(rule, actor)
    elif old.enabled:
        rule.problem = None
    with _saving(rule):
        current = Rule.objects.select_for_update().get(pk=rule_id)
        if _audited(current) != _audited(old):
            raise Conflict(Problem("changed_meanwhile", "", "The rule has just changed. Read it again."))
        rule.revision = current.revision + 1
        rule.save(update_fields=CHANGEABLE)
        if rule.filter != old.filter:
            _note_existing(rule, rule.resources.exclude(pk__in=_matched_by(old).values("pk")))
        if _audited(rule) != _audited(old):
            record(actor, "rule.changed", str(rule), before=_audited(old), after=_audited(rule))
        if rule.enabled:  # for what it missed or skipped
            make_due(rule.pk)
    return rule


@transaction.atomic
def remove_rule(*, actor: Actor, rule_id: UUID) -> None:
    """Its batches and adoptions stay."""
    rule = Rule.objects.select_for_update().get(pk=rule_id)
    _require_say_over(rule, actor)
    record(actor, "rule.removed", str(rule), before=_audited(rule))
    rule.delete()


def may_change(rule: Rule, user: User) -> bool:
    return user.is_admin or (user.is_operator and user.pk == rule.author_id)


def _require_say_over(rule: Rule, actor: Actor) -> None:
    if not may_change(rule, User.objects.get(username=actor.name)):
        message = f"Only its author, {rule.author_name}, or an admin may change this rule."
        raise Forbidden(Problem(FORBIDDEN, "", message))


def _fill(rule: Rule, stated: Mapping[str, Any]) -> None:
    for name in stated.keys() - DESTINATION:
        setattr(rule, name, stated[name])
    rule.name = rule.name.strip()
    merged = {name: stated.get(name, rule.destination.get(name)) for name in DESTINATION}
    rule.destination = {name: value for name, value in merged.items() if value not in (None, "", {})}


def _sign(rule: Rule, actor: Actor) -> None:
    """Checks that the actor could do by hand what the rule would do. Raises Refused."""
    if errors := [*_own_errors(rule), *_filter_errors(rule)]:
        raise Refused(*errors)
    if rule.action == RuleAction.ADOPT:
        _check_destination(rule, actor)
    rule.author, rule.author_name, rule.problem = User.objects.get(username=actor.name), actor.name, None


def _own_errors(rule: Rule) -> Iterator[Problem]:
    if not 0 < len(rule.name) <= MAX_NAME_LENGTH or not rule.name.isprintable():
        yield Problem("invalid_name", "name", f"Give a name of 1 to {MAX_NAME_LENGTH} printable characters.")
    if rule.action not in RuleAction.values:
        yield Problem("invalid_value", "action", f"Use one of: {', '.join(RuleAction.values)}.")


def _filter_errors(rule: Rule) -> list[Problem]:
    message = "A rule acts on what each scan finds new, so it cannot name one scan. Leave this out."
    errors = [
        Problem("invalid_value", f"filter.{name}", message) for name in OF_ONE_SCAN if name in rule.filter
    ]
    try:
        rule.resources.exists()
    except Refused as refusal:
        errors += refusal.errors
    return errors


def _check_destination(rule: Rule, actor: Actor) -> None:
    request = rule.request
    found = destination_errors(request, actor=actor)
    errors = [replace(error, field="name_template") if error.field == "name" else error for error in found]
    if not request.namespace and request.scope != "cluster":
        errors.append(Problem("required", "namespace", "Choose the namespace for the custom resources."))
    refuse_for(errors)
    if request.namespace and Template("namespace", request.namespace).is_fixed:
        cluster = Cluster.named(request.cluster)
        with suppress(KubeError):  # a cluster that is away now may be back by the next scan
            if read_namespace(cluster.client, request.namespace) is None:
                raise Refused(namespace_missing(cluster, request.namespace))


@contextmanager
def _saving(rule: Rule) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        message = f'Another rule is named "{rule.name}". Choose a different name.'
        raise Conflict(Problem("name_taken", "name", message)) from error


def _matched_by(rule: Rule) -> QuerySet[Resource]:
    try:
        return rule.resources
    except Refused:  # it names a type that the catalog no longer has
        return Resource.objects.none()


def _note_existing(rule: Rule, rows: QuerySet[Resource]) -> None:
    fingerprints = set(rows.order_by().values_list("fingerprint", flat=True))
    existing = (Match(rule=rule, fingerprint=one, outcome=Outcome.EXISTING) for one in fingerprints)
    Match.objects.bulk_create(existing, CHUNK, ignore_conflicts=True)


def _audited(rule: Rule) -> dict[str, Any]:
    own = {name: getattr(rule, name) for name in ("name", "filter", "action", "enabled")}
    return {**own, **rule.destination, "author": rule.author_name}
