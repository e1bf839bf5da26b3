"""Has Terraform's real AWS provider judge what a promotion with Crossplane would write, on moto.

Run it as `python -m tests.kinds.on_terraform TOFU PLUGIN_FOLDER [SERVICE_OR_TYPE…]`.
docs/crossplane.md has the method.
"""

import json
import sys
import tempfile
from pathlib import Path

from adoptui.catalog import all_types
from adoptui.catalog.provider_rules import rules_of
from adoptui.mechanisms import get_mechanism
from adoptui.mechanisms.control.crossplane_checks import why_never_promoted
from adoptui.sandbox.environment import exported, sandbox_variables
from adoptui.sandbox.moto_server import MotoServer
from tests.kinds.account import SampleAccount
from tests.kinds.mending_relay import mending_relay
from tests.kinds.on_controllers import is_in_moto
from tests.kinds.registry import recipe_of
from tests.kinds.terraform_judge import Judge
from tests.kinds.tofu import Tofu
from tests.kinds.unlisted import UNLISTED
from tests.kinds.unusual_for_terraform import WithAwsDefaults

OUTCOMES = Path(__file__).with_name("records") / "crossplane_promotion.json"
STATES = Path(__file__).with_name("records") / "terraform_states.json"
ACK, CROSSPLANE = get_mechanism("ack", "namespaced"), get_mechanism("crossplane", "namespaced")
WORST_FIRST = ("changed", "not_run", "unchanged", "refused")


def outcome_of(cases):
    """The worst of a type's cases. It is refused only if they all are."""
    worst = min(cases, key=lambda case: WORST_FIRST.index(case.outcome))
    return {"outcome": worst.outcome, "note": worst.note}


def not_to_run(rtype):
    if reason := CROSSPLANE.refusal(rtype):
        return {
            "outcome": "refused",
            "note": reason if ACK.refusal(rtype) else f"{reason} Adopt it with ACK.",
        }
    if reason := why_never_promoted(rtype):
        return {"outcome": "refused", "note": reason}
    if is_in_moto(rtype) or rtype.name in UNLISTED:
        return None
    reason = recipe_of(rtype.name).because or f"moto does not answer {rtype.list.call}"
    return {"outcome": "not_run", "note": f"{reason}."}


def main(program, plugins, *names):
    types = [t for t in all_types() if t.crossplane and (not names or {t.service, t.name} & {*names})]
    outcomes = {rtype.name: outcome for rtype in types if (outcome := not_to_run(rtype))}
    with (
        tempfile.TemporaryDirectory() as work,
        MotoServer(Path(work)) as moto,
        exported(sandbox_variables(Path(work), moto.endpoint, Path(work) / "no-kubeconfig")),
        mending_relay(moto.endpoint) as endpoint,
    ):
        moto.wait_until_ready()
        tofu = Tofu(program, plugins, Path(work) / "tofu", endpoint)
        judge = Judge(tofu, SampleAccount(WithAwsDefaults(moto)))
        cases = judge.run([rtype for rtype in types if rtype.name not in outcomes])
        versions = tofu.versions()
    for case in cases:
        print(case.label, case.outcome, case.note)
        outcomes[case.rtype.name] = outcome_of([other for other in cases if other.rtype is case.rtype])
    if not names:  # so that the records are always of one whole run
        text = f'{{"provider": "{versions}", "kinds": {_by_line(outcomes)}}}\n'
        OUTCOMES.write_text(text, encoding="utf-8")
        record_states(judge, [case for case in cases if case.outcome == "unchanged" and " " in case.label])
    return any(case.outcome == "changed" for case in cases)


def record_states(judge, cases):
    """For test_terraform_states.py, which replays them."""
    recorded = {}
    for case in cases:
        resource, observed, aws, filled = judge.replays[case.label]
        recorded[case.label] = {
            "resource": vars(resource),
            "atProvider": observed,
            "aws": {"tags": aws.tags, "settings": aws.settings if rules_of(case.rtype).needs_reply else {}},
            "forProvider": filled,
        }
    STATES.write_text(_by_line(recorded) + "\n", encoding="utf-8")


def _by_line(entries):
    lines = [f"{json.dumps(name)}: {json.dumps(entries[name], default=str)}" for name in sorted(entries)]
    return "{\n" + ",\n".join(lines) + "\n}"


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
