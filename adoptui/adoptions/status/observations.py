"""Records what a cluster shows of an adoption's CRs. Watches and jobs race, so each write checks its age."""

from collections.abc import Iterable
from dataclasses import asdict

from django.utils import timezone

from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.edits import Edit, editing, editing_all
from adoptui.adoptions.models import CustomResource
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.states import ENDED, NEEDS_ATTENTION, Mode, Presence, State
from adoptui.adoptions.status.evaluate import is_in_doubt, reconcile_state
from adoptui.audit.actors import Actor
from adoptui.kube import KubeError
from adoptui.mechanisms import KubeObject


def report(delivered: Iterable[tuple[CustomResource, KubeObject]], actor: Actor) -> None:
    """Takes in what a watch delivered: a few hundred objects at most, since they share one transaction."""
    news = []
    for cr, obj in delivered:
        adoption, uid = cr.adoption, obj["metadata"]["uid"]
        # A late event of a deleted object, the first of its successor, or a label that came or went.
        if (cr.uid and (uid != cr.uid or cr.observed is None)) or cr.is_labelled != cr.labels_us(obj):
            refresh(cr, actor)
            continue
        is_new = cr.observation != adoption.adapter.observe(obj, adoption.resource.rtype)
        if is_new or delivery_of(adoption).follows_status(adoption):
            news.append((cr, obj))
    if news:
        with editing_all({cr.adoption_id for cr, _ in news}, actor) as edits:
            for cr, obj in news:
                _take_in(edits[cr.adoption_id], cr, obj)


def refresh(cr: CustomResource, actor: Actor) -> KubeObject | None:
    """Asks the cluster, which is how an apparent deletion is confirmed."""
    obj = cr.fetch()
    if obj and not cr.labels_us(obj):
        obj = _labelled_if_allowed(cr, obj, actor)
    with editing(cr.adoption_id, actor) as edit:
        _take_in(edit, cr, obj)
    return obj


def note(edit: Edit, cr: CustomResource, obj: KubeObject | None) -> None:
    """Stores what was seen of one of `edit.adoption.crs`."""
    adoption = edit.adoption
    if obj is None:
        edit.update_cr(cr, lost=cr.lost or cr.observed is not None, observed=None)
        return
    uid, version = obj["metadata"]["uid"], obj["metadata"]["resourceVersion"]
    if uid == cr.uid and (cr.observed is None or _is_older(version, cr.resource_version)):
        return
    seen = adoption.adapter.observe(obj, adoption.resource.rtype)
    answered_at = (cr.answered_at if uid == cr.uid else None) or (timezone.now() if seen.conditions else None)
    if uid != cr.uid:
        edit.update_cr(cr, settled_generation=0, is_removal_asked=False)
    if seen.has_succeeded and not cr.settled_generation:
        edit.update_cr(cr, settled_generation=seen.generation)
    edit.update_cr(
        cr, uid=uid, resource_version=version, observed=asdict(seen), lost=False, answered_at=answered_at
    )
    edit.update_cr(cr, is_labelled=cr.labels_us(obj))
    if cr is adoption.crs[-1]:
        edit.update(
            unprotected=seen.is_unprotected, lacks_guards=adoption.lacks_guards and not seen.is_safeguarded
        )
    if not (adoption.applied_at or delivery_of(adoption).is_direct):
        edit.update(applied_at=timezone.now())
    if adoption.presence == Presence.ABSENT:
        edit.update(presence=Presence.SENT)


def _labelled_if_allowed(cr: CustomResource, obj: KubeObject, actor: Actor) -> KubeObject:
    try:
        return delivery_of(cr.adoption).restore_label(cr, obj, actor)
    except KubeError as error:
        if error.is_transient:
            raise
        return obj  # it is watched without


def _take_in(edit: Edit, as_read: CustomResource, obj: KubeObject | None) -> None:
    adoption, delivery = edit.adoption, delivery_of(edit.adoption)
    cr = next(cr for cr in adoption.crs if cr.pk == as_read.pk)
    is_overtaken = cr.uid not in (as_read.uid, obj and obj["metadata"]["uid"])
    if is_overtaken or adoption.state in ENDED:
        return
    before, version = cr.observed, cr.resource_version
    note(edit, cr, obj)
    if cr.observed == before and not (cr.resource_version != version and delivery.follows_status(adoption)):
        return
    pending.follow_late_merge(edit)
    reconcile_state(edit)
    edit.needs_settings_read |= adoption.mode == Mode.MANAGE and not adoption.pending_action
    is_removing = adoption.presence == Presence.STALE or adoption.state == State.RELEASING
    has_progressed = adoption.is_under_way or (is_removing and (obj is None or not delivery.is_direct))
    if has_progressed or (obj and adoption.state in NEEDS_ATTENTION and is_in_doubt(adoption)):
        edit.schedule()


def _is_older(version: str, than: str) -> bool:
    return version.isdigit() and than.isdigit() and int(version) < int(than)
