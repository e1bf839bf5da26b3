"""One row for each address of a stack or a state, from the claims that it made."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from adoptui.adoptions.states import State
from adoptui.catalog import ResourceType
from adoptui.inventory.models import OwnerKind, Triage
from adoptui.owners import keys
from adoptui.owners.terraform.claims import is_known
from adoptui.owners.terraform.parts import controllers_holding, type_of
from adoptui.stacks.facts import AdoptionFacts, Facts, ResourceFacts
from adoptui.stacks.stages import Stage, Standing, Step
from adoptui.stacks.standing import standing_of

TOOLS = dict(OwnerKind.choices)
UNPLACED = "The state does not tell its account or region. Upload the state again, and give them."
UNSCANNED = "No scan has found it. Scan its account and region, or check that it still exists in AWS."
ABANDONED = "It is no longer in the {}, and is not adopted."


class ClaimFacts(NamedTuple):
    kind: str
    source: str
    address: str
    stack: int | None = None
    block: str = ""
    member: int = 0
    is_part: bool = False
    owners_type: str = ""
    family: str = ""
    account_id: str | None = ""
    region: str | None = ""
    fingerprint: str = ""
    let_go_at: object = None


@dataclass(frozen=True)
class Row:
    address: str
    standing: Standing
    resource: ResourceFacts | None = None  # for a part without a row in the inventory, its parent
    adoption: AdoptionFacts | None = None
    parent: ResourceFacts | None = None  # set if it moves with that one's CR
    is_in_source: bool = True

    @property
    def explanation(self) -> str:
        carried = f"It moves with {self.parent.name}, as a part of it." if self.parent else ""
        return f"{carried} {self.standing.reason}".strip()


def rows_of(claims: Iterable[ClaimFacts], facts: Facts) -> Iterator[Row]:
    addresses: defaultdict[tuple[str, int], defaultdict[int, list[ClaimFacts]]]
    addresses = defaultdict(lambda: defaultdict(list))
    for claim in claims:
        addresses[claim.address, claim.stack or 0][claim.member].append(claim)
    for _, members in sorted(addresses.items()):
        # An address that attaches a policy to several roles is only as far as the last of them.
        row = min((_row(own, facts) for own in members.values()), key=lambda r: _RANKS[r.standing.stage])
        if row.is_in_source or row.adoption:
            yield row
        elif row.standing.stage == Stage.FOUND and not row.parent:
            first = next(iter(members.values()))[0]
            left = ABANDONED.format("state" if first.kind == OwnerKind.TERRAFORM else "stack")
            yield replace(row, standing=replace(row.standing, reason=f"{left} {row.standing.reason}".strip()))


_RANKS = {stage: rank for rank, stage in enumerate(Stage)}


def _row(claims: Sequence[ClaimFacts], facts: Facts) -> Row:
    first, is_in_source = claims[0], not claims[0].let_go_at
    found = [(c, facts.resources[c.fingerprint]) for c in claims if c.fingerprint in facts.resources]
    own = next((resource for claim, resource in found if not claim.is_part), None)
    parents = [resource for claim, resource in found if claim.is_part]
    parent = (
        None if own and own.fingerprint in facts.adoptions else _carrier(first.block, own, parents, facts)
    )
    if own and first.kind == OwnerKind.CLOUDFORMATION:  # its claims name no parents
        parent = facts.covering_parent(own)
    if not (subject := parent or own):
        return Row(first.address, _unmatched(claims, parents), is_in_source=is_in_source)
    holders = {(kind, name) for kind, name in (own.holders if own else ())}
    holders |= {(first.kind, first.source)} if is_in_source else set()
    standing = standing_of(subject, facts, sorted(holders), was_let_go=not is_in_source)
    if parent and standing.stage == Stage.LET_GO and parent.holders:
        standing = Standing(Stage.LET_GO, "That is not let go yet.", Step.LET_GO)
    adoption = facts.adoptions.get(subject.fingerprint)
    return Row(first.address, standing, own or parent, adoption, parent, is_in_source)


def _carrier(
    block: str, own: ResourceFacts | None, parents: Sequence[ResourceFacts], facts: Facts
) -> ResourceFacts | None:
    """The parent whose CR holds the part, or can once it is adopted."""
    hopeful = []
    for parent in parents:
        controllers, adoption = (
            controllers_holding(block, parent.type),
            facts.adoptions.get(parent.fingerprint),
        )
        if adoption and adoption.adapter.controller in controllers:
            if adoption.state == State.ADOPTED:
                return parent
            hopeful.append(parent)
        elif controllers and not adoption and (own is None or own.triage == parent.triage == Triage.LEFT):
            hopeful.append(parent)
    return hopeful[0] if hopeful else None


def _unmatched(claims: Sequence[ClaimFacts], parents: Sequence[ResourceFacts]) -> Standing:
    first = claims[0]
    tool, type_name = TOOLS[first.kind], type_of(first.block) if first.block else first.owners_type
    instead = f"Keep it in {tool}, or write its custom resource by hand."
    if not any(claim.family for claim in claims):
        if first.block and is_known(type_name):
            reason = f"The state gives no ID of it that adoptui can look for. {instead}"
            return Standing(Stage.UNSUPPORTED, reason)
        return Standing(Stage.UNSUPPORTED, f"adoptui cannot adopt the type {type_name}. {instead}")
    if parents and all(claim.is_part for claim in claims):
        reason = f"The custom resource of {parents[0].name} has no field for it. {instead}"
        return Standing(Stage.UNSUPPORTED, reason)
    if all(claim.account_id is None or claim.region is None for claim in claims):
        return Standing(Stage.NOT_FOUND, UNPLACED)
    rtype = _type_in(first.family)
    if rtype.unavailable:
        return Standing(Stage.UNSUPPORTED, f"{rtype.unavailable} {instead}")
    if rtype.on_request:
        return Standing(Stage.NOT_FOUND, f"Only a scan that names the type {rtype.name} finds it.", Step.SCAN)
    return Standing(Stage.NOT_FOUND, UNSCANNED, Step.SCAN)


@cache
def _type_in(family: str) -> ResourceType:
    return min(keys.types_in({family}), key=lambda rtype: bool(rtype.on_request))
