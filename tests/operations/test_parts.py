"""What the separate processes share, and how they stand in for each other."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.e2e.user import User, set_up
from tests.operations.installation import Installation, json_lines
from tests.operations.stack import Stack, shared_settings
from tests.support.servers import PASSWORD, Redis, sql
from tests.support.waiting import eventually

COMMANDS = ("web", "web", "worker", "scheduler", "watcher", "watcher")
RATE = 5000


@pytest.fixture(scope="module")
def stack(sandbox, postgres, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("parts"), postgres.url(postgres.new_database())
    settings = {"ADOPTUI_LOG_FORMAT": "json", "ADOPTUI_RATE_LIMIT": f"{RATE}/day"}
    with (
        Redis(folder) as redis,
        Stack(
            folder, sandbox.child_environment() | shared_settings(url, redis) | settings, COMMANDS
        ) as running,
    ):
        running.first_api, running.other_api = running.apis("automation")
        running.redis = redis
        set_up(running.first_api, "ecs.Cluster")
        yield running
    assert {part.process.returncode for part in running.all} <= {0, -9}
    for part in running.all:
        assert json_lines(log := part.log.read_text()) or part in running.parts["worker"]
        assert [secret for secret in (PASSWORD, "the-broker-password", "the-shared") if secret in log] == []


def test_an_adoption_goes_through_and_a_second_watcher_takes_over(stack, sandbox, namespace):
    user = User(stack.other_api, sandbox, namespace)
    resource = user.find("ecs.Cluster", "blue")["id"]
    assert user.history(user.adopt(resource=resource)) == ["requested", "waiting", "adopted"]
    user.release_all()

    (leader,) = eventually(stack.leaders, "a watcher to take charge")
    leader.process.kill()
    eventually(lambda: len(stack.leaders()) == 2, "the other watcher")

    user.adopt(resource=resource)
    user.release_all()


def test_the_parts_go_on_after_the_database_restarts(stack, postgres, sandbox, namespace):
    postgres.stop()
    try:
        assert requests.get(f"{stack.parts['web'][0].url}readyz", timeout=60).status_code == 503
        refused = stack.first_api.request("GET", "scans/")
        assert (refused.status_code, refused.json()["errors"][0]["code"]) == (503, "unavailable")
        page = requests.get(stack.parts["web"][0].url, cookies={"adoptui_session": "a" * 32}, timeout=60)
        assert (page.status_code, "The database is not available" in page.text) == (503, True)
    finally:
        postgres.start()
    stack.parts["scheduler"][0].wait_to_say("is the leader", times=2)

    user = User(stack.first_api, sandbox, namespace)
    user.adopt(resource=user.find("ecs.Cluster", "blue")["id"])
    user.release_all()


def test_a_request_is_accepted_without_the_broker_and_done_once_that_is_back(stack, sandbox, namespace):
    user = User(stack.first_api, sandbox, namespace)
    stack.redis.stop()
    try:
        adoption = user.request(resource=user.find("ecs.Cluster", "blue")["id"])
    finally:
        stack.redis.start()
    user.wait_for(adoption, "adopted")
    user.release_all()


def test_web_processes_share_the_apis_limit(stack):
    apis = stack.apis("busy")
    apis[0].get("scans/")
    nearly_spent = f"hits = {RATE - 7}, ends_at = ends_at + 86400"  # or midnight would end the window
    sql(stack.database_url, f"UPDATE access_counter SET {nearly_spent} WHERE hits = 1")

    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(lambda api: api.request("GET", "scans/").status_code, apis * 6))

    assert sorted(statuses) == [200] * 7 + [429] * 5


def test_web_processes_share_the_limit_on_sign_ins(stack):
    def attempt(web):
        with requests.Session() as browser:
            browser.get(f"{web.url}login/")
            form = {"username": "a", "password": "b", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            return browser.post(f"{web.url}login/", form).status_code

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(attempt, stack.parts["web"] * 6)) == [200] * 10 + [429] * 2


@pytest.mark.parametrize("command", ["web", "worker"])
def test_a_part_refuses_sqlite(tmp_path, command):
    assert "Set DATABASE_URL and CELERY_BROKER_URL" in Installation(tmp_path).refusal(command)
