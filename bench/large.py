"""Previews, accepts, downloads and cancels a large batch, and an import, while other people use adoptui.

    python -m bench.large [--size 100000] [--databases sqlite postgresql] [--pull-requests]

SQLite is served by `serve`, and PostgreSQL by separate processes with Redis. No controller runs. It fails if
a process peaks at 500 MiB, or if a sign-in, /healthz or a single adoption takes over 2 seconds or fails.
"""

import argparse
import io
import itertools
import os
import re
import statistics
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import requests

from bench.rig import Rig, family_of, rig, rig_with_gitea
from tests.support.served import Api

MAX_MIB = 500
MAX_SECONDS = 2.0
PAUSE_SECONDS = 2.0  # between two requests of one bystander, and between two polls
PATIENCE_SECONDS = 1800
USER, PASSWORD = "bystander", "a-password-for-the-benchmark"
PREPARE = f"""
from adoptui.access.models import User
from adoptui.inventory.store import update_statistics
User.objects.create_user("{USER}", password="{PASSWORD}")
update_statistics()
"""

Json = dict[str, Any]


class Bystanders:
    """Three people, each of whom asks one thing again and again."""

    def __init__(self, site: Rig) -> None:
        self._api, self._url = site.served.api("single"), site.api.url.removesuffix("api/v1/")
        self._s3, self._numbers = site.sandbox.aws("s3"), itertools.count()
        self.asks: dict[str, Callable[[], None]] = {
            "sign-in": self._sign_in,
            "/healthz": self._healthz,
            "adoption": self._adopt,
        }

    @contextmanager
    def timed(self) -> Iterator[dict[str, list[float]]]:
        seconds, is_over = defaultdict(list), threading.Event()

        def keep_asking(name: str) -> None:
            while not (seconds[name] and is_over.wait(PAUSE_SECONDS)):
                started = time.perf_counter()
                self.asks[name]()
                seconds[name].append(time.perf_counter() - started)

        with ThreadPoolExecutor(len(self.asks)) as pool:
            running = [pool.submit(keep_asking, name) for name in self.asks]
            try:
                yield seconds
            finally:
                is_over.set()
            for each in running:
                each.result()

    def _sign_in(self) -> None:
        """The form, and its answer."""
        with requests.Session() as browser:
            browser.get(f"{self._url}login/").raise_for_status()
            form = {
                "username": USER,
                "password": PASSWORD,
                "csrfmiddlewaretoken": browser.cookies["csrftoken"],
            }
            reply = browser.post(f"{self._url}login/", form, allow_redirects=False)
        assert reply.status_code == 302, reply.text

    def _healthz(self) -> None:
        requests.get(f"{self._url}healthz").raise_for_status()

    def _adopt(self) -> None:
        """By ARN, so with a lookup in AWS. The time includes making the bucket."""
        self._s3.create_bucket(Bucket=(name := f"single-{next(self._numbers)}"))
        source = {"account": "shop", "identifier": f"arn:aws:s3:::{name}"}
        self._api.post("adoptions/", source | {"cluster": "sandbox", "namespace": "default"}, expect=202)


