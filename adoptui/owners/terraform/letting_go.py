"""Which of a state's blocks Terraform can let go of, and what else must then change for it to plan."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet, prefetch_related_objects

from adoptui.core.rows import batched, chunks
from adoptui.inventory.models import OwnerKind, Resource
from adoptui.mechanisms import Mechanism, get_mechanism
from adoptui.owners import keys
from adoptui.owners.models import Claim, Ownership, TerraformState
from adoptui.owners.services import MAX_KEYS_ASKED, ClaimIndex, claims_near
from adoptui.owners.terraform.parts import controllers_holding
from adoptui.owners.terraform.stand_ins import StandIn, stand_in
from adoptui.owners.terraform.state_file import without_keys

NOT_ASKED_FOR = "not among those asked for"
PART = 10_000  # resources that are loaded at once


@dataclass(frozen=True)
class Member:
    """One thing that a block holds. An instance is one, unless it attaches a policy to several holders."""

    address: str
    stays_because: str  # empty if Terraform may let go of it
    is_chosen: bool
    fingerprint: str  # empty if it is known only as a part of another resource


@dataclass(frozen=True)
class Block:
    name: str
    members: list[Member]
    dependents: list[str]  # the addresses that stay, and depend on it
    stand_in: StandIn | None

    @property
    def module(self) -> str:
        return ".".join(self.name.split(".")[:-2])

    @property
    def reference(self) -> str:
        """As its own module refers to it."""
        return ".".join(self.name.split(".")[-2:])

    @property
    def header(self) -> str:
        return 'resource "{}" "{}"'.format(*self.name.split(".")[-2:])

    @property
    def staying(self) -> dict[str, str]:
        return dict(sorted((m.address, m.stays_because) for m in self.members if m.stays_because))

    @property
    def ready(self) -> list[str]:
        return sorted({member.address for member in self.members} - self.staying.keys())


@dataclass(frozen=True)
class LettingGo:
    state: TerraformState
    going: list[Block]
    partial: list[Block]  # only some of their instances could go
    staying: dict[str, str]  # why, for the other addresses that were asked for


def letting_go(resources: QuerySet[Resource]) -> list[LettingGo]:
    """For the resources and their parts, in every state that holds one."""
    chosen = [claim for part in batched(resources.order_by().iterator(), PART) for claim in claims_on(part)]
    claims = Claim.objects.filter(state__in={claim.state_id for claim in chosen})
    if len(blocks := {claim.block for claim in chosen}) <= MAX_KEYS_ASKED:
        claims = claims.filter(block__in=blocks)
    return _by_state(claims, chosen)


def letting_go_of(state: TerraformState) -> list[LettingGo]:
    """Empty if the state holds nothing."""
    return _by_state(state.claims.all(), list(state.claims.all()))


def _mechanisms_of(resources: QuerySet[Resource]) -> dict[str, Mechanism]:
    """By fingerprint, for those that are adopted."""
    adopted = resources.filter(adoptions__state="adopted").order_by()
    rows = adopted.values_list("fingerprint", "adoptions__mechanism", "adoptions__scope")
    return {fingerprint: get_mechanism(name, scope) for fingerprint, name, scope in rows}


def claims_on(rows: Sequence[Resource]) -> list[Claim]:
    prefetch_related_objects(rows, "account")
    wanted = [row.as_aws() for row in rows]
    near = claims_near(wanted, Claim.objects.filter(kind=OwnerKind.TERRAFORM))
    index = ClaimIndex(claim for claim in near if claim.is_placed)
    return [claim for resource in wanted for claim in index.on(resource)]


def _by_state(claims: QuerySet[Claim], chosen: Sequence[Claim]) -> list[LettingGo]:
    """`claims` has at least all those of the chosen ones' blocks."""
    if not chosen:
        return []
    asked = {(claim.source, claim.member) for claim in chosen}
    by_member: defaultdict[tuple[str, int], list[Claim]] = defaultdict(list)
    for claim in claims.all():
        by_member[claim.source, claim.member].append(claim)
    held, reasons = _held_claims(claims, [claim for own in by_member.values() for claim in own])
    blocks: defaultdict[str, defaultdict[str, list[Member]]] = defaultdict(lambda: defaultdict(list))
    for member, own in by_member.items():
        reason = "" if any(claim.pk in held for claim in own) else _reason(own, reasons)
        stays_because = reason or ("" if member in asked else NOT_ASKED_FOR)
        fingerprint = max((claim.fingerprint for claim in own if not claim.is_part), default="")
        blocks[member[0]][own[0].block].append(
            Member(own[0].address, stays_because, member in asked, fingerprint)
        )
    return [_of_state(state, blocks[state.name]) for state in TerraformState.objects.filter(name__in=blocks)]


