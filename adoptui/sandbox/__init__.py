"""A throwaway AWS account and cluster for the demo and the tests. See docs/sandbox.md."""

from adoptui.sandbox.control_plane import CONTEXT, UNPRIVILEGED_USER, ControlPlane
from adoptui.sandbox.errors import SandboxError
from adoptui.sandbox.facade import Sandbox
from adoptui.sandbox.kube import KubeClient, KubeError
from adoptui.sandbox.moto_server import ACCOUNT_ID

__all__ = [
    "ACCOUNT_ID",
    "CONTEXT",
    "UNPRIVILEGED_USER",
    "ControlPlane",
    "KubeClient",
    "KubeError",
    "Sandbox",
    "SandboxError",
]
