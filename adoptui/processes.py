"""Child processes that never outlive the process that started them."""

import ctypes
import os
import signal
import site
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

PR_SET_PDEATHSIG = 1


def spawn(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    """Start a child in its own session, so that Ctrl-C reaches only us and we choose the order of stopping.

    On Linux the child also ends when the calling *thread* does, which covers our own SIGKILL.
    """
    if sys.platform == "linux":
        prctl = ctypes.CDLL(None).prctl
        options["preexec_fn"] = lambda: prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True, **options)


def stop(process: subprocess.Popen[bytes], *, grace_seconds: float = 10) -> None:
    process.terminate()
    try:
        process.wait(grace_seconds)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def spawn_module(
    module: str, *arguments: str, env: Mapping[str, str] = {}, **options: Any
) -> subprocess.Popen[bytes]:
    """Run a Python module that sees this same copy of adoptui, whatever the current folder holds."""
    environment = {**os.environ, **env}
    root = str(Path(__file__).resolve().parents[1])
    if root not in site.getsitepackages():
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [root, os.environ.get("PYTHONPATH")]))
    return spawn([sys.executable, "-P", "-m", module, *arguments], env=environment, **options)
