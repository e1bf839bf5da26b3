"""Records what has become of a pull request, for it and for its adoptions."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from adoptui.adoptions.delivery.commits import Commit, awaited_commit
from adoptui.adoptions.delivery.declining import decline
from adoptui.adoptions.edits import Edit, editing_all
from adoptui.adoptions.states import ENDED
from adoptui.audit.services import record
from adoptui.batches import steps
from adoptui.core.rows import chunks, save_fields
from adoptui.git.errors import GitError
from adoptui.git.forges import Forge, Proposal
from adoptui.repositories.models import Placement, PullRequest, PullRequestState
from adoptui.repositories.statuses import ACTOR


def follow(pull: PullRequest, forge: Forge) -> Proposal | None:
    """Asks the forge. None if that has no such pull request yet."""
    if pull.number:
        proposal = _get(pull, pull.number, forge)
    elif found := (forge.find(pull.branch) if pull.own_commits else None):
        note_offered(pull, proposal := found)  # by a worker that was stopped before it could say so
    else:
        return None
    if proposal.state != "open":
        _end(pull, forge, proposal)
    return proposal


def withdraw(pull: PullRequest, forge: Forge) -> None:
    """Closes one that nothing needs any more, which cancels nothing."""
    if pull.number is None:
        pull.delete()
        return
    save_fields(pull, revisions={})
    _end(pull, forge, forge.close(pull.number))


def note_offered(pull: PullRequest, proposal: Proposal) -> None:
    """Its adoptions become those that its branch now holds. Run again after a crash, this does the rest."""
    links = PullRequest.adoptions.through.objects.filter(pullrequest=pull)
    linked, held = set(links.values_list("adoption", flat=True)), set(map(UUID, pull.revisions))
    facts = {"url": proposal.url, "commit": pull.head}
    for chunk in chunks(list(linked - held)):
        links.filter(adoption__in=chunk).delete()
    for chunk in steps.each_step(sorted(held - linked)):
        with editing_all(chunk, ACTOR) as edits:
            pull.adoptions.add(*(edit.adoption for edit in edits.values()))
            for edit in edits.values():
                edit.audit("pull_request_opened", {}, facts)
    verb = "renewed" if pull.number else "opened"
    with transaction.atomic():
        save_fields(pull, number=proposal.number, url=proposal.url, state=PullRequestState.OPEN)
        _record(pull, verb, facts | {"title": pull.title})


def note_placed(placements: Sequence[Placement]) -> None:
    columns = ["step", "revision", "pull_request"]
    Placement.objects.bulk_create(
        placements, update_conflicts=True, unique_fields=["adoption"], update_fields=columns
    )


def _get(pull: PullRequest, number: int, forge: Forge) -> Proposal:
    """One that somebody has deleted counts as closed."""
    try:
        return forge.get(number)
    except GitError as error:
        if error.code != "repository_not_found":
            raise
    forge.check()
    return Proposal(number, pull.url, "closed", head="")


def _end(pull: PullRequest, forge: Forge, proposal: Proposal) -> None:
    is_merged = proposal.state == "merged"
    if pull.step == Commit.PROMOTE and not is_merged and proposal.head:  # it could be opened again
        forge.set_status(proposal.head, "failure", "This promotion has ended. Ask for it again in adoptui.")
    with transaction.atomic():
        ending = {"merge_commit": proposal.merge_commit, "merged_by": proposal.merged_by}
        save_fields(pull, state=proposal.state, head=proposal.head, ended_at=timezone.now(), **ending)
        facts = {"url": pull.url, "commit": pull.merge_commit or None, "merged_by": pull.merged_by or None}
        for chunk in chunks(pull.adoption_ids):
            with editing_all(chunk, ACTOR) as edits:
                for edit in edits.values():
                    edit.audit(f"pull_request_{proposal.state}", {}, facts)
                (_merged if is_merged else _declined)(pull, list(edits.values()))
        _record(pull, proposal.state, facts)


def _merged(pull: PullRequest, edits: Sequence[Edit]) -> None:
    """No revision, since it may have been merged just before a renewal. The base branch will tell."""
    note_placed([Placement(adoption=edit.adoption, step=pull.step, pull_request=pull) for edit in edits])


def _declined(pull: PullRequest, edits: Sequence[Edit]) -> None:
    edits = [edit for edit in edits if str(edit.adoption.pk) in pull.revisions]
    Placement.objects.filter(adoption__in=[e.adoption for e in edits if e.adoption.state in ENDED]).delete()
    for edit in edits:
        if awaited_commit(edit.adoption) == pull.step:
            decline(edit, Commit(pull.step), f"Its pull request #{pull.number} was closed.")
    # What cannot be cancelled is not asked for again.
    remaining = (edit.adoption for edit in edits if edit.adoption.state not in ENDED)
    note_placed(
        [Placement(adoption=adoption, revision=pull.revisions[str(adoption.pk)]) for adoption in remaining]
    )


def _record(pull: PullRequest, verb: str, facts: dict[str, Any]) -> None:
    record(ACTOR, f"pull_request.{verb}", str(pull), after=facts)
