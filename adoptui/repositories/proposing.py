"""Brings one pull request to what its adoptions need. It can be run again after a crash at any point."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone

from adoptui.adoptions.delivery.commits import Commit
from adoptui.adoptions.delivery.exports import entries_of
from adoptui.adoptions.delivery.files import files_of, withdrawn_files
from adoptui.adoptions.diagnoses import AWS_UNREAD
from adoptui.adoptions.promotion.reads import pause_while_offered
from adoptui.adoptions.states import ENDED
from adoptui.core.rows import chunks, save_fields
from adoptui.git.clone import Clone
from adoptui.git.forges import Forge
from adoptui.git.forges.base import StatusState
from adoptui.manifests import folders
from adoptui.manifests.files import ManifestFile
from adoptui.manifests.folders import Contents, Result, Update
from adoptui.repositories import descriptions, outcomes
from adoptui.repositories.models import Folder, Placement, PullRequest
from adoptui.repositories.needs import Need, digest_of

MISSED_READS = 3  # after so many, a promotion is no longer known to be safe
IN_THE_WAY = "Somebody's commits on the branch {branch} conflict with what adoptui must change there."


@dataclass
class Base:
    """The base branch, as one round sees it."""

    folder: Folder
    clone: Clone

    @cached_property
    def commit(self) -> str:
        self.clone.open()
        return self.clone.fetch(self.folder.repository.branch, "base")

    @cached_property
    def version(self) -> str:
        return self.clone.version_of(self.commit, self.folder.path)

    @cached_property
    def contents(self) -> Contents:
        return self.read(self.commit)

    def read(self, commit: str) -> Contents:
        return self.clone.read(commit, self.folder.path, folders.is_read)


class Proposer:
    def __init__(self, pull: PullRequest, needs: Sequence[Need], base: Base, forge: Forge) -> None:
        self._pull, self._needs, self._base, self._forge = pull, needs, base, forge
        self._revisions = {need.key: need.revision for need in needs}

    def run(self, head: str) -> None:
        """`head` is the commit that the forge has for it, if it is open."""
        pull = self._pull
        if pull.step == Commit.PROMOTE and not pull.revisions.items() <= self._revisions.items():
            self._report(head, "failure", "AWS or the request has changed. adoptui is renewing this.")
        if pull.inputs != self._inputs(head):
            if not self._renew():
                return
            save_fields(pull, inputs=self._inputs(pull.head))
        self._report(pull.head, *self._verdict())

    def _inputs(self, head: str) -> str:
        return digest_of(self._revisions, self._base.version, head)

    def _renew(self) -> bool:
        """False if that was the end of it."""
        pull, files = self._pull, self._files()
        offered, update = self._sort_out(files)
        if not offered and (pull.number or not pull.conflicts):
            outcomes.withdraw(pull, self._forge)
            return False
        if not offered:
            return True
        adoptions = [need.adoption for need in offered]
        title = descriptions.title_of(pull.step, adoptions)
        is_pushed = self._push(update, title)
        manifests = [file for need in offered for file in files[need.key]]
        is_sound = is_pushed and (pull.head in pull.own_commits or self._holds(pull.head, manifests))
        save_fields(pull, fault="" if is_sound else IN_THE_WAY.format(branch=pull.branch))
        if is_pushed:
            save_fields(pull, title=title, revisions={need.key: need.revision for need in offered})
            left_out = [(n.adoption, why) for n in self._needs if (why := pull.conflicts.get(n.key))]
            self._describe(descriptions.body_of(pull.step, adoptions, left_out, self._forge.max_body))
        return True

    def _files(self) -> dict[str, list[ManifestFile]]:
        step, adoptions = Commit(self._pull.step), [need.adoption for need in self._needs]
        if step in (Commit.UNLIST, Commit.RELEASE):
            return {str(adoption.pk): withdrawn_files(adoption) for adoption in adoptions}
        files = files_of(entries_of(dict.fromkeys(adoptions, False)), step)
        return {str(adoption.pk): own for adoption, own in files.items()}

    def _sort_out(self, files: dict[str, list[ManifestFile]]) -> tuple[list[Need], Update]:
        """Those that the pull request is to hold. The rest conflict, or the base branch has them already."""
        update = folders.update(
            self._base.contents, (file for need in self._needs for file in files[need.key])
        )
        results, conflicts = iter(update.outcomes), {}
        offered: list[Need] = []
        met: list[Need] = []
        for need in self._needs:
            own = [next(results) for _ in files[need.key]]
            if clash := next((outcome for outcome in own if outcome.result == Result.CONFLICT), None):
                conflicts[need.key] = f"adoptui left {clash.path} as it is. {clash.message}"
            else:
                (met if all(outcome.result == Result.UNCHANGED for outcome in own) else offered).append(need)
        _note_met(met)
        save_fields(self._pull, conflicts=conflicts)
        if conflicts:  # an adoption's files go together or not at all
            update = folders.update(
                self._base.contents, (file for need in offered for file in files[need.key])
            )
        return offered, update

    def _push(self, update: Update, message: str) -> bool:
        """Only commits of adoptui's own are ever replaced. False if somebody else's are in the way."""
        pull, clone, base = self._pull, self._base.clone, self._base
        head = clone.head_of(pull.branch) and clone.fetch(pull.branch, "pull")
        diff = digest_of(
            [(path, base.contents.get(path), data) for path, data in sorted(update.writes.items())]
        )
        save_fields(pull, head=head)
        if head and diff == pull.diff:
            return True
        history = clone.commits_since(base.commit, head) if head else []
        own = [commit for commit in history if commit in pull.own_commits]
        is_shared = own != history
        parents = [base.commit, *own[:1]] if is_shared else [base.commit]
        ours = clone.commit(parents, base.folder.path, update.writes, message)
        if (new_head := clone.merge(head, ours, message) if is_shared else ours) is None:
            return False
        save_fields(pull, own_commits=[ours, *own], diff="")
        clone.push(new_head, pull.branch, expected=head)
        save_fields(pull, head=new_head, diff=diff)
        return True

    def _holds(self, commit: str, manifests: Sequence[ManifestFile]) -> bool:
        outcomes = folders.update(self._base.read(commit), manifests).outcomes
        return all(outcome.result == Result.UNCHANGED for outcome in outcomes)

    def _describe(self, body: str) -> None:
        pull = self._pull
        if (
            description := digest_of(pull.title, body, pull.diff, sorted(pull.revisions))
        ) == pull.description:
            return
        if pull.number:
            proposal = self._forge.update(pull.number, pull.title, body)
        else:
            proposal = self._forge.open(pull.branch, self._base.folder.repository.branch, pull.title, body)
        outcomes.note_offered(pull, proposal)
        save_fields(pull, description=description)

    def _verdict(self) -> tuple[StatusState, str]:
        if self._pull.fault:
            return "failure", "This branch is not what adoptui has checked against AWS."
        if self._pull.step != Commit.PROMOTE:  # a rule that requires the status must not hold these up
            return "success", "This step hands no control over."
        oldest = timezone.now() - MISSED_READS * pause_while_offered()
        for adoption in (need.adoption for need in self._needs if need.key in self._pull.revisions):
            read_at = adoption.pending and adoption.pending.read_at
            if not read_at or read_at < oldest or adoption.diagnosis_code == AWS_UNREAD:
                return "pending", "adoptui cannot check AWS or the cluster just now."
        return "success", "AWS still equals this configuration."

    def _report(self, head: str, state: StatusState, words: str) -> None:
        pull = self._pull
        if pull.number and pull.status != (status := f"{head} {state} {words}"):
            save_fields(pull, stale=state != "success", status="")
            self._forge.set_status(head, state, words, descriptions.link_to(self._needs[0].adoption))
            save_fields(pull, status=status)


def _note_met(needs: Sequence[Need]) -> None:
    for chunk in chunks(needs):
        Placement.objects.filter(
            adoption__in=[n.adoption for n in chunk if n.adoption.state in ENDED]
        ).delete()
        outcomes.note_placed([_placement_of(need) for need in chunk if need.adoption.state not in ENDED])


def _placement_of(need: Need) -> Placement:
    merged = need.placement.pull_request if need.placement and need.placement.step == need.step else None
    return Placement(adoption=need.adoption, step=need.step, revision=need.revision, pull_request=merged)
