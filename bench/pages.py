"""Times the inventory's pages and API lists over HTTP, with a small inventory and with a large one.

    python -m bench.pages [--sizes 1000 100000] [--rounds 20] [--databases sqlite postgresql] [--only WORD…]

Each database and size has a web process of its own, and the estate of bench.pages_estate. A round asks for
every page in turn, small and large alternately, so other load on the machine falls on both.
Two slow requests decide the p95 of 20, so a page whose ratio is over 2.5 gets four times as many added.
"""

import argparse
import json
import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import requests

from adoptui.core import processes
from adoptui.sandbox.server import LOOPBACK
from bench.rig import p95
from tests.support.servers import Postgres, sql
from tests.support.waiting import eventually

CHECKOUT = Path(__file__).resolve().parents[1]
MAX_RATIO = 3
DOUBTFUL_RATIO = 2.5
SORTS = [f"{sign}{name}" for name in ("name", "type", "region", "state") for sign in ("", "-")][1:]
LISTS = {
    "inventory": "",
    **{f"sort {sort}": f"sort={sort}" for sort in SORTS},
    "page 15": "page=15",
    "last page": "page=99999",
    "search, rare": "q=zebrafish",
    "search, common": "q=prod",
    "search, nearly all": "q=arn:aws",
    "search, all late in the order": "q=sg-0",
    "search, common, page 5": "q=prod&page=5",
    "search, no match": "q=nothing-has-this",
    "search, 1 character": "q=e",
    "search, 2 characters, common": "q=sg",
    "search, 2 characters, rare": "q=zq",
    "search, 2 characters, no match": "q=qq",
    "search, not ASCII, no match": "q=日本語",
    "search, an ARN": "q={arn}",
    "search, several words": "q=payments prod",
    "search, common and rare words": "q=prod us zebrafish",
    "account": "account=data",
    "region": "region=us-west-2",
    "service": "service=ec2",
    "type": "type=sqs.Queue",
    "tag, common": "tag=env=prod",
    "tag, key alone": "tag=team",
    "tag, rare": "tag=pilot=yes",
    "state, unadopted": "state=unadopted",
    "state, adopted": "state=adopted",
    "state, failed": "state=failed",
    "state, gone": "state=gone",
    "state, no match": "state=releasing",
    **{f"owner, {kind}": f"owner={kind}" for kind in ("cluster", "cloudformation", "terraform", "none")},
    "stack": "stack=prod-stack-0",
    "left to do": "triage=left",
    "will not adopt": "triage=will_not_adopt",
    "made by AWS": "aws_owned=true",
    "parts": "part_of={parent}",
    "new in a scan": "appeared_in=1",
    "gone in a scan": "disappeared_in=2",
    "service, left": "service=iam&triage=left",
    "account, region, sorted": "account=prod&region=us-east-1&sort=-type",
    "no owner, left": "owner=none&triage=left",
    "stack, left": "owner=terraform&stack=prod-state-0&triage=left",
    "two tags": "tag=env=prod&tag=team=payments",
    "common tag, rare word": "tag=env=prod&q=zebrafish",
    "search, left": "q=prod&triage=left",
    "search, account": "q=prod&account=prod",
    "search, service, left, sorted": "q=prod&service=ec2&triage=left&sort=region",
    "service, region, no match": "service=iam&region=eu-west-1",
    "tag, account, no match": "tag=env=prod&account=dev",
}
API_LISTS = [name for name, query in LISTS.items() if re.fullmatch(r"((owner|triage)=\w+&?)*", query)]
LIVE = {"HX-Request": "true"}
PAGES = {
    "overview": ("", {}),
    "overview, live": ("", LIVE),
    "overview, progress of an account": ("?account=prod", {}),
    "overview, progress of a stack": ("?stack=prod-state-0", {}),
    "board, a state": ("owners/board/?owner=terraform&stack=prod-state-0", {}),
    "board, a stack": ("owners/board/?owner=cloudformation&stack=prod-stack-0", {}),
    "board, a batch": ("owners/board/?batch={batch}", {}),
    **{name: (f"resources/?{query}", {}) for name, query in LISTS.items()},
    **{f"API, {name}": (f"api/v1/resources/?{LISTS[name]}", {}) for name in API_LISTS},
}
UNVISITED = "SELECT relname FROM pg_stat_user_tables WHERE n_mod_since_analyze > 50 + 0.1 * n_live_tup"
VACUUMING = "SELECT query FROM pg_stat_activity WHERE backend_type = 'autovacuum worker' AND query > ''"


