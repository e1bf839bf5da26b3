"""The gateway to Kubernetes, and the only importer of its client."""

from adoptui.kube.client import DEPLOYMENTS, KubeClient, client_for
from adoptui.kube.config import IN_CLUSTER, Contexts, available_contexts
from adoptui.kube.errors import KubeError, SignInFailed, Unreachable

__all__ = [
    "DEPLOYMENTS",
    "IN_CLUSTER",
    "Contexts",
    "KubeClient",
    "KubeError",
    "SignInFailed",
    "Unreachable",
    "available_contexts",
    "client_for",
]
