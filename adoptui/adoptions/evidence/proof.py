"""Judges a handover by the difference between adoptui's reads before and after it."""

from collections.abc import Sequence
from dataclasses import asdict

from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.models import Adoption, Evidence, Verdict
from adoptui.adoptions.promotion.services import take_back
from adoptui.adoptions.states import Mode, PendingOperation, State
from adoptui.aws import AwsError
from adoptui.catalog.configuration import TAGS, WHOLE, Difference, Unread
from adoptui.configuration import snapshots
from adoptui.configuration.models import Snapshot
from adoptui.mechanisms.control.base import CONTROLLER_TAGS
from adoptui.mechanisms.counterparts import lies_within

NO_EARLIER_READ = Unread(
    WHOLE,
    "",
    "no_earlier_read",
    "It was attached, or promoted before adoptui read settings, so there is no earlier read.",
)
GONE = Difference(("(the resource)",), "exists", None)

Reading = Snapshot | Unread | None  # None where the resource is gone


def begin(adoption: Adoption, operation: PendingOperation) -> Evidence:
    """Once the CR shows the handover. Under the adoption's lock."""
    assert operation.sent_at
    before = Snapshot.objects.filter(pk=operation.read or 0)
    before.update(is_evidence=True)
    facts = {
        "requested_by": operation.requested_by,
        "approved_by": operation.approved_by,
        "generation": operation.generation,
        "stamp": operation.stamp,
        "foreseen_tags": operation.tags,
        "left": operation.left,
        "before": before.first(),
        "read_before_at": operation.read_at,
    }
    return Evidence.objects.get_or_create(facts, adoption=adoption, handed_over_at=operation.sent_at)[0]


def note_unseen_handover(edit: Edit) -> None:
    """So that the evidence of an earlier handover does not pass for this one's."""
    if edit.adoption.evidence.exists():
        edit.adoption.evidence.create(
            requested_by=edit.actor.name,
            concluded_at=timezone.now(),
            verdict=Verdict.INCOMPLETE,
            unread=[asdict(NO_EARLIER_READ)],
        )


def awaiting_a_read(adoption: Adoption) -> Evidence | None:
    """Pending evidence, once its controller has acted or no longer can."""
    evidence, seen = adoption.evidence.filter(verdict=Verdict.PENDING).first(), adoption.crs[-1].observation
    if evidence is None or adoption.mode == Mode.OBSERVE:
        return evidence
    return (
        evidence
        if seen and adoption.control.has_taken_over(seen, evidence.generation, evidence.stamp)
        else None
    )


def read_now(adoption: Adoption) -> Reading:
    try:
        return snapshots.read(adoption.resource)
    except AwsError as error:
        return Unread(WHOLE, error.action, error.code, error.message)


def conclude(
    edit: Edit, evidence: Evidence, reading: Reading, *, is_at_rest: bool, edited: Sequence[str] = ()
) -> None:
    """Harm counts even before the controller is at rest. `edited` is what a user has set since."""
    _judge(evidence, reading, edited)
    if not is_at_rest and evidence.verdict != Verdict.CHANGED:
        return
    evidence.concluded_at = timezone.now()
    evidence.save()
    Snapshot.objects.filter(pk=evidence.after_id or 0).update(is_evidence=True)
    names = [change["field"] for change in evidence.unexpected]
    outcome = {"verdict": evidence.verdict, "compared": evidence.compared, "fields": names or None}
    edit.audit("handover_checked", {}, outcome)  # never values: events cannot be deleted
    if evidence.verdict == Verdict.CHANGED:
        edit.update(changed_by_handover=diagnoses.name_some(names))
        edit.move(State.DEGRADED, diagnoses.changed_by_handover(edit.adoption))
        if edit.adoption.mode == Mode.MANAGE:
            take_back(edit)


def _judge(evidence: Evidence, reading: Reading, edited: Sequence[str]) -> None:
    before = evidence.before
    gaps = list(before.configuration.unread) if before else [NO_EARLIER_READ]
    differences = [GONE] if reading is None else []
    if isinstance(reading, Unread):
        gaps.append(reading)
    elif reading:
        evidence.after = reading
        gaps += reading.configuration.unread
    if before and evidence.after:
        differences = before.configuration.differences_to(evidence.after.configuration)
        evidence.compared = before.configuration.count_in_common(evidence.after.configuration)
    for difference in differences:
        if _is_foreseen(difference, evidence.foreseen_tags):
            evidence.expected.append(difference.as_dict())
        elif lies_within(difference.path, [*evidence.left, *edited]):
            evidence.by_other_writers.append(difference.as_dict())
        else:
            evidence.unexpected.append(difference.as_dict())
    evidence.unread = [asdict(gap) for gap in {gap.field: gap for gap in gaps}.values()]
    if evidence.unexpected:
        evidence.verdict = Verdict.CHANGED
    else:
        evidence.verdict = Verdict.INCOMPLETE if gaps else Verdict.UNCHANGED


def _is_foreseen(difference: Difference, foreseen: Sequence[str]) -> bool:
    """A controller adds its tags, and may renew those that are its own. It removes none."""
    if difference.path[0] != TAGS or difference.after is None:
        return False
    is_own, is_listed = difference.path[1].startswith(CONTROLLER_TAGS), difference.path[1] in foreseen
    return (is_own or is_listed) if difference.before is None else (is_own and is_listed)
