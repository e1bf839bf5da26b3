"""Migrates the stack in orders/ with real OpenTofu on moto, and does to it just what removed.tf says.

Run it as `python -m tests.stacks.on_tofu TOFU PLUGIN_FOLDER`. docs/boards.md has the method.
"""

import json
import re
import shutil
import sys
import tempfile
import textwrap
from collections import Counter
from pathlib import Path

import yaml

from adoptui.sandbox import Sandbox
from tests.aws.account import REGION
from tests.kinds.tofu import SOURCE, Tofu
from tests.support.served import Served
from tests.support.waiting import eventually

STACK = Path(__file__).with_name("orders")
DATA_SOURCES = Path(__file__).parents[2] / "adoptui/owners/terraform/data_sources.yaml"
BACKEND = {"bucket": "states", "key": "orders/terraform.tfstate", "region": REGION}
EDIT = re.compile(r'^# Delete (resource "\w+" "\w+")(?: in (\S+))?\.\n((?:#.*\n)*)', re.MULTILINE)
SECONDS = 600


def main(program, plugins):
    with tempfile.TemporaryDirectory() as work, Sandbox(Path(work, "sandbox")) as sandbox:
        sandbox.aws("s3", REGION).create_bucket(Bucket=BACKEND["bucket"])
        sandbox.create_namespace("orders")
        tofu = Tofu(program, plugins, Path(work, "tofu"), sandbox.env["AWS_ENDPOINT_URL"])
        print(tofu.versions())
        check_data_sources(tofu)
        shutil.copytree(STACK, tofu.folder, dirs_exist_ok=True)
        providers = {"terraform": {"required_providers": {"aws": {"source": SOURCE}}}}
        for module in list(tofu.folder.glob("*/**/main.tf")):
            module.with_name("providers.tf.json").write_text(json.dumps(providers))
        backend = {"terraform": {"backend": {"s3": {**BACKEND, "use_path_style": True}}}}
        (tofu.folder / "backend.tf.json").write_text(json.dumps(backend))
        tofu.run("init", f"-plugin-dir={Path(plugins).resolve()}")
        print("The stack:", apply(tofu))
        with Served(Path(work), sandbox.child_environment()) as served:
            migrate(served.api(), tofu)


def check_data_sources(tofu):
    schemas = json.loads(tofu.run("providers", "schema", "-json"))["provider_schemas"][SOURCE]
    entries = yaml.safe_load(DATA_SOURCES.read_text())
    for name, given in entries.items():
        attributes = schemas["data_source_schemas"][name]["block"]["attributes"]
        required = {key for key, attribute in attributes.items() if attribute.get("required")}
        optional = {key for key, attribute in attributes.items() if attribute.get("optional")}
        assert required <= given.keys() <= required | optional, name
    print(f"The arguments of all {len(entries)} data sources fit the provider's schema.")


