"""Stores the adoptions of existing CRs. It writes nothing to the cluster: each one's job adds the label."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from adoptui.adoptions.attach.item import Item
from adoptui.adoptions.attach.listing import LiveObject
from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.delivery.paths import assign_files
from adoptui.adoptions.edits import Edit, editing_all
from adoptui.adoptions.evidence import proof
from adoptui.adoptions.models import Adoption, Attachment, AttachmentResult, CustomResource, Fate
from adoptui.adoptions.states import TRACKED, Mode, Presence, State
from adoptui.adoptions.status.evaluate import reconcile_state
from adoptui.audit.actors import Actor
from adoptui.core.problems import Problem


@transaction.atomic
def record(attachment: Attachment, items: Sequence[Item], actor: Actor) -> None:
    """A few hundred at most. Raises IntegrityError if another request has taken one of their resources."""
    resources = {item.adoption_id: item.resolved.row for item in items if item.resolved}
    if not attachment.dry_run:
        new = [_new_adoption(attachment, item) for item in items if item.fate == Fate.ATTACHED]
        resources |= {adoption.pk: adoption.resource for adoption in new}
        assign_files(new)
        Adoption.objects.bulk_create(new)
        CustomResource.objects.bulk_create(cr for adoption in new for cr in adoption.crs)
        by_id = {item.adoption_id: item for item in items if not item.error}
        with editing_all(by_id, actor) as edits:
            for pk, edit in edits.items():
                (_announce if by_id[pk].fate == Fate.ATTACHED else _take_on_mode)(edit, by_id[pk])
    AttachmentResult.objects.bulk_create(
        AttachmentResult(
            attachment=attachment, resource=resources.get(item.adoption_id), **_result(item, attachment)
        )
        for item in items
    )


def _new_adoption(attachment: Attachment, item: Item) -> Adoption:
    assert item.resolved
    cr, now = item.cr, timezone.now()
    adoption = Adoption(
        id=item.adoption_id,
        resource=item.resolved.stored(),
        fingerprint=item.resource.fingerprint,
        cluster=attachment.cluster,
        mechanism=cr.mechanism.name,
        scope=cr.mechanism.scope,
        namespace=cr.destination.namespace,
        name=cr.destination.name,
        manifest=item.manifest,
        destination=dict(vars(item.destination)),
        warnings=[warning.as_dict() for warning in item.warnings],
        state=State.WAITING,
        mode=cr.mode,
        delivery=cr.delivery,
        presence=Presence.SENT,
        unprotected=cr.own.seen.is_unprotected,
        lacks_guards=not cr.own.seen.is_safeguarded,
        requested_by=attachment.requested_by,
        applied_at=now,
        attached_at=now,
    )
    has_own_file = cr.is_ours and cr.own.label == str(adoption.pk)
    is_foreign = not (has_own_file or delivery_of(adoption).is_direct)
    adoption.crs = [_new_cr(adoption, obj, is_foreign=is_foreign) for obj in cr.objects]
    return adoption


def _new_cr(adoption: Adoption, obj: LiveObject, *, is_foreign: bool) -> CustomResource:
    return CustomResource(
        adoption=adoption,
        cluster=adoption.cluster,
        group=obj.kind.group,
        version=obj.kind.version,
        kind=obj.kind.kind,
        plural=obj.kind.plural,
        namespace=adoption.namespace,
        name=adoption.name,
        uid=obj.uid,
        resource_version=obj.resource_version,
        observed=asdict(obj.seen),
        is_foreign=is_foreign,
        is_labelled=obj.label == str(adoption.pk),
    )


def _announce(edit: Edit, item: Item) -> None:
    adoption = edit.adoption
    facts = {
        "arn": adoption.resource.arn,
        "mode": adoption.mode,
        "delivery": adoption.delivery,
        "unprotected": adoption.unprotected or None,
    }
    edit.audit("attached", {}, facts)
    edit.needs_mirroring = True
    _follow(edit)


def _take_on_mode(edit: Edit, item: Item) -> None:
    adoption = edit.adoption
    if adoption.state not in TRACKED or adoption.pending_action:
        item.skip(Problem("wrong_state", "state", "Somebody has acted on its adoption meanwhile."))
        return
    message = (
        "Its custom resource was found to manage the resource. adoptui has no evidence of that handover."
    )
    edit.audit("attached", {"mode": adoption.mode}, {"mode": Mode.MANAGE, "message": message})
    edit.update(mode=Mode.MANAGE, lacks_guards=not item.cr.own.seen.is_safeguarded)
    proof.note_unseen_handover(edit)
    edit.needs_settings_read = True
    _follow(edit)


def _follow(edit: Edit) -> None:
    reconcile_state(edit)
    edit.update(due_at=timezone.now())  # for the sweeper, since thousands of calls would clog the broker


def _result(item: Item, attachment: Attachment) -> dict[str, object]:
    cr, is_made = item.cr, item.fate == Fate.ATTACHED and not attachment.dry_run
    return {
        "uid": cr.own.uid,
        "crd": cr.own.kind.crd_name,
        "kind": cr.own.kind.kind,
        "namespace": cr.destination.namespace,
        "name": cr.destination.name,
        "mode": cr.mode,
        "applier": cr.applier,
        "is_unprotected": cr.own.seen.is_unprotected,
        "outcome": item.fate,
        "error": item.error and item.error.as_dict(),
        "adoption_id": item.adoption_id if is_made else item.rival,
    }
