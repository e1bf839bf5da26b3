"""What a cluster's adoptions need of its base branch just now."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from adoptui.adoptions.delivery import THROUGH_GIT
from adoptui.adoptions.delivery.commits import MAY_AWAIT_COMMIT, Commit, awaited_commit, is_being_prepared
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.queries import load_in_parts
from adoptui.adoptions.states import ENDED, Mode, State
from adoptui.batches import trials
from adoptui.batches.models import Batch, BatchState, Verb
from adoptui.clusters.models import Cluster
from adoptui.core.rows import update_if_any
from adoptui.repositories.models import Placement

# Git was given a step, and the adoption may have gone back on it before the cluster showed it.
MAY_NEED_UNDOING = (
    Q(step=Commit.PROMOTE, adoption__mode=Mode.OBSERVE) | Q(step=Commit.UNLIST) | Q(adoption__state__in=ENDED)
)
# It needs its first commit or none, and no pull request has been about it.
NEW = Q(state=State.WAITING, pending_step="", export_hold="", git_status__isnull=True, placement__isnull=True)
LARGE = ("pull_request__revisions", "pull_request__conflicts")  # they would be read again for each adoption

Group = tuple[UUID, str]  # a batch or a single adoption, and a step


@dataclass(frozen=True)
class Need:
    adoption: Adoption
    step: Commit
    revision: str  # changes whenever the files for that step do
    placement: Placement | None

    @property
    def key(self) -> str:
        return str(self.adoption.pk)

    @property
    def group(self) -> Group:
        """Those of one group share a pull request."""
        return self.adoption.batch_id or self.adoption.pk, self.step

    @property
    def is_met(self) -> bool:
        return bool(self.placement and self.placement.revision == self.revision)


@dataclass(frozen=True)
class Needs:
    unmet: list[Need]  # of each group, as many as its pull request holds
    unready: set[UUID]  # the batches whose step is not whole yet
    outdated: list[UUID]  # the adoptions that still have a status, though no pull request is about them

    def is_ready(self, need: Need) -> bool:
        """Taking control back waits for nothing."""
        return need.step == Commit.DEMOTE or need.adoption.batch_id not in self.unready


class _Room:
    """What each group's pull request has room for. Whatever it already holds keeps its place."""

    def __init__(self, cluster: Cluster) -> None:
        pulls = cluster.pull_requests.filter(ended_at=None)
        self._keys: defaultdict[Group, set[str]] = defaultdict(set)
        for subject, step, *named in pulls.values_list("subject", "step", "revisions", "conflicts"):
            self._keys[subject, step].update(*named)

    def is_there_for(self, group: Group, key: str) -> bool:
        return len(self._keys[group]) < settings.PULL_REQUEST_SIZE or key in self._keys[group]

    def take(self, need: Need) -> bool:
        if has_room := self.is_there_for(need.group, need.key):
            self._keys[need.group].add(need.key)
        return has_room


def needs_of(cluster: Cluster, on_met: Callable[[Need], None] = lambda need: None) -> Needs:
    """Those that are met can be too many to keep, so they only go to `on_met`."""
    # The batches first, or an adoption that has just come would be missed.
    needs, room = Needs([], _batches_with_more_to_come(cluster), []), _Room(cluster)
    placements = Placement.objects.filter(adoption__cluster=cluster, adoption__delivery__in=THROUGH_GIT)
    update_if_any(placements.filter(step=Commit.PROMOTE, adoption__mode=Mode.MANAGE), step="")
    for part in load_in_parts(_candidates(cluster, placements.filter(MAY_NEED_UNDOING), room)):
        placed = Placement.objects.select_related("pull_request").defer(*LARGE).in_bulk([a.pk for a in part])
        needs.unready.update(a.batch_id for a in part if a.batch_id and is_being_prepared(a))
        for adoption in part:
            need = _need_of(adoption, placed.get(adoption.pk))
            if need and need.is_met:
                on_met(need)
            elif need and room.take(need):
                needs.unmet.append(need)
            elif adoption.git_status:
                needs.outdated.append(adoption.pk)
    return needs


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=repr).encode()).hexdigest()


def _candidates(cluster: Cluster, undoable: QuerySet[Placement], room: _Room) -> Iterator[UUID]:
    """Without most of a large batch's new adoptions, which can only wait for their turn."""
    rows = Adoption.objects.filter(cluster=cluster, delivery__in=THROUGH_GIT)
    rows = rows.filter(MAY_AWAIT_COMMIT | Q(pk__in=undoable.values("pk")))
    being_accepted = set(
        Batch.objects.filter(cluster=cluster).exclude(plan=None).values_list("pk", flat=True)
    )
    rows = rows.annotate(is_new=ExpressionWrapper(NEW, BooleanField())).order_by("batch_position", "pk")
    for pk, batch, is_new in rows.values_list("pk", "batch_id", "is_new"):
        if not (is_new and batch) or (
            batch not in being_accepted and room.is_there_for((batch, Commit.ADOPT), str(pk))
        ):
            yield pk


def _need_of(adoption: Adoption, placement: Placement | None) -> Need | None:
    step = awaited_commit(adoption) or _undoing(adoption, placement)
    return Need(adoption, step, _revision(adoption, step), placement) if step else None


def _undoing(adoption: Adoption, placement: Placement | None) -> Commit | None:
    if placement is None or adoption.is_detached or (adoption.is_foreign and adoption.state in ENDED):
        return None
    if adoption.state in ENDED:
        return Commit.RELEASE
    if adoption.is_under_way or adoption.state in (State.QUEUED, State.RELEASING) or adoption.export_hold:
        return None
    if placement.step == Commit.PROMOTE and adoption.mode == Mode.OBSERVE:
        return Commit.DEMOTE
    return Commit.ADOPT if placement.step == Commit.UNLIST else None


def _revision(adoption: Adoption, step: Commit) -> str:
    request = adoption.pending.mark if adoption.pending else adoption.state_since
    return digest_of(step, request, adoption.manifest)


def _batches_with_more_to_come(cluster: Cluster) -> set[UUID]:
    running = Batch.objects.filter(cluster=cluster, state=BatchState.RUNNING, delivery__in=THROUGH_GIT)
    return {b.pk for b in running if b.is_taking_steps or b.unsent.exists() or _has_more_to_promote(b)}


def _has_more_to_promote(batch: Batch) -> bool:
    """Not those that wait for the first of their kind to be proven."""
    operations = batch.operations.filter(finished_at=None, action__in=[Verb.PROMOTE, Verb.APPROVE])
    return any(trials.next_items(batch, operation, 1) for operation in operations)
