"""Writes adoptui/catalog/arguments.json from the real CRDs and Terraform's real AWS provider.

Run it as `python -m tests.kinds.generate_arguments TOFU PLUGIN_FOLDER`. The schema that the provider prints
has neither defaults nor conflicts, so these are learnt from how it validates and plans probes.
"""

import json
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from adoptui.catalog import all_types
from adoptui.catalog.arguments import GENERATED_FILE
from adoptui.sandbox.moto_server import MotoServer
from tests.kinds.tofu import Tofu
from tests.kinds.upjet import arguments_of, crd_schema

UNKNOWN = "${jsondecode(terraform_data.unknown.output)}"  # of any type
ZEROS = {"string": "", "number": 0, "bool": False}
SOMETHING = {"string": "1", "number": 1, "bool": True}
CONFLICT = re.compile(r'"([\w.]+)": conflicts with ([\w.]+)')
ONLY_ONE = re.compile(r"only one of `([\w.,]+)`")
WANTED = re.compile(r"(?<!only )(one|all) of `([\w.,]+)` must be")
ROUNDS = 4
COMPUTED = object()
# The provider plans no creation without these, which shows that they have no default.
DEMANDED = {
    "aws_api_gateway_authorizer": {"authorizer_uri": "arn:aws:apigateway:us-east-1:lambda:path/a"},
    "aws_cloudwatch_metric_alarm": {"comparison_operator": "LessThanThreshold", "evaluation_periods": 1},
    "aws_kinesis_stream": {"shard_count": 1},
    "aws_lambda_function": {"handler": "a", "runtime": "python3.12"},
    "aws_lb_target_group": {"port": 80, "protocol": "HTTP", "vpc_id": "vpc-1"},
}


class Resource:
    def __init__(self, name, schema):
        self.name, self.block = name, schema["block"]
        found = arguments_of(self.block, crd_schema(name, "spec", "forProvider"))
        self.arguments = {argument.names: argument for argument in found}
        # Only the older plugin SDK gives every resource an `id` that may be set.
        self.is_framework = not self.block["attributes"].get("id", {}).get("optional")

    def probe(self, values, *, known=False):
        """Its required arguments, and these values by their names. A block's value is ignored."""
        return _probe(self.block, values, known)

    def plain(self, *types):
        return [a for a in self.arguments.values() if a.type in types and a.terraform.get("optional")]


def _probe(block, values, known):
    required = {name: a for name, a in block.get("attributes", {}).items() if a.get("required")}
    config = {name: _something(a.get("type")) if known else UNKNOWN for name, a in required.items()}
    config |= {names[0]: value for names, value in values.items() if names[0] in block.get("attributes", {})}
    for name, nested in block.get("block_types", {}).items():
        inner = {names[1:]: value for names, value in values.items() if names[0] == name}
        if inner or nested.get("min_items"):
            inner.pop((), None)
            config[name] = [_probe(nested["block"], inner, known)] * nested.get("min_items", 1)
    return config


def _names(key):
    return tuple(name for name in key.split(".") if not name.isdecimal())


def _something(type_):
    if not isinstance(type_, list):
        return SOMETHING.get(type_)
    kind, inner = type_
    if kind == "object":
        return {name: _something(member) for name, member in inner.items()}
    return {"a": _something(inner)} if kind == "map" else [_something(inner)]


def conflicts(tofu, resources):
    """An argument names only its first conflict, so each is tried again without those that are known."""
    found = {resource.name: set() for resource in resources}
    trials = [(resource, ()) for resource in resources]
    while trials:
        probes = {}
        for number, (resource, kept) in enumerate(trials):
            rivals = [other for pair in found[resource.name] if kept in pair for other in pair - {kept}]
            values = {
                names: _something(argument.terraform.get("type"))
                for names, argument in resource.arguments.items()
                if not any(names[: len(rival)] == rival for rival in rivals)
            }
            probes[f"{resource.name}.p{number}"] = resource.probe(values)
        tofu.configure(probes)
        errors, again = tofu.validate(), {}
        for address, (resource, _) in zip(probes, trials, strict=True):
            words = "\n".join(errors.get(address, ()))
            groups = [*CONFLICT.findall(words), *(group.split(",") for group in ONLY_ONE.findall(words))]
            pairs = {
                frozenset(map(_names, (a, b))) for group in groups for a in group for b in group if a < b
            }
            for pair in pairs - found[resource.name]:
                found[resource.name].add(pair)
                again |= {(resource, names): None for names in pair}
        trials = list(again)
    return found


def refused_zeros(tofu, resources):
    """The provider does not validate a block that holds an unknown value."""
    zeros = {r.name: {a.names: ZEROS[a.type] for a in r.plain("number", "bool")} for r in resources}
    tofu.configure({f"{r.name}.p": r.probe(zeros[r.name], known=True) for r in resources})
    errors = tofu.validate()
    said = {name: " ".join(e.partition(" [")[0] for e in errors.get(f"{name}.p", ())) for name in zeros}
    named = {name: set(re.findall(r"\w+", words)) for name, words in said.items()}
    return {name: {names for names in zeros[name] if names[-1] in named[name]} for name in zeros}


