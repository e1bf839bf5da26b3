"""Reports a CR that Git has delivered under another name or namespace than its adoption's."""

from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID

from django.db.models import QuerySet

from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery import THROUGH_GIT
from adoptui.adoptions.edits import editing
from adoptui.adoptions.models import CustomResource
from adoptui.adoptions.states import State
from adoptui.audit.actors import Actor
from adoptui.kube.watch import Changed
from adoptui.mechanisms import ADOPTION_LABEL
from adoptui.mechanisms.kinds import labels_of


def report(tracked: QuerySet[CustomResource], changes: Iterable[Changed], actor: Actor) -> None:
    """`changes` are a few hundred at most, of objects that are at no adoption's address."""
    by_label = {}
    for change in changes:
        with suppress(ValueError):
            by_label[UUID(labels_of(change.obj).get(ADOPTION_LABEL, ""))] = change
    awaited = tracked.filter(adoption__in=by_label, adoption__delivery__in=THROUGH_GIT, uid="")
    for cr in awaited if by_label else ():
        change = by_label[cr.adoption_id]
        with editing(cr.adoption_id, actor) as edit:
            if edit.adoption.state == State.WAITING and not edit.adoption.crs[0].uid:
                found = diagnoses.misplaced(cr, change.obj["metadata"])
                edit.diagnose(diagnoses.awaiting_commit(cr) if change.deleted else found)
