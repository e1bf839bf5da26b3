"""Whether a controller can manage a resource without changing AWS. The plan and the job both ask here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import Self

from django.utils import timezone

from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight.gates import GateFinding, check_gates
from adoptui.adoptions.promotion import freshness
from adoptui.aws import AwsError
from adoptui.aws.present_state import present_state
from adoptui.aws.signs import shows
from adoptui.catalog.configuration import WHOLE
from adoptui.catalog.hazards import Sign, hazards_of
from adoptui.clusters import recent
from adoptui.core.problems import Problem, Refused
from adoptui.inventory.accounts import connect, digest_key
from adoptui.mechanisms import KubeObject, fields
from adoptui.mechanisms.comparison import AwsState
from adoptui.mechanisms.control import Control, Facts
from adoptui.mechanisms.control.base import CONTROLLER_TAGS
from adoptui.mechanisms.control.crossplane import for_provider_schema
from adoptui.mechanisms.control.crossplane_checks import UNREADABLE
from adoptui.mechanisms.counterparts import lies_within, settings_set_by
from adoptui.owners.checks import promotion_errors

WRITTEN_BY_OTHERS = "written_by_others"


@dataclass
class Review:
    facts: Facts
    read_at: datetime
    left: list[str] = field(default_factory=list)  # the paths that the controller leaves alone
    exempt: list[str] = field(default_factory=list)  # the settings that other writers keep
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    is_current: bool = True  # false if Git cannot have this state before the controller observes afresh

    def passed(self) -> Self:
        if self.errors:
            raise Refused(*self.errors)
        return self


def review(adoption: Adoption, obj: KubeObject | None, *, is_fresh: bool = False) -> Review:
    """`is_fresh` says that the controller has just read AWS. Raises Refused or KubeError."""
    if obj is None:
        raise Refused(Problem("wrong_state", "state", f"{adoption.crs[-1]} is gone. Retry the adoption."))
    control, read_at = adoption.control, timezone.now()
    with reading_aws():
        connection = connect(adoption.resource.account)
        if (aws := present_state(connection, control.resource, digest_key())) is None:
            raise gone(adoption)
        deployments = recent.deployments(adoption.cluster.client) or ()
        delivery = delivery_of(adoption)
        filled = filled_state(adoption, obj, aws)
        facts = Facts(obj, filled, aws, deployments, delivery.can_wake(adoption), is_fresh)
        result = Review(facts, read_at, control.left_in(obj))
        is_shown = partial(shows, connection, control.resource, aws)
        result.errors += dict.fromkeys(_refusals(control, is_shown))
        _weigh_writers(result, control, is_shown)
    written = {*control.left_to_writers(obj), *hazards_of(control.rtype).written_paths(control.controller)}
    result.exempt = settings_set_by(control.rtype, written.intersection(result.left))
    if not delivery.is_direct:
        current = freshness.caught_up(adoption, facts, result.exempt) if filled else None
        result.facts, result.is_current = replace(facts, filled=current or filled), current is not None
    result.errors[:0] = _errors(adoption, result.facts)
    return result


@contextmanager
def reading_aws() -> Iterator[None]:
    try:
        yield
    except AwsError as error:
        code = UNREADABLE if error.code == "access_denied" else error.code
        raise Refused(Problem(code, "account", error.message)) from error


def gone(adoption: Adoption) -> Refused:
    message = f"{adoption.resource.name} is no longer in AWS. Release this adoption."
    return Refused(Problem("not_found", "resource", message))


def gates_for(adoption: Adoption) -> GateFinding | None:
    return check_gates(adoption.cluster, adoption.adapter.direct, adoption.resource.rtype)


def filled_state(adoption: Adoption, obj: KubeObject, aws: AwsState | None = None) -> KubeObject:
    """Raises Refused or KubeError."""
    control, kind = adoption.control, adoption.crs[-1].api_kind
    if not control.observes_by_itself:
        return control.filled(obj, {}, aws)
    if (crd := recent.crd(adoption.cluster.client, kind)) is None:
        message = f"adoptui may not read the CRD {kind.crd_name}. Apply the role that `adoptui rbac` prints."
        raise Refused(Problem("rejected_by_cluster", "cluster", message))
    schema = for_provider_schema(crd, obj["apiVersion"].rpartition("/")[2], control.rtype)
    return control.filled(obj, schema, aws)


def _errors(adoption: Adoption, facts: Facts) -> Iterator[Problem]:
    control = adoption.control
    seen = adoption.adapter.observe(facts.obj, control.rtype)
    if adoption.lacks_guards and not (seen.guarded or seen.may_write):
        message = f"First give {adoption.crs[-1]} adoptui's safety settings: demoting it does just that."
        yield Problem("wrong_state", "state", message)
    elif not seen.guarded or seen.deleting:
        yield Problem("wrong_state", "state", "The custom resource no longer only observes. Retry it.")
    yield from delivery_of(adoption).promotion_errors(adoption, facts)
    yield from promotion_errors(control.resource, facts.aws.tags)
    yield from dict.fromkeys(_unread(control, facts))
    yield from control.errors(facts)
    yield from _overwritten_tags(control, facts)


def _unread(control: Control, facts: Facts) -> Iterator[Problem]:
    """Any other read that fails only makes the evidence incomplete."""
    needed = settings_set_by(control.rtype, hazards_of(control.rtype).ack_enforces_names)
    for gap in facts.aws.configuration.unread:
        if gap.code == "access_denied":
            yield Problem(UNREADABLE, "account", gap.message)
        elif needed and (gap.field == WHOLE or lies_within([gap.field], needed)):
            yield Problem(gap.code, "account", gap.message)


def _overwritten_tags(control: Control, facts: Facts) -> Iterator[Problem]:
    """A tag in the desired state outranks the controller's own."""
    in_aws, kept = facts.aws.tags or {}, fields.tags_in(facts.filled)
    for key, value in control.added_tags(facts).items() if control.manages_tags(facts) else ():
        if in_aws.get(key, value) != value and key not in kept and not key.startswith(CONTROLLER_TAGS):
            message = (
                f"The controller would write its own value over the tag {key}. "
                "Remove the tag in AWS, or take it out of the controller's resourceTags."
            )
            yield Problem("would_change", f"tags.{key}", message)


