"""Takes each type's sample through its whole life on real ACK controllers, and records what AWS saw.

Run it as `python -m tests.kinds.through_promotion FOLDER [TYPE…]`, with a program for each service in FOLDER.
The first round has no fault. Each later one refuses the next write to each CR, until none is left.
With `--evidence` before FOLDER, it runs the first round alone, and records only adoptui's own verdicts.
"""

# ruff: noqa: E402
import itertools
import json
import os
import sys
import tempfile
import time
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings
from django.core.management import call_command

from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.adoptions.queries import load_adoptions
from adoptui.adoptions.submit import submit
from adoptui.audit.actors import Actor
from adoptui.aws.lookups import reread
from adoptui.catalog import get_type
from adoptui.clusters.services import add_cluster
from adoptui.inventory.accounts import add_account, connect
from adoptui.inventory.store import store_one
from adoptui.kube.client import path_of
from adoptui.mechanisms.guards import is_safe
from adoptui.sandbox import Sandbox
from adoptui.sandbox.deployments import Gates
from adoptui.sandbox.real_controllers import find_controller_binaries
from tests.aws.account import REGION
from tests.handover.lifecycle import Lifecycle, refuse_once
from tests.kinds.account import SampleAccount
from tests.kinds.aws_witness import AwsWitness
from tests.kinds.table import RECORDS, record
from tests.kinds.unusual import make_unusual
from tests.support.admission import admitting
from tests.upstream import real_crds

ACTOR = Actor("proof")
CONTROLLER_TAGS = "services.k8s.aws/"
ANSWER_SECONDS = 15
NAMESPACES = ("even", "odd")  # ACK tags with the namespace, so it has something to write in each round


