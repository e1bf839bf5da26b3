"""adoptui's commands, run as a user would, with one set of variables."""

import json
import os
import subprocess
from pathlib import Path

import requests

from adoptui.core import processes
from adoptui.sandbox.server import free_ports
from tests.support.served import MANAGE
from tests.support.waiting import eventually

CHECKOUT = Path(__file__).resolve().parents[2]


class Installation:
    def __init__(self, folder, **variables):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.environment = {**os.environ, **variables, "ADOPTUI_DATA_DIR": str(folder / "data")}

    def run(self, *arguments, **options):
        options = {"env": self.environment, "cwd": self.folder, "text": True, **options}
        return subprocess.run([*MANAGE, *arguments], capture_output=True, timeout=240, **options)

    def ok(self, *arguments, **options):
        ran = self.run(*arguments, **options)
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    def refusal(self, *arguments):
        ran = self.run(*arguments)
        assert (ran.returncode, "Traceback" in ran.stderr) == (1, False), ran.stderr
        return ran.stderr


class Part:
    """One of web, worker, scheduler and watcher."""

    def __init__(self, installation, command):
        (port,) = free_ports(1)
        self.command = command
        self.url, self.log = f"http://127.0.0.1:{port}/", installation.folder / f"{command}.log"
        with self.log.open("wb") as log:
            self.process = processes.spawn(
                [*MANAGE, command, f"--bind=127.0.0.1:{port}"],
                env=installation.environment,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        processes.stop(self.process, grace_seconds=30)

    def is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return requests.get(f"{self.url}healthz", timeout=60).ok
        except requests.ConnectionError:
            return False

    def wait_to_say(self, words, times=1):
        eventually(lambda: self.log.read_text().count(words) >= times, self.log.read_text)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]
