"""How long `adoptui lint` takes on one manifest, from a fresh process, against Django's own start."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 15
MANAGE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]
# This kind's group is not its service's name, so finding it reads the most catalog files.
MANIFEST = b"""
apiVersion: appautoscaling.aws.m.upbound.io/v1beta1
kind: Target
metadata: {name: reads, annotations: {crossplane.io/external-name: table/orders}}
spec:
  managementPolicies: [Observe]
  forProvider:
    region: us-east-1
    resourceId: table/orders
    serviceNamespace: dynamodb
    scalableDimension: dynamodb:table:ReadCapacityUnits
"""
COMMANDS = {"lint": [*MANAGE, "lint", "-"], "Django": [sys.executable, "-m", "django", "--version"]}


def seconds(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, input=MANIFEST, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def main() -> None:
    rounds = [[seconds(command) for command in COMMANDS.values()] for _ in range(RUNS)]
    lint, django = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"lint: {lint:.2f} s, {lint / django:.1f} times `python -m django --version` ({django:.2f} s)")


if __name__ == "__main__":
    main()
