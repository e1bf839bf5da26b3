"""The sandbox's controllers: a real one for each binary that was given, and the simulation for the rest."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from adoptui.catalog import ResourceType
from adoptui.sandbox.cluster import create_if_missing, install_crds
from adoptui.sandbox.denying_endpoint import ROLE_ARN, DenyingEndpoint
from adoptui.sandbox.deployments import NAMESPACE, Gates, read_gates, write_gates
from adoptui.sandbox.kinds import ACK_DOMAIN
from adoptui.sandbox.kube import KubeClient
from adoptui.sandbox.moto_server import ClientFactory
from adoptui.sandbox.real_controllers import RealController, common_crds
from adoptui.sandbox.seed.types import sandbox_types
from adoptui.sandbox.simulation import simulate
from adoptui.sandbox.steering import RESTRICTED_PREFIX, is_restricted


class Controllers:
    def __init__(
        self,
        kube: KubeClient,
        aws: ClientFactory,
        binaries: dict[str, Path],
        folder: Path,
        env: Mapping[str, str],
        types: Sequence[ResourceType] = (),
    ) -> None:
        self._types = types or sandbox_types()
        self._ack_types = [rtype for rtype in self._types if rtype.ack.plural]
        self._kube = kube
        self._aws = aws
        self._kubeconfig = Path(env["KUBECONFIG"])
        self.real = {
            name: RealController(name, binary, kinds, folder, env)
            for name, binary in binaries.items()
            if (kinds := [rtype.kind for rtype in self._ack_types if rtype.service == name])
        }

    def __enter__(self) -> "Controllers":
        legacy = {name for name, controller in self.real.items() if controller.serves_adopted_resources}
        with ExitStack() as stack:
            if self.real:
                self._start_real(stack)
            stack.enter_context(
                simulate(
                    self._kubeconfig,
                    self._aws,
                    ack_types=[rtype for rtype in self._ack_types if rtype.service not in self.real],
                    adopted_resource_types=[t for t in self._ack_types if t.service not in legacy],
                    crossplane_types=self._types,
                )
            )
            self._running = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._running.close()

    def set_gates(self, service: str, **settings: bool) -> None:
        """Those that are not named get their defaults."""
        gates = Gates(**settings)
        write_gates(self._kube, service, gates)
        if controller := self.real.get(service):
            controller.start(gates)
            controller.wait_until_ready()

    @contextmanager
    def gates_off(self, service: str) -> Iterator[None]:
        self.set_gates(service, adoption=False, read_only=False)
        try:
            yield
        finally:
            self.set_gates(service)

    def namespace_annotations(self, namespace: str) -> dict[str, str]:
        """What a new namespace needs so that real controllers treat it as the simulation does."""
        if self.real and is_restricted(namespace):
            # A controller caches its clients by role and region, so the endpoint needs a role of its own.
            return {
                f"{ACK_DOMAIN}/endpoint-url": self._denying_endpoint.url,
                f"{ACK_DOMAIN}/team-id": RESTRICTED_PREFIX,
            }
        return {}

    def _start_real(self, stack: ExitStack) -> None:
        install_crds(self._kube, common_crds())
        roles = {"metadata": {"name": "ack-role-team-map"}, "data": {RESTRICTED_PREFIX: ROLE_ARN}}
        create_if_missing(self._kube, f"/api/v1/namespaces/{NAMESPACE}/configmaps", roles)
        self._denying_endpoint = stack.enter_context(DenyingEndpoint())
        for name, controller in self.real.items():
            stack.callback(controller.stop)
            controller.start(read_gates(self._kube, name))
        for controller in self.real.values():
            controller.wait_until_ready()
