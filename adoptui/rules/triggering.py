"""What a rule does with its new matches: it plans without a lock, and acts in one transaction."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from adoptui.access.limits import FORBIDDEN, may_operate
from adoptui.adoptions.diagnoses import name_some
from adoptui.adoptions.preflight.plan import ALREADY_ADOPTED
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.batches.models import BatchPlan
from adoptui.batches.plans.checking import PART_OF_WHOLE
from adoptui.batches.plans.making import discard, plan_batch
from adoptui.batches.selection import AWS_OWNED, Selection
from adoptui.batches.services import destination_errors, refuse_for, start_batch
from adoptui.core.problems import Problem, Refused, counted
from adoptui.core.rows import CHUNK, chunks, save_all
from adoptui.inventory.models import Resource, Scan, ScanChange, ScanState
from adoptui.inventory.scans import cut_short
from adoptui.notifications.models import Topic
from adoptui.notifications.news import of_rule
from adoptui.owners.checks import WILL_NOT_ADOPT
from adoptui.rules import given_up
from adoptui.rules.models import Match, Outcome, Rule, RuleAction

MOST_AT_ONCE = 5000
MAX_AUDITED = 100
GIVEN_UP = Problem(
    "released",
    "resource",
    "Somebody released, cancelled or rejected its adoption. Only a person adopts it again.",
)
FINAL = {GIVEN_UP.code, AWS_OWNED.code, ALREADY_ADOPTED, PART_OF_WHOLE, WILL_NOT_ADOPT}


class MustStop(Refused):
    """Nothing but a person's change to the rule, or to its author's rights, would help."""


class Outdated(Exception):
    """The rule or a resource changed while the run was planned. Nothing was written."""


@dataclass
class Run:
    new: list[Resource]
    retried: list[Resource]  # that an earlier run skipped
    plan: BatchPlan | None = None
    errors: dict[int, Sequence[Problem]] = field(default_factory=dict)  # by resource id


def trigger(rule: Rule) -> bool:
    """Whether more may be waiting. Raises Refused or Outdated."""
    _require_right(rule)
    new, retried = _find(rule)
    known = {row.pk for row in retried}
    rows = [*_once_each(new), *_once_each(retried)]
    for start in range(0, len(rows), MOST_AT_ONCE):
        some = rows[start : start + MOST_AT_ONCE]
        run = Run([row for row in some if row.pk not in known], [row for row in some if row.pk in known])
        if rule.action == RuleAction.ADOPT:
            _plan(rule, run)
        _act(rule, run)
    return len(new) == MOST_AT_ONCE


def _require_right(rule: Rule) -> None:
    if not (rule.author_id and may_operate(rule.author_id)):
        raise MustStop(Problem(FORBIDDEN, "author", f"{rule.author_name} is no longer an active operator."))
    if rule.action == RuleAction.ADOPT and (errors := destination_errors(rule.request, actor=_author(rule))):
        raise MustStop(*errors)


def _author(rule: Rule) -> Actor:
    assert rule.author
    return Actor(rule.author.username)


def _find(rule: Rule) -> tuple[list[Resource], list[Resource]]:
    """The next new matches, and all that were skipped before."""
    try:
        rows = rule.resources.order_by("pk").only("fingerprint", "type", "name", "aws_owned")
    except Refused as refusal:
        raise MustStop(*refusal.errors) from refusal
    # Until a scan ends, its resources may lack their owners, and so match in error. Its end runs the rule.
    rows = rows.exclude(Exists(Scan.objects.filter(account=OuterRef("account"), state=ScanState.RUNNING)))
    rows = rows.exclude(pk__in=ScanChange.objects.filter(scan__in=cut_short()).values("resource"))
    known = rule.matches.filter(fingerprint=OuterRef("fingerprint"))
    new = list(rows.filter(~Exists(known))[:MOST_AT_ONCE])
    skipped = rows.filter(Exists(known.filter(outcome=Outcome.SKIPPED)))
    return new, list(skipped) if rule.action == RuleAction.ADOPT else []


def _once_each(rows: list[Resource]) -> list[Resource]:
    """Two registered accounts can lead to one AWS account."""
    return list({row.fingerprint: row for row in rows}.values())


def _plan(rule: Rule, run: Run) -> None:
    rows = [*run.new, *run.retried]
    unwanted = given_up.among([row.fingerprint for row in rows])
    for row in rows:
        if row.fingerprint in unwanted:
            run.errors[row.pk] = [GIVEN_UP]
        elif row.aws_owned and "aws_owned" not in rule.filter:
            run.errors[row.pk] = [AWS_OWNED]
    if ids := [row.pk for row in rows if row.pk not in run.errors]:
        plan = plan_batch(Selection.of(ids, str(rule)), rule.request, actor=_author(rule), wait=True)
        run.errors |= {entry.resource_id: entry.errors for entry in plan.skipped if entry.resource_id}
        if plan.errors or not plan.item_count:
            discard(BatchPlan.objects.filter(pk=plan.pk))
            refuse_for(plan.errors)
        else:
            plan.forget_skipped()  # the rule lists them, or each of its batches would repeat them
            run.plan = plan


@transaction.atomic
def _act(rule: Rule, run: Run) -> None:
    # This also locks the rule, and of two workers that planned the same matches only one gets past it.
    if not Rule.objects.filter(pk=rule.pk, revision=rule.revision).update(revision=F("revision") + 1):
        raise Outdated
    rule.revision += 1
    _require_right(rule)
    actor, batch_id = _author(rule), None
    if run.plan:
        batch = start_batch(run.plan)
        if given_up.among([row.fingerprint for row in [*run.new, *run.retried] if row.pk not in run.errors]):
            raise Outdated
        batch_id = batch.pk
        run.errors |= {
            lost.resource: [Problem(**error) for error in lost.errors]
            for lost in batch.skipped.all()
            if lost.resource
        }
    new, retried = ([_match(rule, row, run, batch_id) for row in rows] for rows in (run.new, run.retried))
    Match.objects.bulk_create(new, CHUNK)
    _update(rule, retried)
    if decided := [*new, *(match for match in retried if match.outcome != Outcome.SKIPPED)]:
        facts = {
            "outcomes": dict(Counter(match.outcome for match in decided)),
            "resources": [match.resource for match in decided[:MAX_AUDITED]],
            "batch": batch_id and str(batch_id),
        }
        record(actor, "rule.triggered", str(rule), after=facts)
    _tell(rule, new)


def _match(rule: Rule, row: Resource, run: Run, batch_id: UUID | None) -> Match:
    match = Match(rule=rule, fingerprint=row.fingerprint, resource=row.pk, type=row.type, name=row.name)
    if errors := run.errors.get(row.pk):
        match.errors = [error.as_dict() for error in errors]
        match.outcome = Outcome.PASSED_OVER if FINAL & {error.code for error in errors} else Outcome.SKIPPED
    else:
        match.outcome, match.batch = Outcome.BATCHED if batch_id else Outcome.NOTIFIED, batch_id
    return match


def _update(rule: Rule, matches: list[Match]) -> None:
    for chunk in chunks(matches):
        stored = rule.matches.filter(fingerprint__in=[match.fingerprint for match in chunk])
        ids = dict(stored.values_list("fingerprint", "pk"))
        for match in chunk:
            match.pk = ids[match.fingerprint]
        save_all(chunk, ["outcome", "errors", "batch"])


def _tell(rule: Rule, new: list[Match]) -> None:
    """A batch tells of itself."""
    for outcome, verb in ((Outcome.NOTIFIED, "found"), (Outcome.SKIPPED, "could not adopt")):
        if names := [str(match) for match in new if match.outcome == outcome]:
            text = f"The {rule} {verb} {counted(len(names), 'new resource')}: {name_some(names)}."
            of_rule(Topic.RULE_MATCHED, text, rule.pk)