class Work:
    """The large requests. Each returns once its work has ended, and checks the outcome."""

    def __init__(self, site: Rig, size: int, by_pull_request: bool) -> None:
        self._api: Api = site.api
        self._size, self._digest, self._batch = size, "", ""
        self._request = site.stock("large", size) | {"delivery": "gitops" if by_pull_request else "apply"}
        del self._request["max_in_flight"]  # the default pace
        self._file = "\n".join(["arn,team", *(f"arn:aws:s3:::large-{n},payments" for n in range(size))])
        site.sandbox.create_namespace("imported")

    def preview(self) -> None:
        self._read(self._api.post("batches/preview/", self._request, expect=202), "items")

    def accept(self) -> None:
        self._await_accepted(self._api.post("batches/", self._request | {"digest": self._digest}, expect=202))

    def download(self) -> None:
        assert self._download("export/").count(b"\nkind: Bucket\n") == self._size
        with ZipFile(io.BytesIO(self._download("export/?layout=kustomize"))) as archive:
            assert len(archive.namelist()) == self._size + 1
        self._download("removed/")

    def dry_run(self) -> None:
        self._read(self._upload(dry_run="true"), "rows")

    def accept_file(self) -> None:
        self._await_accepted(self._upload(digest=self._digest))

    def cancel(self) -> None:
        """Those that were sent by then cannot be cancelled."""
        self._api.post(f"{self._batch}cancel/", expect=202)
        batch = self._poll(self._batch, lambda batch: batch["last_action"]["finished_at"])
        counts, action = batch["counts"], batch["last_action"]["counts"]
        assert counts["cancelled"] == action["done"] == self._size - action["left"], (counts, action)
        assert action["left"] <= batch["max_in_flight"], action

    def release(self) -> None:
        """So that the import finds every resource free."""
        if self._api.get(self._batch)["counts"]["cancelled"] < self._size:
            self._api.post(f"{self._batch}release/", expect=202)
        self._poll(self._batch, lambda batch: batch["state"] == "done")

    def _download(self, route: str) -> bytes:
        reply = self._api.session.get(f"{self._api.url}{self._batch}{route}")
        print(f"  {route} was answered after {reply.elapsed.total_seconds():.0f} s", flush=True)
        assert reply.status_code == 200, reply.text[:1000]
        return reply.content

    def _upload(self, **fields: str) -> Json:
        form = {
            "cluster": "sandbox",
            "namespace": "imported",
            "delivery": self._request["delivery"],
            **fields,
        }
        reply = self._api.session.post(
            f"{self._api.url}imports/", form, files={"file": ("a.csv", self._file)}
        )
        print(f"  the upload was answered after {reply.elapsed.total_seconds():.0f} s", flush=True)
        assert reply.status_code == 202, reply.text[:1000]
        return dict(reply.json())

    def _read(self, started: Json, rows: str) -> None:
        path = f"plans/{started['id']}/"
        plan = self._poll(path, lambda plan: plan["ready"])
        assert (plan["errors"], plan["counts"]["items"]) == ([], self._size), plan
        last = self._api.get(f"{path}{rows}/", page_size=1000, page=-(-self._size // 1000))
        assert (last["count"], last["next"]) == (self._size, None)
        self._digest = plan["digest"]

    def _await_accepted(self, started: Json) -> None:
        self._batch = f"batches/{started['id']}/"
        batch = self._poll(self._batch, lambda batch: not batch["accepting"])
        assert (batch["refusal"], sum(batch["counts"].values())) == ([], self._size), batch
        if self._request["delivery"] == "gitops":
            self._poll(f"pull-requests/?batch={batch['id']}", lambda pulls: pulls["count"])

    def _poll(self, path: str, is_over: Callable[[Json], Any]) -> Json:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_over(reply := self._api.get(path)):
            assert time.monotonic() < deadline, reply
            time.sleep(PAUSE_SECONDS)
        return dict(reply)


def peaks_mib(site: Rig) -> dict[str, float]:
    """By the kernel's high-water mark, of the largest process of each part."""
    if hasattr(site.served, "all"):
        parts = {part.command: family_of(part.process.pid) for part in site.served.all}
    else:
        main, *web = family_of(site.served.process.pid)
        parts = {"serve": [main], "web": web}
    return {name: max(map(_peak_mib, pids)) for name, pids in parts.items()}


def _peak_mib(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def measure(database: str, size: int, by_pull_request: bool) -> list[str]:
    """Prints the figures, and returns the bounds that were missed."""
    missed = []
    with (rig_with_gitea if by_pull_request else rig)(separate=database == "postgresql") as site:
        bystanders, work = Bystanders(site), Work(site, size, by_pull_request)
        prepared = site.served.run("shell", "-c", PREPARE)
        assert prepared.returncode == 0, prepared.stderr
        for ask in bystanders.asks.values():  # the first of each loads code
            ask()
        phases: dict[str, Callable[[], None]] = {
            "idle": lambda: time.sleep(10),
            "batch: preview": work.preview,
            "batch: accept": work.accept,
            "batch: downloads": work.download,
            "batch: cancel": work.cancel,
            "release what was sent": work.release,
            "import: dry run": work.dry_run,
            "import: accept": work.accept_file,
            "import: cancel": work.cancel,
        }
        for name, phase in phases.items():
            started = time.perf_counter()
            with bystanders.timed() as seconds:
                phase()
            took, peaks = time.perf_counter() - started, peaks_mib(site)
            answers = (
                f"{ask} {statistics.median(times):.2f}/{max(times):.2f} s of {len(times)}"
                for ask, times in sorted(seconds.items())
            )
            memory = (f"{part} {mib:.0f} MiB" for part, mib in peaks.items())
            figures = ", ".join(itertools.chain(answers, memory))
            print(f"{database}, {name}: {took:.0f} s, load {os.getloadavg()[0]:.1f}; {figures}", flush=True)
            missed += [f"{ask} during {name}" for ask, times in seconds.items() if max(times) > MAX_SECONDS]
        missed += [f"the memory of {part}" for part, mib in peaks.items() if mib >= MAX_MIB]
    return [f"{database}: {bound}" for bound in missed]


def main() -> int:
    databases = ["sqlite", "postgresql"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000, help="over 2,000")
    parser.add_argument("--databases", nargs="+", choices=databases, default=databases)
    parser.add_argument("--pull-requests", action="store_true", help="deliver through a real Gitea")
    options = parser.parse_args()
    print("Answers are the median and the slowest. Memory is the peak so far.")
    missed = [
        bound
        for database in options.databases
        for bound in measure(database, options.size, options.pull_requests)
    ]
    print("\n".join(f"Missed on {bound}" for bound in missed) or "Every bound was kept.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