def _refusals(control: Control, is_shown: Callable[[Sign], bool]) -> Iterator[Problem]:
    for refusal in hazards_of(control.rtype).refusals:
        if control.controller in refusal.controllers and (refusal.sign is None or is_shown(refusal.sign)):
            yield Problem(refusal.code, "resource", refusal.message)


def _weigh_writers(result: Review, control: Control, is_shown: Callable[[Sign], bool]) -> None:
    """A field is left to its writer. Where it cannot be, a writer that AWS shows refuses the promotion."""
    weighed = set()
    for writer in hazards_of(control.rtype).writers:
        paths = [path for path in writer.paths(control.controller) if path not in weighed]
        if not paths or (writer.sign and not is_shown(writer.sign)):
            continue
        for path in paths:
            weighed.add(path)
            claim = f"{path} {'is' if writer.sign else 'may be'} written by {writer.who}"
            if not (obstacle := control.why_not_leave(path, result.facts)):
                result.left = sorted({*result.left, path})
                message = f"{claim}, so the controller will leave it alone."
                result.warnings.append(Problem(WRITTEN_BY_OTHERS, path, message))
            elif writer.sign:
                message = f"{claim}, and the controller would undo that. {obstacle}"
                result.errors.append(Problem(WRITTEN_BY_OTHERS, path, message))
            else:
                message = f"{claim}, which AWS cannot show. If so, the controller would undo that. {obstacle}"
                result.warnings.append(Problem(WRITTEN_BY_OTHERS, path, message))
