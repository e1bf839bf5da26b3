"""A real etcd and kube-apiserver on loopback. No node joins them, so no pod ever runs."""

import base64
import secrets
import shutil
from pathlib import Path

from adoptui.sandbox.binaries import find_binary
from adoptui.sandbox.certificates import write_certificate
from adoptui.sandbox.kube import KubeClient
from adoptui.sandbox.kubeconfig import write_kubeconfig
from adoptui.sandbox.server import LOOPBACK, Server, free_ports, is_listening

ADMIN_USER = "sandbox-admin"
UNPRIVILEGED_USER = "sandbox-user"


class ControlPlane:
    """Starts empty each time. On Linux its processes also end with the thread that started them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._certificate = self._folder / "tls.crt"
        self._key = self._folder / "tls.key"
        self._token_file = self._folder / "tokens.csv"
        self._etcd_data = self._folder / "etcd"
        self._tokens = {user: secrets.token_hex(16) for user in (ADMIN_USER, UNPRIVILEGED_USER)}
        self._port, self._etcd_port, self._etcd_peer_port = free_ports(3)
        self.url = f"https://{LOOPBACK}:{self._port}"
        self.kubeconfig = self._folder / "kubeconfig"
        # An empty environment, because etcd takes settings from ETCD_* variables.
        self.etcd = Server("etcd", self._etcd_command(), self._folder, env={})
        self.api_server = Server("kube-apiserver", self._api_server_command(), self._folder, env={})

    def __enter__(self) -> "ControlPlane":
        self._write_files()
        try:
            self.etcd.start()
            self.etcd.wait_until(lambda: is_listening(self._etcd_port))
            self.start_api_server()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.api_server.stop()
        self.etcd.stop()
        shutil.rmtree(self._etcd_data, ignore_errors=True)

    def start_api_server(self) -> None:
        self.api_server.start()
        with KubeClient(self.kubeconfig) as kube:
            self.api_server.wait_until(kube.is_ready)

    def stop_api_server(self) -> None:
        self.api_server.stop()

    def write_unprivileged_kubeconfig(self, path: Path) -> Path:
        """For UNPRIVILEGED_USER, who may do nothing until a role is bound to that name."""
        self._write_kubeconfig(path, UNPRIVILEGED_USER)
        return path

    def _write_files(self) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        shutil.rmtree(self._etcd_data, ignore_errors=True)
        write_certificate(self._certificate, self._key)
        self._token_file.touch(mode=0o600)
        self._token_file.write_text(
            f"{self._tokens[ADMIN_USER]},{ADMIN_USER},{ADMIN_USER},system:masters\n"
            f"{self._tokens[UNPRIVILEGED_USER]},{UNPRIVILEGED_USER},{UNPRIVILEGED_USER}\n"
        )
        self._write_kubeconfig(self.kubeconfig, ADMIN_USER)

    def _write_kubeconfig(self, path: Path, user: str) -> None:
        authority = base64.b64encode(self._certificate.read_bytes()).decode()
        cluster = {"server": self.url, "certificate-authority-data": authority}
        write_kubeconfig(path, cluster, {"token": self._tokens[user]})

    def _etcd_command(self) -> list[str]:
        client_url = f"http://{LOOPBACK}:{self._etcd_port}"
        peer_url = f"http://{LOOPBACK}:{self._etcd_peer_port}"
        return [
            str(find_binary("etcd")),
            f"--data-dir={self._etcd_data}",
            f"--listen-client-urls={client_url}",
            f"--advertise-client-urls={client_url}",
            f"--listen-peer-urls={peer_url}",
            f"--initial-advertise-peer-urls={peer_url}",
            f"--initial-cluster=default={peer_url}",
            "--unsafe-no-fsync",
        ]

    def _api_server_command(self) -> list[str]:
        return [
            str(find_binary("kube-apiserver")),
            f"--etcd-servers=http://{LOOPBACK}:{self._etcd_port}",
            f"--bind-address={LOOPBACK}",
            f"--secure-port={self._port}",
            f"--advertise-address={LOOPBACK}",
            "--endpoint-reconciler-type=none",  # the reconciler refuses a loopback address
            f"--tls-cert-file={self._certificate}",
            f"--tls-private-key-file={self._key}",
            f"--token-auth-file={self._token_file}",
            "--authorization-mode=RBAC",
            f"--service-account-key-file={self._key}",
            f"--service-account-signing-key-file={self._key}",
            f"--service-account-issuer={self.url}",
            "--service-cluster-ip-range=10.0.0.0/24",
        ]
