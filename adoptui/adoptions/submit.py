"""The one door through which every adoption request enters."""

import uuid
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from adoptui.access.limits import FORBIDDEN
from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.delivery.paths import assign_files
from adoptui.adoptions.edits import event_of, mirror, publish, schedule_settings_reads
from adoptui.adoptions.models import DEFAULT_DELIVERY, Adoption, CustomResource
from adoptui.adoptions.preflight.dry_run import NAME_TAKEN, name_taken
from adoptui.adoptions.preflight.plan import ALREADY_ADOPTED, Plan, held_by_another, preview
from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.adoptions.queries import with_relations
from adoptui.adoptions.states import State
from adoptui.audit.actors import Actor
from adoptui.catalog import AwsResource
from adoptui.core.problems import Conflict, Forbidden, Problem, Refused
from adoptui.jobs.app import ADVANCE_ADOPTION, wake

MAX_IDEMPOTENCY_KEY_LENGTH = 255


def submit(*, request: AdoptionRequest, actor: Actor, idempotency_key: str = "") -> Adoption:
    """Queue the adoption, or raise Refused. A repeated key gives the adoption that it gave before."""
    if len(idempotency_key) > MAX_IDEMPOTENCY_KEY_LENGTH or not idempotency_key.isprintable():
        message = f"Use at most {MAX_IDEMPOTENCY_KEY_LENGTH} printable characters."
        raise Refused(Problem("invalid_value", "Idempotency-Key", message))
    if earlier := _replay(request, actor, idempotency_key):
        return earlier
    adoption = Adoption(
        id=uuid.uuid4(),
        requested_by=actor.name,
        idempotency_key=idempotency_key,
        request_digest=request.digest,
        delivery=request.delivery or DEFAULT_DELIVERY,
    )
    plan = preview(request, adoption.id, actor=actor)
    if not plan.errors:
        _accept(adoption, plan, actor)
    if not plan.errors:
        return adoption
    # A request with the same key may have won meanwhile.
    if earlier := _replay(request, actor, idempotency_key):
        return earlier
    if any(error.code == FORBIDDEN for error in plan.errors):
        raise Forbidden(*plan.errors)
    clashes = any(error.code in (ALREADY_ADOPTED, NAME_TAKEN) for error in plan.errors)
    raise (Conflict if clashes else Refused)(*plan.errors, warnings=plan.warnings)


def _set_first_state(adoption: Adoption) -> None:
    """Of an adoption that is not saved yet. Only one that is queued has a job."""
    if adoption.cluster.adoption_needs_approval:
        waits_for = diagnoses.awaiting_approval("adoption", adoption.cluster.name, adoption.requested_by)
        adoption.state, adoption.diagnosis = State.AWAITING_APPROVAL, asdict(waits_for)
    elif wait := delivery_of(adoption).first_wait(adoption):
        adoption.state, adoption.diagnosis = State.WAITING, asdict(wait.reason)
    else:
        adoption.due_at = timezone.now()


def _replay(request: AdoptionRequest, actor: Actor, key: str) -> Adoption | None:
    earlier = with_relations().filter(requested_by=actor.name, idempotency_key=key).first() if key else None
    if earlier and earlier.request_digest != request.digest:
        message = f"This key was used for a different request, the adoption {earlier.pk}. Use a new key."
        raise Refused(Problem("invalid_value", "Idempotency-Key", message))
    return earlier


def fill(adoption: Adoption, plan: Plan) -> None:
    """Makes a new adoption, with its `crs`, what a plan without errors says. Nothing is saved."""
    assert plan.resolved and plan.cluster and plan.offer and plan.destination and plan.manifest  # noqa: PT018
    resource, kinds = plan.resolved.resource, plan.offer.kinds
    adoption.fingerprint = resource.fingerprint
    adoption.cluster = plan.cluster
    adoption.mechanism, adoption.scope = plan.offer.mechanism.name, plan.offer.mechanism.scope
    adoption.name, adoption.namespace = plan.destination.name, plan.destination.namespace
    adoption.destination, adoption.manifest = dict(vars(plan.destination)), plan.manifest
    adoption.warnings = [warning.as_dict() for warning in plan.warnings]
    place = {
        "adoption": adoption,
        "cluster": plan.cluster,
        "namespace": adoption.namespace,
        "name": adoption.name,
    }
    adoption.crs = [
        CustomResource(**place, group=k.group, version=k.version, kind=k.kind, plural=k.plural) for k in kinds
    ]
    _set_first_state(adoption)


def insert(adoptions: Sequence[Adoption], actor: Actor) -> None:
    """Saves filled adoptions, in the caller's transaction. Raises IntegrityError if one has lost a race."""
    assign_files(adoptions)
    Adoption.objects.bulk_create(adoptions)
    CustomResource.objects.bulk_create(cr for adoption in adoptions for cr in adoption.crs)
    mirror(*adoptions)
    schedule_settings_reads([a for a in adoptions if not delivery_of(a).is_direct])
    publish([(a, event_of(a, actor, "requested", {}, _requested(a))) for a in adoptions])


def lost_race(adoption: Adoption, resource: AwsResource) -> list[Problem]:
    return held_by_another(resource) or [name_taken(adoption.name)]


def _requested(adoption: Adoption) -> dict[str, Any]:
    return {
        "state": adoption.state,
        "arn": adoption.resource.arn,
        "manifest": adoption.manifest,
        "delivery": None if delivery_of(adoption).is_direct else adoption.delivery,
        "batch": adoption.batch_id and str(adoption.batch_id),
    }


def _accept(adoption: Adoption, plan: Plan, actor: Actor) -> None:
    """Losing a race to another request adds to the plan's errors."""
    assert plan.resolved
    fill(adoption, plan)
    try:
        with transaction.atomic():
            adoption.resource = plan.resolved.stored()
            insert([adoption], actor)
            if adoption.due_at:
                wake(ADVANCE_ADOPTION, adoption.pk)
    except IntegrityError:
        plan.errors += lost_race(adoption, plan.resolved.resource)
    del adoption.crs  # so that the caller reads them as they are by then
