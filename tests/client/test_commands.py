"""The commands, as a pipeline and a person run them against a served adoptui."""

import os
import pty
import re
import subprocess
from pathlib import Path

import pytest

from tests.api.test_manual import path, shell_blocks  # noqa: F401
from tests.support.served import MANAGE

NO_BATCH = "00000000-0000-0000-0000-000000000000"


@pytest.fixture
def wave(adoptui, make_queues, team, namespace):
    """The options that adopt the team's two queues, which are scanned."""
    make_queues(team, "in", "out")
    adoptui("scan", "--type", "sqs.Queue")
    return "--tag", f"team={team}", "--cluster", "main", "--namespace", namespace


def codes(problems):
    return sorted({problem["code"] for problem in problems})


def on_a_terminal(adoptui, *arguments, typed):
    """The exit code, and all that the screen was sent."""
    ours, theirs = pty.openpty()
    variables = adoptui.environment | {"TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen(
        [*MANAGE, *arguments], env=variables, stdin=theirs, stdout=theirs, stderr=theirs
    ) as ran:
        os.close(theirs)
        os.write(ours, typed.encode())
        screen = b""
        try:
            while chunk := os.read(ours, 4096):
                screen += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(ours)
    return ran.returncode, screen.decode()


def test_the_pipeline_prints_what_the_page_says(adoptui, sandbox, make_queues, path, tmp_path):  # noqa: F811
    make_queues("ledger", "credits", "debits")
    sandbox.create_namespace("ledger")
    script = "".join(shell_blocks("client.md"))

    ran = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        env=adoptui.environment | {"PATH": path},
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
    )

    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert ran.stdout.splitlines() == re.findall(r"^#> (.*)", script, re.MULTILINE)
    assert not any(Path(adoptui.environment["HOME"]).iterdir())


def test_a_promotion_needs_consent_and_later_drift_fails_the_check(adoptui, served, api, aws, wave, team):
    batch = adoptui.json("adopt", *wave, "--wait")["id"]
    assert codes(adoptui.json("verify", "--batch", batch, expect=1)["problems"]) == ["pending"]

    refused = adoptui("promote", "--batch", batch, "--yes", "--acknowledge", "other_owner", expect=1)
    assert f"{team}-in" in refused.stdout
    assert "--acknowledge tags_added" in refused.stderr
    stale = adoptui.json("promote", "--batch", batch, "--acknowledge", "tags_added", "--digest", "", expect=1)
    assert codes(stale["errors"]) == ["plan_changed"]
    assert on_a_terminal(adoptui, "promote", "--batch", batch, typed="y\n")[0] == 1
    assert api.get(f"batches/{batch}/")["last_action"] is None

    status, screen = on_a_terminal(adoptui, "promote", "--batch", batch, "--wait", typed="yes\n")
    assert (status, "Done: 2 managed." in screen) == (0, True), screen
    assert adoptui.json("verify", "--cluster", "main")["verdict"] == "unchanged"

    queue = aws("sqs").get_queue_url(QueueName=f"{team}-in")["QueueUrl"]
    aws("sqs").set_queue_attributes(QueueUrl=queue, Attributes={"VisibilityTimeout": "77"})
    assert re.search(
        rf"{team}-in +\S*VisibilityTimeout .*77", adoptui("verify", "--batch", batch, expect=1).stdout
    )
    viewer = served.token("auditor", "viewer")
    seen = adoptui.json("verify", "--cluster", "main", expect=1, ADOPTUI_TOKEN=viewer)
    assert (seen["read_aws"], len(seen["drift"])) == (False, 1)
    assert codes(adoptui.json("scan", expect=1, ADOPTUI_TOKEN=viewer)["errors"]) == ["forbidden"]


