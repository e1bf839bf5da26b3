"""Tells each adoption that waits for Git where its pull request stands."""

from collections.abc import Sequence
from dataclasses import asdict
from uuid import UUID

from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery.commits import Commit, awaited_commit
from adoptui.adoptions.edits import Edit, editing_all
from adoptui.audit.actors import Actor
from adoptui.batches import steps
from adoptui.mechanisms import Diagnosis
from adoptui.repositories.models import PullRequest
from adoptui.repositories.needs import Need

ACTOR = Actor.system("git")
CODES = {
    Commit.UNLIST: diagnoses.AWAITING_PRUNING,
    Commit.RELEASE: diagnoses.AWAITING_PRUNING,
    Commit.RETAIN: diagnoses.AWAITING_RETENTION,
}


def status_of(need: Need, pull: PullRequest | None) -> Diagnosis:
    """`pull` is the unfinished one of its group."""
    code = CODES.get(need.step, diagnoses.AWAITING_GIT)
    if need.placement and need.is_met:
        merged = need.placement.pull_request
        if need.adoption.is_foreign and code == diagnoses.AWAITING_PRUNING and not merged:
            return diagnoses.awaiting_pruning(need.adoption.crs[-1])  # its file is not in the folder
        news = f"Pull request #{merged.number} is merged" if merged else "The repository has the change"
        hint = diagnoses.NOT_PRUNED if code == diagnoses.AWAITING_PRUNING else diagnoses.NOT_APPLIED
        return Diagnosis(code, f"{news}, and the cluster does not show it yet.", f"If this lasts, {hint}")
    if pull and (conflict := pull.conflicts.get(need.key)):
        fix = "Mend that file on the base branch, or make the change yourself. adoptui looks again by itself."
        return Diagnosis("git_conflict", conflict, fix)
    if pull and pull.number and pull.fault:
        return Diagnosis("git_conflict", pull.fault, f"Revert those commits: {pull.url}")
    if pull and pull.number and need.key in pull.revisions:
        fix = f"Review and merge it: {pull.url}. Closing it cancels this step."
        return Diagnosis(code, f"Waiting for pull request #{pull.number} to be merged.", fix)
    return Diagnosis(
        code, "Its pull request opens once the rest of its batch is ready.", "Nothing to do yet."
    )


class News:
    """The statuses that adoptions do not have yet."""

    def __init__(self) -> None:
        self._statuses: dict[UUID, tuple[Commit, Diagnosis]] = {}

    def add(self, need: Need, status: Diagnosis) -> None:
        if need.adoption.git_status != asdict(status) and awaited_commit(need.adoption) == need.step:
            self._statuses[need.adoption.pk] = need.step, status

    def tell(self) -> None:
        for chunk in steps.each_step(list(self._statuses)):
            with editing_all(chunk, ACTOR) as edits:
                for pk, edit in edits.items():
                    step, status = self._statuses[pk]
                    if awaited_commit(edit.adoption) == step:
                        _set(edit, status)


def clear(ids: Sequence[UUID]) -> None:
    for chunk in steps.each_step(ids):
        with editing_all(chunk, ACTOR) as edits:
            for edit in edits.values():
                _set(edit, None)


def _set(edit: Edit, status: Diagnosis | None) -> None:
    """Any other diagnosis says more, and stays."""
    adoption = edit.adoption
    is_shown = adoption.diagnosis_code in diagnoses.GIT_WAITS or adoption.diagnosis == adoption.git_status
    edit.update(git_status=status and asdict(status))
    if is_shown and (status or awaited_commit(adoption)):
        cr, is_removal = adoption.crs[-1], bool(adoption.export_hold)
        edit.diagnose(status or (diagnoses.awaiting_pruning if is_removal else diagnoses.awaiting_commit)(cr))
    elif adoption.due_at and (is_shown or adoption.changed_by_handover):
        edit.schedule()  # its own job words the diagnosis