class Site:
    """One database with its web process."""

    estate = "bench.pages_estate"  # the module that fills its database

    def __init__(self, folder: Path, database_url: str) -> None:
        self.database_url = database_url
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("ADOPTUI_")
        }
        self.environment |= {
            "ADOPTUI_DATA_DIR": str(folder),
            "ADOPTUI_LOG_LEVEL": "warning",
            "ADOPTUI_RATE_LIMIT": "100000/minute",
            "CELERY_BROKER_URL": "",
            "DATABASE_URL": database_url,
        }

    @contextmanager
    def filling(self, size: int) -> Iterator[None]:
        """In the background, until the block ends."""
        with self._running(self.estate, str(size), stdout=subprocess.PIPE) as filler:
            yield
            printed, _ = filler.communicate()
            assert filler.returncode == 0, "The estate could not be filled."
        self.facts = json.loads(printed)

    @contextmanager
    def serving(self) -> Iterator[None]:
        with socket.create_server((LOOPBACK, 0)) as listener, requests.Session() as self.session:
            self.url, descriptor = f"http://{LOOPBACK}:{listener.getsockname()[1]}/", listener.fileno()
            self.session.trust_env = False
            self.session.headers["Cookie"] = self.facts["cookie"]
            with self._running("adoptui.server.web_server", str(descriptor), pass_fds=[descriptor]):
                yield

    def seconds_for(self, name: str) -> float:
        path, headers = PAGES[name]
        if path.startswith("api/"):
            headers = {"Authorization": f"Bearer {self.facts['token']}", "Cookie": ""}
        url, started = self.url + path.format(**self.facts), time.perf_counter()
        reply = self.session.get(url, headers=headers, allow_redirects=False, timeout=60)
        seconds = time.perf_counter() - started
        assert reply.status_code == 200, f"{url}: {reply.status_code}"
        if path.startswith("api/"):
            assert reply.json()["results"], f"{url}: no rows"
        elif path.startswith("owners/board/"):
            assert reply.content.count(b"<td><code>") >= 20, f"{url}: too few rows"
        elif path.startswith("resources/"):
            assert (b'<tr id="resource-' in reply.content) != ("no match" in name), f"{url}: wrong rows"
        return seconds

    @contextmanager
    def _running(self, module: str, argument: str, **options: object) -> Iterator[subprocess.Popen[bytes]]:
        command = [sys.executable, "-m", module, argument]
        process = processes.spawn(command, env=self.environment, cwd=CHECKOUT, **options)
        try:
            yield process
        finally:
            processes.stop(process)


def hurry_autovacuum(postgres: Postgres) -> None:
    """It gathers the statistics, as in use, but looks every second and not every minute."""
    for setting in ("autovacuum_naptime = 1", "autovacuum_vacuum_cost_delay = 0"):
        sql(postgres.url(), f"ALTER SYSTEM SET {setting}")
    sql(postgres.url(), "SELECT pg_reload_conf()")


def await_autovacuum(url: str) -> None:
    eventually(lambda: not sql(url, f"{UNVISITED} UNION {VACUUMING}"), "autovacuum", seconds=300)


def compare(database: str, small: Site, large: Site, names: list[str], rounds: int) -> bool:
    samples: dict[tuple[str, Site], list[float]] = defaultdict(list)
    dice = random.Random(1)  # in a fixed order, Python's garbage collection would keep striking one page

    def measure(chosen: list[str], times: int) -> None:
        for _ in range(times):
            for name in dice.sample(chosen, len(chosen)):
                for site in (small, large):
                    samples[name, site].append(site.seconds_for(name))

    def ratio(name: str) -> float:
        return p95(samples[name, large]) / p95(samples[name, small])

    with small.serving(), large.serving():
        measure(names, 1)  # which loads the code and the templates
        samples.clear()
        measure(names, rounds)
        measure([name for name in names if ratio(name) > DOUBTFUL_RATIO], 4 * rounds)
    print(f"\n{database:<42}{'p95, ms':>16}{'ratio':>7}")
    for name in names:
        few, many = (1000 * p95(samples[name, site]) for site in (small, large))
        print(f"{name:<42}{few:>8.1f}{many:>8.1f}{ratio(name):>7.2f}")
    worst = max(names, key=ratio)
    print(f"{database}: the worst ratio is {ratio(worst):.2f}, for {worst} (target: at most {MAX_RATIO})")
    return ratio(worst) <= MAX_RATIO


def main() -> int:
    databases = ["sqlite", "postgresql"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[1000, 100_000])
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--databases", nargs="+", choices=databases, default=databases)
    parser.add_argument("--only", nargs="+", default=[""], metavar="WORD", help="only the pages named so")
    options = parser.parse_args()
    if not (names := [name for name in PAGES if any(word in name for word in options.only)]):
        parser.error(f"--only: No page has that in its name. They are: {'; '.join(PAGES)}.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if "postgresql" in options.databases:
            hurry_autovacuum(postgres := stack.enter_context(Postgres()))
        sites: dict[str, list[Site]] = {database: [] for database in options.databases}
        with ExitStack() as fills:
            for database, pair in sites.items():
                for size in options.sizes:
                    url = postgres.url(postgres.new_database()) if database == "postgresql" else ""
                    pair.append(Site(folder / f"{database}-{len(pair)}", url))
                    fills.enter_context(pair[-1].filling(size))
        for site in sites.get("postgresql", ()):
            await_autovacuum(site.database_url)
        results = [compare(database, *pair, names, options.rounds) for database, pair in sites.items()]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
