"""The board of a Terraform state, a CloudFormation stack or a batch."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.db.models import QuerySet

from adoptui.batches.models import Batch
from adoptui.core.problems import counted
from adoptui.core.rows import distinct_values
from adoptui.inventory.models import STACK_KINDS, OwnerKind, Resource
from adoptui.owners.models import Claim, Ownership, Stack, TerraformState
from adoptui.stacks.facts import Facts, ResourceFacts, facts_of
from adoptui.stacks.next_steps import NextStep, next_step
from adoptui.stacks.rows import ClaimFacts, Row, rows_of
from adoptui.stacks.stages import Stage, Standing, Step
from adoptui.stacks.standing import standing_of

BATCH = "batch"
STACK = OwnerKind.CLOUDFORMATION.value


@dataclass
class Board:
    kind: str  # an OwnerKind, or BATCH
    name: str
    rows: list[Row]
    gaps: list[str] = field(default_factory=list)  # what it cannot show, and how to mend that
    unlisted: int = 0  # instances that the state has, and whose addresses were not kept
    sources: list[tuple[str, str]] = field(default_factory=list)  # the kind and name of a batch's stacks

    @cached_property
    def counts(self) -> dict[str, int]:
        counts = Counter(row.standing.stage for row in self.rows)
        return {stage.value: counts[stage] for stage in Stage}

    @cached_property
    def by_step(self) -> dict[Step, list[Row]]:
        """The most pressing first."""
        rows = defaultdict(list)
        for row in self.rows:
            rows[row.standing.step].append(row)
        return {step: rows[step] for step in Step if rows[step]}

    @cached_property
    def next_steps(self) -> list[NextStep]:
        own = None if self.kind == BATCH else (self.kind, self.name)
        held = {row.adoption.batch_id for row in self.by_step.get(Step.LET_GO, ()) if row.adoption}
        steps = [next_step(step, rows, own) for step, rows in self.by_step.items()]
        # A batch is promoted as a whole, so one at a time while a stack still holds some of it.
        return [replace(s, batch=None) if s.step == Step.PROMOTE and s.batch in held else s for s in steps]

    @property
    def staying(self) -> int:
        """The rows that no step moves."""
        return sum(row.standing.step in (None, Step.SCAN) for row in self.rows)

    @property
    def is_done(self) -> bool:
        """Whether all that can move is proven. What no scan has found may yet turn out to be movable."""
        movable = {row.standing.stage for row in self.rows if row.standing.step}
        return movable == {Stage.PROVEN} and not self.unlisted

    def at(self, stage: str) -> list[Row]:
        return [row for row in self.rows if not stage or row.standing.stage == stage]


def state_board(state: TerraformState) -> Board:
    claims = Claim.with_former.filter(state=state)
    rows = list(rows_of(_claim_facts(claims), facts_of(claims.values("fingerprint"))))
    board = Board(OwnerKind.TERRAFORM.value, state.name, rows)
    board.unlisted = max(state.instances - sum(row.is_in_source for row in rows), 0)
    if TerraformState.objects.filter(pk=state.pk, dependents__isnull=True).exists():
        unlisted = f", or the addresses of {counted(board.unlisted, 'instance')}" if board.unlisted else ""
        board.gaps.append(
            "An earlier release read this state. It did not keep what depends on what, or the addresses "
            f"that had left the state before then{unlisted}. Upload it again to see all that it has."
        )
    return board


def stack_names() -> list[str]:
    """Stacks of one name share a board, whatever their account and region."""
    tagged = distinct_values(Ownership, "source", kind=STACK)
    return sorted({*tagged, *Stack.objects.values_list("name", flat=True)})


def stack_board(name: str) -> Board | None:
    claims = Claim.with_former.filter(kind=STACK, source=name)
    tagged = Ownership.objects.filter(kind=STACK, source=name, claim=None).order_by()
    listed = _claim_facts(claims)
    by_tag = dict(tagged.values_list("resource__fingerprint", "address"))
    versions = set(Stack.objects.filter(name=name).values_list("version", flat=True))
    if not (versions or by_tag):
        return None
    parents = Resource.objects.filter(fingerprint__in=claims.values("fingerprint")).values("part_of")
    facts = facts_of(claims.values("fingerprint"), tagged.values("resource__fingerprint"), parents.order_by())
    board = Board(STACK, name, list(rows_of(_with_tags(name, listed, by_tag, facts), facts)))
    if not versions:
        board.gaps.append(
            "This stack is known only from the tags on its resources, so those without the tag are missing. "
            "Scan its region, with cloudformation:ListStacks and ListStackResources allowed."
        )
    elif "" in versions:
        board.gaps.append(
            "An earlier release read this stack, and left out the types that adoptui cannot adopt. "
            "Scan its account to see them."
        )
    return board


def batch_board(batch: Batch) -> Board:
    adopted = batch.adoptions.values("fingerprint")
    skipped = Resource.objects.filter(pk__in=batch.skipped.values("resource")).order_by()
    facts = facts_of(adopted, skipped.values("fingerprint"), skipped.values("part_of"))
    claims: dict[str, ClaimFacts] = {}
    for chosen in (adopted, skipped.values("fingerprint")):
        whole = Claim.with_former.filter(kind__in=STACK_KINDS, is_part=False, fingerprint__in=chosen)
        claims |= {claim.fingerprint: claim for claim in _claim_facts(whole)}
    of_skipped = dict(skipped.values_list("pk", "fingerprint"))
    own = dict.fromkeys([*adopted.values_list("fingerprint", flat=True), *of_skipped.values()])
    resources = [facts.resources[key] for key in own if key in facts.resources]
    rows = [_batch_row(resource, claims.get(resource.fingerprint), facts) for resource in resources]
    for item in batch.skipped.exclude(resource__in=skipped.values("pk")):
        reason = " ".join(error["message"] for error in item.errors)
        rows.append(Row(item.name or f"Row {item.row or item.resource}", Standing(Stage.NOT_FOUND, reason)))
    sources = {(claim.kind, claim.source) for claim in claims.values()}
    sources |= {(kind, name) for resource in resources for kind, name in resource.holders}
    return Board(BATCH, str(batch.pk), sorted(rows, key=lambda row: row.address), sources=sorted(sources))


def _batch_row(resource: ResourceFacts, claim: ClaimFacts | None, facts: Facts) -> Row:
    parent = facts.covering_parent(resource)
    subject = parent or resource
    standing = standing_of(
        subject, facts, resource.holders or subject.holders, was_let_go=bool(claim and claim.let_go_at)
    )
    address = claim.address if claim else resource.name
    return Row(address, standing, resource, facts.adoptions.get(subject.fingerprint), parent)


def _claim_facts(claims: QuerySet[Claim]) -> list[ClaimFacts]:
    return list(map(ClaimFacts._make, claims.order_by().values_list(*ClaimFacts._fields)))


def _with_tags(
    name: str, listed: list[ClaimFacts], by_tag: dict[str, str], facts: Facts
) -> Iterator[ClaimFacts]:
    """A tag finds a resource whose physical ID names nothing, or whose stack could not be listed."""
    matched = {claim.fingerprint for claim in listed}
    spare = defaultdict(list)
    for fingerprint, address in sorted(by_tag.items()):
        if fingerprint not in matched and not facts.resources[fingerprint].gone_at:
            spare[address].append(fingerprint)
    for claim in listed:
        is_lost = not claim.fingerprint and spare[claim.address]
        yield claim._replace(fingerprint=spare[claim.address].pop()) if is_lost else claim
    for address, fingerprints in spare.items():
        for resource in (facts.resources[fingerprint] for fingerprint in fingerprints):
            # The negative number keeps apart the same logical ID in two accounts.
            yield ClaimFacts(
                STACK, name, address or resource.name, -resource.id, fingerprint=resource.fingerprint
            )
