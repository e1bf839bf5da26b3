"""What to do next on a board, and where."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from adoptui.core.rows import chunks
from adoptui.repositories.models import PullRequest, PullRequestState
from adoptui.stacks.rows import Row
from adoptui.stacks.stages import Step


@dataclass(frozen=True)
class NextStep:
    step: Step
    rows: list[Row]
    # Where the rows have several batches or stacks, these name the one with the most.
    batch: UUID | None = None
    adoption: UUID | None = None
    source: tuple[str, str] | None = None  # the kind and name of what is to let go
    pull_request: str = ""  # the URL of an open one

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def resources(self) -> list[int]:
        """To adopt a part is to adopt its parent."""
        found = (r for row in self.rows for r in (row.parent, row.resource) if r)
        return list(dict.fromkeys(resource.id for resource in found))


def next_step(step: Step, rows: list[Row], own: tuple[str, str] | None) -> NextStep:
    """`own` is the kind and name of the board's stack, unless it is a batch's."""
    if step == Step.LET_GO:
        return NextStep(step, rows, source=_holder(rows, own))
    adoptions = [row.adoption for row in rows if row.adoption]
    if not adoptions:
        return NextStep(step, rows)
    ((batch, _),) = Counter(adoption.batch_id for adoption in adoptions).most_common(1)
    ids = [adoption.id for adoption in adoptions if adoption.batch_id == batch]
    return NextStep(step, rows, batch, ids[0], pull_request=_pull_request(ids) if step == Step.MERGE else "")


def _pull_request(adoption_ids: list[UUID]) -> str:
    """The oldest that is open."""
    urls = (
        PullRequest.objects.filter(state=PullRequestState.OPEN).order_by("pk").values_list("url", flat=True)
    )
    return next(
        (url for chunk in chunks(adoption_ids) if (url := urls.filter(adoptions__in=chunk).first())), ""
    )


def _holder(rows: list[Row], own: tuple[str, str] | None) -> tuple[str, str]:
    if own and any(row.is_in_source for row in rows):
        return own
    resources = (resource for row in rows for resource in (row.resource, row.parent) if resource)
    return Counter((kind, name) for r in resources for kind, name in r.holders).most_common(1)[0][0]
