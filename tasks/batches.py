from adoptui.batches import worker
from adoptui.batches.models import Batch
from adoptui.batches.plans import job as plans
from adoptui.jobs.app import ADVANCE_BATCH, WORK_OUT_PLAN
from adoptui.jobs.lanes import Lanes

from .base import task

AT_ONCE_IN_A_CLUSTER = 2

_lanes = Lanes(worker.advance, AT_ONCE_IN_A_CLUSTER)
_plans = Lanes(plans.advance, 1)  # a large one holds all its resources' keys in memory


@task(ADVANCE_BATCH)
def advance_batch(batch_id: str) -> None:
    for cluster_id in Batch.objects.filter(pk=batch_id).order_by().values_list("cluster", flat=True):
        _lanes.run(batch_id, cluster_id)


@task(WORK_OUT_PLAN)
def work_out_plan(plan_id: str) -> None:
    _plans.run(plan_id)
