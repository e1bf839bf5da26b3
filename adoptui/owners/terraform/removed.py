"""removed.tf, with which Terraform lets go of what adopted CRs hold, without destroying it."""

import shlex
from collections.abc import Iterable, Iterator, Sequence

from django.db.models import QuerySet

from adoptui.inventory.models import Resource
from adoptui.owners.models import TerraformState
from adoptui.owners.terraform.letting_go import Block, LettingGo, claims_on, letting_go, letting_go_of

INSTRUCTIONS = """\
# Put each state's blocks in its root module, and delete the resource blocks that they name.
# If other module blocks share a module's source, change a copy of it.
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
DEPENDENTS_UNKNOWN = (
    "An earlier release read this state, and did not keep what depends on what. Upload it again to see that."
)
MAX_OTHERS_NAMED = 10


def terraform_holds(resource: Resource) -> bool:
    return bool(claims_on([resource]))


def removed_blocks(resources: QuerySet[Resource]) -> str:
    """For the resources and their parts, in every state. Empty if Terraform holds none of them."""
    return as_file(letting_go(resources))


def removed_blocks_of(state: TerraformState) -> str:
    return as_file(letting_go_of(state))


def as_file(states: Sequence[LettingGo]) -> str:
    if not states:
        return ""
    start = INSTRUCTIONS if any(state.going for state in states) else NO_BLOCKS
    return "\n".join([start, *(part for state in states for part in _section(state))])


def instance_by_instance(block: Block) -> str:
    """Only comments: a `removed` block would let go of the other instances too."""
    others, shared = block.staying, {m.address for m in block.members if not m.stays_because}
    named = list(others)[:MAX_OTHERS_NAMED]
    lines = [
        f"No block for {block.name}: it cannot name one instance, and would also let go of",
        *(f"  {at}{' (for its other resources)' * (at in shared)}: {others[at]}" for at in named),
        *([f"  and {len(others) - len(named)} more"] if len(others) > len(named) else []),
        "Once all of them are adopted, ask for their blocks together.",
    ]
    if block.ready:
        lines += [
            "Or run this (with terraform in place of tofu if you use that), and then drop these instances",
            "from the configuration. With count, first move the rest to for_each, or their numbers shift",
            "and they are replaced.",
            *(f"  tofu state rm {shlex.quote(address)}" for address in block.ready),
        ]
        if block.dependents:
            lines += ["These stay, and may depend on those instances:", *_indented(block.dependents)]
    return _comment(lines)


def _section(found: LettingGo) -> Iterator[str]:
    is_unknown = found.going and found.state.dependents is None
    yield _comment([f"State: {found.state.name}", *([DEPENDENTS_UNKNOWN] if is_unknown else [])])
    for block in found.going:
        yield _comment(_edits(block)) + BLOCK.format(block.name)
    yield from map(instance_by_instance, found.partial)
    if staying := [f"{address}: {reason}" for address, reason in sorted(found.staying.items())]:
        yield _comment(["These stay in Terraform:", *_indented(staying)])


def _edits(block: Block) -> Iterator[str]:
    """The data block is a comment, because it must outlast this file."""
    yield f"Delete {block.header}{block.module and f' in {block.module}'}."
    if not block.dependents:
        return
    yield "These stay, and depend on it:"
    yield from _indented(block.dependents)
    if not (stand_in := block.stand_in):
        yield f"No data source can stand in for it. Replace each use of {block.reference} with its value."
        return
    yield f"Write {stand_in.reference} for {block.reference}, and put this where the block was,"
    yield "with the block's own provider and region lines, if it has any:"
    yield from _indented(stand_in.code.splitlines())
    if stand_in.module_argument:
        yield from (f"Add this to the block of {block.module}:", f"  {stand_in.module_argument}")
    if stand_in.values:
        yield from ("Pass the variable down to each instance of the module:", *_indented(stand_in.values))


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _comment(lines: Iterable[str]) -> str:
    """A line break in a name or a reason would end the comment."""
    printable = ("".join(c if c.isprintable() else " " for c in line) for line in lines)
    return "".join(f"# {line}".rstrip() + "\n" for line in printable)
