"""Every write to a cluster. Each has a dry run of its own, and a reply that lost its guards is repaired."""

import logging
from collections.abc import Callable

from adoptui.adoptions import diagnoses
from adoptui.adoptions.dry_run import GUARDS_UNDONE, dry_run
from adoptui.adoptions.edits import audit
from adoptui.adoptions.jobs.attempt import Stopped
from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.audit.actors import Actor
from adoptui.kube import KubeError
from adoptui.mechanisms import KubeObject, Mechanism
from adoptui.mechanisms.appliers import applier_of
from adoptui.mechanisms.guards import require_safe
from adoptui.mechanisms.kinds import annotations_of, patched

STATE_ALTERED = (
    "an admission rule changes the desired state or the annotations of the custom resource, and the "
    "controller would write that to AWS. Exempt adoptions from that rule."
)
MAX_REPAIRS = 3  # the controller writes too, and each of its writes is a conflict

logger = logging.getLogger(__name__)


def create(adoption: Adoption, actor: Actor) -> KubeObject:
    """Raises KubeError. The object is returned even if it is beyond repair, so that it is tracked."""
    return _create(adoption, adoption.adapter, adoption.crs, adoption.manifest, actor)


def create_again(adoption: Adoption, manifest: KubeObject, actor: Actor) -> KubeObject:
    """As `create`, for the kind's own CR alone."""
    return _create(adoption, adoption.own_adapter, adoption.crs[-1:], manifest, actor)


def try_patch(adoption: Adoption, cr: CustomResource, obj: KubeObject, change: KubeObject) -> None:
    """Raises KubeError if the cluster would refuse the patch, or make something else of it."""
    wanted = require_safe(patched(obj, change))
    reply = adoption.cluster.client.patch(cr.api_kind, obj, change, dry_run=True)
    if fault := _fault_in(adoption, reply, wanted):
        raise KubeError(fault)


def patch(
    adoption: Adoption,
    cr: CustomResource,
    obj: KubeObject,
    change: KubeObject,
    actor: Actor,
    confirm: Callable[[], None] = lambda: None,
) -> KubeObject:
    """Raises KubeError or Stopped. `confirm` is called just before the write, and may raise to prevent it."""
    _require_direct(cr, obj)
    try_patch(adoption, cr, obj, change)
    confirm()
    reply = adoption.cluster.client.patch(cr.api_kind, obj, change)
    if fault := _fault_in(adoption, reply, patched(obj, change)):
        _repaired(adoption, cr, reply, actor)
        raise KubeError(fault)
    return reply


def delete(adoption: Adoption, cr: CustomResource, obj: KubeObject) -> None:
    """The cluster refuses this if anybody has edited the object since it was read."""
    _require_direct(cr, obj)
    adoption.cluster.client.delete(cr.api_kind, obj)


def _create(
    adoption: Adoption, mechanism: Mechanism, crs: list[CustomResource], manifest: KubeObject, actor: Actor
) -> KubeObject:
    client = adoption.cluster.client
    dry_run(client, mechanism, [cr.api_kind for cr in crs], require_safe(manifest))
    return _repaired(adoption, crs[0], client.create(crs[0].api_kind, manifest).body, actor)


def _require_direct(cr: CustomResource, obj: KubeObject) -> None:
    if tool := applier_of(obj):
        raise Stopped(diagnoses.delivered_by_git(cr, tool))


def _fault_in(adoption: Adoption, reply: KubeObject, wanted: KubeObject) -> str | None:
    got, meant = (adoption.adapter.observe(obj, adoption.resource.rtype) for obj in (reply, wanted))
    if (meant.guarded and not got.guarded) or (meant.retained and not got.retained):
        return GUARDS_UNDONE
    is_as_meant = (
        reply.get("spec") == wanted.get("spec")
        and annotations_of(wanted).items() <= annotations_of(reply).items()
    )
    return None if meant.guarded or is_as_meant else STATE_ALTERED


def _repaired(adoption: Adoption, cr: CustomResource, obj: KubeObject, actor: Actor) -> KubeObject:
    """Makes the object observe-only and retained again. If that fails, its status shows the danger."""
    client = adoption.cluster.client
    for attempt in range(MAX_REPAIRS):
        try:
            if attempt:
                obj = client.get(cr.api_kind, cr.namespace, cr.name) or obj
            if not (guards := adoption.adapter.retain_patch(obj)):
                break
            try_patch(adoption, cr, obj, guards)
            obj = client.patch(cr.api_kind, obj, guards)
        except KubeError as error:
            logger.warning("The guards of %s could not be put back: %s", cr, error.message)
            continue
        if not adoption.adapter.retain_patch(obj):
            audit(adoption, actor, "guards_restored", {}, {"patch": guards})
            break
    return obj
