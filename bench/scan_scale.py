"""Full scans with all settings of a large made-up account, whose replies come with no delay."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from bench.scan_rig import Run, ScanRig, scan_rig, shell

MAX_MIB = 800
MAX_GROWTH = 1.2  # of the CPU time for each further resource
BOOKKEEPING = {"audit_event", "inventory_account", "inventory_scan", "owners_stackreading"}
NOTING_WRITES = r"""
import collections, json, pathlib, re
from django.core.management import call_command
from django.db import connection
written = collections.Counter()
def note(execute, sql, *rest):
    result = execute(sql, *rest)
    if write := re.match(r'\s*(?:INSERT.*? INTO|UPDATE|DELETE FROM) "?(\w+)', sql):
        written[write[1]] += 1
    return result
with connection.execute_wrapper(note):
    call_command("run_scan", {scan})
pathlib.Path({file!r}).write_text(json.dumps(written))
"""


def check_all_was_read(rig: ScanRig, size: int) -> None:
    outcome = rig.outcome()
    if (outcome["found"], outcome["settings_done"], outcome["unread"]) != (size, size, []):
        sys.exit(f"Of {size:,} resources, the scan gave {outcome}.")


def first_scan(rig: ScanRig, size: int) -> Run:
    run = rig.first_scan("all")
    check_all_was_read(rig, size)
    print(
        f"  {size:,} resources: {run.calls:,} calls, {run.seconds:.0f} s, {run.cpu_seconds:.1f} s of CPU, "
        f"peak {run.peak_mib:.0f} MiB"
    )
    return run


def tables_that_a_second_scan_writes(rig: ScanRig, size: int) -> set[str]:
    file = rig.folder / "written.json"
    rig.measure([shell(NOTING_WRITES.format(scan=rig.queue("all"), file=str(file)))])
    check_all_was_read(rig, size)
    print(f"  the statements that a second scan wrote with, by table: {file.read_text()}")
    return set(json.loads(file.read_text()))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.scan_scale", description=__doc__)
    parser.add_argument("--small", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=100_000)
    options = parser.parse_args()
    small, large = options.small, options.large
    if small % 2000 or large % 2000 or not 0 < small < large:
        parser.error("give two multiples of 2000, with --small below --large")
    print("scan_scale:")
    runs = {}
    with tempfile.TemporaryDirectory() as work:
        for size in (0, small, large):
            with scan_rig(Path(work), "scale_stub", str(size)) as rig:
                if size == 0:
                    rig.first_scan("all")  # compiles the modules
                runs[size] = first_scan(rig, size)
                if size == small:
                    needless = tables_that_a_second_scan_writes(rig, size) - BOOKKEEPING
    # The fixed cost of asking every service would flatter the larger scan.
    each = {size: (runs[size].cpu_seconds - runs[0].cpu_seconds) / size * 1000 for size in (small, large)}
    growth = each[large] / each[small]
    print(f"  CPU for each resource: {each[small]:.2f} ms, then {each[large]:.2f} ms ({growth:.2f})")
    return int(bool(needless) or growth > MAX_GROWTH or runs[large].peak_mib >= MAX_MIB)


if __name__ == "__main__":
    sys.exit(main())