def test_nothing_starts_while_a_chosen_resource_is_refused(adoptui, api, aws, make_queues, team, namespace):
    tagged, _ = make_queues(team, "in", "out")
    aws("sqs").tag_queue(QueueUrl=tagged, Tags={"home": namespace})
    adoptui("scan", "--type", "sqs.Queue")
    wave = "--tag", f"team={team}", "--cluster", "main", "--namespace", "{tag:home}"

    assert re.search(rf"{team}-out +missing_tag", adoptui("adopt", *wave, expect=1).stdout)
    assert api.get("adoptions/", q=team)["count"] == 0

    started = adoptui.json("adopt", *wave, "--allow-skips", "--wait")
    assert (started["skipped_count"], started["wait"]["counts"]) == (1, {"observed": 1})
    assert adoptui.json("verify", "--batch", started["id"], "--drift-only")["verified"]
    rest = adoptui.json("plan", *wave[:-1], namespace)
    assert (len(rest["items"]), codes(rest["skipped"][0]["errors"])) == (1, ["already_adopted"])


def test_a_wait_says_what_it_waits_for_and_fails_once_that_is_rejected(adoptui, api, wave):
    api.request("PATCH", "clusters/main/", json={"promotion_needs_approval": True}).raise_for_status()
    try:
        batch = adoptui.json("adopt", *wave, "--wait")["id"]
        adoptui("promote", "--batch", batch, "--acknowledge", "tags_added")
        waited = adoptui("wait", "--batch", batch, "--timeout", "2s", expect=1)
        assert "second person" in waited.stderr
        assert "Timed out" in waited.stdout
        api.post(f"batches/{batch}/reject/", expect=202)
    finally:
        api.request("PATCH", "clusters/main/", json={"promotion_needs_approval": False})

    waited = adoptui.json("wait", "--batch", batch, expect=1)
    assert (waited["outcome"], codes(waited["problems"])) == ("failed", ["withdrawn"])


def test_a_wait_ends_with_the_diagnosis_of_what_failed(adoptui, api, sandbox, wave):
    sandbox.create_namespace("restricted-client")
    started = adoptui.json("adopt", *wave[:-1], "restricted-client", "--wait", expect=1)

    diagnoses = [adoption["diagnosis"] for adoption in api.get("adoptions/", batch=started["id"])["results"]]
    assert started["wait"]["counts"] == {"failed": 2}
    assert codes(started["wait"]["problems"]) == codes(diagnoses)
    assert diagnoses[0]["fix"] in adoptui("wait", "--cluster", "main", expect=1).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["verify", "--cluster", "mian"], 1, 'no cluster "mian"'),
        (["wait", "--batch", NO_BATCH], 1, "no batch"),
        (["scan", "--account", "shpo"], 1, "Choose from: shop"),
        (["plan", "--filter", "tpye=x", "--cluster", "main"], 1, "Did you mean type?"),
        (["adopt", "--cluster", "main"], 2, "Say which resources"),
        (["adopt", "--all", "--type", "", "--cluster", "main"], 2, "It is empty"),
        (["plan", "--batch", NO_BATCH, "--type", "sqs.Queue"], 2, "Leave out the filters"),
        (["wait", "--batch", "null"], 2, "no batch's id"),
        (["wait", "--cluster", "main", "--timeout", "nan"], 2, "no length of time"),
    ],
)
def test_a_mistake_is_named(adoptui, arguments, status, said):
    assert said in adoptui(*arguments, expect=status).stderr


def test_a_wrong_token_means_that_nothing_could_be_asked(adoptui):
    [error] = adoptui.json("verify", "--cluster", "main", expect=2, ADOPTUI_TOKEN="wrong")["errors"]
    assert (error["code"], error["field"]) == ("unauthenticated", "ADOPTUI_TOKEN")


def test_a_large_batch_is_planned_and_adopted_as_a_small_one(adoptui, wave, make_queues, team):
    make_queues(team, "more", "most")
    adoptui("scan", "--type", "sqs.Queue")
    plan = adoptui.json("plan", *wave)
    assert (len(plan["items"]), plan["skipped"], plan["related"]) == (4, [], [])

    batch = adoptui.json("adopt", *wave, "--digest", plan["digest"], "--wait")

    assert batch["wait"]["counts"] == {"observed": 4}
    assert len(adoptui.json("plan", "--batch", batch["id"])["items"]) == 4
