"""The whole sandbox, started and stopped as one."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from adoptui.sandbox.cluster import create_namespace, install_crds
from adoptui.sandbox.control_plane import ControlPlane
from adoptui.sandbox.crds import generated_crds
from adoptui.sandbox.environment import DEFAULT_REGION, exported, isolated_environment, sandbox_variables
from adoptui.sandbox.kube import Json, KubeClient
from adoptui.sandbox.moto_server import MotoServer
from adoptui.sandbox.seed import seed_account


class Sandbox:
    """While it runs, this process's AWS_* and KUBECONFIG variables are the sandbox's."""

    def __init__(
        self,
        folder: Path,
        crds: list[Json] | None = None,
        kubeconfig: Path | None = None,
        controller_binaries: Path | None = None,
    ) -> None:
        self.folder = folder.absolute()
        self._crds = generated_crds() if crds is None else crds

    def __enter__(self) -> "Sandbox":
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with ExitStack() as stack:
            self.moto = stack.enter_context(MotoServer(self.folder))
            self.control_plane = stack.enter_context(ControlPlane(self.folder / "control-plane"))
            self.kubeconfig = self.control_plane.kubeconfig
            self.env = sandbox_variables(self.folder, self.moto.endpoint, self.kubeconfig)
            stack.enter_context(exported(self.env))
            self.kube = stack.enter_context(KubeClient(self.kubeconfig))
            install_crds(self.kube, self._crds)
            self.moto.wait_until_ready()
            self._running = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._running.close()

    def child_environment(self) -> dict[str, str]:
        return isolated_environment(self.env)

    def aws(self, service: str, region: str = DEFAULT_REGION) -> Any:
        return self.moto.client(service, region)

    def create_namespace(self, name: str) -> None:
        create_namespace(self.kube, name)

    def seed(self) -> None:
        seed_account(self.aws)
