"""Records what a cluster shows of an adoption's CRs. Watches and jobs race, so each write checks its age."""

from collections.abc import Iterable

from django.utils import timezone

from adoptui.adoptions.delivery import writes
from adoptui.adoptions.edits import locked, locked_together, make_due, update, write
from adoptui.adoptions.models import ENDED, NEEDS_ATTENTION, Adoption, CustomResource, State
from adoptui.adoptions.status.evaluate import is_in_doubt, settle
from adoptui.audit.actors import Actor
from adoptui.mechanisms import ADOPTION_LABEL, KubeObject
from adoptui.mechanisms.appliers import applier_of
from adoptui.mechanisms.guards import is_safe

SIGHTED = ("uid", "resource_version", "observed", "lost", "answered_at")


def fetch(cr: CustomResource) -> KubeObject | None:
    """The live object, if it exists and is ours."""
    obj = cr.adoption.cluster.client.get(cr.api_kind, cr.namespace, cr.name)
    return obj if obj and cr.is_same_object(obj) else None


def report(cr: CustomResource, obj: KubeObject, actor: Actor) -> None:
    """Take in an object that a watch delivered."""
    report_all([(cr, obj)], actor)


def report_all(sightings: Iterable[tuple[CustomResource, KubeObject]], actor: Actor) -> None:
    """A few hundred at most, since they share one transaction."""
    news = []
    for cr, obj in sightings:
        uid = obj["metadata"]["uid"]
        # A late event of a deleted object, the first of its successor, or a label that has to be put back.
        if (cr.uid and (uid != cr.uid or cr.observed is None)) or not cr.labels_us(obj):
            refresh(cr, actor)
        elif cr.adoption.offers_observed_state or cr.observation != cr.adoption.adapter.observe(
            obj, cr.adoption.resource.rtype
        ):
            news.append((cr, obj))
    if news:
        with locked_together({cr.adoption_id for cr, _ in news}):
            for cr, obj in news:
                _commit(cr, obj, actor)


def refresh(cr: CustomResource, actor: Actor) -> KubeObject | None:
    """Ask the cluster, which is how an apparent deletion is confirmed."""
    obj = fetch(cr)
    # Without the label, the watch no longer sees it. With GitOps, only Git may put it back.
    if obj and not cr.labels_us(obj) and not (cr.adoption.by_git or applier_of(obj)) and is_safe(obj):
        patch = {"metadata": {"labels": {ADOPTION_LABEL: str(cr.adoption_id)}}}
        obj = writes.patch(cr.adoption, cr, obj, patch, actor)
    _commit(cr, obj, actor)
    return obj


def note(adoption: Adoption, cr: CustomResource, obj: KubeObject | None) -> None:
    """Write a sighting to one of a locked adoption's own `crs`."""
    if obj is None:
        cr.lost = cr.lost or cr.observed is not None
        cr.observation = None
    else:
        uid, version = obj["metadata"]["uid"], obj["metadata"]["resourceVersion"]
        if uid == cr.uid and (cr.observed is None or _is_older(version, cr.resource_version)):
            return
        if uid != cr.uid:
            cr.answered_at = None
        observation = adoption.adapter.observe(obj, adoption.resource.rtype)
        cr.uid, cr.resource_version, cr.observation, cr.lost = uid, version, observation, False
        if observation.conditions and not cr.answered_at:
            cr.answered_at = timezone.now()
        if adoption.by_git and not adoption.applied_at:
            update(adoption, applied_at=timezone.now())
        update(adoption, may_exist=True)
    write(cr, **{name: getattr(cr, name) for name in SIGHTED})


def _commit(as_read: CustomResource, obj: KubeObject | None, actor: Actor) -> None:
    with locked(as_read.adoption_id) as adoption:
        cr = next(cr for cr in adoption.crs if cr.pk == as_read.pk)
        overtaken = cr.uid not in (as_read.uid, obj and obj["metadata"]["uid"])
        if overtaken or adoption.state in ENDED:
            return
        before, version = cr.observed, cr.resource_version
        note(adoption, cr, obj)
        if cr.observed == before and not (adoption.offers_observed_state and cr.resource_version != version):
            return
        settle(adoption, actor)
        is_removing = adoption.replacing or adoption.state == State.RELEASING
        progressed = adoption.is_under_way or (is_removing and (obj is None or adoption.by_git))
        if progressed or (obj and adoption.state in NEEDS_ATTENTION and is_in_doubt(adoption)):
            make_due(adoption)


def _is_older(version: str, than: str) -> bool:
    return version.isdigit() and than.isdigit() and int(version) < int(than)
