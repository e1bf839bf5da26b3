"""Runs benchmarks one after another, each in a process of its own, and fails if any of them does."""

import argparse
import subprocess
import sys

USUAL = ("pages", "tracking", "adoption", "memory")
LONGER = (
    "batch",
    "large",
    "limits",
    "maps",
    "pull_request",
    "scan",
    "scan_custodian",
    "scan_scale",
    "lint_start",
    "client_start",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"default: {' '.join(USUAL)}; also: {' '.join(LONGER)}")
    names = parser.parse_args().names or USUAL
    if unknown := set(names) - {*USUAL, *LONGER}:
        parser.error(f"there is no benchmark {min(unknown)}; choose from: {' '.join(USUAL + LONGER)}")
    missed = [name for name in names if subprocess.run([sys.executable, "-m", f"bench.{name}"]).returncode]
    print(f"Missed or failed: {', '.join(missed)}" if missed else "None failed.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
