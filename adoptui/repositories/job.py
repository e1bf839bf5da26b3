"""A folder's job. Each round follows the open pull requests, and opens or renews what is needed."""

import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.models import Adoption
from adoptui.core.outages import is_database_away
from adoptui.core.problems import Refused
from adoptui.core.rows import update_if_any
from adoptui.git.clone import Clone
from adoptui.git.errors import GitError
from adoptui.git.forges import FORGES
from adoptui.jobs.leases import claim
from adoptui.kube import KubeError
from adoptui.mechanisms import Diagnosis
from adoptui.mechanisms.names import slug
from adoptui.repositories import outcomes, statuses
from adoptui.repositories.models import Folder, PullRequest, Repository
from adoptui.repositories.needs import Group, Need, Needs, needs_of
from adoptui.repositories.proposing import Base, Proposer

POLL = timedelta(seconds=10)
POLL_FOR_EACH = timedelta(seconds=1)  # open pull request, which keeps within a forge's rate limit
GATHERING = timedelta(seconds=0.5)
OF_THE_WHOLE_FORGE = ("forge_unreachable", "forge_rate_limited", "git_token_rejected")
CRASHED = Diagnosis("internal_error", "The job for this repository crashed.", "Look for it in adoptui's log.")

logger = logging.getLogger(__name__)


def advance(folder_id: int | str) -> None:
    with claim(Folder.objects.select_related("cluster", "repository"), folder_id) as folder:
        if folder is None:
            return
        row = Folder.objects.filter(pk=folder.pk)
        pause = max(POLL, folder.cluster.pull_requests.filter(ended_at=None).count() * POLL_FOR_EACH)
        row.update(due_at=timezone.now() + pause)  # first, so that a change meanwhile brings it forward
        try:
            while _round(folder):
                pass
        except Exception as error:
            if is_database_away(error):
                raise
            _postpone(folder, error)
        else:
            row.update(attempts=0, diagnosis=None)


def follow_adoption(adoption: Adoption, **_: Any) -> None:
    if not delivery_of(adoption).is_direct:
        transaction.on_commit(partial(_bring_forward, adoption.cluster_id))


def clone_of(repository: Repository, name: str = "none") -> Clone:
    folder = settings.DATA_DIR / "clones" / name
    return Clone(folder, repository.url, FORGES[repository.forge].git_user, repository.token())


def _bring_forward(cluster_id: int) -> None:
    """Not after a failure: the forge may have asked for time."""
    soon = timezone.now() + GATHERING
    update_if_any(
        Folder.objects.filter(cluster=cluster_id, diagnosis__isnull=True, due_at__gt=soon), due_at=soon
    )


def _round(folder: Folder) -> bool:
    """Whether a pull request has ended, so that there is more to do."""
    news = statuses.News()
    # First: what is still open later was open when these were read.
    needs = needs_of(folder.cluster, on_met=lambda need: news.add(need, statuses.status_of(need, None)))
    pulls = {(pull.subject, pull.step): pull for pull in folder.cluster.pull_requests.filter(ended_at=None)}
    if pulls or needs.unmet:
        forge, heads = folder.repository.connect(), {}
        for group, pull in pulls.items():
            heads[group] = proposal.head if (proposal := outcomes.follow(pull, forge)) else pull.head
        if any(pull.ended_at for pull in pulls.values()):
            return True
        base, groups = Base(folder, clone_of(folder.repository, str(folder.pk))), _groups(needs, pulls)
        for group in pulls.keys() - groups.keys():
            outcomes.withdraw(pulls[group], forge)
        pulls |= {group: _draft(folder, *group) for group in groups if group not in pulls}
        _run_each(partial(Proposer(pulls[g], groups[g], base, forge).run, heads.get(g, "")) for g in groups)
        if any(pull.ended_at or not pull.pk for pull in pulls.values()):
            return True
    statuses.clear(needs.outdated)
    for need in needs.unmet:
        news.add(need, statuses.status_of(need, pulls.get(need.group)))
    news.tell()
    return False


def _run_each(steps: Iterable[Callable[[], None]]) -> None:
    """A fault of one pull request must not hold up another, which may be a demotion."""
    failures: list[Exception] = []
    for step in steps:
        try:
            step()
        except (GitError, KubeError, Refused) as error:
            if isinstance(error, GitError) and error.code in OF_THE_WHOLE_FORGE:
                raise
            failures.append(error)
    if failures:
        raise failures[0]


def _groups(needs: Needs, pulls: dict[Group, PullRequest]) -> dict[Group, list[Need]]:
    groups = defaultdict(list)
    for need in needs.unmet:
        if needs.is_ready(need) or ((pull := pulls.get(need.group)) and need.key in pull.revisions):
            groups[need.group].append(need)
    return groups


def _draft(folder: Folder, subject: UUID, step: str) -> PullRequest:
    branch = f"adoptui/{slug(folder.cluster.name, 63)}/{step}-{secrets.token_hex(4)}"
    return folder.cluster.pull_requests.create(
        repository=folder.repository, subject=subject, step=step, branch=branch
    )


def _postpone(folder: Folder, error: Exception) -> None:
    """It never gives up. Adoptions hear of it from the second failure in a row."""
    cause = diagnoses.will_try_again(_cause_of(folder, error))
    asked = timedelta(seconds=error.retry_after or 0) if isinstance(error, GitError) else timedelta()
    due_at = max(folder.next_attempt_at(), timezone.now() + asked)
    Folder.objects.filter(pk=folder.pk).update(diagnosis=asdict(cause), due_at=due_at)
    if folder.diagnosis:
        news = statuses.News()
        for need in needs_of(folder.cluster).unmet:
            news.add(need, cause)
        news.tell()


def _cause_of(folder: Folder, error: Exception) -> Diagnosis:
    match error:
        case GitError():
            return Diagnosis(error.code, f"{folder.repository}: {error.message}", error.fix)
        case KubeError():
            return diagnoses.cluster_trouble(error)
        case Refused():
            return Diagnosis(error.errors[0].code, str(error), "")
    logger.error("The job for the folder %s crashed", folder, exc_info=error)
    return CRASHED
