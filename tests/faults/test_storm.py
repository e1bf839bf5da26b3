"""500 adoptions on separate processes, while everything that they depend on fails in a seeded order."""

import json
import os
import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from itertools import islice, pairwise
from types import SimpleNamespace

import pytest

from adoptui.catalog import get_type
from adoptui.mechanisms import ADOPTION_LABEL
from adoptui.sandbox import Sandbox
from adoptui.sandbox.kinds import ack_kind, crossplane_kinds
from tests.e2e.user import set_up
from tests.faults import mishaps
from tests.operations.stack import ONE_OF_EACH, Stack, shared_settings
from tests.support import relay
from tests.support.servers import Postgres, Redis, sql
from tests.support.waiting import eventually

SEED = int(os.environ.get("ADOPTUI_TEST_SEED", "1"))
TYPE = get_type("ecs.Cluster")
WAVE, SINGLES = 50, 24  # the rest of a wave is one batch
TOTAL = WAVE * (len(mishaps.ALL) + 1)
PASSING_TROUBLE = {"cluster_unreachable", "cluster_sign_in_failed", "throttled", "unavailable"}
SETTINGS = {"ADOPTUI_SILENCE_SECONDS": "10", "ADOPTUI_RATE_LIMIT": "off"}


@pytest.fixture
def site(tmp_path):
    with ExitStack() as exits:
        enter = exits.enter_context
        sandbox = enter(Sandbox(tmp_path / "sandbox", types=[TYPE]))
        postgres, redis = enter(Postgres()), enter(Redis(tmp_path))
        kube, aws = enter(relay.to_api_server(sandbox)), enter(relay.to_moto(sandbox))
        kubeconfig = relay.write_kubeconfig(tmp_path / "kubeconfig", sandbox, sandbox=kube)
        variables = sandbox.child_environment() | shared_settings(postgres.url(), redis) | SETTINGS
        variables |= {"KUBECONFIG": kubeconfig, "AWS_ENDPOINT_URL": aws.url}
        stack = enter(Stack(tmp_path, variables, [*ONE_OF_EACH, "worker"]))
        parts = {"sandbox": sandbox, "postgres": postgres, "redis": redis, "kube": kube, "aws": aws}
        yield SimpleNamespace(**parts, stack=stack, random=random.Random(SEED))


class Client:
    """Automation that repeats what meets passing trouble, and remembers what must come of each request."""

    def __init__(self, api, sandbox):
        self.api, self.sandbox, self.expected = api, sandbox, {}

    def adopt(self, resource, fate, way):
        source = {"resource": resource["id"]}
        if fate == "failed":
            self.sandbox.aws("ecs").delete_cluster(cluster=resource["name"])
        elif way == "typed":
            source = {"account": "shop", "identifier": resource["arn"]}
        mechanism = "crossplane" if way == "crossplane" else "ack"
        adoption = self._send("adoptions/", {**source, "mechanism": mechanism}, resource["name"])
        if fate == "released":
            self._send(f"adoptions/{adoption['id']}/release/", None, done_if="wrong_state")
        self.expected[resource["id"]] = fate

    def adopt_together(self, resources):
        # After an outage the controller can seem silent for a while, and nobody here would resume.
        self._send("batches/", {"resources": [r["id"] for r in resources], "pause_after_failures": 0})
        self.expected |= {resource["id"]: "adopted" for resource in resources}

    def _send(self, path, fields, key="", done_if=None):
        """`done_if` is the refusal that shows that an earlier try got through."""
        body = fields and {**fields, "cluster": "sandbox", "namespace": "default"}
        deadline, headers = time.monotonic() + 240, {"Idempotency-Key": key} if key else {}
        for tries in range(10_000):
            reply = self.api.request("POST", path, json=body, headers=headers)
            codes = {error["code"] for error in reply.json().get("errors", [])}
            if reply.status_code == 202 or (tries and codes == {done_if}):
                break
            assert codes & PASSING_TROUBLE and time.monotonic() < deadline, reply.text  # noqa: PT018
            time.sleep(0.5)
        return reply.json()


def as_just_scanned(site, resources):
    """An older row is looked up in AWS first, and one that has gone is refused before it can fail."""
    ids = ", ".join(str(resource["id"]) for resource in resources)
    sql(site.stack.database_url, f"UPDATE inventory_resource SET appeared_at = now() WHERE id IN ({ids})")


