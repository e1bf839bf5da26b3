from adoptui.adoptions import worker
from adoptui.jobs.app import ADVANCE_ADOPTION

from .base import task


@task(ADVANCE_ADOPTION)
def advance_adoption(adoption_id: str) -> None:
    worker.advance(adoption_id)
