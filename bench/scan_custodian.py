"""A scan of 15 common types beside Cloud Custodian's listing of them, with 50 ms added to each AWS call."""

import argparse
import json
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from adoptui.aws.workers import CALLS_PER_LANE
from adoptui.catalog import get_type
from adoptui.sandbox.moto_server import MotoServer
from bench.custodian_estate import TYPES, fill
from bench.scan_rig import DELAY_SECONDS, REGIONS, Run, ScanRig, scan_rig

CUSTODIAN = "c7n==0.9.53"
FEWEST_TIMES_FASTER = {"adopted": 4, "all": 2}
VARIANTS = ("default", "trimmed")  # of Cloud Custodian; the targets are against the first
INVENTORY = """
import json
from adoptui.inventory.models import Resource
rows = Resource.objects.all()
print(json.dumps([[row.type, [row.arn, row.name, row.identifier], row.tags] for row in rows]))
"""


def install_custodian(folder: Path) -> str:
    """Apart, since it pins boto3."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin" / "pip", "install", "--quiet", CUSTODIAN], check=True)
    return str(folder / "bin" / "custodian")


def custodian_command(program: str, folder: Path, region: str, *, is_trimmed: bool) -> list[str]:
    """The first region also lists the global types. Trimmed, it skips buckets' settings and validation."""
    listed = [name for name in TYPES if region == REGIONS[0] or get_type(name).scope != "global"]
    options = {"s3.Bucket": {"query": [{"augment-keys": "none"}]}} if is_trimmed else {}
    policies = [
        {"name": TYPES[name].resource, "resource": f"aws.{TYPES[name].resource}", **options.get(name, {})}
        for name in listed
    ]
    (file := folder / f"{region}.json").write_text(json.dumps({"policies": policies}))
    flags = ["--output-dir", str(folder / "listed" / region), "--quiet", "--cache-period", "0"]
    return [program, "run", "--region", region, *flags, *["--skip-validation"] * is_trimmed, str(file)]


def run_custodian(rig: ScanRig, program: str, variant: str) -> Run:
    commands = [custodian_command(program, rig.folder, r, is_trimmed=variant == "trimmed") for r in REGIONS]
    with socket.socket() as closed:  # as the proxy, so that a call to anything but the stub fails
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        return rig.measure(commands, http_proxy=proxy, https_proxy=proxy, no_proxy="127.0.0.1")


def check_both_found_the_same(rig: ScanRig) -> None:
    theirs = {
        (name, item[counterpart.field]): {tag["Key"]: tag["Value"] for tag in item.get("Tags") or ()}
        for name, counterpart in TYPES.items()
        for file in rig.folder.glob(f"listed/*/{counterpart.resource}/resources.json")
        for item in json.loads(file.read_text())
    }
    ours = {
        (name, next((word for word in words if (name, word) in theirs), words[0])): tags
        for name, words, tags in rig.ask(INVENTORY)
    }
    ours |= {key: {} for key in ours if key[0] == "iam.Policy"}  # Cloud Custodian does not read their tags
    if differing := sorted(key for key in ours | theirs if ours.get(key) != theirs.get(key)):
        sys.exit(f"{len(differing)} resources or their tags differ, such as {differing[:5]}.")


def one_round(rig: ScanRig, program: str) -> dict[str, Run]:
    scans = {configuration: rig.first_scan(configuration, [*TYPES]) for configuration in FEWEST_TIMES_FASTER}
    return scans | {variant: run_custodian(rig, program, variant) for variant in VARIANTS}


def summary(runs: Sequence[Run]) -> str:
    seconds, cpu_seconds = median(run.seconds for run in runs), median(run.cpu_seconds for run in runs)
    return f"{seconds:.1f} s, {cpu_seconds:.1f} s of CPU, {runs[0].calls:,} calls"


def report(rounds: Sequence[dict[str, Run]]) -> bool:
    """Whether every target is met."""
    for variant in VARIANTS:
        print(f"  Cloud Custodian, {variant}: {summary([runs[variant] for runs in rounds])}")
    verdicts = []
    for configuration, target in FEWEST_TIMES_FASTER.items():
        ours = [runs[configuration] for runs in rounds]
        default, trimmed = (median(r[v].seconds / r[configuration].seconds for r in rounds) for v in VARIANTS)
        at_once = max(run.traffic["most_in_flight"] for run in ours)
        print(
            f"  configuration={configuration}: {summary(ours)}, at most {at_once} at once to one service; "
            f"{default:.2f} times faster (target {target}), and {trimmed:.2f} times against trimmed"
        )
        verdicts.append(default >= target and at_once <= CALLS_PER_LANE)
    return all(verdicts)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.scan_custodian", description=__doc__)
    parser.add_argument("--custodian", help=f"the program; by default, {CUSTODIAN} is installed for this run")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work, MotoServer(Path(work)) as moto:
        program = options.custodian or install_custodian(Path(work, "c7n"))
        moto.wait_until_ready()
        fill(moto.client)
        with scan_rig(Path(work), "replay", moto.endpoint, str(DELAY_SECONDS)) as rig:
            rig.first_scan("all", [*TYPES])  # these record moto's replies
            for variant in VARIANTS:
                run_custodian(rig, program, variant)
            rounds = [one_round(rig, program) for _ in range(options.rounds)]
            check_both_found_the_same(rig)
            outcome = rig.outcome()
    if any(run.traffic["misses"] for runs in rounds for run in runs.values()):
        sys.exit("The runs cannot be compared: one made a call that was not recorded.")
    print(f"scan_custodian: {outcome['found']} resources, the settings of {outcome['settings_done']}")
    return int(not report(rounds))


if __name__ == "__main__":
    sys.exit(main())
