from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.dispatch import Signal
from django.utils import timezone

from adoptui import kube
from adoptui.audit.actors import Actor
from adoptui.clusters import reachability
from adoptui.clusters.models import Cluster
from adoptui.clusters.survey import survey
from adoptui.core.problems import Conflict, Problem, Refused
from adoptui.core.rows import update_if_any
from adoptui.jobs.app import CHECK_CLUSTER, wake
from adoptui.manifests.layout import DEFAULT_TEMPLATE, template_errors

STALE_AFTER = timedelta(seconds=30)

# Sent with `cluster` when it is added, gets another context, or is checked at somebody's request.
checked = Signal()


def available_contexts() -> kube.Contexts:
    try:
        return kube.available_contexts()
    except kube.KubeError as error:
        raise _refusal(error) from error


def probe(context: str) -> Cluster:
    """Connect, and describe the cluster in an unsaved row. No context means the current one."""
    # The name is kept, so that `kubectl config use-context` never repoints a registered cluster.
    context = context or _default_context()
    return Cluster(context=context, **_findings(context))


def add_cluster(
    *,
    actor: Actor,
    name: str,
    context: str = "",
    ack_gates_confirmed: bool = False,
    adoption_needs_approval: bool = False,
    promotion_needs_approval: bool = False,
) -> Cluster:
    if errors := Cluster.name_errors(name):
        raise Refused(*errors)
    cluster = probe(context)
    cluster.name, cluster.ack_gates_confirmed = name, ack_gates_confirmed
    cluster.adoption_needs_approval = adoption_needs_approval
    cluster.promotion_needs_approval = promotion_needs_approval
    cluster.register(actor)
    checked.send(Cluster, cluster=cluster)
    return cluster


def update_cluster(
    *,
    actor: Actor,
    cluster: Cluster,
    context: str | None = None,
    ack_gates_confirmed: bool | None = None,
    adoption_needs_approval: bool | None = None,
    promotion_needs_approval: bool | None = None,
    file_template: str | None = None,
) -> None:
    if file_template and (errors := template_errors(file_template)):
        raise Refused(*errors)
    values: dict[str, Any] = {}
    if context is not None and context != cluster.context:
        context = context or _default_context()
        values = {"context": context, **_findings(context)}
        if cluster.is_in_use and _is_another_cluster(cluster, context):
            message = f"{context} is another cluster, and {cluster} has adoptions. Add it under a new name."
            raise Conflict(Problem("in_use", "context", message))
    chosen = {
        "ack_gates_confirmed": ack_gates_confirmed,
        "adoption_needs_approval": adoption_needs_approval,
        "promotion_needs_approval": promotion_needs_approval,
        "file_template": None if file_template is None else file_template or DEFAULT_TEMPLATE,
    }
    cluster.change(actor, values | {name: value for name, value in chosen.items() if value is not None})
    if values:
        checked.send(Cluster, cluster=cluster)


def check_cluster(cluster: Cluster, *, routine: bool = False) -> None:
    """Refresh what the cluster is known to have. A failure is kept in its `error`."""
    try:
        findings = _findings(cluster.context)
    except Refused as refusal:
        findings = {"error": str(refusal)}
        if isinstance(refusal.__cause__, kube.Unreachable):
            findings |= reachability.lost(cluster)
    is_registered = Cluster.objects.filter(pk=cluster.pk).update(**findings)
    for field, value in findings.items():
        setattr(cluster, field, value)
    if is_registered and not routine:
        checked.send(Cluster, cluster=cluster)


def check_soon_if_stale(cluster: Cluster) -> None:
    """For pages, which must not wait for a cluster."""
    if not cluster.checked_at or timezone.now() - cluster.checked_at > STALE_AFTER:
        wake(CHECK_CLUSTER, cluster.pk)


def note_error(cluster_id: int, error: str) -> None:
    """The first error stays until it is cleared, so that failing watches do not take turns writing."""
    update_if_any(Cluster.objects.filter(pk=cluster_id, error=""), error=error)


def clear_error(cluster_id: int, prefix: str) -> None:
    update_if_any(Cluster.objects.filter(pk=cluster_id, error__startswith=prefix), error="")


def _is_another_cluster(cluster: Cluster, context: str) -> bool:
    """Not if the old one is lost: moving to its successor is how its adoptions are retried or released."""
    old, new = cluster.client, kube.client_for(context)
    try:
        return old.identity() != new.identity() and old.transport.server != new.transport.server
    except kube.KubeError:
        return False


def _default_context() -> str:
    contexts = available_contexts()
    if contexts.current:
        return contexts.current
    if contexts.in_cluster:
        return kube.IN_CLUSTER
    if contexts.names:
        message = f"The kubeconfig has no current context. Choose one of: {', '.join(contexts.names)}."
    else:
        message = "No kubeconfig was found. Set KUBECONFIG, or create ~/.kube/config, and try again."
    raise Refused(Problem("required", "context", message))


def _findings(context: str) -> dict[str, Any]:
    try:
        found, now = asdict(survey(kube.client_for(context))), timezone.now()
    except kube.KubeError as error:
        raise _refusal(error) from error
    return {**found, "checked_at": now, "error": "", "reachable": True, "answered_at": now}


def _refusal(error: kube.KubeError) -> Refused:
    return Refused(Problem(error.code, "context", error.message))
