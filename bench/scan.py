"""A full scan from a fresh process, with 50 ms added to each AWS call, against the same calls one at a time.

Both use `configuration=adopted`, so they only list. It takes six minutes, most of them for the baseline.
"""

import sys
import tempfile
from pathlib import Path

from adoptui.sandbox.moto_server import ClientFactory, MotoServer
from adoptui.sandbox.seed import seed_account
from bench.scan_rig import DELAY_SECONDS, REGIONS, Run, scan_rig, shell

WITH_ONE_THREAD = """
import functools
from django.core.management import call_command
from adoptui import aws
aws.scan_on_two_cores = functools.partial(aws.scan_with_settings, threads=1)
call_command("run_scan", {scan})
"""
FEWEST_TIMES_FASTER = 10
MAX_MIB = 600


def fill(aws: ClientFactory) -> None:
    seed_account(aws)
    key = {
        "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],
        "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "S"}],
        "BillingMode": "PAY_PER_REQUEST",
    }
    for region in REGIONS:
        place = {} if region == REGIONS[0] else {"CreateBucketConfiguration": {"LocationConstraint": region}}
        for number in range(100):
            tags = [{"Key": "team", "Value": f"team-{number % 7}"}]
            aws("dynamodb", region).create_table(TableName=f"table-{number}", Tags=tags, **key)
            aws("sqs", region).create_queue(QueueName=f"queue-{number}", tags={"team": "shop"})
        for number in range(10):
            aws("s3", region).create_bucket(Bucket=f"bucket-{region}-{number}", **place)
    for number in range(100):
        aws("iam", REGIONS[0]).create_role(RoleName=f"role-{number}", AssumeRolePolicyDocument="{}")


def calls_of(run: Run) -> dict[str, int]:
    """Less those to STS, which each of the two processes asks for itself."""
    return {request: count for request, count in run.traffic["calls"].items() if "/sts'" not in request}


def main() -> int:
    with tempfile.TemporaryDirectory() as work, MotoServer(Path(work)) as moto:
        moto.wait_until_ready()
        fill(moto.client)
        with scan_rig(Path(work), "replay", moto.endpoint, str(DELAY_SECONDS)) as rig:
            rig.first_scan("adopted")  # records moto's replies
            parallel, outcome = rig.first_scan("adopted"), rig.outcome()
            rig.empty_the_database()
            serial = rig.measure([shell(WITH_ONE_THREAD.format(scan=rig.queue("adopted")))])
            is_same = (calls_of(parallel), outcome) == (calls_of(serial), rig.outcome())
    if not is_same or parallel.traffic["misses"]:
        sys.exit("The runs cannot be compared: they found other resources, or made other calls.")
    ratio = serial.seconds / parallel.seconds
    print(
        f"scan: {parallel.calls:,} calls, {outcome['found']:,} resources, {parallel.seconds:.1f} s, "
        f"{ratio:.1f} times faster than one thread ({serial.seconds:.0f} s), "
        f"peak {parallel.peak_mib:.0f} MiB, "
        f"at most {parallel.traffic['most_in_flight']} calls at once to one service and region"
    )
    return int(ratio < FEWEST_TIMES_FASTER or parallel.peak_mib >= MAX_MIB)


if __name__ == "__main__":
    sys.exit(main())