def send_wave(site, client, resources, mishap):
    as_just_scanned(site, resources)
    steps = mishap(site)
    next(steps)
    with ThreadPoolExecutor(4) as pool:
        fates = site.random.choices(["adopted", "released", "failed"], [16, 3, 1], k=SINGLES)
        ways = site.random.choices(["picked", "typed", "crossplane"], k=SINGLES)
        requests = [(client.adopt, *single) for single in zip(resources, fates, ways, strict=False)]
        requests.insert(site.random.randrange(SINGLES), (client.adopt_together, resources[SINGLES:]))
        sent = [pool.submit(*request) for request in requests]
        list(islice(as_completed(sent), site.random.randrange(1, SINGLES // 2)))
        next(steps, None)
        for request in sent:
            request.result()


def calm(site):
    yield


def test_every_accepted_adoption_ends_with_one_cr_the_right_state_and_a_whole_history(site):
    for number in range(TOTAL):
        site.sandbox.aws("ecs").create_cluster(clusterName=f"storm-{number}")
    client = Client(set_up(site.stack.api(), TYPE.name), site.sandbox)
    resources = client.api.get("resources/", page_size=1000)["results"]
    assert len(resources) == TOTAL == 500

    order = [calm, *site.random.sample(mishaps.ALL, len(mishaps.ALL))]
    for number, mishap in enumerate(order):
        send_wave(site, client, resources[number * WAVE :][:WAVE], mishap)
    site.stack.wait_until_healthy()

    def astray():
        rows = sql(site.stack.database_url, "SELECT resource_id, state, diagnosis FROM adoptions_adoption")
        assert sorted(row[0] for row in rows) == sorted(client.expected)
        return [(client.expected[row[0]], *row) for row in rows if row[1] != client.expected[row[0]]]

    eventually(lambda: not astray(), lambda: f"these, with seed {SEED}: {astray()[:9]}", seconds=400)
    adoptions = {a["id"]: a for a in client.api.get("adoptions/", page_size=1000)["results"]}
    assert_one_cr_each(site, adoptions)
    assert_whole_histories(site, adoptions)
    assert_inventory_and_batches_agree(client)
    assert_aws_was_only_read(site)
    assert "crashed" not in site.stack.logged()


def assert_one_cr_each(site, adoptions):
    kinds = [ack_kind(TYPE), *crossplane_kinds(TYPE)]
    live = Counter(adoption_of(cr) for kind in kinds for cr in site.sandbox.kube.items(kind.path()))
    assert live == Counter(pk for pk, adoption in adoptions.items() if adoption["state"] != "released")
    created = Counter(adoption_of(json.loads(e.body)) for e in site.kube.exchanges if e.has_created)
    assert set(created.values()) == {1}


def assert_whole_histories(site, adoptions):
    histories = defaultdict(list)
    query = "SELECT adoption_id::text, action, changes FROM audit_event ORDER BY id"
    for adoption_id, action, changes in sql(site.stack.database_url, query):
        if adoption_id:
            histories[adoption_id].append((action, changes.get("state")))
    assert histories.keys() == adoptions.keys()
    for pk, history in histories.items():
        moves = [move for _, move in history if move]
        assert history[0] == ("adoption.requested", [None, "queued"]), history
        assert all(earlier[1] == later[0] for earlier, later in pairwise(moves)), history
        assert moves[-1][1] == adoptions[pk]["state"], history


def assert_inventory_and_batches_agree(client):
    shown = {r["id"]: r["state"] for r in client.api.get("resources/", page_size=1000)["results"]}
    assert shown == {pk: fate.replace("released", "unadopted") for pk, fate in client.expected.items()}

    def states():
        return {batch["state"] for batch in client.api.get("batches/")["results"]}

    eventually(lambda: states() == {"done"}, states)


def assert_aws_was_only_read(site):
    assert any(exchange.status == 400 for exchange in site.aws.exchanges)
    operations = {e.headers.get("X-Amz-Target", "").rpartition(".")[2] for e in site.aws.exchanges}
    assert all(name.startswith(("Describe", "List", "Get")) for name in operations - {""})


def adoption_of(cr):
    return cr["metadata"]["labels"][ADOPTION_LABEL]
