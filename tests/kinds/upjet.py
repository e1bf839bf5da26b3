"""How upjet maps a Terraform resource to a Crossplane kind, by the provider's schema and the real CRD."""

import json
from dataclasses import dataclass
from functools import cache
from zipfile import ZipFile

import yaml

from tests.upstream import UPSTREAM

NOT_SETTINGS = ("id", "region", "tags_all", "timeouts")


@cache
def kind_rows():
    rows = json.loads((UPSTREAM / "crossplane" / "kinds.json").read_text(encoding="utf-8"))
    return {row["terraform"]: row for row in rows}


@cache
def crd_of(terraform, scope="namespaced"):
    row = kind_rows()[terraform]
    with ZipFile(UPSTREAM / "crossplane" / "crds.zip") as archive:
        text = archive.read((row.get(scope) or row["cluster"])["crd"])
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def schema_at(version, *names):
    """Within one version of a CRD."""
    schema = version["schema"]["openAPIV3Schema"]
    for name in names:
        schema = schema["properties"].get(name, {})
    return schema


def crd_schema(terraform, *names):
    return schema_at(crd_of(terraform)["spec"]["versions"][-1], *names)


def field_for(name, schema):
    """The CRD's name and schema for a Terraform name."""
    properties = schema.get("items", schema).get("properties", {})
    return next(((k, v) for k, v in properties.items() if k.lower() == name.replace("_", "")), (None, None))


@dataclass(frozen=True)
class Argument:
    names: tuple[str, ...]  # Terraform's
    path: str  # in forProvider
    terraform: dict
    crd: dict

    @property
    def is_block(self):
        return "block" in self.terraform

    @property
    def is_required(self):
        return bool(self.terraform.get("required") or self.terraform.get("min_items"))

    @property
    def type(self):
        found = self.terraform.get("type")
        return found[0] if isinstance(found, list) else found


def arguments_of(block, schema, names=(), prefix=""):
    """Each argument that forProvider has, a block before what it holds."""
    for name, terraform in sorted((block.get("attributes", {}) | block.get("block_types", {})).items()):
        field, crd = field_for(name, schema)
        if field is None:
            field, crd = field_for(f"{name}_secret_ref", schema)
        if field and (names or name not in NOT_SETTINGS):
            yield Argument((*names, name), prefix + field, terraform, crd)
            if "block" in terraform:
                yield from arguments_of(terraform["block"], crd, (*names, name), f"{prefix}{field}.")


def to_observation(value, schema):
    """Terraform's state as `atProvider` shows it."""
    if isinstance(value, list) and schema.get("type") == "object":
        value = value[0] if value else {}  # so a block that is not set looks like an empty one
    if isinstance(value, list):
        return [to_observation({} if item is None else item, schema["items"]) for item in value]
    if not isinstance(value, dict) or "properties" not in schema:
        return value
    observed = {}
    for name, inner in value.items():
        field, crd = field_for(name, schema)
        # Go's omitempty drops an empty list or map, and keeps an empty string or struct.
        if field and (shown := to_observation(inner, crd)) not in (None, []):
            observed |= {field: shown} if shown != {} or "properties" in crd else {}
    return observed


def to_configuration(state, block):
    """forProvider as the arguments of a resource in Terraform's JSON syntax."""
    given = {name.lower(): value for name, value in state.items()}
    arguments = {}
    for name, terraform in (block.get("attributes", {}) | block.get("block_types", {})).items():
        if (value := given.get(name.replace("_", ""))) is None:
            continue
        if "block" in terraform:
            items = value if isinstance(value, list) else [value]
            arguments[name] = [to_configuration(item, terraform["block"]) for item in items]
        else:
            arguments[name] = _typed(value, terraform.get("type"))
    return arguments


def _typed(value, type_):
    if isinstance(value, str):
        return value.replace("${", "$${").replace("%{", "%%{")
    if not isinstance(type_, list):
        return value
    kind, inner = type_
    if kind == "map":
        return {key: _typed(item, inner) for key, item in value.items()}
    if kind == "object":
        given = {name.lower(): item for name, item in value.items()}
        found = {name: given.get(name.replace("_", "")) for name in inner}
        return {name: None if item is None else _typed(item, inner[name]) for name, item in found.items()}
    return [_typed(item, inner) for item in (value if isinstance(value, list) else [value])]
