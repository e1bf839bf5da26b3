"""Child processes that never outlive the process that started them."""

import ctypes
import gc
import os
import signal
import site
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

PR_SET_PDEATHSIG = 1
NICENESS = 5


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


def give_way() -> None:
    """For a spawned child: let other processes have the processor first."""
    if os.getsid(0) == os.getpid():
        os.nice(NICENESS)
        with suppress(OSError):  # outside containers, Linux weighs sessions and not processes
            Path("/proc/self/autogroup").write_text(str(NICENESS))


def tune_for_serving() -> None:
    """For a process whose threads mostly wait for replies, and should get to them soon."""
    sys.setswitchinterval(0.001)
    collect_less_often()


def collect_less_often() -> None:
    """Django's models and botocore's are many objects, and little garbage."""
    gc.set_threshold(10_000)


def spawn_module(
    module: str, *arguments: str, env: Mapping[str, str] = {}, **options: Any
) -> subprocess.Popen[bytes]:
    """Run a Python module that sees this same copy of adoptui, whatever the current folder holds."""
    environment = {**os.environ, **env}
    root = str(Path(__file__).resolve().parents[2])
    if root not in site.getsitepackages():
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [root, os.environ.get("PYTHONPATH")]))
    return spawn([sys.executable, "-P", "-m", module, *arguments], env=environment, **options)
