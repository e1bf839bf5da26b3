"""Plain words for what adoptui itself finds. docs/diagnoses.md lists the codes."""

from collections.abc import Sequence

from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.adoptions.states import State
from adoptui.kube import KubeError
from adoptui.mechanisms import Diagnosis

AWAITING_GIT = "awaiting_git"
AWAITING_PRUNING = "awaiting_git_removal"
AWAITING_RETENTION = "awaiting_retention"
GIT_WAITS = (AWAITING_GIT, AWAITING_PRUNING, AWAITING_RETENTION)
AWS_UNREAD = "aws_unread"
NOT_SETTLED = "not_settled"
CHANGED_BY_HANDOVER = "changed_by_handover"
CLUSTER_UNREACHABLE = "cluster_unreachable"
CONTROLLER_SILENT = "controller_silent"
EMPTY_SPEC = "empty_spec"
RELEASE_FAILED = "release_failed"
MAX_NAMED = 20
NOT_APPLIED = (
    "check that Flux or Argo CD reads this branch and folder, is not suspended, and reports no error. "
    "A kustomization in a folder above must list this one."
)
NOT_PRUNED = (
    "check that pruning is on, and that the folder still exists, with a kustomization.yaml. "
    "Argo CD removes an application's last resource only with allowEmpty."
)

