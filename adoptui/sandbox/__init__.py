"""A throwaway AWS account and cluster for the demo and the tests. See docs/sandbox.md."""

from adoptui.sandbox.control_plane import UNPRIVILEGED_USER, ControlPlane
from adoptui.sandbox.errors import SandboxError
from adoptui.sandbox.facade import Sandbox
from adoptui.sandbox.kube import KubeClient, KubeError
from adoptui.sandbox.kubeconfig import CONTEXT
from adoptui.sandbox.moto_server import ACCOUNT_ID
from adoptui.sandbox.steering import UNATTENDED_LABEL

__all__ = [
    "ACCOUNT_ID",
    "CONTEXT",
    "UNATTENDED_LABEL",
    "UNPRIVILEGED_USER",
    "ControlPlane",
    "KubeClient",
    "KubeError",
    "Sandbox",
    "SandboxError",
]