def _of_state(state: TerraformState, blocks: dict[str, list[Member]]) -> LettingGo:
    going = {name for name, members in blocks.items() if not any(m.stays_because for m in members)}
    rows = {
        row.fingerprint: row
        for chunk in chunks([member.fingerprint for name in going for member in blocks[name]])
        for row in Resource.objects.filter(fingerprint__in=chunk).order_by()
    }
    found = LettingGo(state, [], [], {})
    for name, members in sorted(blocks.items()):
        dependents = [a for a in (state.dependents or {}).get(name, ()) if without_keys(a) not in going]
        if name in going:
            own = {member.address: rows.get(member.fingerprint) for member in members}
            found.going.append(Block(name, members, dependents, stand_in(name, own, state.data_blocks)))
        elif all(member.stays_because for member in members):
            found.staying.update({m.address: m.stays_because for m in members if m.is_chosen})
        else:
            found.partial.append(Block(name, members, dependents, None))
    return found


def _held_claims(query: QuerySet[Claim], claims: Sequence[Claim]) -> tuple[set[int], dict[int, str]]:
    """The claims on what an adopted CR holds. For the others that the inventory knows, why not."""
    types = [rtype.name for rtype in keys.types_in({claim.family for claim in claims})]
    of_types = Resource.objects.filter(type__in=types)
    mechanisms = _mechanisms_of(of_types)
    held, reasons = set(), {}
    owned = Ownership.objects.filter(claim__in=query).order_by()
    facts = ("fingerprint", "will_not_adopt", "state")
    for pk, fingerprint, exclusion, state in owned.values_list(
        "claim", *(f"resource__{fact}" for fact in facts)
    ):
        if fingerprint in mechanisms:
            held.add(pk)
        elif exclusion:
            reasons[pk] = f'marked "will not adopt" ({exclusion})'
        else:
            reasons[pk] = "not adopted" if state in ("unadopted", "gone") else f"its adoption is {state}"
    parts = [claim for claim in claims if claim.is_part and claim.is_placed]
    index, parents = ClaimIndex(parts), [rtype.name for rtype in keys.types_in({c.family for c in parts})]
    for row in of_types.filter(type__in=parents, adoptions__state="adopted").select_related("account"):
        for claim in index.on(row.as_aws()):
            mechanism = mechanisms.get(row.fingerprint)
            if mechanism and mechanism.controller in controllers_holding(claim.block, row.type):
                held.add(claim.pk)
            else:
                reasons[claim.pk] = (
                    f"the custom resource of {row.name} does not hold it, and it is not adopted"
                )
    return held, reasons


def _reason(own: Sequence[Claim], reasons: dict[int, str]) -> str:
    known = sorted(
        (reasons[claim.pk] for claim in own if claim.pk in reasons), key=lambda r: r == "not adopted"
    )
    if known:
        return known[0]
    if not any(claim.key for claim in own):
        return "adoptui cannot adopt it"
    if not any(claim.is_placed for claim in own):
        return "its account or region is not known"
    return "part of a resource that is not adopted" if any(c.is_part for c in own) else "not in the inventory"