class Proof:
    def __init__(self, sandbox, witness, types):
        self.sandbox, self.witness, self.unready = sandbox, witness, {}
        self.verdicts = {}  # adoptui's own, in the first round
        samples = SampleAccount(sandbox.moto)
        resources = [samples.sample(rtype.name) for rtype in types]
        for resource in resources:
            make_unusual(samples, resource)
        self.account = add_account(actor=ACTOR, name="shop", regions=[REGION])
        add_cluster(actor=ACTOR, name="sandbox")
        self.rows = {resource.type.lower(): store_one(self.account, resource) for resource in resources}
        self.outcomes = {
            row.type: {"outcome": "unchanged", "refused_writes": 0} for row in self.rows.values()
        }
        for namespace in NAMESPACES:
            sandbox.create_namespace(namespace)
        for controller in sandbox.controller.real.values():
            controller.endpoint = witness.url
        self.restart(self.rows)

    def run(self):
        names = set(self.rows)
        for turn in itertools.count(-1):
            names = self.round(names, turn)
            print(f"Turn {turn}: {len(names)} kinds go on", flush=True)
            yield self.outcomes
            if not names:
                return

    def round(self, names, turn):
        """Returns the names of those that may have a further write to refuse."""
        namespace, refusing, unsafe = NAMESPACES[turn % 2], refuse_once(dict.fromkeys(names, turn)), set()

        def rule(write):
            if write.obj and not is_safe(write.obj):
                unsafe.add(write.name)
            if write.obj.get("status", {}).get("conditions") != []:  # which is how a restart is awaited
                refusing(write)

        with admitting(self.sandbox.kube, namespace, self.sandbox.folder, rule):
            tags = {name: self.tags(name) for name in names}
            adoptions = [self.request(name, namespace) for name in names]
            life = Lifecycle(adoptions, ACTOR, seconds=600, pause=0.5, resync=self.resync)
            life.adopt()
            reads = {name: dict(self.witness.reads[self.rows[name].type]) for name in names}
            before = {name: self.witness.settings(reads[name]) for name in names}
            early = {name: list(self.witness.writes.pop(self.rows[name].type, ())) for name in names}
            life.promote()
            managed = [a for a in load_adoptions(life.ids) if a.mode == "manage"]
            silent = self.restart(names, managed)
            silent = self.restart(silent, [a for a in managed if a.name in silent])  # its answer was refused
            verdicts = life.verdicts()
            life.demote()
            life.release()
        for name in names:
            harm = self.witness.changes(reads[name], before[name]) + early[name]
            harm += ["tags"] * (self.tags(name) != tags[name]) + ["no spec"] * (name in unsafe)
            trouble = life.refused.get(name) or (name in silent and "No answer after the restart.")
            self.judge(name, harm, trouble, turn, has_reads=bool(reads[name]))
            if name in verdicts and turn < 0:
                self.verdicts[self.rows[name].type] = verdicts[name]
            self.outcome(name)["refused_writes"] += name in refusing.refused
        return {
            name
            for name in names
            if self.outcome(name)["outcome"] == "unchanged" and (turn < 0 or name in refusing.refused)
        }

    def judge(self, name, harm, refusal, turn, *, has_reads):
        outcome = self.outcome(name)
        writes = self.witness.writes.pop(self.rows[name].type, ())
        outcome["aws_writes"] = sorted({*outcome.get("aws_writes", ()), *writes})
        if harm or not has_reads:
            outcome |= {"outcome": "changed", "words": ", ".join(harm) or "No read was seen.", "turn": turn}
        elif isinstance(refusal, list):
            outcome |= {"outcome": "refused", "words": refusal[0].message, "turn": turn}
        elif refusal:
            outcome |= {"outcome": "failed", "words": refusal, "turn": turn}

    def outcome(self, name):
        return self.outcomes[self.rows[name].type]

    def request(self, name, namespace):
        place = {"cluster": "sandbox", "namespace": namespace, "name": name, "mechanism": "ack"}
        return submit(request=AdoptionRequest(resource=self.rows[name].pk, **place), actor=ACTOR)

    def tags(self, name):
        tags = reread(connect(self.account), self.rows[name].as_aws()).tags or {}
        return {key: value for key, value in tags.items() if not key.startswith(CONTROLLER_TAGS)}

    def resync(self, adoption):
        """ACK writes a status that was refused only at its next resync, which a restart brings on."""
        since = self.unready.setdefault(adoption.pk, time.monotonic())
        if time.monotonic() - since > ANSWER_SECONDS:
            del self.unready[adoption.pk]
            self.restart([adoption.name])

    def restart(self, names, managed=()):
        """Waits for the controllers to reconcile each managed CR again. Returns the names of the rest."""
        kube = self.sandbox.kube
        controllers = [self.sandbox.controller.real[s] for s in {self.rows[n].rtype.service for n in names}]
        paths = {a.name: path_of(a.crs[0].api_kind, a.namespace, a.name) for a in managed}
        for controller in controllers:
            controller.stop()
        for path in paths.values():
            kube.patch(f"{path}/status", {"status": {"conditions": []}})
        for controller in controllers:
            controller.start(Gates())
        for controller in controllers:
            controller.wait_until_ready()
        deadline = time.monotonic() + ANSWER_SECONDS
        while paths and time.monotonic() < deadline:
            time.sleep(1)
            paths = {
                name: path for name, path in paths.items() if not kube.get(path)["status"].get("conditions")
            }
        return set(paths)


def main(folder, *names, is_for_evidence):
    services = find_controller_binaries(Path(folder))
    bound = [
        name for name, result in record("controllers").items() if result["outcome"] in ("adopted", "no spec")
    ]
    types = [get_type(name) for name in names or bound if name.partition(".")[0] in services]
    settings.SILENCE_SECONDS = 25  # each round waits this long for a kind that never comes to rest
    call_command("migrate", verbosity=0)
    with (
        tempfile.TemporaryDirectory() as work,
        Sandbox(Path(work), real_crds(types), controller_binaries=Path(folder), types=types) as sandbox,
        AwsWitness(sandbox.moto.endpoint) as witness,
    ):
        proof = Proof(sandbox, witness, types)
        for outcomes in proof.run():
            if is_for_evidence:
                add_to_record("ack_evidence", proof.verdicts)
                return
            add_to_record("ack_promotion", outcomes)


def add_to_record(name, entries):
    lines = [
        f"{json.dumps(key)}: {json.dumps(value)}" for key, value in sorted((record(name) | entries).items())
    ]
    (RECORDS / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*(word for word in sys.argv[1:] if word != "--evidence"), is_for_evidence="--evidence" in sys.argv)
