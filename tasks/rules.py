from adoptui.jobs.app import RUN_RULE
from adoptui.jobs.lanes import Lanes
from adoptui.rules import worker

from .base import task

# Two rules that match one resource take turns, so the second finds it adopted.
_lanes = Lanes(worker.run, 1)


@task(RUN_RULE)
def run_rule(rule_id: str) -> None:
    _lanes.run(rule_id)
