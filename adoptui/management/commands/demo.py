import signal
import socket
import sys
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from adoptui.management.commands import serve
from adoptui.server.address import Address


class Command(serve.Command):
    help = "Run adoptui on a sandbox with a seeded account and cluster. Nothing is kept afterwards."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--kubeconfig", type=Path, help="use this local cluster, such as kind's, instead of starting one"
        )

    def run(self, listener: socket.socket, bind: Address) -> None:
        if not settings.IS_DEMO:
            raise CommandError("Start the demo as `adoptui demo`, which keeps it away from your own data.")
        try:
            from adoptui.sandbox import Sandbox, SandboxError, demo_git
        except ImportError as error:
            message = f"The demo needs {error.name}. Install adoptui with its [demo] extra."
            raise CommandError(message) from error
        # Until `serve` takes the signals over, they must unwind, so that the sandbox stops its servers.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: sys.exit(0))
        self.stdout.write(
            "Starting the sandbox: moto, etcd, kube-apiserver, Gitea and a simulated controller."
        )
        self.stdout.flush()
        folder = settings.DATA_DIR / "sandbox"
        try:
            with (
                Sandbox(folder, kubeconfig=self.options["kubeconfig"], seeded=True) as self.sandbox,
                demo_git.forge(self.sandbox) as self.gitea,
            ):
                super().run(listener, bind)
        except SandboxError as error:
            raise CommandError(str(error)) from error

    def announce(self, url: str) -> None:
        from adoptui.sandbox.demo import stage_demo

        self.token = stage_demo(self.sandbox, self.gitea)
        super().announce(url)

    def closing_notes(self) -> list[str]:
        gitea = self.gitea
        return [
            f"API token: {self.token}",
            f"The cluster: export KUBECONFIG={self.sandbox.kubeconfig}",
            f"The forge is a real Gitea: {gitea.url}, user {gitea.user}, password {gitea.password}",
            "The account, the controller and Flux are simulated. Ctrl-C stops the demo and deletes its data.",
        ]
