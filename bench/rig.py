"""adoptui on the sandbox's kube-apiserver, with no controller, and buckets put into the inventory."""

import math
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from adoptui.catalog import get_type
from adoptui.sandbox import Sandbox
from adoptui.sandbox.gitea import Gitea
from tests.operations.stack import Stack, shared_settings
from tests.support import relay
from tests.support.served import Api, Served
from tests.support.servers import Postgres, Redis

SETTINGS = {"ADOPTUI_RATE_LIMIT": "off", "ADOPTUI_SILENCE_SECONDS": "3600"}
REGIONS = ["us-east-1", "eu-west-1"]
STOCK = """
from adoptui.catalog import AwsResource
from adoptui.inventory.models import Account, Resource
from adoptui.inventory.store import store
account, names = Account.objects.get(name="shop"), [f"{prefix}-{{number}}" for number in range({size})]
buckets = [
    AwsResource("s3.Bucket", account.account_id, "us-east-1", f"arn:aws:s3:::{{name}}", name,
                {{"name": name}}, tags={{"round": "{prefix}"}})
    for name in names
]
store(account, buckets, Resource.objects.none())
"""


@dataclass
class Rig:
    folder: Path
    sandbox: Sandbox
    served: Any  # Served, or a Stack of separate processes
    api: Api
    relay: relay.Relay  # behind the context `relayed`
    gitea: Gitea | None = None

    def stock(self, name: str, size: int) -> dict[str, Any]:
        """Makes a namespace and tagged buckets of that name. Returns the batch that would adopt them."""
        self.sandbox.create_namespace(name)
        stocked = self.served.run("shell", "-c", STOCK.format(prefix=name, size=size))
        assert stocked.returncode == 0, stocked.stderr
        return {
            "filter": {"tag": f"round={name}"},
            "cluster": "sandbox",
            "namespace": name,
            "max_in_flight": 0,
        }


@contextmanager
def rig(
    *,
    separate: bool = False,
    context: str = "sandbox",
    seeded: bool = False,
    variables: Mapping[str, str] = {},
) -> Iterator[Rig]:
    with ExitStack() as exits:
        enter = exits.enter_context
        folder = Path(enter(tempfile.TemporaryDirectory()))
        sandbox = enter(Sandbox(folder / "sandbox", types=[get_type("s3.Bucket")], seeded=seeded))
        sandbox.controller.__exit__(None, None, None)
        relayed = enter(relay.to_api_server(sandbox))
        kubeconfig = relay.write_kubeconfig(folder / "kubeconfig", sandbox, relayed=relayed)
        variables = sandbox.child_environment() | SETTINGS | {**variables, "KUBECONFIG": kubeconfig}
        if separate:
            variables |= shared_settings(enter(Postgres()).url(), enter(Redis(folder)))
        served = enter((Stack if separate else Served)(folder, variables))
        api = served.api()
        api.post("accounts/", {"name": "shop", "regions": REGIONS}, expect=201)
        api.post("clusters/", {"name": "sandbox", "context": context}, expect=201)
        yield Rig(folder, sandbox, served, api, relayed)


@contextmanager
def rig_with_gitea(*, separate: bool = False) -> Iterator[Rig]:
    """Its cluster has a folder in the repository `bench`."""
    with Gitea() as gitea, rig(separate=separate, variables={"ADOPTUI_GIT_TOKEN_BENCH": gitea.token}) as site:
        url = gitea.create_repository("bench", {"README.md": "Manifests.\n"})
        site.api.post("repositories/", {"name": "bench", "url": url, "forge": "gitea"}, expect=201)
        site.api.request("PATCH", "clusters/sandbox/", json={"repository": "bench"}).raise_for_status()
        yield replace(site, gitea=gitea)


def family_of(pid: int) -> list[int]:
    """A process and all below it."""
    pids = [pid]
    for parent in pids:
        for children in Path(f"/proc/{parent}/task").glob("*/children"):
            with suppress(OSError):
                pids += map(int, children.read_text().split())
    return pids


def p95(samples: Sequence[float]) -> float:
    return sorted(samples)[math.ceil(0.95 * len(samples)) - 1]
