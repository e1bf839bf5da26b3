"""Every write to a cluster. Each has a dry run of its own, and a reply that lost its guards is repaired."""

import logging
from collections.abc import Callable, Sequence

from django.db import transaction

from adoptui.adoptions import diagnoses
from adoptui.adoptions.edits import event_of, publish
from adoptui.adoptions.errors import Stopped
from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.audit.actors import Actor
from adoptui.kube import KubeClient, KubeError
from adoptui.mechanisms import ApiKind, KubeObject, Mechanism
from adoptui.mechanisms.appliers import applier_of
from adoptui.mechanisms.guards import require_safe
from adoptui.mechanisms.kinds import annotations_of, patched

GUARDS_UNDONE = (
    "an admission rule changes the settings that keep the resource observe-only and retained on delete. "
    "Exempt adoptions from that rule."
)
STATE_ALTERED = (
    "an admission rule changes the desired state or the annotations of the custom resource, and the "
    "controller would write that to AWS. Exempt adoptions from that rule."
)
MAX_REPAIRS = 3  # the controller writes too, and each of its writes is a conflict

logger = logging.getLogger(__name__)


def try_create(
    client: KubeClient, mechanism: Mechanism, kinds: Sequence[ApiKind], manifest: KubeObject
) -> list[str]:
    """The cluster's warnings. Raises KubeError if it would refuse an object, or make one unsafe."""
    warnings = []
    for kind, obj in zip(kinds, mechanism.objects(manifest, kinds), strict=True):
        reply = client.create(kind, obj, dry_run=True)
        if mechanism.retain_patch(reply.body):
            raise KubeError(GUARDS_UNDONE)
        warnings += reply.warnings
    return list(dict.fromkeys(warnings))


def create(
    mechanism: Mechanism, crs: Sequence[CustomResource], manifest: KubeObject, actor: Actor
) -> KubeObject:
    """Creates the first of `crs`. It is returned even if it is beyond repair, so that it is tracked."""
    client = crs[0].client
    try_create(client, mechanism, [cr.api_kind for cr in crs], require_safe(manifest))
    return _repaired(crs[0], client.create(crs[0].api_kind, manifest).body, actor)


def try_patch(cr: CustomResource, obj: KubeObject, change: KubeObject) -> None:
    """Raises KubeError if the cluster would refuse the patch, or make something else of it."""
    wanted = require_safe(patched(obj, change))
    reply = cr.client.patch(cr.api_kind, obj, change, dry_run=True)
    if fault := _fault_in(cr.adoption, reply, wanted):
        raise KubeError(fault)


def patch(
    cr: CustomResource,
    obj: KubeObject,
    change: KubeObject,
    actor: Actor,
    confirm: Callable[[], None] = lambda: None,
) -> KubeObject:
    """`confirm` is called just before the write, and may raise to prevent it."""
    _require_direct(cr, obj)
    try_patch(cr, obj, change)
    confirm()
    reply = cr.client.patch(cr.api_kind, obj, change)
    if fault := _fault_in(cr.adoption, reply, patched(obj, change)):
        _repaired(cr, reply, actor)
        raise KubeError(fault)
    return reply


def delete(cr: CustomResource, obj: KubeObject) -> None:
    """The cluster refuses this if anybody has edited the object since it was read."""
    _require_direct(cr, obj)
    cr.client.delete(cr.api_kind, obj)


@transaction.atomic
def audit_repair(cr: CustomResource, guards: KubeObject, actor: Actor) -> None:
    publish([(cr.adoption, event_of(cr.adoption, actor, "guards_restored", {}, {"patch": guards}))])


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


def _repaired(cr: CustomResource, obj: KubeObject, actor: Actor) -> KubeObject:
    """Makes the object observe-only and retained again. If that fails, its status shows the danger."""
    mechanism = cr.adoption.adapter
    for attempt in range(MAX_REPAIRS):
        try:
            if attempt:
                obj = cr.client.get(cr.api_kind, cr.namespace, cr.name) or obj
            if not (guards := mechanism.retain_patch(obj)):
                break
            try_patch(cr, obj, guards)
            obj = cr.client.patch(cr.api_kind, obj, guards)
        except KubeError as error:
            logger.warning("The guards of %s could not be put back: %s", cr, error.message)
            continue
        if not mechanism.retain_patch(obj):
            audit_repair(cr, guards, actor)
            break
    return obj
