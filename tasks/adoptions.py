from adoptui.adoptions.attach import job as attachments
from adoptui.adoptions.drift import job as baselines
from adoptui.adoptions.jobs import worker
from adoptui.adoptions.models import Adoption
from adoptui.jobs.app import ADVANCE_ADOPTION, ATTACH, READ_SETTINGS
from adoptui.jobs.lanes import Lanes

from .base import task

AT_ONCE_IN_A_CLUSTER = 4
READS_AT_ONCE = 2

_lanes = Lanes(worker.advance, AT_ONCE_IN_A_CLUSTER)
_reads = Lanes(baselines.advance, READS_AT_ONCE)
_attachments = Lanes(attachments.advance, 1)


@task(ADVANCE_ADOPTION)
def advance_adoption(adoption_id: str) -> None:
    for cluster_id in Adoption.objects.filter(pk=adoption_id).order_by().values_list("cluster", flat=True):
        _lanes.run(adoption_id, cluster_id)


@task(READ_SETTINGS)
def read_settings(adoption_id: str) -> None:
    _reads.run(adoption_id)


@task(ATTACH)
def attach(attachment_id: str) -> None:
    _attachments.run(attachment_id)
