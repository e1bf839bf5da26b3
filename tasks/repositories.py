from adoptui.jobs.app import ADVANCE_FOLDER
from adoptui.jobs.lanes import Lanes
from adoptui.repositories import job

from .base import task

AT_ONCE = 3

_lanes = Lanes(job.advance, AT_ONCE)


@task(ADVANCE_FOLDER)
def advance_folder(folder_id: str) -> None:
    _lanes.run(folder_id)
