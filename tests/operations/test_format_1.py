"""A database of format 1, with an adoption at each state and step, opens whole on SQLite and PostgreSQL."""

import json
import os

import pytest

from adoptui.adoptions.states import STEPS, State
from tests.operations.format_1 import RECORD
from tests.operations.installation import Installation

REPLACED = {"may_exist", "replacing", "withheld", "handover", "stray"}
# The tracker and the worker are made to look again.
RESET = {"adoptions.CustomResource": {"resource_version"}, "adoptions.Adoption": {"due_at", "attempts"}}
NOT_IN_FORMAT_1 = {("refresh", "remove"), ("promote", "prepare"), ("update", "update")}
# It was about to offer a manifest with neither a spec nor read-only.
UNSAFE = "shop-git-hand-over"


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def upgraded(request, tmp_path_factory):
    variables = {}
    if request.param == "postgres":
        postgres = request.getfixturevalue("postgres")
        path = os.pathsep.join([str(postgres.bin), os.environ["PATH"]])
        variables = {"DATABASE_URL": postgres.url(postgres.new_database()), "PATH": path}
    installation = Installation(tmp_path_factory.mktemp(request.param), **variables)

    def call(code):
        return installation.ok(
            "shell", "--no-imports", "-c", f"from tests.operations.format_1 import *; {code}"
        )

    call("restore()")
    token = installation.ok("token", "automation").strip()  # which migrates
    return json.loads(call(f"report({token!r})"))


def by_name(adoptions):
    return {adoption["name"].rpartition("-")[0]: adoption for adoption in adoptions}


def test_the_record_holds_every_state_and_step():
    adoptions = RECORD["rows"]["adoptions.Adoption"]
    assert {adoption["state"] for adoption in adoptions} == set(State)
    pending = {(a["pending_action"], a["pending_step"]) for a in adoptions if a["pending_action"]}
    assert pending == {(action, step) for action in STEPS for step in STEPS[action]} - NOT_IN_FORMAT_1


@pytest.mark.parametrize("model", RECORD["rows"])
def test_every_stored_value_is_kept(upgraded, model):
    for before, after in zip(RECORD["rows"][model], upgraded["rows"][model], strict=False):
        changed = {name for name in before.keys() - REPLACED if before[name] != after[name]}
        is_unsafe = model == "adoptions.Adoption" and before["name"].startswith(UNSAFE)
        assert changed - RESET.get(model, set()) == ({"manifest", "pending_step"} if is_unsafe else set())
    assert len(upgraded["rows"][model]) >= len(RECORD["rows"][model])


def test_the_replaced_fields_keep_their_meaning(upgraded):
    now, then = (by_name(source["rows"]["adoptions.Adoption"]) for source in (upgraded, RECORD))

    def having(**values):
        return {name.removeprefix("shop-") for name, row in now.items() if values.items() <= row.items()}

    assert having(presence="absent") == {"queued", "001", "awaiting-approval", "cancelled", "git-waiting"}
    assert having(presence="stale") == {"retried"}
    assert having(export_hold="pruning") == {"git-remove", "git-releasing"}
    for name, row in now.items():
        assert row["pending_details"] == {k: v for k, v in then[name]["handover"].items() if k != "before"}


def test_the_api_says_what_it_said_and_every_page_opens(upgraded):
    now, then = by_name(upgraded["api"]), by_name(RECORD["api"])
    changed = {(name, key) for name in then for key in then[name] if then[name][key] != now[name][key]}
    assert changed == {(UNSAFE, "manifest")}
    assert now[UNSAFE]["manifest"]["metadata"]["annotations"]["services.k8s.aws/read-only"] == "true"
    assert sorted(upgraded["found"]) == ["shop-ack-hand-over", "shop-crossplane-hand-over", UNSAFE]
    assert upgraded["pages"] == [200]
