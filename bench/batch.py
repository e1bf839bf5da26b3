"""Times a batch from its request to its last created CR, against kubectl's dry run and create.

    python -m bench.batch [--sizes 1000 10000] [--rounds 3]

adoptui runs as `serve`, with its worker and tracker, on the sandbox's kube-apiserver. No controller runs.
Each round's buckets are put straight into the inventory, since a batch does not read AWS.
"""

import argparse
import os
import statistics
import sys
import time
from pathlib import Path
from typing import Any

from bench.rig import Rig, family_of, rig
from tests.support.tools import Kubectl

WARM_UP = 20
POLL_SECONDS = 0.1


class Bench:
    def __init__(self, site: Rig) -> None:
        self.site, self.sandbox, self.served, self.api, self.rounds = (
            site,
            site.sandbox,
            site.served,
            site.api,
            0,
        )

    def round(self, size: int) -> tuple[float, float]:
        """The seconds that adoptui and kubectl took."""
        seconds, batch = self.adopt(size)
        return seconds, self.create_with_kubectl(batch)

    def adopt(self, size: int) -> tuple[float, dict[str, Any]]:
        self.rounds += 1
        request = self.site.stock(f"round-{self.rounds}", size)

        cpu, started = self._cpu_seconds(), time.perf_counter()
        reply = self.api.session.post(f"{self.api.url}batches/", json=request)
        assert reply.status_code == 202, reply.text
        batch, accepted = reply.json(), time.perf_counter() - started
        while batch["accepting"] or batch["counts"]["queued"]:
            time.sleep(POLL_SECONDS)
            batch = self.api.get(f"batches/{batch['id']}/")
        ours, cpu = time.perf_counter() - started, self._cpu_seconds() - cpu
        assert batch["counts"]["waiting"] == size, batch["counts"]
        print(f"{size:>6}: adoptui {ours:.2f} s (CPU {cpu:.2f}), accepted after {accepted:.2f}", flush=True)
        return ours, batch

    def create_with_kubectl(self, batch: dict[str, Any]) -> float:
        name, size = batch["namespace"], batch["total"]
        self.sandbox.create_namespace(f"{name}-kubectl")
        # Under another label, or the tracker's work on them would count against kubectl.
        manifests = self.api.request("GET", f"batches/{batch['id']}/export/").text
        manifests = manifests.replace(f"namespace: {name}", f"namespace: {name}-kubectl")
        file = self.served.folder / f"{name}.yaml"
        file.write_text(manifests.replace("adoptui/adoption-id", "example/adoption-id"))
        before, started = os.times(), time.perf_counter()
        kubectl = Kubectl(self.sandbox, f"{name}-kubectl")
        tried = kubectl("create", "--dry-run=server", "-f", str(file))
        created = kubectl("create", "-f", str(file))
        theirs, their_cpu = time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])
        for run in (tried, created):
            assert run.stdout.count(" created") == size, run.stderr
        print(f"{size:>6}: kubectl {theirs:.2f} s (CPU {their_cpu:.2f})", flush=True)
        return theirs

    def _cpu_seconds(self) -> float:
        """Of `serve` and its web process."""
        stats = (Path(f"/proc/{pid}/stat").read_text() for pid in family_of(self.served.process.pid))
        ticks = sum(int(field) for stat in stats for field in stat.rpartition(")")[2].split()[11:13])
        return ticks / os.sysconf("SC_CLK_TCK")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--rounds", type=int, default=3, help="of the first size; the others run once")
    options = parser.parse_args()
    first, *larger = options.sizes
    with rig() as site:
        bench = Bench(site)
        bench.round(WARM_UP)
        rounds = [bench.round(first) for _ in range(options.rounds)]
        ratio = statistics.median(ours / theirs for ours, theirs in rounds)
        print(f"{first} take {ratio:.2f} times as long as with kubectl (target: at most 1)")
        is_met = ratio <= 1
        for size in larger:
            growth = bench.adopt(size)[0] / statistics.median(ours for ours, _ in rounds)
            most = 1.2 * size / first
            print(f"{size} take {growth:.1f} times as long as {first} (target: at most {most:.0f})")
            is_met &= growth <= most
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
