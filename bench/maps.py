"""Times the map over HTTP, as bench.pages times the inventory, on the estate of bench.maps_estate.

    python -m bench.maps [--sizes 1000 100000] [--rounds 20] [--databases sqlite postgresql]

A resource's map has the target of every page. The map of everything reads every resource, and has none.
"""

import argparse
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench.pages import Site, await_autovacuum, compare, hurry_autovacuum
from tests.support.servers import Postgres

OF_A_RESOURCE = {"a function": "resources/{function}/", "the busiest VPC": "resources/{vpc}/"}
OF_A_FILTER = {"a stack": "map/?stack=prod-state-0", "an account": "map/?account=prod", "everything": "map/"}
FILTER_ROUNDS = 5


class MapSite(Site):
    estate = "bench.maps_estate"

    def seconds_for(self, name: str) -> float:
        url = self.url + (OF_A_RESOURCE | OF_A_FILTER)[name].format(**self.facts)
        started = time.perf_counter()
        reply = self.session.get(url, allow_redirects=False, timeout=60)
        seconds = time.perf_counter() - started
        assert reply.status_code == 200, f"{url}: {reply.status_code}"
        assert b'<path class="arrow"' in reply.content or name == "a stack", f"{url}: no arrow"
        assert b'<a class="node' in reply.content, f"{url}: no node"
        return seconds


def measure(database: str, small: MapSite, large: MapSite, rounds: int) -> bool:
    is_met = compare(database, small, large, list(OF_A_RESOURCE), rounds)
    with large.serving():
        for name in OF_A_FILTER:
            seconds = median(large.seconds_for(name) for _ in range(FILTER_ROUNDS))
            print(f"{database}: the map of {name} takes {seconds:.2f} s at the larger size (median)")
    return is_met


def main() -> int:
    databases = ["sqlite", "postgresql"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[1000, 100_000])
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--databases", nargs="+", choices=databases, default=databases)
    options, results = parser.parse_args(), []
    for database in options.databases:
        with ExitStack() as stack:
            folder, urls = Path(stack.enter_context(tempfile.TemporaryDirectory())), ["", ""]
            if database == "postgresql":
                hurry_autovacuum(postgres := stack.enter_context(Postgres()))
                urls = [postgres.url(postgres.new_database()) for _ in urls]
            small, large = (MapSite(folder / str(number), url) for number, url in enumerate(urls))
            with small.filling(options.sizes[0]), large.filling(options.sizes[1]):
                pass
            for url in filter(None, urls):
                await_autovacuum(url)
            results.append(measure(database, small, large, options.rounds))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
