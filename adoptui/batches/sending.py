"""Creates a batch's CRs, a chunk at a time.

A claimed adoption is due under a lease. So whatever this leaves undone, through a refusal or a crash,
its own job takes up: that tells our CR from another's, backs off and explains.
"""

import logging
import threading
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from django.db import connection, transaction
from django.utils import timezone

from adoptui.adoptions.delivery import writes
from adoptui.adoptions.edits import locked_together, with_crs
from adoptui.adoptions.jobs.create import note_created
from adoptui.adoptions.models import Adoption, State
from adoptui.adoptions.preflight.conflicts import rivals_of
from adoptui.adoptions.preflight.gates import check_gates
from adoptui.audit.actors import Actor
from adoptui.batches.models import Batch
from adoptui.batches.request import DEFAULT_PAUSE_AFTER_FAILURES
from adoptui.jobs.leases import holding, lease
from adoptui.kube import KubeError, Unreachable
from adoptui.mechanisms import KubeObject

THREADS = 8
MAX_CLAIMED = 500
RECORDED_TOGETHER = 100

logger = logging.getLogger(__name__)


def send(batch: Batch, most: int, actor: Actor) -> int:
    """How many it claimed. Raises KubeError, and gives back what it did not try, if the cluster is away."""
    token = uuid.uuid4()
    with transaction.atomic():
        next_up = batch.unsent.order_by("batch_position").select_for_update()[: min(most, MAX_CLAIMED)]
        ids = list(next_up.values_list("pk", flat=True))
        claimed = Adoption.objects.filter(pk__in=ids)
        # An old CR must go first, or AWS be read again, which the adoption's own job does.
        own_job = claimed.exclude(may_exist=False, applied_at=None, resource__gone_at=None)
        own_job.update(due_at=timezone.now())
        claimed.filter(due_at=None).update(**lease(token), due_at=timezone.now(), may_exist=True)
    held = claimed.filter(lease_token=token)
    with holding(held):
        adoptions = [adoption for adoption in with_crs(ids) if adoption.lease_token == token]
        sender = _Sender(batch.pause_after_failures or DEFAULT_PAUSE_AFTER_FAILURES, actor)
        try:
            created = sender.create_all(sorted(adoptions, key=lambda adoption: adoption.batch_position or 0))
            while group := dict(islice(created, RECORDED_TOGETHER)):
                with locked_together(group) as current:  # even if released meanwhile: that needs the object
                    for adoption_id, obj in group.items():
                        note_created(current[adoption_id], obj, actor)
        finally:
            sender.finish()
            if unsent := [adoption.pk for adoption in adoptions if adoption.pk not in sender.sent]:
                spared = held.filter(pk__in=unsent, state=State.QUEUED)
                spared.update(may_exist=False, attempts=0)
                spared.exclude(pk__in=sender.refused).update(due_at=None)
    return len(ids)


class _Sender:
    def __init__(self, most_refusals: int, actor: Actor) -> None:
        self.sent: set[uuid.UUID] = set()
        self._most_refusals, self._actor = most_refusals, actor
        self.refused: list[uuid.UUID] = []
        self._halt = threading.Event()
        self._pool = ThreadPoolExecutor(THREADS)

    def create_all(self, adoptions: Sequence[Adoption]) -> Iterator[tuple[uuid.UUID, KubeObject]]:
        """The threads go on while the caller records what they have created."""
        cleared = self._cleared(adoptions)
        for adoption, obj in zip(cleared, self._pool.map(self._create, cleared), strict=True):
            if obj:
                yield adoption.pk, obj

    def finish(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _cleared(self, adoptions: Sequence[Adoption]) -> list[Adoption]:
        """Other CRs and the gates are checked again, since an approval can take weeks."""
        cleared: list[Adoption] = []
        passed, rivals = set(), rivals_of(adoptions)
        for adoption in adoptions:
            place = (adoption.mechanism, adoption.resource.type)
            if adoption.pk not in rivals and (place in passed or self._passes(adoption)):
                passed.add(place)
                cleared.append(adoption)
                continue
            self._refuse(adoption)
            if self._halt.is_set():
                self._halt.clear()  # those before it still go
                break
        return cleared

    def _passes(self, adoption: Adoption) -> bool:
        try:
            gates = check_gates(adoption.cluster, adoption.adapter, adoption.resource.rtype)
        except KubeError as error:
            if isinstance(error, Unreachable):
                raise
            return False
        return not (gates and gates.blocks)

    def _create(self, adoption: Adoption) -> KubeObject | None:
        if self._halt.is_set():
            return None
        self.sent.add(adoption.pk)
        try:
            return writes.create(adoption, self._actor)
        except KubeError as error:
            logger.debug("Adoption %s is left to its own job: %s", adoption.pk, error.message)
            self._refuse(adoption)
            return None
        finally:
            connection.close()  # a repair is audited from this thread

    def _refuse(self, adoption: Adoption) -> None:
        """After enough of them, their own jobs must first show whether the batch is to pause."""
        self.refused.append(adoption.pk)
        if len(self.refused) >= self._most_refusals:
            self._halt.set()
