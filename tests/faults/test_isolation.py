"""A cluster that hangs, a scan that never ends, and many clients: none of them holds up the rest."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
import requests
from adoptui.tasks.scans import SCANS_AT_ONCE

from adoptui.server.background import WORKER_THREADS
from tests.e2e.user import User, codes, scan_states, set_up
from tests.support import relay
from tests.support.served import Api, Served
from tests.support.waiting import eventually

TYPE, CLIENTS = "ecs.Cluster", 20


@pytest.fixture(scope="module")
def site(sandbox, tmp_path_factory):
    folder, ecs = tmp_path_factory.mktemp("isolation"), sandbox.aws("ecs")
    names = [f"isolated-{number}" for number in range(CLIENTS)]
    for name in names:
        ecs.create_cluster(clusterName=name)
    with relay.to_api_server(sandbox) as far, relay.to_moto(sandbox) as aws:
        kubeconfig = relay.write_kubeconfig(folder / "kubeconfig", sandbox, far=far)
        variables = {"KUBECONFIG": kubeconfig, "AWS_ENDPOINT_URL": aws.url, "ADOPTUI_RATE_LIMIT": "off"}
        with Served(folder, sandbox.child_environment() | variables) as served:
            api = set_up(served.api(), TYPE)
            ids = [resource["id"] for resource in api.get("resources/", q="isolated-")["results"]]
            yield SimpleNamespace(served=served, api=api, far=far, aws=aws, ids=ids)
    for name in names:
        ecs.delete_cluster(cluster=name)
    assert "Traceback" not in served.logged()


@pytest.fixture
def user(site, sandbox, namespace):
    user = User(site.api, sandbox, namespace)
    yield user
    user.release_all()


def test_twenty_clients_never_find_sqlite_locked(site, sandbox, namespace):
    browser, token = site.served.signed_in(), site.api.session.headers["Authorization"].split()[1]

    def work(resource):
        user = User(Api(site.served.url, token), sandbox, namespace)
        for _ in range(2):
            user.act(user.request(resource=resource), "release")
            assert requests.get(f"{site.served.url}resources/", cookies=browser.cookies, timeout=60).ok
            user.release_all()
        batch = {"resources": [resource], "cluster": "sandbox", "namespace": namespace}
        path = f"batches/{user.api.post('batches/', batch, expect=202)['id']}/"
        user.api.post(f"{path}release/", expect=202)
        eventually(lambda: user.api.get(path)["counts"]["released"], "the release", seconds=120)

    site.api.post("scans/", {"account": "shop", "types": [TYPE]}, expect=202)
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(work, site.ids))

    assert site.api.get("adoptions/", state="released")["count"] == 3 * CLIENTS
    assert "locked" not in site.served.logged()


def test_a_hung_cluster_shows_its_age_holds_up_no_other_and_catches_up(site, user):
    site.api.post("clusters/", {"name": "far", "context": "far"}, expect=201)
    *others, last = site.ids
    stuck = [user.wait_for(a, "adopted") for a in [user.request(resource=r, cluster="far") for r in others]]
    assert len(stuck) > WORKER_THREADS

    site.far.freeze()
    try:
        asked_before = len(site.far.exchanges)
        for adoption in stuck:
            user.act(adoption, "release")
        assert codes(user.adopt(resource=last)["warnings"]) == ["owners_unknown"]
        cluster = eventually(
            lambda: not (c := site.api.get("clusters/far/"))["reachable"] and c, "the verdict"
        )
        for adoption in stuck:
            user.wait_for(adoption, "releasing", "cluster_unreachable")
        # Had each job waited for its own timeout, each would have asked.
        assert sum(user.namespace in e.path for e in site.far.exchanges[asked_before:]) < len(stuck) / 2

        assert datetime.fromisoformat(cluster["answered_at"]) < datetime.now(UTC)
        assert site.api.get("clusters/sandbox/")["reachable"]
        browser = site.served.signed_in()
        connections = browser.get(f"{site.served.url}connections/").text
        assert len(re.findall(r"Unreachable\. What is shown of it is from <time", connections)) == 1
        assert "Unreachable. It last answered <time" in browser.get(site.served.url).text
        page = browser.get(f"{site.served.url}adoptions/{stuck[0]['id']}/").text
        assert "far is unreachable, and last answered <time" in page
    finally:
        site.far.thaw()

    eventually(lambda: (c := site.api.get("clusters/far/"))["reachable"] and c["error"] is None, "recovery")
    for adoption in stuck:
        user.wait_for(adoption, "released")


QUEUE_200_SCHEDULED_SCANS = """
from django.db import transaction
from adoptui.audit.actors import Actor
from adoptui.inventory.models import SCHEDULER, Account
from adoptui.inventory.scans import start_scan
place = dict(account_id="123456789012", partition="aws", regions=["us-east-1"])
with transaction.atomic():
    for number in range(200):
        account = Account.objects.create(name=f"due-{number}", **place)
        start_scan(actor=Actor(SCHEDULER), account=account, types=["sqs.Queue"])
"""


def test_a_persons_scan_passes_200_scheduled_ones_and_a_cancelled_one_frees_its_worker(site):
    def in_state(state):
        return [scan for scan in site.api.get("scans/", page_size=500)["results"] if scan["state"] == state]

    def started():
        path = f"scans/{site.api.post('scans/', {'account': 'shop', 'types': [TYPE]}, expect=202)['id']}/"
        eventually(lambda: site.api.get(path)["state"] == "running", "the person's scan")
        return path

    site.aws.freeze()
    try:
        assert site.served.run("shell", "-c", QUEUE_200_SCHEDULED_SCANS).returncode == 0
        eventually(lambda: len(in_state("running")) == SCANS_AT_ONCE - 1, "the scheduled scans")
        stuck = started()
        assert [scan["waiting"]["code"] for scan in in_state("queued")[:150]] == ["awaiting_turn"] * 150
        assert site.api.post(f"{stuck}cancel/", expect=200)["state"] == "cancelled"
        started()
        assert len(in_state("queued")) > 150
    finally:
        for scan in [*in_state("queued"), *in_state("running")]:
            site.api.request("POST", f"scans/{scan['id']}/cancel/")
        site.aws.thaw()


def test_an_adoption_goes_through_while_every_scan_waits_for_aws(site, user):
    names = [f"busy-{number}" for number in range(WORKER_THREADS)]
    for name in names:
        site.api.post("accounts/", {"name": name, "regions": ["us-east-1"]}, expect=201)

    site.aws.freeze()
    try:
        for name in names:
            site.api.post("scans/", {"account": name, "types": ["sqs.Queue"]}, expect=202)
        eventually(lambda: scan_states(site.api)["running"] == SCANS_AT_ONCE, "the scans")
        user.adopt(resource=site.ids[0])
        assert scan_states(site.api)["queued"] == len(names) - SCANS_AT_ONCE
    finally:
        site.aws.thaw()