CRASHED = Diagnosis(
    "internal_error",
    "The job for this adoption crashed, or its worker was stopped.",
    "Look for the adoption's id in adoptui's log.",
)
INCONCLUSIVE = (CLUSTER_UNREACHABLE, CRASHED.code)  # the write that failed may have been carried out
AWAITING_TURN = Diagnosis(
    "awaiting_turn",
    "Its batch has not come to it yet.",
    "Nothing to do, unless the batch's page says that it is paused.",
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
    fix = f"{fix} {adoption.adapter.silence_hint}".strip()
    return Diagnosis(CONTROLLER_SILENT, f"No controller has answered {adoption.crs[0]}. {in_aws}", fix)


def controller_hindered(cr: CustomResource, cause: str, fix: str) -> Diagnosis:
    message = f"No controller has answered {cr}. {cause}"
    return Diagnosis(CONTROLLER_SILENT, message, f"{fix} If no answer follows, retry.")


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


def guards_removed(cr: CustomResource, *, can_restore: bool) -> Diagnosis:
    fix = "Demote, retry or release, which all restore them first."
    if not can_restore:
        fix = "Removing them is no promotion. Restore them in Git, as its export does, and promote it here."
    return Diagnosis(
        "guards_removed",
        f"{cr} has lost the settings that keep it observe-only and retained on delete. Its controller may "
        "now change or delete the AWS resource.",
        f"{fix} Do not delete it with kubectl as it is.",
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
        message = f"The release did not finish. {cause.message} {adoption.unintended_resource}".strip()
        return Diagnosis(RELEASE_FAILED, message, f"{cause.fix} Then release again.")
    if adoption.is_under_way:
        return cause
    return Diagnosis(cause.code, cause.message, f"{cause.fix} Then retry.")


def awaiting_approval(what: str, cluster: str, requester: str) -> Diagnosis:
    return Diagnosis(
        "awaiting_approval",
        f"The cluster {cluster} needs a second person for each {what}.",
        f"Ask an operator other than {requester} to approve or reject it.",
    )


def awaiting_commit(cr: CustomResource, purpose: str = "") -> Diagnosis:
    return Diagnosis(
        AWAITING_GIT,
        f"Waiting for Git to apply {cr}{purpose}.",
        "If the cluster has a repository, its pull request follows. If not, commit the manifest as it is "
        f"now, in place of any earlier one. If you have: {NOT_APPLIED}",
    )


def misplaced(cr: CustomResource, metadata: dict[str, str]) -> Diagnosis:
    place = "/".join(filter(None, (metadata.get("namespace"), metadata["name"])))
    return Diagnosis(
        "misplaced",
        f"Git was to apply {cr}, and a {cr.kind} with its label has appeared as {place} instead.",
        "Take targetNamespace out of Flux's Kustomization, and any namespace, namePrefix or nameSuffix "
        "out of the kustomizations above this folder. Or cancel, and adopt it under that name.",
    )


def awaiting_pruning(cr: CustomResource, *, is_derived: bool = False) -> Diagnosis:
    fix = f"Remove its manifest from Git. If you have: {NOT_PRUNED}"
    if is_derived:
        fix = "Its controller made it, so Git may not hold it. If not, delete it with kubectl."
    return Diagnosis(AWAITING_PRUNING, f"{cr} retains the AWS resource, and can now be removed.", fix)


def awaiting_retention(cr: CustomResource, *, is_derived: bool = False) -> Diagnosis:
    fix = "Commit the manifest as it is now, which retains."
    if is_derived:
        fix = "Annotate it with services.k8s.aws/deletion-policy=retain."
    return Diagnosis(
        AWAITING_RETENTION,
        f"Do not remove {cr} yet: as it is, that could delete the AWS resource.",
        f"{fix} adoptui offers the removal once the cluster shows that.",
    )


def awaiting_answer(cr: CustomResource) -> Diagnosis:
    return Diagnosis(
        "awaiting_controller",
        f"{cr} was changed, and its controller has not acted on that yet.",
        "Nothing to do yet.",
    )


def not_settled(cr: CustomResource, *, may_write: bool) -> Diagnosis:
    return Diagnosis(
        NOT_SETTLED,
        f"The controller has not finished reconciling {cr} since it was changed.",
        "Look at its conditions and the controller's log."
        + (" To stop it from writing to AWS, demote this adoption." if may_write else ""),
    )


def retention_removed(cr: CustomResource) -> Diagnosis:
    return Diagnosis(
        "guards_removed",
        f"{cr} no longer retains the AWS resource, so deleting it could destroy that.",
        "Demote, retry or release, which all restore that first. Do not delete it with kubectl as it is.",
    )


def empty_spec(cr: CustomResource) -> Diagnosis:
    return Diagnosis(
        EMPTY_SPEC,
        f"{cr} is managed and has no spec, so its controller removes settings and tags from AWS.",
        "Demote it at once. Then look in CloudTrail for what the controller changed, and put that back.",
    )


def changed_by_handover(adoption: Adoption, meanwhile: Diagnosis | None = None) -> Diagnosis:
    """`meanwhile` is what the demotion waits for."""
    fix = "Its evidence shows the old values. Put them back in AWS and scan, or else accept the drift."
    if meanwhile and meanwhile.code == AWAITING_GIT:
        meanwhile = Diagnosis(**adoption.git_status) if adoption.git_status else meanwhile
        fix = f"{meanwhile.message} {meanwhile.fix} {fix}"
    return Diagnosis(
        CHANGED_BY_HANDOVER,
        f"The handover changed {adoption.changed_by_handover} in AWS, so adoptui takes control back.",
        fix,
    )


def name_some(names: Sequence[str]) -> str:
    return ", ".join(names[:MAX_NAMED]) + (" and more" if names[MAX_NAMED:] else "")


def spec_not_filled(cr: CustomResource) -> Diagnosis:
    return Diagnosis(
        "incomplete_spec", f"The controller could not write the spec of {cr}.", "Its log says why."
    )


def delivered_by_git(cr: CustomResource, tool: str) -> Diagnosis:
    return Diagnosis(
        "delivered_by_git",
        f"{tool} applies {cr}, and would undo a direct change.",
        "Switch this adoption's delivery to gitops, and then make the change through Git.",
    )


def redacted_and_managing(cr: CustomResource) -> Diagnosis:
    return Diagnosis(
        "guards_removed",
        f"{cr} comes from an export without secret values, and its controller may write the gaps to AWS.",
        "Make it observe-only again at once.",
    )
