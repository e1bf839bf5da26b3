"""Moves a baseline with its CR: at a handover, and when somebody changes the spec."""

from contextlib import suppress

from adoptui.adoptions.drift.compare import baseline_of, compare, take
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.models import Adoption, Baseline, Evidence
from adoptui.adoptions.promotion import digests
from adoptui.aws import AwsError
from adoptui.aws.present_state import present_state
from adoptui.aws.signs import shows
from adoptui.catalog.hazards import hazards_of
from adoptui.core.rows import save_fields
from adoptui.inventory.accounts import connect, digest_key
from adoptui.mechanisms import KubeObject, fields
from adoptui.mechanisms.applied import applied_paths
from adoptui.mechanisms.counterparts import settings_set_by


def note_handover(edit: Edit, evidence: Evidence, obj: KubeObject, *, keeps_drift: bool) -> None:
    """A promotion's plan has shown what changed since the adoption, so that is no longer drift."""
    baseline = baseline_of(edit)
    save_fields(baseline, controller_tags=evidence.foreseen_tags, uid="", applied=applied_paths(obj))
    note_spec(edit.adoption, baseline, obj)
    if evidence.before:
        if not keeps_drift:
            take(baseline, evidence.before)
        compare(edit, baseline, evidence.before, is_in_spec=True)


def note_spec(adoption: Adoption, baseline: Baseline, obj: KubeObject) -> None:
    """The spec of another CR, as in a rebuilt cluster, was filled from AWS, and is nobody's change."""
    control, seen = adoption.control, adoption.adapter.observe(obj, adoption.resource.rtype)
    spec, awaited = digests.of_fields(control, obj), []
    if obj["metadata"]["uid"] == baseline.uid:
        edited = [change.field for change in fields.differences(baseline.spec, spec)]
        awaited = sorted({*baseline.awaited, *settings_set_by(control.rtype, edited)})
    unenforced = settings_set_by(control.rtype, control.left_in(obj))
    enforced = settings_set_by(control.rtype, control.enforced_in(obj))
    save_fields(
        baseline,
        uid=obj["metadata"]["uid"],
        generation=seen.generation,
        spec=spec,
        awaited=awaited,
        stamp=baseline.stamp if awaited else seen.stamp,
        enforced=[setting for setting in enforced if setting not in unenforced],
        left=settings_set_by(control.rtype, control.left_to_writers(obj)),
    )


def written_by_others(adoption: Adoption) -> list[str]:
    """The settings of an observed resource for which AWS shows another writer, such as an autoscaler."""
    resource, rtype = adoption.resource.as_aws(), adoption.resource.rtype
    signed = [(writer, writer.sign) for writer in hazards_of(rtype).writers if writer.sign]
    with suppress(AwsError):  # then their changes show as drift
        connection = connect(adoption.resource.account)
        if signed and (state := present_state(connection, resource, digest_key())):
            shown = (writer for writer, sign in signed if shows(connection, resource, state, sign))
            return settings_set_by(
                rtype, [path for writer in shown for path in (*writer.ack, *writer.crossplane)]
            )
    return []