def migrate(api, tofu):
    api.post("accounts/", {"name": "shop", "regions": [REGION]}, expect=201)
    api.post("clusters/", {"name": "main"}, expect=201)
    scan = api.post("scans/", {"account": "shop"}, expect=202)["id"]
    eventually(lambda: api.get(f"scans/{scan}/")["finished_at"], "the scan", seconds=SECONDS)
    backend = api.post("state-backends/", {"account": "shop", **BACKEND}, expect=201)
    state = f"terraform-states/{backend['state']}"

    def stages():
        rows = api.get(f"{state}/addresses/", page_size=1000)["results"]
        return {row["address"]: row["stage"] for row in rows}

    def reach(step):
        found = eventually(
            lambda: (steps := api.get(f"{state}/board/")["next_steps"])[0]["step"] == step and steps[0],
            lambda: f"the step {step}: {api.get(f'{state}/addresses/')}",
            seconds=SECONDS,
        )
        print(f"Next, {step}:", dict(Counter(stages().values())))
        return found

    whole = [a for a in tofu.run("state", "list").splitlines() if re.search(r"(^|(?<!data)\.)aws_", a)]
    assert sorted(stages()) == sorted(whole)
    legacy = {"filter": {"q": "orders-legacy"}, "reason": "It is being retired."}
    api.post("resources/mark/", legacy, expect=200)
    reach("adopt")
    left = {"owner": "terraform", "stack": "orders", "triage": "left"}
    batch = api.post("batches/", {"filter": left, "cluster": "main", "namespace": "orders"}, expect=202)["id"]
    reach("let_go")
    observed = {address for address, stage in stages().items() if stage == "observed"}

    text = api.request("GET", f"{state}/removed-blocks/").text
    (tofu.folder / "removed.tf").write_text(text)
    originals = {path: path.read_text() for path in tofu.folder.rglob("main.tf")}
    follow(text, tofu.folder, with_stand_ins=False)
    broken = json.loads(tofu.run("validate", "-json"))["error_count"]
    assert broken, "Deleting the blocks alone should leave references to them."
    print(f"With only the blocks deleted: {broken} errors.")
    for path, content in originals.items():
        path.write_text(content)
    follow(text, tofu.folder, with_stand_ins=True)
    plan, errors = tofu.plan()
    assert not errors, errors
    actions = {
        c["address"]: c["change"]["actions"] for c in plan["resource_changes"] if c["mode"] == "managed"
    }
    assert {a: does for a, does in actions.items() if does != ["no-op"]} == {a: ["forget"] for a in observed}
    assert all(change["actions"] == ["no-op"] for change in plan["output_changes"].values())
    print("After following removed.tf:", apply(tofu))

    assert api.post(f"state-backends/{backend['id']}/check/", expect=200)["error"] is None
    reach("promote")
    assert {address for address, stage in stages().items() if stage == "let_go"} == observed
    api.post(f"batches/{batch}/promotion/", expect=202)
    plan = eventually(lambda: (p := api.get(f"batches/{batch}/promotion/"))["ready"] and p, "the plan")
    assert not plan["left"], plan["left"]
    confirmed = {"digest": plan["digest"], "acknowledge": [warning["code"] for warning in plan["warnings"]]}
    api.post(f"batches/{batch}/promote/", confirmed, expect=202)
    reach("read_evidence")
    assert {address for address, stage in stages().items() if stage == "proven"} == observed
    assert sorted(stages()) == sorted(whole)
    assert api.get(f"{state}/board/")["done"]


def follow(text, root, *, with_stand_ins):
    """As a person would, with nothing to go by but the comments."""
    for header, module, comments in EDIT.findall(text):
        names = module.split(".")[1::2]
        path = root.joinpath(*names, "main.tf")
        said = re.sub(r"^# ?", "", comments, flags=re.MULTILINE) if with_stand_ins else ""
        code = re.search(r"if it has any:\n((?:  .*\n|\n)+)", said)
        block = re.compile(rf"^{header} \{{\n.*?^\}}\n", re.MULTILINE | re.DOTALL)
        before, after = block.split(path.read_text())
        if written := re.search(r"Write (\S+) for (\S+),", said):
            reference = re.compile(rf"(?<![\w.]){re.escape(written[2])}\b")
            before, after = (reference.sub(written[1], part) for part in (before, after))
        path.write_text(before + (textwrap.dedent(code[1]) if code else "") + after)
        if argument := re.search(r"Add this to the block of \S+:\n(.*\n)", said):
            caller, opening = root / "main.tf", f'module "{names[-1]}" {{\n'
            caller.write_text(caller.read_text().replace(opening, opening + argument[1]))


def apply(tofu):
    events = tofu.events("apply", "-auto-approve", seconds=SECONDS)
    assert not [event for event in events if event["@level"] == "error"], events
    return next(event["@message"] for event in events if event["type"] == "change_summary")


if __name__ == "__main__":
    main(*sys.argv[1:])
