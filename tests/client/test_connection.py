"""The client against a server that is elsewhere, busy, down or not adoptui."""

import subprocess
import sys

import pytest

from adoptui.cli.main import CLIENT
from adoptui.client.polling import Poller
from adoptui.client.scope import Scope
from adoptui.client.server import CouldNotAsk, Server, Unavailable
from adoptui.client.terminal import Terminal
from adoptui.client.verifying import verify
from adoptui.client.waiting import wait
from tests.support.stand_in import Reply, StandIn

TOKEN = "s3cret-token"
PULL = {"number": 7, "url": "https://git.example.com/fleet/pulls/7", "state": "open", "stale": False}


@pytest.fixture
def stand_in():
    with StandIn() as running:
        yield running


def page(*results, following=None):
    return Reply(200, {"next": following, "results": results})


def batch(state, last_action=None, diagnosis=None, total=1):
    facts = {"state": state, "diagnosis": diagnosis, "last_action": last_action, "total": total}
    return Reply(200, {"id": "b", "counts": {"waiting": total, "failed": 0}, **facts})


def adoption(state, **fields):
    plain = {"id": "a", "type": "sqs.Queue", "name": "jobs", "batch": "b", "mode": "observe", "warnings": []}
    return {
        **plain,
        "state": state,
        "pending_action": None,
        "awaits_approval": False,
        "diagnosis": None,
        **fields,
    }


def wait_on(stand_in, *replies, timeout=60):
    stand_in.queued += replies
    terminal = Terminal(as_json=False)
    return wait(Scope(Server(stand_in.url, TOKEN), batch="b"), terminal, Poller(terminal, timeout))


@pytest.mark.parametrize(
    ("url", "token", "field"),
    [
        ("", TOKEN, "ADOPTUI_URL"),
        ("adoptui.example.com", TOKEN, "ADOPTUI_URL"),
        ("http://adoptui.example.com", TOKEN, "ADOPTUI_URL"),
        ("http://localhost.example.com", TOKEN, "ADOPTUI_URL"),
        ("http://[::1", TOKEN, "ADOPTUI_URL"),
        (f"https://me:{TOKEN}@adoptui.example.com", TOKEN, "ADOPTUI_URL"),
        ("https://adoptui.example.com", "", "ADOPTUI_TOKEN"),
        ("https://adoptui.example.com", f"{TOKEN}\nmore", "ADOPTUI_TOKEN"),
    ],
)
def test_an_unsafe_setting_is_refused_before_any_request(url, token, field):
    with pytest.raises(CouldNotAsk) as caught:
        Server(url, token)
    assert caught.value.errors[0].field == field
    assert TOKEN not in str(caught.value)


def test_the_token_goes_to_no_other_server(stand_in, monkeypatch):
    with StandIn() as other:
        monkeypatch.setenv("http_proxy", other.url)
        monkeypatch.setenv("no_proxy", "")
        server = Server(f"{stand_in.url}/api/v1/", f"{TOKEN}\n")
        stand_in.queued += [page(1, following=other.url), page(2), Reply(307, None, {"Location": other.url})]

        assert server.all("drift/") == [1, 2]
        with pytest.raises(CouldNotAsk, match="307"):
            server.get("drift/")
    assert other.requests == []
    sent = {(request.path, request.headers["Authorization"]) for request in stand_in.requests}
    assert sent == {("/api/v1/drift/", f"Bearer {TOKEN}")}


@pytest.mark.parametrize("reply", [Reply(200, b"<html>Sign in</html>"), Reply(403, {"errors": ["No"]})])
def test_another_program_is_not_taken_for_adoptui(stand_in, reply):
    stand_in.queued.append(reply)
    with pytest.raises(CouldNotAsk, match="not how adoptui"):
        Server(stand_in.url, TOKEN).get("batches/")


def test_a_rate_limit_is_waited_out_but_a_failed_write_is_not_repeated(stand_in):
    stand_in.queued += [Reply(429, None, {"Retry-After": 1}), Reply(502)]
    with pytest.raises(Unavailable, match="502"):
        Server(stand_in.url, TOKEN).post("batches/")
    assert len(stand_in.requests) == 2


