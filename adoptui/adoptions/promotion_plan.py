"""What a promotion would mean, from the live CR and a fresh read of AWS. Nothing here writes."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field

from adoptui.adoptions.dry_run import GUARDS_UNDONE
from adoptui.adoptions.gates import GateFinding, check_gates
from adoptui.adoptions.models import Adoption, Mode, State, Step
from adoptui.adoptions.sightings import fetch
from adoptui.aws import AwsError
from adoptui.aws.present_state import present_state
from adoptui.catalog.writers import writers_of
from adoptui.clusters import recent
from adoptui.inventory.accounts import connect
from adoptui.kube import KubeError
from adoptui.mechanisms import KubeObject, fields, get_mechanism
from adoptui.mechanisms.comparison import AwsState, brought_up_to_date, name_lists, tag_changes
from adoptui.mechanisms.control import Facts
from adoptui.mechanisms.control.crossplane import for_provider_schema
from adoptui.owners.checks import promotion_warnings
from adoptui.problems import Problem, Refused


@dataclass
class PromotionPlan:
    changes: list[fields.Change] = field(default_factory=list)  # to the CR, never to AWS; redacted
    warnings: list[Problem] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    subject: str = ""  # the adoption and its live CR

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()

    @property
    def warning_codes(self) -> list[str]:
        return list(dict.fromkeys(warning.code for warning in self.warnings))


def why_not_promote(adoption: Adoption) -> str | None:
    if adoption.pending_action:
        return f'Its "{adoption.pending_action}" is still pending.'
    return _why_unfit(adoption)


def plan_promotion(adoption: Adoption) -> PromotionPlan:
    plan = PromotionPlan(subject=f"{adoption.pk} {adoption.crs[-1].uid}")
    why_not = _why_unfit if adoption.pending_step == Step.APPROVAL else why_not_promote
    if reason := why_not(adoption):
        plan.errors.append(Problem("wrong_state", "state", reason))
        return plan
    try:
        if gates := gates_for(adoption):
            (plan.errors if gates.blocks else plan.warnings).append(gates.problem)
        facts = gather(adoption, fetch(adoption.crs[-1]))
        plan.changes = list(_changes(adoption, facts))
        plan.warnings += [warning for source in WARNING_SOURCES for warning in source(adoption, facts)]
        plan.errors += errors_in(adoption, facts)
        if not plan.errors:
            _dry_run(adoption, facts)
    except Refused as refusal:
        plan.errors += refusal.errors
    except KubeError as error:
        plan.errors.append(Problem(error.code, "cluster", error.message))
    return plan


def gates_for(adoption: Adoption) -> GateFinding | None:
    """Adopting afresh goes by annotation, even where an AdoptedResource did it first."""
    mechanism = get_mechanism("ack", "namespaced") if adoption.adapter.gates else adoption.adapter
    return check_gates(adoption.cluster, mechanism, adoption.resource.rtype)


def filled_state(adoption: Adoption, obj: KubeObject, aws: AwsState | None = None) -> KubeObject:
    """Raises Refused or KubeError."""
    control, kind = adoption.control, adoption.crs[-1].api_kind
    if control.controller == "ack":
        return control.filled(obj, {}, aws)
    if (crd := recent.crd(adoption.cluster.client, kind)) is None:
        message = f"adoptui may not read the CRD {kind.crd_name}. Apply the role that `adoptui rbac` prints."
        raise Refused(Problem("rejected_by_cluster", "cluster", message))
    return control.filled(
        obj, for_provider_schema(crd, obj["apiVersion"].rpartition("/")[2], control.rtype), aws
    )


def gather(adoption: Adoption, obj: KubeObject | None) -> Facts:
    """Raises Refused or KubeError."""
    if obj is None:
        raise Refused(Problem("wrong_state", "state", f"{adoption.crs[-1]} is gone. Retry the adoption."))
    try:
        aws = present_state(connect(adoption.resource.account), adoption.resource.as_aws())
    except AwsError as error:
        raise Refused(Problem(error.code, "account", error.message)) from error
    if aws is None:
        message = f"{adoption.resource.name} is no longer in AWS. Release this adoption."
        raise Refused(Problem("not_found", "resource", message))
    deployments = recent.deployments(adoption.cluster.client) or ()
    return Facts(obj, filled_state(adoption, obj, aws), aws, deployments, adoption.by_git)


def errors_in(adoption: Adoption, facts: Facts) -> Iterator[Problem]:
    """Checked again on the controller's fresh observation, just before it is put in charge."""
    control = adoption.control
    seen = adoption.adapter.observe(facts.obj, control.rtype)
    if not seen.guarded or seen.deleting:
        yield Problem("wrong_state", "state", "The custom resource no longer only observes. Retry it.")
    if seen.redacted and not adoption.by_git:
        message = "Its spec comes from an export without secret values. Take that out of Git."
        yield Problem("redacted_spec", "spec", f"{message} Then observe afresh.")
    if adoption.by_git and len(adoption.crs) > 1:
        message = "Git does not hold the target of an AdoptedResource. Release it, and adopt with ack."
        yield Problem("unsupported_resource", "mechanism", message)
    yield from control.errors(facts)
    if (
        control.controller != "ack"
        and adoption.by_git
        and (secrets := fields.secret_paths(facts.filled, control.marks))
    ):
        message = (
            f"forProvider would need the values of {', '.join(secrets)}, which adoptui never exports. "
            "Release it, and adopt with delivery apply or with ACK."
        )
        yield Problem("redacted_spec", "spec.forProvider", message)


