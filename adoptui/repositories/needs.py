"""What a cluster's adoptions need of its base branch just now."""

import hashlib
import json
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from adoptui.adoptions.delivery import THROUGH_GIT
from adoptui.adoptions.delivery.commits import MAY_AWAIT_COMMIT, Commit, awaited_commit, is_being_prepared
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.queries import ids_of, load_many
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
    def group(self) -> tuple[UUID, str]:
        """Those of one group share a pull request."""
        return self.adoption.batch_id or self.adoption.pk, self.step

    @property
    def is_met(self) -> bool:
        return bool(self.placement and self.placement.revision == self.revision)


@dataclass(frozen=True)
class Needs:
    all: list[Need]
    unready: set[UUID]  # the batches whose step is not whole yet
    outdated: list[UUID]  # the adoptions that need nothing, and still have a pull request's status

    def is_ready(self, need: Need) -> bool:
        """Taking control back waits for nothing."""
        return need.step == Commit.DEMOTE or need.adoption.batch_id not in self.unready


def needs_of(cluster: Cluster) -> Needs:
    unready = _batches_with_more_to_come(cluster)  # first, or one that has just come would be missed
    placements = Placement.objects.filter(adoption__cluster=cluster, adoption__delivery__in=THROUGH_GIT)
    update_if_any(placements.filter(step=Commit.PROMOTE, adoption__mode=Mode.MANAGE), step="")
    rows = Adoption.objects.filter(cluster=cluster, delivery__in=THROUGH_GIT).order_by()
    rows = rows.filter(MAY_AWAIT_COMMIT | Q(pk__in=placements.filter(MAY_NEED_UNDOING).values("pk")))
    adoptions = load_many(ids_of(rows))
    placed = {row.pk: row for row in placements.filter(adoption__in=rows).select_related("pull_request")}
    unready |= {
        adoption.batch_id for adoption in adoptions if adoption.batch_id and is_being_prepared(adoption)
    }
    steps = {a: awaited_commit(a) or _undoing(a, placed.get(a.pk)) for a in adoptions}
    needs = [Need(a, step, _revision(a, step), placed.get(a.pk)) for a, step in steps.items() if step]
    return Needs(needs, unready, [a.pk for a, step in steps.items() if a.git_status and not step])


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=repr).encode()).hexdigest()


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
