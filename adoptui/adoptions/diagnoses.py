"""Plain words for what adoptui itself finds. docs/diagnoses.md lists the codes."""

from adoptui.adoptions.models import Adoption, CustomResource, State
from adoptui.kube import KubeError
from adoptui.mechanisms import Diagnosis
from adoptui.mechanisms.adopted_resource import AckAdoptedResource

CLUSTER_UNREACHABLE = "cluster_unreachable"
CONTROLLER_SILENT = "controller_silent"
RELEASE_FAILED = "release_failed"

CRASHED = Diagnosis(
    "internal_error",
    "The job for this adoption crashed, or its worker was stopped.",
    "Look for the adoption's id in adoptui's log.",
)


def deleted_outside(cr: CustomResource) -> Diagnosis:
    return Diagnosis(
        "deleted_outside",
        f"{cr} was deleted from the cluster, and not by adoptui.",
        "Retry to create it again, or release the adoption if the deletion was meant.",
    )


def controller_silent(adoption: Adoption, aws_trouble: str = "") -> Diagnosis:
    in_aws = f"adoptui could not look in AWS: {aws_trouble}" if aws_trouble else "The resource exists in AWS."
    fix = (
        f"Check that the controller for {adoption.crs[-1].group} is running, watches this namespace, and "
        f"uses account {adoption.resource.account.account_id}; then retry."
    )
    if adoption.mechanism == AckAdoptedResource.name:
        fix += " Controllers on ACK runtime 0.53 or later ignore AdoptedResource: use the mechanism ack."
    return Diagnosis(CONTROLLER_SILENT, f"No controller has answered {adoption.crs[0]}. {in_aws}", fix)


def cluster_trouble(error: KubeError) -> Diagnosis:
    if error.is_transient:
        return Diagnosis(CLUSTER_UNREACHABLE, error.message, "Check the cluster and the connection to it.")
    fix = "Change the cluster's policy or adoptui's permissions, as its message says."
    return Diagnosis(error.code, f"The cluster refused: {error.message}", fix)


def name_taken(cr: CustomResource) -> Diagnosis:
    return Diagnosis(
        "name_taken",
        f"Somebody else created {cr} first. adoptui left it untouched.",
        "Cancel this adoption, and adopt again under another name.",
    )


def guards_removed(cr: CustomResource) -> Diagnosis:
    return Diagnosis(
        "guards_removed",
        f"{cr} has lost the settings that keep it observe-only and retained on delete. Its controller may "
        "now change or delete the AWS resource.",
        "Retry or release, which both restore them first. Do not delete it with kubectl as it is.",
    )


def awaiting_removal(cr: CustomResource, finalizers: list[str]) -> Diagnosis:
    return Diagnosis(
        "awaiting_removal",
        f"{cr} is being deleted, and is held by: {', '.join(finalizers) or 'the API server'}.",
        "Check that its controller is running. The AWS resource is retained, so if the controller is gone "
        "for good you may remove the finalizer yourself.",
    )


def will_try_again(cause: Diagnosis) -> Diagnosis:
    return Diagnosis(cause.code, cause.message, f"adoptui tries again by itself. {cause.fix}")


def gave_up(adoption: Adoption, cause: Diagnosis) -> Diagnosis:
    if adoption.state == State.RELEASING:
        message = f"The release did not finish. {cause.message} {adoption.stray}".strip()
        return Diagnosis(RELEASE_FAILED, message, f"{cause.fix} Then release again.")
    return Diagnosis(cause.code, cause.message, f"{cause.fix} Then retry.")