def _why_unfit(adoption: Adoption) -> str | None:
    if adoption.state != State.ADOPTED:
        return f"This takes the state adopted, and this adoption is {adoption.state}."
    return "Its controller is in charge." if adoption.mode == Mode.MANAGE else None


def _changes(adoption: Adoption, facts: Facts) -> Iterator[fields.Change]:
    control = adoption.control
    stated = control.stated(facts.obj)
    current = brought_up_to_date(facts.filled, facts.aws, control.controller)
    has_tags = control.has_tags and facts.aws.tags is not None
    before, after = (
        fields.redacted(fields.without(state, fields.TAG_FIELDS if has_tags else ()), control.marks)
        for state in (stated, current)
    )
    yield from fields.differences(before, after)
    if has_tags:
        yield from tag_changes(stated, facts.aws)
    if control.controller == "ack":
        yield from (fields.Change(*entry) for entry in name_lists(stated, facts.aws) if entry[1] != entry[2])


def _dry_run(adoption: Adoption, facts: Facts) -> None:
    patch = adoption.control.patch(facts.obj, facts.filled, manage=True, mark="dry-run")
    try:
        result = adoption.cluster.client.patch(adoption.crs[-1].api_kind, facts.obj, patch, dry_run=True)
    except KubeError as error:
        # In a conflict the controller wrote meanwhile. The job still meets any real refusal.
        if error.reason == "Conflict" or (adoption.by_git and error.is_lack_of_rights):
            return
        raise
    if not adoption.adapter.observe(result, adoption.control.rtype).retained:
        raise KubeError(GUARDS_UNDONE)


def _written_by_others(adoption: Adoption, facts: Facts) -> Iterator[Problem]:
    for path, who in sorted(writers_of(adoption.control.rtype, adoption.control.controller).items()):
        message = f"{path} is often written by {who}. Once in charge, the controller undoes each such change."
        yield Problem("written_by_others", path, message)


def _unreadable(adoption: Adoption, facts: Facts) -> Iterator[Problem]:
    if paths := adoption.control.marks.unreadable:
        message = (
            f"AWS does not return {', '.join(paths)}. adoptui adds no value, and the controller may want one."
        )
        yield Problem("unreadable_fields", "", message)


def _added_tags(adoption: Adoption, facts: Facts) -> Iterator[Problem]:
    if adoption.control.has_tags:
        message = f"The controller adds these tags in AWS: {', '.join(adoption.control.added_tags(facts))}."
        yield Problem("tags_added", "tags", message)


def _not_compared(adoption: Adoption, facts: Facts) -> Iterator[Problem]:
    if not facts.aws.is_comparable:
        message = (
            "adoptui cannot compare this type's settings with AWS, so the changes shown may be incomplete. "
            "The controller still reads AWS afresh before it is put in charge."
        )
        yield Problem("not_compared", "", message)


def _other_owners(adoption: Adoption, facts: Facts) -> list[Problem]:
    return promotion_warnings(adoption.resource.as_aws(), bound_for={adoption.cluster.name})


# Each warning must be acknowledged to promote.
WARNING_SOURCES: tuple[Callable[[Adoption, Facts], Iterable[Problem]], ...] = (
    _other_owners,
    _written_by_others,
    _unreadable,
    lambda adoption, facts: adoption.control.warnings(facts),
    _added_tags,
    _not_compared,
)
