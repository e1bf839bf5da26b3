"""The `data` block that can take the place of a `resource` block, for whatever still refers to it."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jmespath
import yaml

from adoptui.inventory.models import Resource
from adoptui.owners.terraform.claims import ALIASES
from adoptui.owners.terraform.state_file import hcl_string, split_keys

FILE = Path(__file__).with_name("data_sources.yaml")

Arguments = dict[str, str]  # each value as HCL
Instances = dict[str, Arguments]  # by key: "" without count or for_each


@dataclass(frozen=True)
class StandIn:
    reference: str  # what to write in place of the resource's type and name
    code: str  # goes where the resource block was
    # A module with several instances gets its values through a variable.
    module_argument: str = ""  # for its module block
    values: tuple[str, ...] = ()  # or for each instance, if it is nested and they must be passed down


@cache
def data_sources() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = yaml.safe_load(FILE.read_text(encoding="utf-8"))
    return found


def stand_in(block: str, rows: Mapping[str, Resource | None], taken: Collection[str]) -> StandIn | None:
    """`rows` has the block's resources by address. `taken` has the state's own data blocks."""
    *module, own_type, name = block.split(".")
    type_name = ALIASES.get(own_type, own_type)
    if type_name != own_type or ".".join([*module, "data", type_name, name]) in taken:
        name += "_adopted"
    by_module: defaultdict[str, Instances] = defaultdict(dict)
    for address, row in sorted(rows.items()):
        if not (row and (arguments := _arguments(type_name, row))):
            return None
        instance_of_module, key = split_keys(address)
        by_module[instance_of_module][key] = arguments
    header, variable = f'data "{type_name}" "{name}"', f"{type_name}_{name}"
    reference, first = f"data.{type_name}.{name}", next(iter(by_module.values()))
    if len(by_module) == 1 and "" in first:
        return StandIn(reference, _block(header, first[""]))
    if len(by_module) == 1:
        values = _block("locals", {variable: _value(first)})
        return StandIn(reference, f"{values}\n{_block(header, _lookups(f'local.{variable}', first))}")
    code = f'variable "{variable}" {{}}\n\n{_block(header, _lookups(f"var.{variable}", first))}'
    if len(module) > 2:
        return StandIn(reference, code, values=tuple(f"{m}: {_value(own)}" for m, own in by_module.items()))
    return StandIn(reference, code, f"{variable} = {_by_module_key(by_module)}")


def _arguments(type_name: str, row: Resource) -> Arguments:
    facts = {"arn": row.arn, "name": row.name, "identifier": row.identifier, "keys": row.identity}
    values = {name: jmespath.search(at, facts) for name, at in data_sources().get(type_name, {}).items()}
    return {name: hcl_string(str(value)) for name, value in values.items() if value}


def _lookups(values: str, instances: Instances) -> Arguments:
    key, arguments = next(iter(instances.items()))
    if not key:
        return {name: f"{values}.{name}" for name in arguments}
    if key.isdigit():
        return {"count": f"length({values})", **{n: f"{values}[count.index].{n}" for n in arguments}}
    return {"for_each": values, **{name: f"each.value.{name}" for name in arguments}}


def _value(instances: Instances) -> str:
    objects = {key: _object(arguments) for key, arguments in instances.items()}
    if "" in objects:
        return objects[""]
    if all(key.isdigit() for key in objects):
        return f"[{', '.join(objects[key] for key in sorted(objects, key=int))}]"
    return _object(objects)


def _by_module_key(by_module: Mapping[str, Instances]) -> str:
    values = {re.sub(r"^[^\[]*\[?|\]$", "", module): _value(own) for module, own in by_module.items()}
    chosen = f"{_object(values)}[{'count.index' if next(iter(values)).isdigit() else 'each.key'}]"
    key = next(iter(next(iter(by_module.values()))))
    # An instance of the module may have none of these, and then the state does not mention it.
    return f"try({chosen}, {'[]' if key.isdigit() else '{}'})" if key else chosen


def _object(values: Mapping[str, str]) -> str:
    return f"{{ {', '.join(f'{key} = {value}' for key, value in values.items())} }}"


def _block(header: str, arguments: Arguments) -> str:
    width = max(map(len, arguments))
    return f"{header} {{\n" + "".join(f"  {n:<{width}} = {v}\n" for n, v in arguments.items()) + "}\n"
