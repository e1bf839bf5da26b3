"""Runs real ACK controller binaries against the sandbox."""

import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from adoptui.catalog import service_names
from adoptui.sandbox.crds import crd
from adoptui.sandbox.deployments import NAMESPACE, Gates
from adoptui.sandbox.environment import DEFAULT_REGION
from adoptui.sandbox.errors import SandboxError
from adoptui.sandbox.kinds import ACK_DOMAIN, Kind
from adoptui.sandbox.kube import Json
from adoptui.sandbox.server import LOOPBACK, Server
from adoptui.sandbox.steering import ATTENDED_SELECTOR

READY_LOG_LINE = b"Starting workers"


def find_controller_binaries(folder: Path) -> dict[str, Path]:
    found = {
        service: Path(path).absolute()
        for service in service_names()
        for name in (service, f"{service}-controller")
        if (path := shutil.which(name, path=folder))
    }
    if not found:
        raise SandboxError(f"{folder} holds no ACK controller. Name each program like s3 or s3-controller.")
    return found


def common_crds() -> list[Json]:
    return [
        crd(Kind(ACK_DOMAIN, "v1alpha1", "FieldExport", "fieldexports")),
        crd(Kind(ACK_DOMAIN, "v1alpha1", "IAMRoleSelector", "iamroleselectors", namespaced=False)),
    ]


class RealController:
    def __init__(
        self, service: str, binary: Path, kinds: list[str], folder: Path, env: Mapping[str, str]
    ) -> None:
        self._service = service
        self._binary = binary
        self._kinds = kinds
        self._folder = folder
        self._env = {**env, "ACK_SYSTEM_NAMESPACE": NAMESPACE}
        self.endpoint = env["AWS_ENDPOINT_URL"]
        self._usage = self._read_usage()
        self.server = self._server(Gates())

    @property
    def serves_adopted_resources(self) -> bool:
        return "--enable-adopted-resource-reconciler" in self._usage

    def start(self, gates: Gates) -> None:
        self.stop()
        self.server = self._server(gates)
        self.server.log.unlink(missing_ok=True)
        self.server.start()

    def wait_until_ready(self) -> None:
        self.server.wait_until(lambda: READY_LOG_LINE in self.server.log.read_bytes())

    def stop(self) -> None:
        self.server.stop()

    def _server(self, gates: Gates) -> Server:
        command = [
            str(self._binary),
            "--metrics-addr=0",
            f"--healthz-addr={LOOPBACK}:0",
            f"--aws-region={DEFAULT_REGION}",
            f"--aws-endpoint-url={self.endpoint}",
            f"--aws-identity-endpoint-url={self.endpoint}",
            "--allow-unsafe-aws-endpoint-urls",
            f"--watch-selectors={ATTENDED_SELECTOR}",
            f"--reconcile-resources={','.join(self._kinds)}",  # it would exit over a kind with no CRD
            f"--feature-gates={gates},TeamLevelCARM=true",
        ]
        if "--aws-endpoint-use-path-style" in self._usage:
            command.append("--aws-endpoint-use-path-style")
        return Server(f"{self._service}-controller", command, self._folder, self._env)

    def _read_usage(self) -> str:
        try:
            result = subprocess.run([self._binary, "--help"], capture_output=True, env=self._env, timeout=60)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise SandboxError(f"Could not run {self._binary}: {error}") from error
        return (result.stdout + result.stderr).decode(errors="replace")
