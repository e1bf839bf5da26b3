"""Times scans from a fresh process, against a stub of AWS on loopback. It needs Linux."""

import json
import re
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from adoptui.sandbox.environment import isolated_environment, sandbox_variables
from adoptui.sandbox.server import Server, free_ports, is_listening

ROOT = Path(__file__).resolve().parents[1]
REGIONS = ["us-east-1", "eu-west-1", "us-west-2", "ap-southeast-2"]
DELAY_SECONDS = 0.05
MANAGE = [sys.executable, str(ROOT / "manage.py")]
RUN_SCAN = [*MANAGE, "run_scan"]
QUEUE_A_SCAN = """
import uuid
from adoptui.inventory.models import Account, Scan
place = dict(account_id="123456789012", partition="aws", regions={regions})
account, _ = Account.objects.get_or_create(name="bench", defaults=place)
scope = dict(regions=account.regions, types={types}, configuration="{configuration}")
print(Scan.objects.create(account=account, lease_token=uuid.uuid4(), **scope).pk)
"""
OUTCOME = """
import json
from adoptui.inventory.models import Scan
print(json.dumps(Scan.objects.values("state", "found", "settings_done", "errors", "unread").first()))
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_mib: float
    traffic: dict[str, Any]

    @property
    def calls(self) -> int:
        return sum(self.traffic["calls"].values())


class ScanRig:
    def __init__(self, folder: Path, port: int) -> None:
        self.folder, self.endpoint = folder, f"http://127.0.0.1:{port}"
        inherited = isolated_environment(sandbox_variables(folder, self.endpoint, folder / "none"))
        # As when installed, no run but the first compiles its modules.
        self.env = {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "ADOPTUI_DATA_DIR": str(folder / "data")}
        self.env |= {
            name: value
            for name, value in inherited.items()
            if name != "PYTHONDONTWRITEBYTECODE" and not name.lower().endswith("_proxy")
        }

    def empty_the_database(self) -> None:
        data, empty = self.folder / "data", self.folder / "empty"
        if empty.exists():
            shutil.rmtree(data)
            shutil.copytree(empty, data)
        else:
            subprocess.run([*MANAGE, "migrate", "-v0"], env=self.env, check=True)
            shutil.copytree(data, empty)

    def ask(self, code: str) -> Any:
        """Runs code that prints JSON."""
        return json.loads(subprocess.check_output(shell(code), env=self.env))

    def queue(self, configuration: str, types: Sequence[str] = ()) -> str:
        return str(
            self.ask(QUEUE_A_SCAN.format(regions=REGIONS, types=[*types], configuration=configuration))
        )

    def first_scan(self, configuration: str, types: Sequence[str] = ()) -> Run:
        self.empty_the_database()
        return self.measure([[*RUN_SCAN, self.queue(configuration, types)]])

    def outcome(self) -> dict[str, Any]:
        """Of the last scan, which must have had no error."""
        outcome: dict[str, Any] = self.ask(OUTCOME)
        if outcome["state"] != "done":
            sys.exit(f"The scan is {outcome['state']}: {outcome['errors'][:5]}")
        return outcome

    def measure(self, commands: Sequence[Sequence[str]], **variables: str) -> Run:
        """Starts the commands together, and waits for the last."""
        started, cpu_before, peaks = time.perf_counter(), _cpu_of_ended_children(), dict[int, float]()
        processes = [subprocess.Popen(command, env=self.env | variables) for command in commands]
        while running := [process for process in processes if process.poll() is None]:
            for process in running:
                peaks |= _peaks_in_mib(process.pid)
            time.sleep(0.02)
        seconds, cpu_seconds = time.perf_counter() - started, _cpu_of_ended_children() - cpu_before
        if failed := [process.args for process in processes if process.returncode]:
            sys.exit(f"Failed: {failed}")
        traffic = json.load(build_opener(ProxyHandler({})).open(f"{self.endpoint}/_report"))
        return Run(seconds, cpu_seconds, sum(peaks.values()), traffic)


@contextmanager
def scan_rig(folder: Path, stub: str, *arguments: str) -> Iterator[ScanRig]:
    """`stub` is a module of this package, which takes a port and then the arguments."""
    [port] = free_ports(1)
    rig = ScanRig(folder, port)
    command = [sys.executable, "-m", f"bench.{stub}", str(port), *arguments]
    server = Server(stub, command, folder, rig.env | {"PYTHONPATH": str(ROOT)})
    server.start()
    try:
        server.wait_until(lambda: is_listening(port))
        yield rig
    finally:
        server.stop()


def shell(code: str) -> list[str]:
    return [*MANAGE, "shell", "--no-imports", "--command", code]


def _cpu_of_ended_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _peaks_in_mib(pid: int) -> dict[int, float]:
    """Of a process and its children. Pages that they share count for each."""
    peaks = {}
    with suppress(OSError):
        if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            peaks[pid] = int(peak[1]) / 1024
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            peaks |= _peaks_in_mib(int(child))
    return peaks
