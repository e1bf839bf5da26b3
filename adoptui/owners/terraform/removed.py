"""The `removed` blocks with which Terraform lets go of what adopted CRs hold, without destroying it."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet, prefetch_related_objects

from adoptui.inventory.models import OwnerKind, Resource
from adoptui.mechanisms import Mechanism, get_mechanism
from adoptui.owners import keys
from adoptui.owners.models import Claim, Ownership, TerraformState
from adoptui.owners.services import MAX_KEYS_ASKED, ClaimIndex, claims_near
from adoptui.owners.terraform.parts import is_held

INSTRUCTIONS = """\
# Put each state's blocks in its root module, and delete the resource blocks that they name.
# Apply only a plan that says "0 to destroy". This takes Terraform 1.7 or OpenTofu 1.10, or later.
"""
BLOCK = """\
removed {{
  from = {}

  lifecycle {{
    destroy = false
  }}
}}
"""
NO_BLOCKS = "# No block: Terraform would let go of something that no adopted custom resource holds.\n"
NOT_ASKED_FOR = "not among those asked for"
MAX_OTHERS_NAMED = 10


@dataclass(frozen=True)
class Member:
    """One thing that a block holds. An instance is one, unless it attaches a policy to several holders."""

    address: str
    stays_because: str  # empty if Terraform may let go of it
    is_chosen: bool


def terraform_holds(resource: Resource) -> bool:
    return bool(_claims_on([resource]))


def removed_blocks(resources: Iterable[Resource]) -> str:
    """For the resources and their parts, in every state. Empty if Terraform holds none of them."""
    chosen = _claims_on(list(resources))
    claims = Claim.objects.filter(state__in={claim.state_id for claim in chosen})
    if len(blocks := {claim.block for claim in chosen}) <= MAX_KEYS_ASKED:
        claims = claims.filter(block__in=blocks)
    return _text(claims, chosen)


def removed_blocks_of(state: TerraformState) -> str:
    return _text(state.claims.all(), list(state.claims.all()))


def _mechanisms_of(resources: QuerySet[Resource]) -> dict[str, Mechanism]:
    """By fingerprint, for those that are adopted."""
    adopted = resources.filter(adoptions__state="adopted").order_by()
    rows = adopted.values_list("fingerprint", "adoptions__mechanism", "adoptions__scope")
    return {fingerprint: get_mechanism(name, scope) for fingerprint, name, scope in rows}


def _claims_on(rows: Sequence[Resource]) -> list[Claim]:
    prefetch_related_objects(rows, "account")
    wanted = [row.as_aws() for row in rows]
    near = claims_near(wanted, Claim.objects.filter(kind=OwnerKind.TERRAFORM))
    index = ClaimIndex(claim for claim in near if claim.is_placed)
    return [claim for resource in wanted for claim in index.on(resource)]


def _text(claims: QuerySet[Claim], chosen: Sequence[Claim]) -> str:
    """`claims` has at least all those of the chosen ones' blocks."""
    if not chosen:
        return ""
    asked = {(claim.source, claim.member) for claim in chosen}
    by_member: defaultdict[tuple[str, int], list[Claim]] = defaultdict(list)
    for claim in claims.all():
        by_member[claim.source, claim.member].append(claim)
    held, reasons = _held_claims(claims, [claim for own in by_member.values() for claim in own])
    blocks: defaultdict[str, defaultdict[str, list[Member]]] = defaultdict(lambda: defaultdict(list))
    for member, own in by_member.items():
        reason = "" if any(claim.pk in held for claim in own) else _reason(own, reasons)
        stays_because = reason or ("" if member in asked else NOT_ASKED_FOR)
        blocks[member[0]][own[0].block].append(Member(own[0].address, stays_because, member in asked))
    sections = [part for source in sorted(blocks) for part in _section(source, blocks[source])]
    has_blocks = any(part.startswith("removed") for part in sections)
    return "\n".join([INSTRUCTIONS if has_blocks else NO_BLOCKS, *sections])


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
            if row.fingerprint in mechanisms and is_held(claim, row.type, mechanisms[row.fingerprint]):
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


def _section(source: str, blocks: dict[str, list[Member]]) -> Iterator[str]:
    yield _comment([f"State: {source}"])
    staying = set()
    for block, members in sorted(blocks.items()):
        if not any(member.stays_because for member in members):
            yield BLOCK.format(block)
        elif not all(member.stays_because for member in members):
            yield _partial(block, members)
        else:
            staying |= {f"  {m.address}: {m.stays_because}" for m in members if m.is_chosen}
    if staying:
        yield _comment(["These stay in Terraform:", *sorted(staying)])


def _partial(block: str, members: Sequence[Member]) -> str:
    """Only comments: a block would let go of the other instances too."""
    going = {member.address for member in members if not member.stays_because}
    others = {member.address: member.stays_because for member in members if member.stays_because}
    named = sorted(others)[:MAX_OTHERS_NAMED]
    lines = [
        f"No block for {block}: it cannot name one instance, and would also let go of",
        *(f"  {at}{' (for its other resources)' * (at in going)}: {others[at]}" for at in named),
        *([f"  and {len(others) - len(named)} more"] if len(others) > len(named) else []),
        "Once all of them are adopted, ask for their blocks together.",
    ]
    if alone := sorted(going - others.keys()):
        lines += [
            "Or run this (with terraform in place of tofu if you use that), and then drop these instances",
            "from the configuration. With count, first move the rest to for_each, or their numbers shift",
            "and they are replaced.",
            *(f"  tofu state rm {shlex.quote(address)}" for address in alone),
        ]
    return _comment(lines)


def _comment(lines: Iterable[str]) -> str:
    """A line break in a name or a reason would end the comment."""
    return "".join(f"# {''.join(c if c.isprintable() else ' ' for c in line)}\n" for line in lines)
