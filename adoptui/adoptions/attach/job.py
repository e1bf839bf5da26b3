"""An attachment's job. After a crash it reads the cluster again, and goes on with the CRs that are left."""

import logging
from dataclasses import asdict
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.attach.listing import list_crs
from adoptui.adoptions.attach.planning import Planner
from adoptui.adoptions.attach.recording import record
from adoptui.adoptions.models import Attachment, AttachmentState, Fate
from adoptui.audit import services as audit
from adoptui.audit.actors import Actor
from adoptui.core.outages import is_database_away
from adoptui.core.problems import Refused
from adoptui.core.rows import chunks, let_others_write, save_fields
from adoptui.jobs.leases import claim
from adoptui.kube import KubeError
from adoptui.mechanisms import Diagnosis
from adoptui.owners.kubernetes.readings import read_cluster

MAX_ATTEMPTS = 3
CRASHED = Diagnosis(
    diagnoses.CRASHED.code,
    "The job crashed, or its worker was stopped. What it has listed as attached stays so.",
    "Look for the attachment's id in adoptui's log, and attach again.",
)

logger = logging.getLogger(__name__)


def advance(attachment_id: UUID | str) -> None:
    with claim(Attachment.objects.select_related("cluster"), attachment_id) as attachment:
        if attachment is None:
            return
        actor = Actor(attachment.requested_by, attachment.request_id)
        if attachment.attempts > MAX_ATTEMPTS:
            _finish(attachment, actor, CRASHED)
            return
        try:
            _run(attachment, actor)
        except KubeError as error:
            _finish(attachment, actor, diagnoses.cluster_trouble(error))
        except Refused as refusal:
            _finish(attachment, actor, Diagnosis(refusal.errors[0].code, str(refusal), "Then attach again."))
        except Exception as error:
            if is_database_away(error):
                raise
            logger.exception("The job for attachment %s crashed", attachment.pk)  # and is still due
        else:
            _finish(attachment, actor)


def _run(attachment: Attachment, actor: Actor) -> None:
    save_fields(attachment, state=AttachmentState.RUNNING)
    planner = Planner(attachment, actor)
    listing = list_crs(attachment.cluster.client, planner.types)
    done = dict(attachment.results.values_list("uid", "outcome"))
    # One that was skipped is judged again, since it may be the second CR of a resource.
    left = [cr for cr in listing.crs if done.get(cr.own.uid, Fate.SKIPPED) == Fate.SKIPPED]
    items = [item for item in planner.plan(left) if item.cr.own.uid not in done]
    warnings = [warning.as_dict() for warning in listing.warnings]
    save_fields(attachment, total=len(done) + len(items), tracked=planner.tracked, warnings=warnings)
    for chunk in chunks(items):
        record(attachment, chunk, actor)
        let_others_write()
    if not attachment.dry_run:  # the inventory still shows them as other owners
        types = {rtype.name: rtype for cr in listing.crs for rtype in cr.types}
        read_cluster(attachment.cluster, types.values())


@transaction.atomic
def _finish(attachment: Attachment, actor: Actor, failure: Diagnosis | None = None) -> None:
    state = AttachmentState.FAILED if failure else AttachmentState.DONE
    save_fields(
        attachment,
        state=state,
        diagnosis=failure and asdict(failure),
        due_at=None,
        finished_at=timezone.now(),
    )
    if not attachment.dry_run:
        outcome = {"state": state, **attachment.counts, "message": failure and failure.message}
        audit.record(actor, "cluster.attach_finished", f"cluster {attachment.cluster}", after=outcome)
