"""Sums the resident memory of an idle `serve` and its children, once it has been used, and after a full scan.

    python -m bench.memory

Pages that the processes share count for each.
"""

import re
import sys
import time
from pathlib import Path

from bench.rig import Rig, family_of, rig
from tests.e2e.user import scan
from tests.support.waiting import eventually

PAGES = ("", "resources/", "adoptions/", "adoptions/new/", "batches/", "scans/", "connections/", "admin/")
REST_SECONDS = 5
TARGET_MIB = 300


def idle_mib(site: Rig, identifier: str) -> list[float]:
    """Of each process, after an adoption with a lookup in AWS and a look at the main pages."""
    request = {"account": "shop", "identifier": identifier, "cluster": "sandbox", "namespace": "default"}
    path = f"adoptions/{site.api.post('adoptions/', request, expect=202)['id']}/"
    eventually(lambda: site.api.get(path)["state"] == "waiting", "the CR")
    with site.served.signed_in() as browser:
        for page in PAGES:
            browser.get(site.served.url + page).raise_for_status()
    time.sleep(REST_SECONDS)
    reports = [Path(f"/proc/{pid}/status").read_text() for pid in family_of(site.served.process.pid)]
    return [int(re.findall(r"VmRSS:\s*(\d+)", report)[0]) / 1024 for report in reports]


def main() -> int:
    with rig(seeded=True) as site:
        held = {"in use": idle_mib(site, "arn:aws:s3:::shop-assets")}
        scan(site.api)
        held["after a full scan"] = idle_mib(site, "arn:aws:s3:::shop-invoices")
    for case, each in held.items():
        parts = " + ".join(f"{mib:.0f}" for mib in each)
        print(f"idle serve, {case}: {sum(each):.0f} MiB ({parts}; target: under {TARGET_MIB})")
    return int(any(sum(each) >= TARGET_MIB for each in held.values()))


if __name__ == "__main__":
    sys.exit(main())
