"""What a promotion would mean, from the live CR and a fresh read of AWS. Nothing here writes."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field

from adoptui.adoptions.delivery import delivery_of, writes
from adoptui.adoptions.models import Adoption, Baseline
from adoptui.adoptions.promotion.review import Review, gates_for, review
from adoptui.adoptions.states import Mode, PlanSummary, State, Step
from adoptui.catalog.configuration import TAGS, leaves
from adoptui.core.problems import Problem, Refused
from adoptui.kube import KubeError
from adoptui.mechanisms import fields
from adoptui.mechanisms.comparison import brought_up_to_date, tag_changes
from adoptui.mechanisms.control import Control, Facts
from adoptui.mechanisms.counterparts import lies_within, settings_set_by
from adoptui.owners.checks import promotion_warnings


@dataclass
class PromotionPlan:
    changes: list[fields.Change] = field(default_factory=list)  # to the CR, never to AWS; redacted
    warnings: list[Problem] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    compared: int = 0  # the values that adoptui has read, and will hold the handover against
    subject: str = ""  # the adoption, its live CR and those values

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()

    @property
    def summary(self) -> PlanSummary:
        changes = [(change.field, change.before, change.after) for change in self.changes]
        return PlanSummary(
            compared=self.compared, changes=changes, warnings=[w.message for w in self.warnings]
        )

    @property
    def warning_codes(self) -> list[str]:
        return list(dict.fromkeys(warning.code for warning in self.warnings))


def why_not_promote(adoption: Adoption) -> str | None:
    if adoption.pending_action:
        return f'Its "{adoption.pending_action}" is still pending.'
    return _why_unfit(adoption)


def plan_promotion(adoption: Adoption) -> PromotionPlan:
    plan = PromotionPlan(subject=f"{adoption.pk} {adoption.crs[-1].uid}")
    why_not = _why_unfit if adoption.pending_step == Step.APPROVAL else why_not_promote
    if reason := why_not(adoption):
        plan.errors.append(Problem("wrong_state", "state", reason))
        return plan
    try:
        if gates := gates_for(adoption):
            (plan.errors if gates.blocks else plan.warnings).append(gates.problem)
        reviewed = review(adoption, adoption.crs[-1].fetch())
        plan.changes = list(_changes(adoption.control, reviewed.facts))
        plan.changes += _further_changes(adoption, reviewed, plan.changes)
        values = _values(reviewed)
        plan.compared, plan.subject = len(values), f"{plan.subject} {values}"
        plan.warnings += _warnings(adoption, reviewed)
        plan.errors += reviewed.errors
        if not plan.errors:
            _dry_run(adoption, reviewed)
    except Refused as refusal:
        plan.errors += refusal.errors
    except KubeError as error:
        plan.errors.append(Problem(error.code, "cluster", error.message))
    return plan


def _why_unfit(adoption: Adoption) -> str | None:
    if adoption.state != State.ADOPTED:
        return f"This takes the state adopted, and this adoption is {adoption.state}."
    return "Its controller already manages it." if adoption.mode == Mode.MANAGE else None


def _changes(control: Control, facts: Facts) -> Iterator[fields.Change]:
    stated = control.stated(facts.obj)
    current = brought_up_to_date(facts.filled, facts.aws, control.rtype)
    has_tags = control.manages_tags(facts) and facts.aws.tags is not None
    before, after = (
        fields.redacted(fields.without(state, fields.TAG_FIELDS if has_tags else ()), control.marks)
        for state in (stated, current)
    )
    yield from fields.differences(before, after)
    if has_tags:
        yield from tag_changes(stated, facts.aws)
    yield from control.further_changes(facts)


def _further_changes(
    adoption: Adoption, reviewed: Review, shown: Sequence[fields.Change]
) -> list[fields.Change]:
    """Whatever else has changed since the adoption, under AWS's own names."""
    baseline = Baseline.objects.filter(adoption=adoption).exclude(taken_at=None).first()
    since = baseline.configuration.differences_to(reviewed.facts.aws.configuration) if baseline else []
    told = [TAGS, *settings_set_by(adoption.resource.rtype, [c.field for c in shown if c.before is not None])]
    untold = (found for found in since if not lies_within(found.path, [*told, *reviewed.exempt]))
    return [fields.Change(**found.as_dict()) for found in untold]


def _values(reviewed: Review) -> list[str]:
    found = leaves(reviewed.facts.aws.configuration.settings)
    return sorted(repr(leaf) for leaf in found if not lies_within([*map(str, leaf[0])], reviewed.exempt))


def _dry_run(adoption: Adoption, reviewed: Review) -> None:
    obj, filled = reviewed.facts.obj, reviewed.facts.filled
    patch = adoption.control.patch(obj, filled, manage=True, mark="dry-run", left=reviewed.left)
    try:
        writes.try_patch(adoption.crs[-1], obj, patch)
    except KubeError as error:
        # In a conflict the controller wrote meanwhile. The job still meets any real refusal.
        if not (
            error.reason == "Conflict" or (error.is_lack_of_rights and not delivery_of(adoption).is_direct)
        ):
            raise


def _warnings(adoption: Adoption, reviewed: Review) -> Iterator[Problem]:
    """Each must be acknowledged. None is of a change that is known to follow: that is an error."""
    control, facts = adoption.control, reviewed.facts
    yield from promotion_warnings(control.resource, bound_for={adoption.cluster.name})
    yield from reviewed.warnings
    if paths := control.marks.unreadable:
        message = f"AWS does not return {', '.join(paths)}. adoptui adds no value, so they stay as they are."
        yield Problem("unreadable_fields", "", message)
    yield from control.warnings(facts)
    if control.manages_tags(facts) and (tags := control.added_tags(facts)):
        yield Problem("tags_added", "tags", f"The controller adds these tags in AWS: {', '.join(tags)}.")
    if not reviewed.is_current:
        cost = "one more commit" if control.observes_by_itself else "two more commits"
        message = (
            "adoptui cannot tell that what the controller observed is still what AWS has, so it must observe "
            f"afresh first. That takes {cost}."
        )
        yield Problem("observes_afresh", "", message)
    if gaps := facts.aws.configuration.unread:
        actions = ", ".join(sorted({gap.action for gap in gaps}))
        message = f"{actions} failed. If it fails again, the evidence of this handover will be incomplete."
        yield Problem("unread_settings", "", message)
