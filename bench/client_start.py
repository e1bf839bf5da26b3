"""How long each of the client's commands takes to start, from a fresh process, against Django's own start."""

import statistics
import subprocess
import sys
import time

from adoptui.cli.main import CLIENT
from bench.lint_start import MANAGE

RUNS = 7
TARGET_SECONDS = 1
# A command has imported all that it needs by the time it prints its help.
COMMANDS = {name: [*MANAGE, name, "--help"] for name in CLIENT}
DJANGO = [sys.executable, "-m", "django", "--version"]


def seconds(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def main() -> int:
    rounds = [[seconds(command) for command in (DJANGO, *COMMANDS.values())] for _ in range(RUNS)]
    django, *medians = (statistics.median(times) for times in zip(*rounds, strict=True))
    for name, median in zip(COMMANDS, medians, strict=True):
        print(f"{name}: {median:.2f} s, {median / django:.1f} times `python -m django --version`")
    return int(max(medians) >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