def test_a_wait_outlasts_an_outage_and_links_to_the_pull_request(stand_in, capsys):
    diagnosis = {"code": "awaiting_merge", "message": "It is in review.", "fix": "Merge it."}
    waiting = adoption("waiting", diagnosis=diagnosis, pull_request=PULL)
    adopted = adoption("adopted", pull_request=PULL | {"state": "merged"})

    waited = wait_on(stand_in, batch("running"), page(waiting), Reply(503), batch("done"), page(adopted))

    assert (waited["outcome"], waited["pull_requests"][0]["state"]) == ("done", "merged")
    progress = capsys.readouterr().err
    assert f"is open: {PULL['url']}" in progress
    assert "It is in review. Merge it." in progress


def test_a_very_large_batchs_adoptions_are_read_only_once_it_rests(stand_in, capsys):
    running, done = (batch(state, total=10_001) for state in ("running", "done"))
    waited = wait_on(stand_in, running, page(PULL), running, page(), done, page(adoption("adopted")))
    assert (waited["outcome"], waited["counts"]) == ("done", {"observed": 1})
    assert [request.path for request in stand_in.requests].count("/api/v1/adoptions/") == 1
    progress = capsys.readouterr().err
    assert (f"is open: {PULL['url']}" in progress, "It has 10,001 waiting." in progress) == (True, True)


def test_its_report_at_the_deadline_is_whole(stand_in):
    running = batch("running", total=10_001)
    waited = wait_on(stand_in, running, page(), running, page(adoption("waiting")), timeout=0)
    assert (waited["outcome"], waited["awaited"][0]["adoption"]) == ("timed_out", "a")


def test_a_step_that_was_withdrawn_is_a_failure(stand_in):
    assert wait_on(stand_in, batch("done"), page(adoption("cancelled")))["outcome"] == "failed"

    promote = {"action": "promote", "left": [], "counts": {"left": 0}, "created_at": "2026-01-01T10:01:00Z"}
    lists = {"items": [{"adoption": "a"}], "left": [], "counts": {"pending": 0, "done": 1, "left": 0}}
    plan = Reply(200, {"created_at": "2026-01-01T10:00:00Z", **lists})
    waited = wait_on(
        stand_in, batch("done", promote), page(adoption("adopted"), adoption("adopted", id="z")), plan
    )
    assert [(problem["adoption"], problem["code"]) for problem in waited["problems"]] == [
        ("a", "not_promoted")
    ]


def test_a_paused_batch_is_not_waited_for(stand_in):
    diagnosis = {"code": "proof_failed", "message": "A handover changed AWS.", "fix": ""}
    waited = wait_on(stand_in, batch("paused", diagnosis=diagnosis), page(adoption("queued")))
    assert (waited["outcome"], waited["problems"][0]["code"]) == ("failed", "proof_failed")


@pytest.mark.parametrize("accepting", [None, {"size": 3000, "checked": 3000, "taken": 1}])
def test_a_batch_is_verified_only_once_all_of_it_is_accepted(stand_in, accepting):
    stand_in.queued += [Reply(200, {"accepting": accepting}), page(adoption("queued")), page()]
    scope = Scope(Server(stand_in.url, TOKEN), batch="b")
    found = verify(scope, Terminal(as_json=False), read_aws=False, drift_only=True)
    assert found["verified"] == (accepting is None)


def test_text_from_aws_cannot_steer_the_terminal(capsys):
    terminal, name = Terminal(as_json=False), "[/red]:fire: größe\x1b[2J\x9b\r\n\u202e"
    terminal.table("Queues", ["Name"], [[name]])
    terminal.say(name)
    assert capsys.readouterr().out.count(r"[/red]:fire: größe\x1b[2J\x9b\r\n\u202e") == 2


def test_the_commands_load_neither_django_nor_a_cloud_library():
    imports = "; ".join(f"import adoptui.cli.{command}" for command in CLIENT)
    script = f"{imports}; import sys; print(sys.modules.keys() & {{'django', 'botocore', 'kubernetes'}})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
