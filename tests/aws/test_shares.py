"""In processes of their own, since a process with threads must not fork."""

import json
import os
import subprocess
import sys

PROGRAM = """
import json, os
from adoptui.aws import Credentials, SettingsResult, Wanted, connect, plan_scan, scan_with_settings, shares
from adoptui.aws.backlog import Backlog

def outcome(scanning):
    listed, settings, errors = {{}}, {{}}, []
    for result in scanning(connect(Credentials(), "us-east-1"), units, wanted):
        if isinstance(result, SettingsResult):
            assert all(resource.type in listed for resource, _ in result.read)
            for resource, configuration in result.read:
                settings.setdefault(resource.type, {{}})[resource.arn] = configuration.digest
            errors += [result.error.code] if result.error else []
        else:
            assert result.unit.type not in listed
            found = [repr(resource) for resource in result.resources]
            listed[result.unit.type] = [found, result.complete, [error.code for error in result.errors]]
    return dict(listed=listed, settings=settings, errors=errors)

shares.FEWEST_WORTH_SHARING, os.sched_getaffinity = 0, lambda pid: {{0, 1}}
parent, read, wanted = os.getpid(), Backlog.read, Wanted(b"key")
{fault}
units = plan_scan(["dynamodb.Table", "iam.Role", "sns.Topic", "sqs.Queue"], ["us-east-1"])
theirs = [unit.type for unit in shares._halves(units, wanted)[1]]
print(json.dumps([outcome(shares.scan_on_two_cores), outcome(scan_with_settings), theirs]))
"""


def scan_both_ways(moto, fault=""):
    """What two processes gave, what one gave, and the second process's types."""
    environment = {**os.environ, "AWS_ENDPOINT_URL": moto.endpoint}
    command = [sys.executable, "-c", PROGRAM.format(fault=fault)]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=240)
    assert ran.stderr == ""
    shared, alone, theirs = json.loads(ran.stdout)
    assert 0 < len(theirs) < len(alone["settings"]) == len(alone["listed"])
    return shared, alone, theirs


def without(types, by_type):
    return {name: value for name, value in by_type.items() if name not in types}


def test_two_processes_list_and_read_what_one_does(moto):
    shared, alone, _ = scan_both_ways(moto)
    assert shared == alone
    assert shared["errors"] == []


def test_a_process_that_dies_while_listing_leaves_its_units_incomplete(moto):
    shared, alone, theirs = scan_both_ways(moto, "shares._scan_half = lambda *_: os._exit(9)")
    assert shared["listed"] == alone["listed"] | {name: [[], False, ["aws_error"]] for name in theirs}
    assert (shared["settings"], shared["errors"]) == (without(theirs, alone["settings"]), ["aws_error"])


def test_a_process_that_dies_before_the_settings_keeps_its_listings_and_is_reported(moto):
    fault = "Backlog.read = lambda *args: read(*args) if os.getpid() == parent else os._exit(9)"
    shared, alone, theirs = scan_both_ways(moto, fault)
    assert shared["listed"] == alone["listed"]
    assert (shared["settings"], shared["errors"]) == (without(theirs, alone["settings"]), ["aws_error"])