def when_left_out(tofu, resources):
    """Plans the creation of each block by itself. A default is None where that could not be planned."""
    trials = {}
    for resource in resources:
        by_block = defaultdict(list)
        for a in resource.arguments.values():
            if (a.is_block or a.type in ZEROS) and not (a.is_required or a.terraform.get("computed")):
                by_block[a.names[:-1]].append(a)
        for block, asked in by_block.items():
            values = ({block: None} if block else {}) | _demanded(resource.name, block)
            trials[f"{resource.name}.p{len(trials)}"] = (resource, asked, values)
    planned = _planned(tofu, _valid_probes(tofu, trials))
    found = defaultdict(dict)
    for address, (resource, asked, given) in trials.items():
        for argument in (a for a in asked if a.is_block or given.get(a.names, UNKNOWN) == UNKNOWN):
            *block, name = argument.names
            after, unknown = (
                _block_at(planned.get(address, {}).get(s), block) for s in ("after", "after_unknown")
            )
            if argument.is_block:
                if unknown and unknown.get(name) is True and after.get(name) is None:
                    found[resource.name][argument.names] = COMPUTED
            elif after is None or after.get(name):
                found[resource.name][argument.names] = after and after[name]
    return found


def _demanded(name, block):
    if name == "aws_kinesis_firehose_delivery_stream":  # the block must be that of its destination
        is_destination = block and not block[0].endswith(("source_configuration", "encryption"))
        chosen = block[0] if is_destination else "extended_s3_configuration"
        return {("destination",): chosen.removesuffix("_configuration"), (chosen,): None}
    if name == "aws_dynamodb_table" and block[:1] == ("global_secondary_index",):
        return {(block[0], "hash_key"): UNKNOWN}
    if block == ("node_group_configuration",):  # an empty one crashes the provider
        return {(block[0], "node_group_id"): UNKNOWN}
    return {(argument,): value for argument, value in DEMANDED.get(name, {}).items()}


def _valid_probes(tofu, trials):
    """Adds what Terraform asks for, where it needs one or all of several arguments."""
    valid, waiting = {}, list(trials)
    for _ in range(ROUNDS):
        probes = {address: trials[address][0].probe(trials[address][2]) for address in waiting}
        tofu.configure(probes)
        errors = tofu.validate()
        valid |= {address: probe for address, probe in probes.items() if address not in errors}
        waiting = [address for address in waiting if address in errors]
        for address in waiting:
            if wanted := WANTED.search("\n".join(errors[address])):
                keys = wanted[2].split(",")[: 1 if wanted[1] == "one" else None]
                trials[address][2].update((_names(key), UNKNOWN) for key in keys)
    return valid


def _planned(tofu, probes):
    """Unknown values crash the provider for a few types. It is then started again on what remains."""
    planned = {}
    while probes:
        tofu.configure(probes)
        planned |= {entry["address"]: entry["change"] for entry in tofu.plan()[0].get("resource_changes", ())}
        crashed = tofu.crashed_on()
        probes = {
            a: p for a, p in probes.items() if crashed and a not in planned and a.split(".")[0] not in crashed
        }
    return planned


def _block_at(node, names):
    for name in names:
        node = ((node or {}).get(name) or [None])[0]
    return node


def facts(resource, pairs, zeros, by_default):
    arguments = resource.arguments

    def paths(test):
        return [argument.path for argument in arguments.values() if test(argument)]

    rules = " ".join(
        r["message"] for r in crd_schema(resource.name, "spec").get("x-kubernetes-validations", ())
    )
    demanded = set(re.findall(r"spec\.forProvider\.(\w+) is a required", rules))
    return {
        "framework": resource.is_framework,
        "computed": paths(
            lambda a: (
                (a.terraform.get("computed") or by_default.get(a.names) is COMPUTED)
                and a.path not in demanded
            )
        ),
        "required": paths(
            lambda a: (
                (a.is_required or a.path in demanded) and (a.type in ZEROS or a.path.endswith("SecretRef"))
            )
        ),
        "defaults": {
            arguments[names].path: value
            for names, value in sorted(by_default.items())
            if value is not COMPUTED
        },
        "no_zero": sorted(arguments[names].path for names in zeros),
        "conflicts": sorted(
            sorted(arguments[n].path for n in pair) for pair in pairs if pair <= arguments.keys()
        ),
        "maps": paths(lambda a: a.type == "map" and not a.path.endswith(("SecretRef", "tagsAll"))),
        "lists": paths(lambda a: a.is_block and a.crd["type"] == "array"),
        "hollow": paths(
            lambda a: (
                a.is_block
                and a.crd["type"] == "object"
                and not a.is_required
                and not a.terraform["block"].get("attributes")
                and not any(b.get("min_items") for b in a.terraform["block"].get("block_types", {}).values())
            )
        ),
    }


def main(program, plugins):
    with tempfile.TemporaryDirectory() as work, MotoServer(Path(work)) as moto:
        moto.wait_until_ready()
        tofu = Tofu(program, plugins, Path(work) / "tofu", moto.endpoint)
        schemas = tofu.schemas()
        names = sorted(
            {rtype.crossplane.terraform for rtype in all_types() if rtype.crossplane} & schemas.keys()
        )
        resources = [Resource(name, schemas[name]) for name in names]
        probed = [resource for resource in resources if not resource.is_framework]
        learnt = [learn(tofu, probed) for learn in (conflicts, refused_zeros, when_left_out)]
    lines = []
    for resource in resources:
        found = facts(resource, *(each.get(resource.name, {}) for each in learnt))
        stated = {name: value for name, value in found.items() if value}
        lines.append(f'"{resource.name}": {json.dumps(stated, separators=(",", ":"))}')
    GENERATED_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
