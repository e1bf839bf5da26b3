"""The IAM policy that allows the catalog's reads, and nothing else."""

import json
import re
from collections.abc import Collection, Iterable
from typing import Any

from adoptui.catalog import ResourceType, get_type
from adoptui.catalog.hazards import hazards_of
from adoptui.catalog.provider_rules import rules_of
from adoptui.catalog.reading import BULK_TAGS, parent_of
from adoptui.catalog.settings_schema import settings_of

WHO_AM_I = "sts:GetCallerIdentity"
LIST_STACKS = "cloudformation:ListStacks"
LIST_STACK_RESOURCES = "cloudformation:ListStackResources"
GET_OBJECT = "s3:GetObject"
MAX_MANAGED_POLICY_LENGTH = 6144  # IAM's limit, in characters other than white space
# API Gateway has one action for every read, and these paths can return the values of API keys.
API_GATEWAY_READ = "apigateway:GET"
API_KEY_TYPE = "apigateway.APIKey"
API_KEY_PATHS = ["arn:*:apigateway:*::/apikeys*", "arn:*:apigateway:*::/usageplans/*"]
# Their replies hold environment variables, and the types of a function's aliases and versions need them too.
FUNCTION_TYPE = "lambda.Function"
FUNCTION_READS = {"lambda:GetFunctionConfiguration", "lambda:ListFunctions"}


def actions_of(rtype: ResourceType) -> set[str]:
    return _actions_to_find(rtype) | {rtype.action(call) for call in settings_of(rtype).calls(rtype)}


def _actions_to_find(rtype: ResourceType) -> set[str]:
    """For scans, lookups and the checks of a promotion's plan."""
    in_bulk = [BULK_TAGS] if rtype.tags and rtype.read.arn else []
    actions = {rtype.action(call) for call in (*rtype.calls, *in_bulk)}
    actions |= {read.action for read in hazards_of(rtype).reads}
    if read := rules_of(rtype).read:
        actions.add(rtype.action(read))
    while parent := parent_of(rtype):
        rtype = get_type(parent.type)
        actions.add(rtype.action(rtype.list))
    return actions


def without(types: Iterable[ResourceType], names: Collection[str]) -> list[ResourceType]:
    """Less the named types, and those that would bring back the reading of functions."""
    withheld = FUNCTION_READS if FUNCTION_TYPE in names else set()
    return [rtype for rtype in types if rtype.name not in names and withheld.isdisjoint(actions_of(rtype))]


def policy(types: Iterable[ResourceType], further: Iterable[dict[str, Any]] = ()) -> dict[str, Any]:
    """The reads of settings come last, so that the first parts are enough for a scan."""
    types = list(types)
    actions = {WHO_AM_I, LIST_STACKS, LIST_STACK_RESOURCES}.union(*map(_actions_to_find, types))
    for_settings = set[str]().union(*map(actions_of, types)) - actions
    narrowed = []
    if API_GATEWAY_READ in actions and all(rtype.name != API_KEY_TYPE for rtype in types):
        actions.remove(API_GATEWAY_READ)
        allow = {"Effect": "Allow", "Action": [API_GATEWAY_READ], "NotResource": API_KEY_PATHS}
        narrowed.append({"Sid": "AdoptuiReadsApis", **allow})
    statements = [_allowing("AdoptuiReads", actions), *narrowed, *further]
    statements += [_allowing("AdoptuiReadsSettings", for_settings)] if for_settings else []
    return {"Version": "2012-10-17", "Statement": statements}


def reading_one_object(partition: str, bucket: str, key: str) -> dict[str, Any]:
    """For a Terraform state that is followed. No policy that adoptui prints has it."""
    literal = re.sub(r"[*?$]", r"${\g<0>}", key)  # or IAM would take them for wildcards and variables
    return {"Effect": "Allow", "Action": GET_OBJECT, "Resource": f"arn:{partition}:s3:::{bucket}/{literal}"}


def _allowing(name: str, actions: set[str]) -> dict[str, Any]:
    # Most listings cannot be limited to resources, and a scan is meant to find them all.
    return {"Sid": name, "Effect": "Allow", "Action": sorted(actions), "Resource": "*"}


def split(document: dict[str, Any]) -> list[dict[str, Any]]:
    """The same permissions, in policies that each fit IAM's limit."""
    parts: list[dict[str, Any]] = [{**document, "Statement": []}]
    for statement in document["Statement"]:
        for action in statement["Action"]:
            if _length(_with(parts[-1], statement, action)) > MAX_MANAGED_POLICY_LENGTH:
                parts.append({**document, "Statement": []})
            parts[-1] = _with(parts[-1], statement, action)
    return parts


def _with(part: dict[str, Any], statement: dict[str, Any], action: str) -> dict[str, Any]:
    by_name = {entry["Sid"]: entry for entry in part["Statement"]}
    so_far = by_name.get(statement["Sid"], {}).get("Action", [])
    by_name[statement["Sid"]] = {**statement, "Action": [*so_far, action]}
    return {**part, "Statement": list(by_name.values())}


def _length(document: dict[str, Any]) -> int:
    return len(json.dumps(document, separators=(",", ":")))
