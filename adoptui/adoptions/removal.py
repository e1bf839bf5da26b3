"""Deletes an adoption's CRs in such a way that the AWS resource cannot go with them."""

from adoptui.adoptions import diagnoses
from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.adoptions.sightings import fetch
from adoptui.adoptions.transitions import audit
from adoptui.audit.actors import Actor
from adoptui.mechanisms import Diagnosis, KubeObject


def remove(adoption: Adoption, actor: Actor) -> Diagnosis | None:
    """None once all are gone, else what is being waited for. Raises KubeError."""
    if not adoption.may_exist:
        return None
    # An owner reference could pass the first deletion on, so the derived CRs must retain beforehand.
    for cr in adoption.crs[1:]:
        _make_retain(adoption, cr, actor)
    # In order: while the first exists, its controller could derive the others again.
    for cr in adoption.crs:
        if obj := _make_retain(adoption, cr, actor):
            # The preconditions refuse this if anybody has edited the object since it was seen to retain.
            adoption.cluster.client.delete(cr.api_kind, obj)
            if obj := fetch(cr):
                return diagnoses.awaiting_removal(cr, obj["metadata"].get("finalizers", []))
    return None


def _make_retain(adoption: Adoption, cr: CustomResource, actor: Actor) -> KubeObject | None:
    obj = fetch(cr)
    if obj and (patch := adoption.adapter.retain_patch(obj)):
        obj = adoption.cluster.client.patch(cr.api_kind, obj, patch)
        if adoption.adapter.retain_patch(obj):
            raise diagnoses.guards_refused(cr)
        audit(adoption, actor, "guards_restored", {}, {"patch": patch})
    return obj
