"""Times one adoption, from its request to its created CR, against one `kubectl create` of the same manifest.

    python -m bench.adoption [--separate]

The two take turns. A watch of the benchmark's own tells when the CR exists.
"""

import argparse
import json
import statistics
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from adoptui.catalog import get_type
from adoptui.mechanisms import ADOPTION_LABEL
from adoptui.sandbox.kinds import ack_kind
from adoptui.sandbox.kube import KubeClient, KubeError
from bench.rig import Rig, rig
from tests.e2e.user import scan_states
from tests.support.tools import Kubectl
from tests.support.waiting import eventually

NAMESPACE = "single"
WARM_UP, ROUNDS = 5, 30
PAUSE_SECONDS = 0.2  # for the tracker's work on the last CR, which would count against kubectl
TARGET = 1
TYPED, HUNG = "with a lookup in moto", "beside a hung cluster"  # for comparison, with no target


class Race:
    def __init__(self, site: Rig) -> None:
        self.site, self.kubectl = site, Kubectl(site.sandbox, "default")
        site.stock(NAMESPACE, WARM_UP + 3 * ROUNDS)
        self.ids = [r["id"] for r in site.api.get("resources/", page_size=1000)["results"]]
        self.created: SimpleQueue[float] = SimpleQueue()
        threading.Thread(target=self._watch, daemon=True).start()

    def picked(self) -> dict[str, Any]:
        return {"resource": self.ids.pop()}

    def typed(self) -> dict[str, Any]:
        name = f"typed-{time.time_ns()}"
        self.site.sandbox.aws("s3").create_bucket(Bucket=name)
        return {"account": "shop", "identifier": f"arn:aws:s3:::{name}"}

    def keep_scanning(self) -> None:
        """A second account's, or the stocked buckets would be found gone."""
        api = self.site.api
        while not scan_states(api)["running"]:
            if not scan_states(api)["queued"]:
                api.post("scans/", {"account": "scanned"}, expect=202)
            time.sleep(0.2)

    def run(self, source: Callable[[], dict[str, Any]], rounds: int) -> tuple[float, float]:
        """The median seconds of adoptui and of kubectl."""
        ours, theirs = zip(*(self._round(source()) for _ in range(rounds)), strict=True)
        return statistics.median(ours), statistics.median(theirs)

    def _round(self, source: dict[str, Any]) -> tuple[float, float]:
        started = time.perf_counter()
        body = {**source, "cluster": "sandbox", "namespace": NAMESPACE}
        manifest = self.site.api.post("adoptions/", body, expect=202)["manifest"]
        ours = self.created.get(timeout=60) - started
        time.sleep(PAUSE_SECONDS)
        manifest["metadata"]["namespace"] = "default"
        del manifest["metadata"]["labels"][ADOPTION_LABEL]
        started = time.perf_counter()
        created = self.kubectl("create", "-f", "-", text=json.dumps(manifest))
        assert created.returncode == 0, created.stderr
        theirs = time.perf_counter() - started
        self.site.sandbox.kube.delete(
            ack_kind(get_type("s3.Bucket")).path("default", manifest["metadata"]["name"])
        )
        return ours, theirs

    def _watch(self) -> None:
        kube, path = KubeClient(self.site.sandbox.kubeconfig), ack_kind(get_type("s3.Bucket")).path(NAMESPACE)
        version = (kube.get(path) or {})["metadata"]["resourceVersion"]
        with suppress(KubeError):  # when the sandbox stops
            while True:
                for event in kube.watch(path, version):
                    version = event["object"]["metadata"]["resourceVersion"]
                    if event["type"] == "ADDED":
                        self.created.put(time.perf_counter())


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--separate", action="store_true", help="on PostgreSQL and Redis")
    with rig(separate=parser.parse_args(arguments).separate) as site:
        race = Race(site)

        def amid_a_scan() -> dict[str, Any]:
            race.keep_scanning()
            return race.picked()

        race.run(race.picked, WARM_UP)
        race.run(race.typed, WARM_UP)
        times = {"idle": race.run(race.picked, ROUNDS), TYPED: race.run(race.typed, ROUNDS)}
        site.api.post("accounts/", {"name": "scanned", "regions": ["us-east-1", "eu-west-1"]}, expect=201)
        times["during a scan"] = race.run(amid_a_scan, ROUNDS)
        eventually(lambda: not scan_states(site.api)["running"], "the scan", seconds=300)
        site.api.post("clusters/", {"name": "hung", "context": "relayed"}, expect=201)
        site.relay.freeze()
        times[HUNG] = race.run(race.picked, ROUNDS)
        site.relay.thaw()
    for case, (ours, theirs) in times.items():
        print(f"one adoption, {case}: {ours * 1000:.0f} ms, {ours / theirs:.2f} of kubectl's time")
    print(f"(target: at most {TARGET}, idle and during a scan)")
    return int(
        any(ours > TARGET * theirs for case, (ours, theirs) in times.items() if case not in (TYPED, HUNG))
    )


if __name__ == "__main__":
    sys.exit(main())
