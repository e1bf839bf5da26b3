"""What other owners mean for an adoption or a promotion. Nothing here writes."""

from collections import defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace

from adoptui.catalog import AwsResource, get_type
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Problem
from adoptui.core.rows import chunks
from adoptui.inventory.models import OwnerKind, Resource
from adoptui.owners import keys
from adoptui.owners.kubernetes.controllers import creators_of
from adoptui.owners.kubernetes.lookup import OwnerLookup
from adoptui.owners.kubernetes.readings import catch_up_soon
from adoptui.owners.models import Claim
from adoptui.owners.services import (
    ClaimIndex,
    claims_near,
    has_one_aws_account,
    is_certain,
    tagged_stack,
)

ALREADY_ADOPTED = "already_adopted"
WILL_NOT_ADOPT = "will_not_adopt"
OTHER_OWNER = "other_owner"
MAYBE_ADOPTED = "maybe_adopted"
OWNERS_UNKNOWN = "owners_unknown"
MAX_NAMED = 5

ErrorsAndWarnings = dict[str, tuple[list[Problem], list[Problem]]]

RELEASE_STEPS: dict[str, str] = {
    OwnerKind.TERRAFORM: "apply the `removed` blocks from the state's board, and upload the new state",
    OwnerKind.CLOUDFORMATION: "deploy it with DeletionPolicy: Retain, then remove it from the template",
}


@dataclass
class _Owners:
    """Who holds one resource, or may."""

    resource: AwsResource
    crs: list[Claim] = field(default_factory=list)
    possible_crs: list[Claim] = field(default_factory=list)
    stacks: dict[tuple[str, str], set[str]] = field(default_factory=dict)  # (kind, source) -> addresses
    parts: list[Claim] = field(default_factory=list)
    unread: list[Cluster] = field(default_factory=list)
    reason_not_to_adopt: str = ""
    adoption_id: str = ""


def problems_for(resources: Sequence[AwsResource], *, bound_for: Collection[str] = ()) -> ErrorsAndWarnings:
    """Each resource's errors and warnings, by fingerprint.

    It lists the kinds concerned in every cluster, so call it outside a transaction, and once for many.
    Of the clusters that seem unreachable, it waits only for those named in `bound_for`.
    """
    found = _owners_of(resources, bound_for)
    problems = {}
    for owners, creator in zip(found, creators_of([s.resource for s in found]), strict=True):
        errors, name = [], owners.resource.name
        if crs := [cr for cr in owners.crs if not _is_of_its_adoption(cr, owners)]:
            message = (
                f"{name} is already held by {_named(crs)}. Two CRs would undo each other's changes. "
                "Attach that one instead, from the resource's page or with clusters/NAME/attach/."
            )
            errors.append(Problem(ALREADY_ADOPTED, "resource", message))
        errors += _exclusions(owners)
        warnings = _stack_warnings(owners, "Observing it is safe. Before you promote it")
        if creator:
            message = (
                f"{creator.name} made {name} ({creator.evidence}). It can be observed, but not promoted."
            )
            warnings.append(Problem(OTHER_OWNER, "resource", message))
        problems[owners.resource.fingerprint] = errors, warnings + _uncertainties(owners)
    return problems


def attachment_problems(
    resources: Sequence[AwsResource], cluster: Cluster, addresses: Container[str]
) -> ErrorsAndWarnings:
    """As `problems_for`, but the CRs at these addresses in the cluster are the caller's to judge."""
    here = set(Cluster.objects.filter(server=cluster.server).values_list("pk", flat=True))

    def others(claims: list[Claim]) -> list[Claim]:
        return [claim for claim in claims if not (claim.cluster_id in here and claim.address in addresses)]

    problems = {}
    for owners in _owners_of(resources, {cluster.name}):
        errors = _exclusions(owners)
        if crs := others(owners.crs):
            errors.append(duplicate_crs(owners.resource, _named(crs)))
        owners.possible_crs = others(owners.possible_crs)
        warnings = _stack_warnings(
            owners, "It and a managing controller undo each other's changes. To end that"
        )
        problems[owners.resource.fingerprint] = errors, warnings + _uncertainties(owners)
    return problems


def duplicate_crs(resource: AwsResource, others: str) -> Problem:
    message = (
        f"{resource.name} is also held by {others}. Two CRs can undo each other's changes, so neither is "
        "attached. Make all but one retain the resource, delete those, and attach again."
    )
    return Problem("duplicate_crs", "resource", message)


def promotion_errors(resource: AwsResource, tags: Mapping[str, str] | None) -> list[Problem]:
    """Owners that are known to be at work on it. `tags` are fresh from AWS, or None if they were not read.

    It lists the kind's CRs in every cluster, so call it outside a transaction.
    """
    errors = []
    (creator,) = creators_of([resource if tags is None else replace(resource, tags=dict(tags))])
    if creator:
        message = (
            f"{creator.name} made {resource.name} ({creator.evidence}), and keeps it as its cluster says. "
            "Two controllers would undo each other's changes. Go on observing it, or release this adoption."
        )
        errors.append(Problem(OTHER_OWNER, "resource", message))
    (owners,) = _owners_of([resource], ())
    if managing := [cr for cr in owners.crs if cr.is_managing]:
        message = (
            f"{resource.name} is already managed by {_named(managing)}. Two CRs would undo each other's "
            "changes. Make that one retain the resource, and delete it."
        )
        errors.append(Problem(OTHER_OWNER, "resource", message))
    return errors


