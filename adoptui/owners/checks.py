"""What other owners mean for an adoption or a promotion. Nothing here writes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from uuid import UUID

from django.db.models import QuerySet

from adoptui.catalog import AwsResource, get_type
from adoptui.clusters.models import Cluster
from adoptui.compiled import compiled
from adoptui.core.problems import Problem
from adoptui.inventory.models import OwnerKind, Resource
from adoptui.owners.kubernetes import lookup
from adoptui.owners import keys
from adoptui.owners.kubernetes.readings import catch_up_soon
from adoptui.owners.kubernetes.controllers import makers_of
from adoptui.owners.services import (
    MAX_KEYS_ASKED,
    ClaimIndex,
    claims_near,
    has_one_aws_account,
    is_certain,
    tagged_stack,
)
from adoptui.owners.models import Claim

ALREADY_ADOPTED = "already_adopted"
WILL_NOT_ADOPT = "will_not_adopt"
OTHER_OWNER = "other_owner"
MAYBE_ADOPTED = "maybe_adopted"
OWNERS_UNKNOWN = "owners_unknown"
MAX_NAMED = 5

Verdicts = dict[str, tuple[list[Problem], list[Problem]]]
Marks = tuple[str, str, UUID | None]

LETTING_GO: dict[str, str] = {
    OwnerKind.TERRAFORM: "apply the `removed` blocks from its inventory page, and upload the new state",
    OwnerKind.CLOUDFORMATION: "deploy it with DeletionPolicy: Retain, then remove it from the template",
}


@dataclass
class _Standing:
    """What is known of one resource."""

    resource: AwsResource
    crs: list[Claim] = field(default_factory=list)
    doubtful_crs: list[Claim] = field(default_factory=list)
    stacks: dict[tuple[str, str], set[str]] = field(default_factory=dict)  # (kind, source) -> addresses
    parts: list[Claim] = field(default_factory=list)
    unread: list[Cluster] = field(default_factory=list)
    reason_not_to_adopt: str = ""
    adoption_id: str = ""


def problems_for(resources: Sequence[AwsResource], *, bound_for: Collection[str] = ()) -> Verdicts:
    """Each resource's errors and warnings, by fingerprint.

    It lists the kinds concerned in every cluster, so call it outside a transaction, and once for many.
    Of the clusters that seem unreachable, it waits only for those named in `bound_for`.
    """
    return begin_check(resources, bound_for=bound_for)()


def begin_check(
    resources: Sequence[AwsResource], *, bound_for: Collection[str] = ()
) -> Callable[[], Verdicts]:
    """`problems_for` in two halves. The lists arrive between this call and that of its result."""
    standings = _begin_standings(resources, bound_for)
    return lambda: _verdicts(standings())


def _verdicts(standings: list[_Standing]) -> Verdicts:
    problems = {}
    for standing, maker in zip(standings, makers_of([s.resource for s in standings]), strict=True):
        errors, name = [], standing.resource.name
        if crs := [cr for cr in standing.crs if not _is_of_its_adoption(cr, standing)]:
            message = (
                f"{name} is already held by {_named(crs)}. Two CRs would undo each other's changes. "
                "Keep that one, or make it retain the resource and delete it first."
            )
            errors.append(Problem(ALREADY_ADOPTED, "resource", message))
        if reason := standing.reason_not_to_adopt:
            message = f'{name} is marked "will not adopt" ({reason}). Clear the exclusion on its page first.'
            errors.append(Problem(WILL_NOT_ADOPT, "resource", message))
        warnings = _stack_warnings(standing, "Observing it is safe. Before you promote it")
        if maker:
            message = f"{maker.name} made {name} ({maker.mark}). It can be observed, but not promoted."
            warnings.append(Problem(OTHER_OWNER, "resource", message))
        problems[standing.resource.fingerprint] = errors, warnings + _doubts(standing)
    return problems


def promotion_errors(resource: AwsResource, tags: Mapping[str, str] | None) -> list[Problem]:
    """Owners that are known to be at work on it. `tags` are fresh from AWS, or None if they were not read.

    It lists the kind's CRs in every cluster, so call it outside a transaction.
    """
    errors = []
    (maker,) = makers_of([resource if tags is None else replace(resource, tags=dict(tags))])
    if maker:
        message = (
            f"{maker.name} made {resource.name} ({maker.mark}), and keeps it as its cluster says. Two "
            "controllers would undo each other's changes. Go on observing it, or release this adoption."
        )
        errors.append(Problem(OTHER_OWNER, "resource", message))
    (standing,) = _begin_standings([resource], ())()
    if in_charge := [cr for cr in standing.crs if cr.is_in_charge]:
        message = (
            f"{resource.name} is already managed by {_named(in_charge)}. Two CRs would undo each other's "
            "changes. Make that one retain the resource, and delete it."
        )
        errors.append(Problem(OTHER_OWNER, "resource", message))
    return errors


def promotion_warnings(resource: AwsResource, *, bound_for: Collection[str] = ()) -> list[Problem]:
    (standing,) = _begin_standings([resource], bound_for)()
    warnings = _stack_warnings(standing, "It and the controller would undo each other's changes. First")
    if standing.parts:
        message = (
            f"Terraform manages parts of {resource.name}: {_named(standing.parts)}. A controller that "
            f"manages them too would undo its changes. First, {LETTING_GO[OwnerKind.TERRAFORM]}."
        )
        warnings.append(Problem(OTHER_OWNER, "resource", message))
    if observing := [cr for cr in standing.crs if not cr.is_in_charge]:
        message = (
            f"{resource.name} is also observed by {_named(observing)}. Once both manage it, they "
            "would undo each other's changes. Make it retain the resource, and delete it."
        )
        warnings.append(Problem(OTHER_OWNER, "resource", message))
    return warnings + _doubts(standing)


def _begin_standings(
    resources: Sequence[AwsResource], bound_for: Collection[str]
) -> Callable[[], list[_Standing]]:
    standings = {resource.fingerprint: _Standing(resource) for resource in resources}
    if not standings:
        return list
    family = {name: keys.family_of(get_type(name)) for name in {resource.type for resource in resources}}
    looking = lookup.Looking(keys.types_in(set(family.values())), bound_for)
    stored = claims_near(resources)
    _note_rows(standings, family)
    return lambda: _complete(standings, family, looking, stored)


def _complete(
    standings: dict[str, _Standing], family: dict[str, str], looking: lookup.Looking, stored: list[Claim]
) -> list[_Standing]:
    resources = [standing.resource for standing in standings.values()]
    is_few = len(resources) < MAX_KEYS_ASKED
    look = looking.finish({key for r in resources for key in keys.keys_of(r)} if is_few else None)
    unread = defaultdict(list)
    for cluster, holder in look.unread:
        unread[keys.family_of(holder.rtype)].append(cluster)
    kept = [claim for claim in stored if not look.supersedes(claim)]
    _catch_up(resources, [claim for claim in stored if look.supersedes(claim)], look.claims)
    claims = [*kept, *look.claims]
    index, one_account = ClaimIndex(claims), bool(claims) and has_one_aws_account()
    for standing in standings.values():
        standing.unread = list(dict.fromkeys(unread[family[standing.resource.type]]))
        _note_tag(standing, tagged_stack(standing.resource.tags))
        for claim in index.on(standing.resource):
            _note_claim(standing, claim, is_certain(claim, one_account))
    return list(standings.values())


def _catch_up(resources: Sequence[AwsResource], stored: list[Claim], live: list[Claim]) -> None:
    """So that the inventory soon shows what the user was just told."""
    was, now = ({(c.cluster_id, c.family, c.address, c.key) for c in claims} for claims in (stored, live))
    asked = {key for resource in resources for key in keys.keys_of(resource)} if was != now else set()
    for cluster_id, family in {(pk, family) for pk, family, _, key in was ^ now if pk and key in asked}:
        catch_up_soon(cluster_id, family)


def _note_claim(standing: _Standing, claim: Claim, certain: bool) -> None:
    if claim.kind == OwnerKind.CLUSTER:
        (standing.crs if certain else standing.doubtful_crs).append(claim)
    elif certain and claim.is_part:
        standing.parts.append(claim)
    elif certain:
        standing.stacks.setdefault((claim.kind, claim.source), set()).add(claim.address)


def _note_tag(standing: _Standing, stack: tuple[str, str] | None) -> None:
    if stack:
        standing.stacks.setdefault((OwnerKind.CLOUDFORMATION, stack[0]), set()).add(stack[1])


def _note_rows(standings: dict[str, _Standing], types: Iterable[str]) -> None:
    is_few = len(standings) <= MAX_KEYS_ASKED
    rows = _marks_of(list(standings)) if is_few else _marks().filter(type__in=list(types))
    for fingerprint, reason, adoption_id in rows:
        if standing := standings.get(fingerprint):
            standing.reason_not_to_adopt = standing.reason_not_to_adopt or reason
            standing.adoption_id = standing.adoption_id or str(adoption_id or "")


def _marks() -> QuerySet[Resource, Marks]:
    return Resource.objects.order_by().values_list("fingerprint", "will_not_adopt", "adoption_id")


@compiled
def _marks_of(fingerprints: list[str]) -> QuerySet[Resource, Marks]:
    return _marks().filter(fingerprint__in=fingerprints)


def _is_of_its_adoption(cr: Claim, standing: _Standing) -> bool:
    """Git may have delivered it under another name. The adoption itself already bars a second one."""
    return bool(standing.adoption_id) and cr.adoption_label == standing.adoption_id


def _stack_warnings(standing: _Standing, consequence: str) -> list[Problem]:
    warnings = []
    for (kind, source), addresses in sorted(standing.stacks.items()):
        owner = "Terraform state" if kind == OwnerKind.TERRAFORM else "CloudFormation stack"
        named = ", ".join(sorted(filter(None, addresses))[:MAX_NAMED])
        message = (
            f"{standing.resource.name} belongs to the {owner} {source}{named and f', as {named}'}. "
            f"{consequence}, {LETTING_GO[kind]}."
        )
        warnings.append(Problem(OTHER_OWNER, "resource", message))
    return warnings


def _doubts(standing: _Standing) -> list[Problem]:
    warnings, name = [], standing.resource.name
    if standing.doubtful_crs:
        message = (
            f"{_named(standing.doubtful_crs)} names a resource called {name}, but not its account or region. "
            "Check that it means another one."
        )
        warnings.append(Problem(MAYBE_ADOPTED, "resource", message))
    for cluster in standing.unread:
        read_at = getattr(getattr(cluster, "reading", None), "read_at", None)
        age = f"What is known of them is from {read_at:%Y-%m-%d %H:%M} UTC. " if read_at else ""
        message = (
            f"The CRs of the cluster {cluster} could not be listed, so one there may hold {name}. "
            f"{age}Check its connection, and that its role allows listing them."
        )
        warnings.append(Problem(OWNERS_UNKNOWN, "cluster", message))
    return warnings


def _named(claims: list[Claim]) -> str:
    places = {OwnerKind.CLUSTER.value: "cluster", OwnerKind.TERRAFORM.value: "state"}
    names = sorted({f"{claim.address} in the {places[claim.kind]} {claim.source}" for claim in claims})
    more = f", and {len(names) - MAX_NAMED} more" if len(names) > MAX_NAMED else ""
    return ", ".join(names[:MAX_NAMED]) + more
