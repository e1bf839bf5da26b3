"""A Deployment for each ACK controller, shaped as Helm installs it. Nothing runs it; it holds the gates."""

from dataclasses import dataclass
from datetime import UTC, datetime

from adoptui.mechanisms.reach import RUNS_ELSEWHERE
from adoptui.sandbox.cluster import create_if_missing, create_namespace
from adoptui.sandbox.kinds import ACK_DOMAIN
from adoptui.sandbox.kube import Json, KubeClient, annotations_of
from adoptui.sandbox.provider import create_provider

NAMESPACE = "ack-system"
DEPLOYMENTS = f"/apis/apps/v1/namespaces/{NAMESPACE}/deployments"
REGISTRY = "registry.example"
VERSION = "1.0.0"
RESTARTED_AT = "kubectl.kubernetes.io/restartedAt"
GATES_VARIABLE = "FEATURE_GATES"


@dataclass(frozen=True)
class Gates:
    adoption: bool = True
    read_only: bool = True
    ignore_field_drift: bool = False

    def __str__(self) -> str:
        stated = (
            f"ReadOnlyResources={str(self.read_only).lower()},ResourceAdoption={str(self.adoption).lower()}"
        )
        # Controllers that do not know this gate refuse to start if it is named.
        return f"{stated},IgnoreFieldDrift=true" if self.ignore_field_drift else stated


def create_deployments(kube: KubeClient, services: tuple[str, ...], *, replicas: int) -> None:
    create_namespace(kube, NAMESPACE)
    for service in services:
        create_if_missing(kube, DEPLOYMENTS, _deployment(service, replicas))
    create_provider(kube, f"{REGISTRY}/simulation:v2.6.0")


def read_gates(kube: KubeClient, service: str) -> Gates:
    """A gate that is not stated has its default in today's controllers."""
    deployment = kube.get(f"{DEPLOYMENTS}/{_name(service)}")
    variables = deployment["spec"]["template"]["spec"]["containers"][0].get("env", []) if deployment else []
    stated = [
        pair for v in variables if v["name"] == GATES_VARIABLE for pair in v.get("value", "").split(",")
    ]
    return Gates(
        "ResourceAdoption=false" not in stated,
        "ReadOnlyResources=false" not in stated,
        "IgnoreFieldDrift=true" in stated,
    )


def write_gates(kube: KubeClient, service: str, gates: Gates) -> None:
    pod = {"spec": {"containers": [_container(service, gates)]}}
    kube.patch(f"{DEPLOYMENTS}/{_name(service)}", {"spec": {"template": pod}})


def request_restart(kube: KubeClient, service: str) -> None:
    """As `kubectl rollout restart` does. The simulation then reconciles the service's CRs again."""
    pod = {"metadata": {"annotations": {RESTARTED_AT: datetime.now(UTC).isoformat()}}}
    kube.patch(f"{DEPLOYMENTS}/{_name(service)}", {"spec": {"template": pod}})


def restart_of(deployment: Json) -> tuple[str, str] | None:
    """The controller's API group, and when it was last restarted."""
    service = deployment["metadata"]["name"].removeprefix("ack-").removesuffix("-controller")
    stamp = annotations_of(deployment["spec"]["template"]).get(RESTARTED_AT)
    return (f"{service}.{ACK_DOMAIN}", stamp) if stamp else None


def _name(service: str) -> str:
    return f"ack-{service}-controller"


def _deployment(service: str, replicas: int) -> Json:
    chart = f"{service}-chart"
    selector = {"app.kubernetes.io/name": chart, "app.kubernetes.io/instance": _name(service)}
    pod_labels = {**selector, "app.kubernetes.io/managed-by": "Helm", "k8s-app": chart}
    labels = {**pod_labels, "app.kubernetes.io/version": VERSION, "helm.sh/chart": f"{chart}-{VERSION}"}
    pod = {"metadata": {"labels": pod_labels}, "spec": {"containers": [_container(service, Gates())]}}
    return {
        "metadata": {
            "name": _name(service),
            "labels": labels,
            "annotations": {RUNS_ELSEWHERE: "true"} if not replicas else {},
        },
        "spec": {"replicas": replicas, "selector": {"matchLabels": selector}, "template": pod},
    }


def _container(service: str, gates: Gates) -> Json:
    return {
        "name": "controller",
        "image": f"{REGISTRY}/{service}-controller:{VERSION}",
        "command": ["./bin/controller"],
        "args": ["--feature-gates", f"$({GATES_VARIABLE})"],
        "env": [{"name": GATES_VARIABLE, "value": str(gates)}],
    }