def promotion_warnings(resource: AwsResource, *, bound_for: Collection[str] = ()) -> list[Problem]:
    (owners,) = _owners_of([resource], bound_for)
    warnings = _stack_warnings(owners, "It and the controller would undo each other's changes. First")
    if owners.parts:
        message = (
            f"Terraform manages parts of {resource.name}: {_named(owners.parts)}. A controller that "
            f"manages them too would undo its changes. First, {RELEASE_STEPS[OwnerKind.TERRAFORM]}."
        )
        warnings.append(Problem(OTHER_OWNER, "resource", message))
    if observing := [cr for cr in owners.crs if not cr.is_managing]:
        message = (
            f"{resource.name} is also observed by {_named(observing)}. Once both manage it, they "
            "would undo each other's changes. Make it retain the resource, and delete it."
        )
        warnings.append(Problem(OTHER_OWNER, "resource", message))
    return warnings + _uncertainties(owners)


def _owners_of(resources: Sequence[AwsResource], bound_for: Collection[str]) -> list[_Owners]:
    found = {resource.fingerprint: _Owners(resource) for resource in resources}
    if not found:
        return []
    family = {name: keys.family_of(get_type(name)) for name in {resource.type for resource in resources}}
    asked = {key for resource in resources for key in keys.keys_of(resource)}
    live = OwnerLookup(keys.types_in(set(family.values())), bound_for).claims_on(asked)
    near = claims_near(resources, Claim.with_former.all())
    stored = [claim for claim in near if not claim.let_go_at]
    let_go = {(claim.source, claim.fingerprint) for claim in near if claim.let_go_at and claim.stack_id}
    _note_rows(found)
    unread = defaultdict(list)
    for cluster, holder in live.unread:
        unread[keys.family_of(holder.rtype)].append(cluster)
    kept = [claim for claim in stored if not live.supersedes(claim)]
    _catch_up(asked, [claim for claim in stored if live.supersedes(claim)], live.claims)
    claims = [*kept, *live.claims]
    index, one_account = ClaimIndex(claims), bool(claims) and has_one_aws_account()
    for owners in found.values():
        owners.unread = list(dict.fromkeys(unread[family[owners.resource.type]]))
        tag = tagged_stack(owners.resource.tags)
        if tag and (tag[0], owners.resource.fingerprint) not in let_go:  # the tag outlasts the stack's hold
            owners.stacks.setdefault((OwnerKind.CLOUDFORMATION, tag[0]), set()).add(tag[1])
        for claim in index.on(owners.resource):
            _note_claim(owners, claim, is_certain(claim, one_account))
    return list(found.values())


def _catch_up(asked: set[str], stored: list[Claim], live: list[Claim]) -> None:
    """So that the inventory soon shows what the user was just told."""
    was, now = ({(c.cluster_id, c.family, c.address, c.key) for c in claims} for claims in (stored, live))
    for cluster_id, family in {(pk, family) for pk, family, _, key in was ^ now if pk and key in asked}:
        catch_up_soon(cluster_id, family)


def _note_claim(owners: _Owners, claim: Claim, certain: bool) -> None:
    if claim.kind == OwnerKind.CLUSTER:
        (owners.crs if certain else owners.possible_crs).append(claim)
    elif certain and claim.is_part:
        owners.parts.append(claim)
    elif certain:
        owners.stacks.setdefault((claim.kind, claim.source), set()).add(claim.address)


def _note_rows(found: dict[str, _Owners]) -> None:
    for chunk in chunks(list(found)):
        rows = Resource.objects.filter(fingerprint__in=chunk).order_by()
        for fingerprint, reason, adoption_id in rows.values_list(
            "fingerprint", "will_not_adopt", "adoption_id"
        ):
            owners = found[fingerprint]
            owners.reason_not_to_adopt = owners.reason_not_to_adopt or reason
            owners.adoption_id = owners.adoption_id or str(adoption_id or "")


def _is_of_its_adoption(cr: Claim, owners: _Owners) -> bool:
    """Git may have delivered it under another name. The adoption itself already bars a second one."""
    return bool(owners.adoption_id) and cr.adoption_label == owners.adoption_id


def _exclusions(owners: _Owners) -> list[Problem]:
    if not (reason := owners.reason_not_to_adopt):
        return []
    name = owners.resource.name
    message = f'{name} is marked "will not adopt" ({reason}). Clear the exclusion on its page first.'
    return [Problem(WILL_NOT_ADOPT, "resource", message)]


def _stack_warnings(owners: _Owners, consequence: str) -> list[Problem]:
    warnings = []
    for (kind, source), addresses in sorted(owners.stacks.items()):
        owner = "Terraform state" if kind == OwnerKind.TERRAFORM else "CloudFormation stack"
        named = ", ".join(sorted(filter(None, addresses))[:MAX_NAMED])
        message = (
            f"{owners.resource.name} belongs to the {owner} {source}{named and f', as {named}'}. "
            f"{consequence}, {RELEASE_STEPS[kind]}."
        )
        warnings.append(Problem(OTHER_OWNER, "resource", message))
    return warnings


def _uncertainties(owners: _Owners) -> list[Problem]:
    warnings, name = [], owners.resource.name
    if owners.possible_crs:
        message = (
            f"{_named(owners.possible_crs)} names a resource called {name}, but not its account or region. "
            "Check that it means another one."
        )
        warnings.append(Problem(MAYBE_ADOPTED, "resource", message))
    for cluster in owners.unread:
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
