"""Decides the stage of one resource. A stage claims only what was seen."""

from collections.abc import Sequence

from adoptui.adoptions import states
from adoptui.adoptions.diagnoses import AWAITING_GIT, AWAITING_PRUNING
from adoptui.adoptions.models import Verdict
from adoptui.adoptions.states import NEEDS_ATTENTION, Action, Mode, State
from adoptui.inventory.models import OwnerKind, Triage
from adoptui.owners.display import NOUNS
from adoptui.stacks.facts import AdoptionFacts, Facts, ResourceFacts
from adoptui.stacks.stages import Stage, Standing, Step

GONE = "The last scan no longer found it in AWS. If it was deleted on purpose, delete its definition too."
UNPROVEN = {
    Verdict.CHANGED: "Its last handover changed settings in AWS. Read the evidence.",
    Verdict.INCOMPLETE: "AWS was not compared in full, so the handover is not proven. Read the evidence.",
}


def standing_of(
    resource: ResourceFacts, facts: Facts, holders: Sequence[Sequence[str]], *, was_let_go: bool
) -> Standing:
    """`holders` has the kind and name of each stack that still holds it."""
    adoption = facts.adoptions.get(resource.fingerprint)
    if resource.gone_at:
        return Standing(Stage.NOT_FOUND, GONE, Step.FIX if adoption else None)
    if adoption is None:
        return _unadopted(resource, facts.skips.get(resource.fingerprint))
    if adoption.state != State.ADOPTED:
        return Standing(Stage.FOUND, *_awaited(adoption))
    owners = " and ".join(f"{NOUNS[kind]} {name}" for kind, name in holders)
    if adoption.mode == Mode.MANAGE:
        return _managed(adoption, owners)
    stage = Stage.LET_GO if was_let_go and not owners else Stage.OBSERVED
    if adoption.pending_action:
        return Standing(stage, *_awaited(adoption))
    if resource.owner_kinds & OwnerKind.CONTROLLER.bit:
        return Standing(
            stage, "A controller in a cluster made it, so it cannot be promoted. Leave it observed."
        )
    if owners:
        return Standing(stage, f"The {owners} still holds it.", Step.LET_GO)
    if adoption.verdict == Verdict.CHANGED:
        return Standing(stage, UNPROVEN[Verdict.CHANGED], Step.FIX)
    return Standing(stage, "", Step.PROMOTE)


def _unadopted(resource: ResourceFacts, skip: str | None) -> Standing:
    if resource.triage == Triage.LEFT:
        if skip:
            return Standing(Stage.FOUND, f"A batch skipped it: {skip}", Step.ADOPT_SKIPPED)
        return Standing(Stage.FOUND, "", Step.ADOPT)
    if resource.will_not_adopt:
        reason = f'It is marked "will not adopt" ({resource.will_not_adopt}). Clear that to move it.'
    elif resource.owner_kinds & OwnerKind.CLUSTER.bit:
        reason = "A custom resource that adoptui did not make holds it. Keep that one."
    elif resource.owner_kinds & OwnerKind.CONTROLLER.bit:
        reason = "A controller in a cluster made it, and keeps it. Leave it to that controller."
    elif resource.aws_owned:
        reason = "AWS made it as a default. Leave it, or adopt it from its own page."
    else:
        reason = "It cannot be adopted apart from its parent, which ACK holds. Leave it where it is."
    return Standing(Stage.FOUND, reason)


def _managed(adoption: AdoptionFacts, owners: str) -> Standing:
    if adoption.pending_action:
        return Standing(Stage.MANAGED, *_awaited(adoption))
    if owners:
        reason = f"The {owners} still holds it too, so the two can undo each other's changes. Let go now."
        return Standing(Stage.MANAGED, reason, Step.LET_GO)
    if adoption.verdict == Verdict.UNCHANGED:
        return Standing(Stage.PROVEN, "", Step.READ_EVIDENCE)
    if adoption.verdict == Verdict.PENDING:
        return Standing(Stage.MANAGED, "AWS is compared once the controller has come to rest.", Step.WAIT)
    return Standing(
        Stage.MANAGED, UNPROVEN[Verdict(adoption.verdict or Verdict.INCOMPLETE)], Step.READ_EVIDENCE
    )


def _awaited(adoption: AdoptionFacts) -> tuple[str, Step]:
    what = {Action.PROMOTE: "promotion", Action.DEMOTE: "demotion", Action.REFRESH: "refresh"}
    subject = what[Action(adoption.pending_action)] if adoption.pending_action else "adoption"
    diagnosis = adoption.diagnosis or {}
    explained = " ".join(filter(None, [diagnosis.get("message"), diagnosis.get("fix")]))
    if adoption.state == State.AWAITING_APPROVAL or adoption.pending_step == states.Step.APPROVAL:
        return f"Its {subject} awaits a second person's approval.", Step.APPROVE
    if diagnosis.get("code") in (AWAITING_GIT, AWAITING_PRUNING):
        return f"Its {subject} waits for a change in Git.", Step.MERGE
    if adoption.state in NEEDS_ATTENTION:
        return f"Its adoption is {adoption.state}. {explained}".strip(), Step.FIX
    if adoption.state == State.RELEASING:
        return "Its adoption is being released.", Step.WAIT
    return explained or f"Its {subject} is under way.", Step.WAIT
