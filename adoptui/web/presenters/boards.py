"""A board's steps as buttons, and its counts as a bar."""

from dataclasses import dataclass
from itertools import accumulate

from django.urls import reverse

from adoptui.inventory.models import OwnerKind, Triage
from adoptui.stacks.boards import BATCH, Board
from adoptui.stacks.next_steps import NextStep
from adoptui.stacks.stages import Step
from adoptui.web.presenters.states import look_of

MAX_IDS_IN_URL = 200
# The button's label and icon, and what the step does.
WORDING = {
    Step.APPROVE: ("Review the request", "user-check", "A second person must approve {rows}."),
    Step.MERGE: ("Merge", "git-pull-request", "Git must deliver the manifests of {rows}."),
    Step.FIX: ("See what is wrong", "triangle-alert", "Something is wrong with {rows}."),
    Step.WAIT: ("Watch the progress", "hourglass", "The controllers are at work on {rows}."),
    Step.ADOPT: ("Adopt", "link", "Have custom resources observe {rows}. That changes nothing in AWS."),
    Step.LET_GO: ("Let go", "unlink", "Have {tool} forget {rows}, and destroy nothing."),
    Step.PROMOTE: ("Promote…", "arrow-up", "Put the controllers in charge of {rows}. You see a plan first."),
    Step.ADOPT_SKIPPED: (
        "Adopt again",
        "link",
        'A batch skipped {rows}. Mend the cause, or mark it "will not adopt".',
    ),
    Step.READ_EVIDENCE: ("Read the evidence", "shield-check", "AWS was read around the handover of {rows}."),
    Step.SCAN: ("Scan", "radar", "No scan has found {rows}."),
}
CHANGING = (Step.ADOPT, Step.ADOPT_SKIPPED, Step.PROMOTE, Step.SCAN)  # their pages are for operators


@dataclass(frozen=True)
class Button:
    step: Step
    label: str
    icon: str
    text: str
    url: str
    is_post: bool

    @property
    def needs_operator(self) -> bool:
        return self.step in CHANGING


@dataclass(frozen=True)
class Segment:
    tone: str
    start: str  # as percentages
    width: str


def board_url(kind: str, name: str, route: str = "web:board") -> str:
    return reverse(route, query={"batch": name} if kind == BATCH else {"owner": kind, "stack": name})


def button_for(board: Board, step: NextStep) -> Button:
    label, icon, text = WORDING[step.step]
    if step.step == Step.MERGE:
        label = "Open the pull request" if step.pull_request else "Get the manifests"
    rows = "1 address" if len(step.rows) == 1 else f"{len(step.rows):,} addresses"
    tool = OwnerKind(step.source[0]).label if step.source else ""
    is_post = step.step == Step.PROMOTE and bool(step.batch)
    return Button(step.step, label, icon, text.format(rows=rows, tool=tool), _url(board, step), is_post)


def segments(board: Board) -> list[Segment]:
    """The furthest stage first, so that the bar fills from the left."""
    shares = {
        stage: 100 * count / len(board.rows) for stage, count in reversed(board.counts.items()) if count
    }
    starts = accumulate(shares.values(), initial=0.0)
    return [
        Segment(look_of(stage).tone, f"{start:.2f}%", f"{share:.2f}%")
        for (stage, share), start in zip(shares.items(), starts, strict=False)
    ]


def _url(board: Board, step: NextStep) -> str:
    if step.step in (Step.ADOPT, Step.ADOPT_SKIPPED):
        return reverse("web:new-batch", query=_selection(board, step))
    if step.source:
        return board_url(*step.source, "web:let-go")
    if step.step == Step.SCAN:
        return reverse("web:new-scan")
    if step.pull_request:
        return step.pull_request
    if step.batch and step.step != Step.FIX:
        routes = {Step.PROMOTE: "web:batch-plan-promotion", Step.READ_EVIDENCE: "web:batch-report"}
        anchor = "export" if step.step == Step.MERGE else None
        return reverse(routes.get(step.step, "web:batch"), args=[step.batch], fragment=anchor)
    routes = {Step.PROMOTE: "web:promotion", Step.READ_EVIDENCE: "web:report"}
    return reverse(routes.get(step.step, "web:adoption"), args=[step.adoption])


def _selection(board: Board, step: NextStep) -> dict[str, object]:
    """By filter where that selects them, since it names the batch and has no limit."""
    subjects = (row.parent or row.resource for row in step.rows)
    if any(resource and [board.kind, board.name] in resource.holders for resource in subjects):
        stated = {"owner": board.kind, "stack": board.name, "triage": Triage.LEFT.value}
        return {"all": "1", **{f"filter.{name}": value for name, value in stated.items()}}
    return {"resource": step.resources[:MAX_IDS_IN_URL]}
