"""Asking for an attachment. job.py carries it out."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from adoptui.access.limits import FORBIDDEN, Permissions
from adoptui.access.models import Role, User
from adoptui.adoptions.attach.planning import chosen_rows
from adoptui.adoptions.models import Attachment, AttachmentState
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Conflict, Forbidden, Problem, Refused
from adoptui.jobs.app import ATTACH, wake

DRY_RUNS_ARE_KEPT = timedelta(days=7)


def why_not_attach(cluster: Cluster, actor: Actor, *, dry_run: bool = False) -> Problem | None:
    if barred := Permissions.of(actor).errors(cluster.name, None):
        return barred[0]
    is_guarded = cluster.adoption_needs_approval or cluster.promotion_needs_approval
    if is_guarded and not dry_run and not User.objects.filter(username=actor.name, role=Role.ADMIN).exists():
        message = f"The cluster {cluster} needs approvals, and attaching has none. So ask an admin to attach."
        return Problem(FORBIDDEN, "cluster", message)
    return None


@transaction.atomic
def attach(
    *,
    cluster: Cluster,
    actor: Actor,
    dry_run: bool = False,
    resources: Sequence[int | str] | None = None,
    filters: Mapping[str, list[str]] | None = None,
    preview: UUID | None = None,
) -> Attachment:
    """With a `preview`, it has that dry run's selection, and attaches only what that showed."""
    if problem := why_not_attach(cluster, actor, dry_run=dry_run):
        raise Forbidden(problem)
    if sum(part is not None for part in (resources, filters, preview)) > 1:
        raise Refused(
            Problem("invalid_value", "resources", "Give only one of resources, filter and preview.")
        )
    attachment = Attachment(
        cluster=cluster,
        requested_by=actor.name,
        request_id=actor.request_id,
        dry_run=dry_run,
        resources=resources,
        filter=filters,
        due_at=timezone.now(),
    )
    if preview:
        attachment.preview = shown = _finished_preview(cluster, preview)
        attachment.resources, attachment.filter = shown.resources, shown.filter
    chosen_rows(attachment)
    attachment.save()
    if not dry_run:
        asked = {
            "attachment": str(attachment.pk),
            "resources": attachment.resources,
            "filter": attachment.filter,
        }
        record(actor, "cluster.attach_requested", f"cluster {cluster}", after=asked)
    stale = timezone.now() - DRY_RUNS_ARE_KEPT
    Attachment.objects.filter(dry_run=True, finished_at__lt=stale, confirmations=None).delete()
    wake(ATTACH, attachment.pk)
    return attachment


def _finished_preview(cluster: Cluster, pk: UUID) -> Attachment:
    if (preview := cluster.attachments.filter(pk=pk, dry_run=True).first()) is None:
        raise Refused(Problem("not_found", "preview", f"Give the id of a dry run in the cluster {cluster}."))
    if preview.state != AttachmentState.DONE:
        raise Conflict(Problem("wrong_state", "preview", f"That dry run is {preview.state}, and not done."))
    return preview
