"""A child process with a log file, and the means to wait until it answers."""

import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from adoptui.core import processes
from adoptui.sandbox.errors import SandboxError

LOOPBACK = "127.0.0.1"
START_SECONDS = 120
LOG_TAIL_LINES = 15


class Server:
    def __init__(
        self, name: str, command: Sequence[str], folder: Path, env: Mapping[str, str], **options: Any
    ) -> None:
        """The options are those of `subprocess.Popen`."""
        self.name = name
        self.log = folder / f"{name}.log"
        self._command = command
        self._options = {"env": env, "cwd": folder, **options}
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def start(self) -> None:
        if self._process:
            return
        try:
            with self.log.open("ab") as log:
                self._process = processes.spawn(self._command, stdout=log, stderr=log, **self._options)
        except OSError as error:
            raise SandboxError(f"Could not start {self.name}: {error}") from error

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not is_ready():
            if self._process is None or self._process.poll() is not None:
                raise self._failure("exited while starting")
            if time.monotonic() > deadline:
                raise self._failure(f"was not ready after {START_SECONDS} seconds")
            time.sleep(0.05)

    def stop(self) -> None:
        if self._process:
            # Nothing here is worth a graceful end, and kube-apiserver would wait a minute for its watches.
            processes.stop(self._process, grace_seconds=0)
            self._process = None

    def _failure(self, what: str) -> SandboxError:
        tail = "\n".join(self.log.read_text(errors="replace").splitlines()[-LOG_TAIL_LINES:])
        return SandboxError(f"{self.name} {what}. The end of {self.log}:\n{tail}")


def free_ports(count: int) -> list[int]:
    return [_reserved_port() for _ in range(count)]


def _reserved_port() -> int:
    """It is left in TIME_WAIT, so that for a minute only a server that asks for it by number gets it."""
    with socket.create_server((LOOPBACK, 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return cast(int, listener.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex((LOOPBACK, port)) == 0
